"""The analysis of result tables that dbt has built: a plan whose models only read them."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import duckdb

from rankpack.engine.plan import Model, Plan, load_plan
from rankpack.engine.runner import Engine, first_line
from rankpack.engine.sql import identifier, literal
from rankpack.errors import Problem, RankpackError
from rankpack.inputs import Loader
from rankpack.jobs.analyse import analyse
from rankpack.render.table import Table
from rankpack.results import Results
from rankpack.validate.files import suite_files

GUARD = "input_problems"
STAMP = "rankpack build "
REBUILD = "Build every model with this version of rankpack: docs/dbt.md shows how."


def in_database(engine: Engine, database: Path, schema: str | None) -> Callable[[str], str]:
    """Where each table is. In a consumer's project the steps have a schema of their own."""
    try:
        engine.connection.execute(
            f"attach {literal(database.absolute())} as built (type duckdb, read_only)"
        )
    except duckdb.Error as error:
        remedy = "Name the DuckDB file that dbt built, once no program has it open for writing."
        raise RankpackError(Problem(str(database), first_line(error), remedy)) from None
    found = Table.fetch(
        engine.connection,
        """select schema_name from duckdb_tables()
        where database_name = 'built' and table_name = ? order by all""",
        [GUARD],
    )["schema_name"]
    chosen = [name for name in found if schema is None or name.lower() == schema.lower()]
    if len(chosen) != 1:
        cause = f"rankpack's tables are in {' and '.join(found) or 'no schema'}"
        remedy = "Name one with --schema." if found else REBUILD
        raise RankpackError(Problem(str(database), cause, remedy))
    engine.connection.execute(
        """create temp table build_stamps as
        select table_name as model, table_comment as stamp, table_schema as home
        from information_schema.tables
        where table_catalog = 'built' and table_schema in ($1, $1 || '_steps')
        qualify row_number() over (partition by model order by stamp desc nulls last) = 1""",
        chosen,
    )
    homes = {row["model"]: row["home"] for row in engine.query("from build_stamps")}
    return lambda table: f"built.{identifier(homes.get(table, chosen[0]))}.{table}"


def in_folder(folder: Path, table: str) -> str:
    """Spark writes a folder of parts, beside marks and checksums that start with _ or a dot."""
    places = [place for place in (folder / table, folder / f"{table}.parquet") if place.exists()]
    if len(places) != 1:
        cause = f"it has {'both' if places else 'neither'} {table}/ {'and' if places else 'nor'}"
        raise RankpackError(Problem(str(folder), f"{cause} {table}.parquet", REBUILD))
    (place,) = places
    files = sorted(place.glob("[!._]*")) if place.is_dir() else [place]
    names = (literal(re.sub(r"[*?\[]", r"[\g<0>]", str(file.absolute()))) for file in files)
    return f"read_parquet([{', '.join(names)}], hive_partitioning = false)"


def refuse_stale(source: Path, plan: Plan, built: Table) -> None:
    """No table may be older than one that it is made from, as after a build of some models."""
    stamps = {model: stamp for model, stamp, *_ in built.rows if (stamp or "").startswith(STAMP)}
    newest: dict[str, tuple[str, str]] = {}
    for name, model in plan["models"].items():
        # The plan adds a parent for what `skip_without` asks, which is no edge in dbt's graph.
        read = [parent for parent in model["parents"] if identifier(parent) in model["code"]]
        stamp, ancestor = max((newest[parent] for parent in read), default=("", ""))
        if (model["stored"] or name in stamps) and stamps.get(name, "") < stamp:
            fault = (
                f"older than {ancestor}" if name in stamps else "missing, or has no build's stamp"
            )
            cause = f"its tables are not of one build: {name} is {fault}"
            raise RankpackError(Problem(str(source), cause, REBUILD))
        newest[name] = max((stamp, ancestor), (stamps.get(name, ""), name))


def reading(model: Model, relation: str) -> Model:
    """In place of a model, one that reads its built rows, with the types that it has here."""
    columns = duckdb.sqltype(f"struct({model['columns']})").children
    casts = ", ".join(f"{identifier(name)}::{kind} as {identifier(name)}" for name, kind in columns)
    return {
        **model,
        "code": f"select {casts} from {relation}",
        "kind": "table",
        "parents": [],
        "skip_without": None,
    }


def report(
    source: Path, schema: str | None, out: Path, study: Path | None, **resources: Any
) -> Results:
    """`source` is a DuckDB file, or a folder of Parquet tables. `study` may add suites."""
    if not source.exists():
        remedy = "Name the DuckDB file that dbt built, or a folder that export_results wrote."
        raise RankpackError(Problem(str(source), "there is no such file or folder", remedy))
    if study and not any(suite_files(study)):
        remedy = "Name the folder that holds expectations/."
        raise RankpackError(Problem(str(study), "it has no suites", remedy))
    plan = load_plan(resources["notify"])
    models: dict[str, Model] = {}
    with Engine({**plan, "models": models}, **resources) as engine:
        find = (
            partial(in_folder, source) if source.is_dir() else in_database(engine, source, schema)
        )
        name = "build_stamps"
        try:
            if not source.is_dir():
                refuse_stale(source, plan, engine.query(f"from {name}"))
            elif any(source.glob(f"{name}*")):
                refuse_stale(source, plan, engine.query(f"select model, stamp from {find(name)}"))
            else:
                engine.notify(f"{source}: it has no {name}, so its tables may be of several builds")
            for name, model in plan["models"].items():
                if model["stored"] or name in (GUARD, "stg_settings"):
                    # A view of dbt's names its database, which has another name here.
                    models[name] = model if model["kind"] == "view" else reading(model, find(name))
                    engine.create(name)
        except duckdb.OutOfMemoryException:
            raise
        except duckdb.Error as error:
            where = f"{source}, table {name}"
            raise RankpackError(Problem(where, first_line(error), REBUILD)) from None
        return analyse(
            engine, Loader(engine), out, study, has_inputs=False, name=source.resolve().stem
        )
