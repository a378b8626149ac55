"""Digests of tables' content: the same for any file format, row order and version of DuckDB.

They are made of MD5 and whole-number arithmetic, since DuckDB's own hash() may change. They show a
change, and are no defence against a forger.
"""

import hashlib
import json
from collections.abc import Mapping
from functools import partial
from typing import TypedDict

from rankpack.engine.plan import InputTable
from rankpack.engine.runner import Connection, Engine
from rankpack.engine.sql import identifier, literal
from rankpack.validate.files import Suite, is_from_study

PRIME = 2**31 - 1


class Digest(TypedDict):
    rows: int
    digest: str


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def of_rows(connection: Connection, rows: str, values: Mapping[str, str]) -> Digest:
    """Sums each distinct row's MD5. A null adds nothing, so neither does a new, empty column."""
    cells = ", ".join(
        f"{literal(name)} || chr(31) || ({value})::text || chr(30)"
        for name, value in sorted(values.items())
    )
    # As a `where`, the test for an empty row would have every cell computed twice.
    ((count, total),) = connection.execute(
        f"""select count(*) filter (filled), (sum((number >> 48)::hugeint) filter (filled))::text
        from (
            select number, number != md5_number('') as filled
            from (select distinct md5_number(concat({cells})) as number from {rows}))"""
    ).fetchall()
    return Digest(rows=count, digest=short_hash(f"{count} {total}"))


def of_runs(connection: Connection, spec: InputTable) -> Digest:
    """The one huge table. Writing its numbers as text would double the cost, so each topic is first
    reduced to sums of products: a number for the candidate times the bits of each value."""
    numbers = [name for name, kind in spec["columns"].items() if kind in ("score", "number")]
    groups = sorted({*spec["columns"]} - {*numbers, "candidate_id", "content_hash"})
    sums = {name: f"sum(id * (({name} + 0)::bit::bigint % {PRIME} + {PRIME}))" for name in numbers}
    sums |= {"candidates": "sum(id)", "listed": "count(*)"}
    connection.execute(
        f"""create temp table run_sums as
        select {", ".join([*groups, *(f"{total} as {name}" for name, total in sums.items())])}
        from (
            select *,
                (md5_number(concat(candidate_id, chr(31) || content_hash)) >> 97)::bigint as id
            from inputs.runs)
        group by all"""
    )
    digest = of_rows(connection, "run_sums", {name: name for name in (*groups, *sums)})
    [(digest["rows"],)] = connection.sql("select sum(listed) from run_sums").fetchall()
    connection.execute("drop table run_sums")
    return digest


def as_meant(name: str, spec: InputTable) -> str:
    """A column as the models read it: a blank is its default, and a word has no case."""
    column, kind = identifier(name), spec["columns"][name]
    if kind == "order":
        return f"row_number() over (order by {column})"
    if kind == "vector":
        # As text, its numbers would take seven times as long.
        terms = f"lambda x, place: ((x + 0)::bit::bigint % {PRIME} + {PRIME}) * place"
        return f"list_sum(list_transform({column}, {terms}))"
    value = f"lower({column})" if kind == "word" else column
    default = spec.get("defaults", {}).get(name)
    return value if default is None else f"coalesce({value}, {literal(default)})"


def of_input(connection: Connection, table: str, spec: InputTable) -> Digest:
    if table == "runs":
        return of_runs(connection, spec)
    values = {name: as_meant(name, spec) for name in spec["columns"]}
    return of_rows(connection, f"inputs.{table}", values)


def of_inputs(engine: Engine, *while_building: str) -> dict[str, Digest]:
    """Each input table that has rows, however they arrived. This is the engine's last build."""
    tables = [table for table in engine.plan["inputs"] if engine.has_rows(f"inputs.{table}")]
    found = {}

    def digest(table: str, lane: Connection) -> None:
        found[table] = of_input(lane, table, engine.plan["inputs"][table])

    engine.build(*while_building, last=True, errands=[partial(digest, table) for table in tables])
    return {table: found[table] for table in tables if found[table]["rows"]}


def of_results(engine: Engine, tables: list[str]) -> dict[str, Digest]:
    """For results whose inputs are unknown. A sum's last bits vary from build to build."""
    found = {}
    for table in tables:
        relation = engine.connection.table(table)
        values = {
            name: f"round({identifier(name)}, 9) + 0" if kind == "DOUBLE" else identifier(name)
            for name, kind in zip(relation.columns, map(str, relation.types), strict=True)
        }
        found[table] = of_rows(engine.connection, table, values)
    return {table: digest for table, digest in found.items() if digest["rows"]}


def of_suites(suites: list[Suite]) -> dict[str, Digest]:
    """The study's own suites, as one more table. rankpack's own go with its version."""
    own = [suite | {"file": None} for suite in suites if is_from_study(suite)]
    digest = Digest(rows=len(own), digest=short_hash(json.dumps(own, default=str)))
    return {"expectations": digest} if own else {}
