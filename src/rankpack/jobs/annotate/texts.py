"""The study's texts, and the keys under which to write what is derived from them.

A derived row takes the version, topic and candidate of its text. Wherever that text is the one that
an arm sees, so is the row. Which one an arm sees is for the staging models to say.
"""

from collections.abc import Iterator
from pathlib import Path

from rankpack.engine.runner import Engine
from rankpack.engine.sql import literal
from rankpack.errors import Problem, RankpackError
from rankpack.inputs import Loader

BATCH_BYTES = 2_000_000
ROW_BYTES = 200
"""What a text counts for beside its length, so that a batch of short ones is bounded too."""


def given(table: str) -> str:
    """A versioned input table, with base named."""
    return f"(select * replace (coalesce(version, 'base') as version) from inputs.{table})"


def gather(engine: Engine, loader: Loader, version: str) -> None:
    """Make `texts`: the keys of each text, and its row in the input, where the text stays."""
    engine.progress("texts")
    engine.connection.execute(
        """create temp table texts as
        select min(rowid) as text_no, coalesce(version, 'base') as version, topic_id, candidate_id,
            max(strlen(text)) as bytes
        from inputs.candidates where text != '' group by all"""
    )
    if not engine.query("select 1 from texts where version in ('base', ?) limit 1", [version]):
        remedy = "Add the table candidates, with the columns candidate_id and text."
        raise RankpackError(Problem(loader.origin("candidates"), "there is no text", remedy))


def seen(version: str) -> str:
    """Of stg_candidates, the rows that this version reads."""
    return f"""(
        from stg_candidates where version = coalesce(
            (select candidates_version from stg_versions where version = {literal(version)}), 'base'
        )
    )"""


def to_derive(engine: Engine, table: str, version: str) -> str:
    """The texts that get a row of `table`, under the version that the row takes.

    A named version gets the texts that it sees. Base gets its own, and carries along each version's
    texts that have no row yet, so that no version reads a row that was made from another text.
    """
    if version == "base":
        rows = f"""from texts anti join {given(table)} as held
            on texts.version = held.version and texts.candidate_id = held.candidate_id
            and (held.topic_id is null or held.topic_id = texts.topic_id)"""
    else:
        engine.build("stg_candidates", "stg_versions")
        rows = f"""with inherited as (from {seen(version)} where given_in = 'base')
            select * replace ({literal(version)} as version) from texts
            where version = {literal(version)} or version = 'base' and (
                candidate_id not in (
                    select candidate_id from texts where version = {literal(version)}
                )
                or topic_id is null and candidate_id in (select candidate_id from inherited)
                or [topic_id, candidate_id] in (select [topic_id, candidate_id] from inherited)
            )"""
    engine.connection.execute(f"create temp table {table}_texts as {rows} order by text_no")
    return f"{table}_texts"


def batches(engine: Engine, rows: str, doing: str) -> Iterator[str]:
    """Queries for `rows` and their texts, a few megabytes at a time."""
    spans = engine.query(
        f"""select min(text_no), max(text_no) from (
            select text_no, sum(bytes + {ROW_BYTES}) over (order by text_no) as reach from {rows}
        ) group by reach // {BATCH_BYTES} order by all"""
    ).rows
    held = "(select rowid as text_no, text from inputs.candidates)"
    for place, (first, last) in enumerate(spans, 1):
        engine.progress(f"{doing} ({place:,} of {len(spans):,})")
        span = f"where text_no between {first} and {last}"
        yield f"(from (from {held} {span}) semi join (from {rows} {span}) using (text_no))"


def tell_missing(engine: Engine, version: str) -> None:
    engine.build("pools", "stg_candidates", "stg_versions")
    [(count, first)] = engine.query(
        f"""select count(*), min(format('topic_id {{}}, candidate_id {{}}', topic_id, candidate_id))
        from (
            select topic_id, candidate_id from pools
            except select topic_id, candidate_id from {seen(version)} where chars > 0
        )"""
    ).rows
    if count:
        engine.notify(f"pool candidates with no text are left out: {count:,}, such as {first}")


def save(engine: Engine, rows: str, path: Path) -> None:
    """Write derived rows: as CSV in the order of their keys, or as Parquet in that of the texts."""
    query = f"select * replace (nullif(version, 'base') as version) from {rows}"
    if path.suffix == ".csv":
        query, options = f"{query} order by all nulls first", "format csv, header"
    else:
        options = "format parquet, compression zstd, row_group_size 8192"
    engine.connection.execute(f"copy ({query}) to {literal(path.absolute())} ({options})")
