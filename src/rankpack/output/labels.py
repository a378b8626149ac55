"""Tells whether labels changed for topics whose results this folder has already shown.

Each results.duckdb keeps a digest of every topic's labels, and carries on those of the topics that
only earlier results had. So another study in between neither counts as a change nor hides one.
"""

import contextlib
from pathlib import Path

import duckdb

from rankpack.engine.runner import Engine
from rankpack.engine.sql import literal
from rankpack.output import digests
from rankpack.output.manifest import DATABASE, LABELS, Manifest

KEPT = "lineage.label_digests"
KEY = "input_table, version, topic_id"
ROUNDING = 2**38
"""A label moves a digest by about 2**62. Version 0.2.0 stored digests whose last bits are noise."""


def cells(engine: Engine, table: str) -> dict[str, str]:
    spec = engine.plan["inputs"][table]
    return {name: digests.as_meant(name, spec) for name in spec["columns"]}


def by_topic(engine: Engine, table: str) -> str:
    """A topic with no base labels has a row too. A blank gain is no label."""
    values = cells(engine, table)
    version, _ = values.pop("version"), values.pop("topic_id")
    line = ", ".join(f"'{name}' || ({value})::text || chr(30)" for name, value in values.items())
    return f"""select '{table}', version, topic_id, sum((number >> 65)::hugeint)::uhugeint
        from (
            select distinct {version} as version, topic_id, md5_number(concat({line})) as number
            from inputs.{table} where {"gain is not null" if table == "gains" else "true"}
            union all
            select 'base', topic_id, 0::uhugeint from topic_set where exists (from inputs.{table}))
        semi join topic_set using (topic_id)
        group by all"""


def record(engine: Engine, has_inputs: bool) -> None:
    engine.connection.execute(
        f"""create schema results.lineage;
        create table results.{KEPT} (
            input_table text, version text, topic_id text, digest uhugeint, result text)"""
    )
    for table in LABELS if has_inputs else ():
        if engine.has_rows(f"inputs.{table}"):
            rows = by_topic(engine, table)
            engine.connection.execute(f"insert into results.{KEPT} select *, null from ({rows})")


def changes(
    engine: Engine, earlier: Manifest, out: Path, place: str
) -> dict[str, list[str]] | None:
    """The labels that changed, by the result that last showed them; the one in `out` will be at
    `place`. None if that result's database is gone or spoilt, so that nobody can tell."""
    run = engine.connection.execute
    with contextlib.suppress(duckdb.IOException, duckdb.CatalogException, duckdb.BinderException):
        run(f"attach {literal((out / DATABASE).absolute())} as earlier (type duckdb, read_only)")
        try:
            if engine.query(
                "from duckdb_schemas() where database_name = 'earlier' and schema_name = 'lineage'"
            ):
                return by_digests(engine, place)
            return by_whole_tables(engine, earlier, place)
        finally:
            run("detach earlier")
    return None


def by_digests(engine: Engine, place: str) -> dict[str, list[str]]:
    seen = f"""(select * replace (coalesce(result, {literal(place)}) as result)
        from earlier.{KEPT}) as seen"""
    changed = engine.query(
        f"""select result, list(distinct name order by name) as names from (
            select seen.result,
                input_table || if(version = 'base', '', ' of version ' || version) as name
            from {seen} join results.{KEPT} as now using ({KEY})
            where abs(seen.digest::hugeint - now.digest::hugeint) > {ROUNDING})
        group by all order by all"""
    )
    absent = f"select seen.* from {seen} anti join results.{KEPT} using ({KEY})"
    engine.connection.execute(f"insert into results.{KEPT} {absent}")
    return {row["result"]: row["names"] for row in changed}


def by_whole_tables(engine: Engine, earlier: Manifest, place: str) -> dict[str, list[str]]:
    """Version 0.1 kept one digest for a table. See if today's rows can give it."""
    known = "coalesce(version, 'base') in (select version from earlier.study_labels)"
    same_topics = "topic_id in (select topic_id from earlier.topic_set)"
    changed = [
        table
        for table in LABELS
        if table in earlier["tables"]
        and engine.has_rows(f"results.{KEPT} where input_table = '{table}' and {same_topics}")
        and all(
            digests.of_rows(
                engine.connection, f"(from inputs.{table} where {rows})", cells(engine, table)
            )
            != earlier["tables"][table]
            for rows in (known, f"{known} and {same_topics}")
        )
    ]
    return {place: changed} if changed else {}
