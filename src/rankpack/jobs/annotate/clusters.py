"""Near-duplicate clusters: MinHash proposes pairs, and their exact Jaccard similarity decides."""

from pathlib import Path
from typing import NamedTuple, Self

from rankpack.engine.runner import Engine
from rankpack.engine.sql import literal
from rankpack.errors import Problem, RankpackError
from rankpack.jobs.annotate import texts

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
TERM = rf"[{UNSPACED}]|[^{UNSPACED}\p{{Z}}\p{{P}}\p{{S}}\p{{C}}]+"
"""A run of letters and digits, or one character of a script that is written without spaces."""

# A pair of similarity s shares some band with probability 1 - (1 - s^ROWS)^BANDS: 0.986 at 0.5.
BANDS = 32
ROWS = 3
# In a bucket of up to SMALL texts every pair is tried. In a larger one, each text tries NEIGHBOURS.
SMALL = 8
NEIGHBOURS = 2


class Method(NamedTuple):
    similarity: float
    shingle: int

    @classmethod
    def given(cls, similarity: float | None, shingle: int | None) -> Self:
        method = cls(0.5 if similarity is None else similarity, 3 if shingle is None else shingle)
        for name, low, high in [("similarity", 0.5, 1), ("shingle", 1, 20)]:
            if not low <= (value := getattr(method, name)) <= high:
                remedy = f"Give a number from {low} to {high}."
                raise RankpackError(Problem(f"--{name}", f"{value} is out of range", remedy))
        return method

    def __str__(self) -> str:
        return f"inferred: Jaccard {self.similarity:g} on {self.shingle}-word shingles"


def write(engine: Engine, path: Path, version: str, method: Method) -> str:
    make_shingles(engine, texts.to_derive("clusters", version), version, method.shingle)
    propose_pairs(engine)
    connect(engine, method.similarity)
    engine.connection.execute(
        f"""create temp table new_clusters as
        select version, topic_id, candidate_id, 'text-' || left(origin, 16) as origin_cluster,
            {literal(method)} as method
        from digests join (
            select digest, min_by(digest, form_no) over (partition by component) as origin
            from forms join components using (form_no)
        ) using (digest)"""
    )
    texts.save(engine, "new_clusters", path)
    [(count, origins)] = engine.query(
        "select count(*), count(distinct origin_cluster) from new_clusters"
    ).rows
    return f"{count:,} passages in {origins:,} clusters, {method}"


def make_shingles(engine: Engine, rows: str, version: str, size: int) -> None:
    """Texts with the same terms are one form. Forms that `version` itself reads come first."""
    engine.progress("shingles")
    shifted = ", ".join(f"terms[{start + 1}:]" for start in range(size))
    engine.connection.execute(
        f"""create temp table digests as
        with split as (
            select *, regexp_extract_all(lower(nfc_normalize(text)), {literal(TERM)}) as found
            from {rows}
        ),
        termed as (select *, if(len(found) = 0, [text], found) as terms from split)
        select
            text_no, version, topic_id, candidate_id, md5(array_to_string(terms, ' ')) as digest,
            list_distinct([
                hash(shingle)
                for shingle in list_zip({shifted})[:greatest(len(terms) - {size - 1}, 1)]
            ]) as shingles
        from termed;

        create temp table forms as
        select
            digest, min(text_no) as text_no, bool_or(version = {literal(version)}) as is_own,
            (row_number() over (order by is_own desc, digest) - 1)::integer as form_no
        from digests group by digest;

        create temp view shingled as
        select form_no, is_own, shingles from forms join digests using (text_no)"""
    )


def propose_pairs(engine: Engine) -> None:
    """Make `pairs`: a bounded number for each form and band, however many forms are alike."""
    engine.connection.execute("create temp table pairs (one integer, two integer)")
    for band in range(BANDS):
        engine.progress(f"near duplicates (band {band + 1} of {BANDS})")
        least = [
            f"min(hash(xor(shingle, hash({band * ROWS + row + 1}))))" for row in range(ROWS + 1)
        ]
        # One more hash orders a large bucket, so that its most alike forms are neighbours.
        engine.connection.execute(
            f"""insert into pairs
            with signed as (
                select form_no, hash({", ".join(least[:ROWS])}) as bucket, {least[ROWS]} as place
                from (select form_no, unnest(shingles) as shingle from shingled) group by form_no
            ),
            members as (
                select form_no, bucket, count(*) over (partition by bucket) as size,
                    row_number() over (partition by bucket order by place, form_no) as seat
                from signed
                where bucket in (select bucket from signed group by bucket having count(*) > 1)
            ),
            reach as (
                select form_no, bucket,
                    seat + unnest(range(1, if(size <= {SMALL}, size, {NEIGHBOURS + 1}))) as seat
                from members
            )
            select least(reach.form_no, members.form_no), greatest(reach.form_no, members.form_no)
            from reach join members using (bucket, seat)
            except from pairs"""
        )


def connect(engine: Engine, similarity: float) -> None:
    """Make `components`: the forms that a chain of similar pairs joins."""
    import numpy as np
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    engine.progress("near duplicates (verifying)")
    links = engine.connection.execute(
        """with measured as materialized (
            select one, two, later.is_own,
                len(list_intersect(earlier.shingles, later.shingles)) as shared,
                shared / (len(earlier.shingles) + len(later.shingles) - shared) as similarity
            from pairs
            join shingled as earlier on one = earlier.form_no
            join shingled as later on two = later.form_no
        )
        select one, two from measured where similarity >= ?
        -- Another version's text follows its best match alone, so it never joins two base clusters.
        qualify is_own or row_number() over (partition by two order by similarity desc, one) = 1""",
        [similarity],
    ).fetchnumpy()
    [(count,)] = engine.query("select count(*) from forms").rows
    graph = coo_array((np.ones(len(links["one"])), (links["one"], links["two"])), (count, count))
    _, component = connected_components(graph, directed=False)
    engine.connection.register("components", {"form_no": np.arange(count), "component": component})
