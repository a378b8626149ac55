"""The whole analysis: build the result tables, validate them, and write the output folder."""

import contextlib
from pathlib import Path
from typing import Any

from rankpack.engine.runner import Engine
from rankpack.inputs import Loader
from rankpack.jobs.checks import refuse_problems, tell_topic_counts, tell_unmatched_runs
from rankpack.output import digests, manifest
from rankpack.output.folder import drafting
from rankpack.render import report, summary
from rankpack.results import Results
from rankpack.validate.suites import read_suites, validate


def analyse(
    engine: Engine,
    loader: Loader,
    out: Path,
    study: Path | None = None,
    *,
    has_inputs: bool = True,
) -> Results:
    """`study` may add suites. With no inputs at hand, the result tables identify the analysis."""
    suites = read_suites(study)
    refuse_problems(engine, loader, "input_problems")
    tell_topic_counts(engine)
    stored = [name for name, model in engine.plan["models"].items() if model["stored"]]
    # The database must be closed before a failed draft is cleared away.
    with drafting(out, engine.notify) as draft, contextlib.closing(engine.connection):
        earlier = draft.earlier()
        engine.store_in(draft.folder.absolute() / manifest.DATABASE)
        engine.build(*stored, last=True)
        tell_unmatched_runs(engine)
        engine.progress("digests")
        tables = digests.of_inputs(engine) if has_inputs else digests.of_results(engine, stored)
        engine.progress("expectations")
        outcomes = validate(engine.connection, suites)
        conventions = "select measure, convention from study_measures order by measure_no"
        record: manifest.Manifest = {
            "format_version": manifest.FORMAT_VERSION,
            "status": exit_status(engine, outcomes),
            "versions": manifest.versions(),
            "digests_of": "inputs" if has_inputs else "results",
            "tables": tables | digests.of_suites(suites),
            "files": manifest.file_list(
                (source.table, source.name) for source in loader.sources if source.path
            ),
            "conventions": {row[0]: row[1] for row in engine.query(conventions).rows},
            "expectations": [
                outcome | {"from_study": digests.is_from_study(suite)}
                for outcome, suite in zip(outcomes, suites, strict=True)
            ],
        }
        record |= manifest.lineage(record, earlier, draft.place_in_history())
        engine.progress("report")
        report.write(engine.connection, record, draft.folder)
        text = summary.summarise(engine.connection, record, out)
        engine.connection.execute("checkpoint results; detach results")
        draft.publish(record)
    return Results(out.absolute(), record["status"], text, record)


def exit_status(engine: Engine, outcomes: list[dict[str, Any]]) -> int:
    if any(outcome["status"] == "fail" for outcome in outcomes):
        return 1
    return 3 if engine.query("from gate_results where not met") else 0
