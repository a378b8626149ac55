"""The study's texts, and the keys under which to write what is derived from them.

A derived row takes the version, topic and candidate of its text. Wherever that text is the one that
an arm sees, so is the row.
"""

from pathlib import Path

from rankpack.engine.runner import Engine
from rankpack.engine.sql import literal
from rankpack.errors import Problem, RankpackError
from rankpack.inputs import Loader


def given(table: str) -> str:
    """A versioned input table, with base named."""
    return f"(select * replace (coalesce(version, 'base') as version) from inputs.{table})"


def gather(engine: Engine) -> None:
    """Make `texts`, and `pooled`: the topics and candidates in any arm's pool.

    An arm on a version that is yet to be written has no pool. Its whole run stands in for one.
    """
    engine.progress("texts")
    engine.connection.execute(
        f"""create temp table texts as
        select row_number() over () - 1 as text_no, version, topic_id, candidate_id, text
        from (
            select version, topic_id, candidate_id, any_value(text) as text
            from {given("candidates")} where text != '' group by all
        );
        create temp table waiting_arms as
        select arm_id, run_id from stg_arms anti join study_arms using (arm_id);
        create temp table pooled as
        select topic_id, candidate_id from pools
        union
        select topic_id, candidate_id from stg_runs semi join waiting_arms using (run_id)"""
    )


def seen(rows: str, version: str, pairs: str = "pooled") -> str:
    """Of `rows`, the one that this version sees for each topic and candidate of `pairs`."""
    return f"""(
        select * from (
            select pair.topic_id as seen_at, own.*
            from {pairs} as pair join {rows} as own using (topic_id, candidate_id)
            union all
            select pair.topic_id, own.*
            from {pairs} as pair join {rows} as own using (candidate_id) where own.topic_id is null
        )
        where version in ('base', {literal(version)})
        qualify row_number() over (
            partition by seen_at, candidate_id order by version = 'base', topic_id is null
        ) = 1
    )"""


def require(engine: Engine, loader: Loader, version: str) -> None:
    """Refuse a study with no text, and tell of the pool candidates that have none."""
    if not engine.query("select 1 from texts where version in ('base', ?) limit 1", [version]):
        remedy = "Add the table candidates, with the columns candidate_id and text."
        raise RankpackError(Problem(loader.origin("candidates"), "there is no text", remedy))
    keys = "(select * exclude (text) from texts)"
    [(count, first)] = engine.query(
        f"""select count(*), min(format('topic_id {{}}, candidate_id {{}}', topic_id, candidate_id))
        from (from pooled except select seen_at, candidate_id from {seen(keys, version)})"""
    ).rows
    if count:
        engine.notify(f"pool candidates with no text are left out: {count:,}, such as {first}")


def to_derive(table: str, version: str) -> str:
    """The texts that get a row of `table`.

    A named version gets the texts that it sees. Base gets its own, and carries along each version's
    texts that have no row yet, so that no version reads a row that was made from another text.
    """
    if version == "base":
        rows, own, wanted, named = given(table), "texts.version", "true", "version"
    else:
        rows, own, wanted, named = "texts", literal(version), "version = 'base'", literal(version)
    other = f"from {rows} as other where other.version = {own}"
    same = "other.candidate_id = texts.candidate_id"
    return f"""(
        select * replace ({named} as version) from texts
        where version = {literal(version)} or (
            {wanted}
            and not exists ({other} and {same} and other.topic_id is null)
            and not exists ({other} and {same} and other.topic_id = texts.topic_id)
        )
    )"""


def save(engine: Engine, rows: str, path: Path) -> None:
    """Write derived rows as a CSV file, in the order of their keys."""
    engine.connection.execute(
        f"""copy (select * replace (nullif(version, 'base') as version) from {rows}
        order by all nulls first) to {literal(path.absolute())} (format csv, header)"""
    )
