"""The whole analysis: build the result tables, validate them, and write the output folder."""

import contextlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from rankpack.engine.plan import PROJECT, Plan
from rankpack.engine.runner import Connection, Engine
from rankpack.engine.sql import identifier, literal
from rankpack.inputs import Loader
from rankpack.jobs.checks import refuse_problems, tell_topic_counts, tell_unmatched_runs
from rankpack.output import digests, labels, manifest
from rankpack.output.folder import drafting
from rankpack.render import report, summary
from rankpack.results import Results
from rankpack.validate.files import read_suites
from rankpack.validate.suites import validate


def analyse(
    engine: Engine,
    loader: Loader,
    out: Path,
    study: Path | None = None,
    *,
    has_inputs: bool = True,
    name: str | None = None,
    sweep: dict[str, Any] | None = None,
) -> Results:
    """`study` may add suites. With no inputs at hand, the result tables identify the analysis."""
    suites = read_suites(study)
    if study:
        name = "Bundled study" if study == PROJECT / "seeds" else study.resolve().name
    refuse_problems(engine, loader, "input_problems")
    tell_topic_counts(engine)
    stored = [name for name, model in engine.plan["models"].items() if model["stored"]]
    # The database must be closed before a failed draft is cleared away.
    with drafting(out, engine.notify) as draft, contextlib.closing(engine.connection):
        earlier = draft.earlier()
        engine.store_in(draft.folder.absolute() / manifest.DATABASE)
        if has_inputs:
            tables = digests.of_inputs(engine, *stored)
        else:
            engine.build(*stored, last=True)
            tables = digests.of_results(engine, stored)
        tell_unmatched_runs(engine)
        place = draft.place_in_history()
        labels.record(engine, has_inputs)
        relabelled = labels.changes(engine, earlier, out, place) if earlier else {}
        keep_results_alone(engine)
        engine.progress("expectations")
        with (
            engine.connection.cursor() as for_comments,
            engine.connection.cursor() as for_suites,
            ThreadPoolExecutor(2) as beside,
        ):
            described = beside.submit(describe, for_comments, engine.plan, stored)
            read = beside.submit(report.Report, engine.connection)
            outcomes = validate(for_suites, suites)
        described.result()
        conventions = "select measure, convention from study_measures order by measure_no"
        record: manifest.Manifest = {
            "format_version": manifest.FORMAT_VERSION,
            "name": name,
            "status": exit_status(engine, outcomes),
            "versions": manifest.versions(),
            "digests_of": "inputs" if has_inputs else "results",
            "tables": tables | digests.of_suites(suites),
            "files": manifest.file_list(
                (source.table, source.name) for source in loader.sources if source.path
            ),
            "conventions": {row[0]: row[1] for row in engine.query(conventions).rows},
            "expectations": outcomes,
        }
        record |= {"sweep": sweep} if sweep else {}
        record |= manifest.lineage(record, earlier, place, relabelled)
        engine.progress("report")
        read.result().write(record, draft.folder)
        text = summary.summarise(engine.connection, record, out)
        engine.connection.execute("checkpoint results; use blank; detach results")
        draft.publish(record)
    return Results(out.absolute(), record["status"], text, record)


def describe(connection: Connection, plan: Plan, stored: list[str]) -> None:
    """Give the tables and their columns the descriptions that the manual has."""
    statements = ["use results", "begin"]
    for name in stored:
        model = plan["models"][name]
        kind = "view" if model["kind"] == "view" else "table"
        for column, text in model["comments"].items():
            if not column or f"{identifier(column)} " in model["columns"]:
                subject = f"column {name}.{identifier(column)}" if column else f"{kind} {name}"
                statements.append(f"comment on {subject} is {literal(text)}")
    connection.execute("; ".join([*statements, "commit"]))


def keep_results_alone(engine: Engine) -> None:
    """The suites and the reports see the result tables: no input, other database or file."""
    others = "select database_name from duckdb_databases() where not internal"
    names = {*engine.query(others)["database_name"]} - {"results"}
    engine.connection.execute("attach ':memory:' as blank; use results")
    for name in names:
        engine.connection.execute(f"detach {identifier(name)}")
    engine.connection.execute("set enable_external_access = false")


def exit_status(engine: Engine, outcomes: list[dict[str, Any]]) -> int:
    if any(outcome["status"] == "fail" for outcome in outcomes):
        return 1
    return 3 if engine.query("from gate_results where not met") else 0
