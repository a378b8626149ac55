"""Near-duplicate clusters: MinHash proposes pairs, and their exact Jaccard similarity decides."""

import functools
from typing import NamedTuple, Self

import numpy as np

from rankpack.engine.runner import Engine
from rankpack.engine.sql import literal
from rankpack.errors import Problem, RankpackError
from rankpack.jobs.annotate import terms
from rankpack.jobs.annotate.shingles import ODD, Shingles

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


def derive(
    engine: Engine, rows: str, version: str, method: Method, split: list[terms.Batch]
) -> str:
    """Make `new_clusters`, and say what it holds."""
    make_forms(engine, rows, version)
    most = sum(len(batch.hashes) for batch in split)
    shingles = Shingles(terms.of(engine, "forms", split), method.shingle, most)
    propose_pairs(engine, shingles)
    connect(engine, shingles, method.similarity)
    engine.connection.execute(
        f"""create temp table new_clusters as
        select version, topic_id, candidate_id, 'text-' || left(origin, 16) as origin_cluster,
            {literal(method)} as method
        from digests join (
            select digest, min_by(digest, form_no) over (partition by component) as origin
            from forms join components using (form_no)
        ) using (digest)"""
    )
    [(count, origins)] = engine.query(
        "select count(*), count(distinct origin_cluster) from new_clusters"
    ).rows
    return f"{count:,} passages in {origins:,} clusters, {method}"


def make_forms(engine: Engine, rows: str, version: str) -> None:
    """Texts with the same terms are one form. Forms that `version` itself reads come first."""
    engine.progress("shingles")
    engine.connection.execute(
        f"""create temp table digests as
        select {rows}.*, digest from {rows} join text_digests using (text_no);

        create temp table forms as
        select
            digest, min(text_no) as text_no,
            bool_or(version = {literal(version)}) as is_own,
            (row_number() over (order by is_own desc, digest) - 1)::integer as form_no,
            (row_number() over (order by min(text_no)) - 1)::integer as row_no
        from digests group by digest order by row_no"""
    )


def propose_pairs(engine: Engine, shingles: Shingles) -> None:
    """Make `pairs`: a bounded number for each form and band, however many forms are alike."""
    engine.connection.execute("create temp table pairs (one integer, two integer)")
    form_nos = engine.connection.execute("select form_no from forms order by row_no").fetchnumpy()
    multipliers = np.random.PCG64(0).random_raw((BANDS, ROWS + 1)) | np.uint64(1)
    for band in range(BANDS):
        engine.progress(f"near duplicates (band {band + 1} of {BANDS})")
        # One more hash orders a large bucket, so that its most alike forms are neighbours.
        place, *rows = shingles.least(multipliers[band])
        bucket = functools.reduce(lambda mixed, row: mixed * ODD ^ row, rows)
        engine.connection.register("signed", {**form_nos, "bucket": bucket, "place": place})
        engine.connection.execute(
            f"""insert into pairs
            with members as (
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


def connect(engine: Engine, shingles: Shingles, similarity: float) -> None:
    """Make `components`: the forms that a chain of similar pairs joins."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    engine.progress("near duplicates (verifying)")
    pairs = engine.connection.execute(
        """select one, two, later.is_own, earlier.row_no as one_row, later.row_no as two_row
        from pairs
        join forms as earlier on one = earlier.form_no join forms as later on two = later.form_no"""
    ).fetchnumpy()
    overlap = shingles.jaccard(np.asarray(pairs["one_row"]), np.asarray(pairs["two_row"]))
    engine.connection.register("measured", {**pairs, "similarity": overlap})
    links = engine.connection.execute(
        """select one, two from measured where similarity >= ?
        -- Another version's text follows its best match alone, so it never joins two base clusters.
        qualify is_own or row_number() over (partition by two order by similarity desc, one) = 1""",
        [similarity],
    ).fetchnumpy()
    [(count,)] = engine.query("select count(*) from forms").rows
    graph = coo_array((np.ones(len(links["one"])), (links["one"], links["two"])), (count, count))
    _, component = connected_components(graph, directed=False)
    engine.connection.register("components", {"form_no": np.arange(count), "component": component})
