"""Runs the Great Expectations suites on small frames that SQL has already reduced."""

import atexit
import json
import os
import subprocess
import sys
import threading
from decimal import Decimal
from pathlib import Path
from typing import IO, Any, cast

import duckdb
import yaml

from rankpack.engine.plan import PROJECT
from rankpack.engine.runner import first_line
from rankpack.errors import Problem, RankpackError
from rankpack.render.table import Table

MOST_ROWS = 1_000_000
REMEDY = "docs/proof.md shows how to write a suite."

Suite = dict[str, Any]


def as_json(value: object) -> object:
    return float(value) if isinstance(value, Decimal) else str(value)


class Validator:
    """A process that has Great Expectations imported. That takes seconds, so it starts early,
    runs beside the SQL, and stays for later calls. It ends when this process does."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._processes: dict[int, subprocess.Popen[str]] = {}

    def start(self) -> "subprocess.Popen[str]":
        with self._lock:
            # A forked child must not share its parent's pipes.
            process = self._processes.get(os.getpid())
            if process is None or process.poll() is not None:
                process = self._processes[os.getpid()] = subprocess.Popen(
                    [sys.executable, "-P", str(Path(__file__).with_name("validator.py"))],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    text=True,
                )
            return process

    def stop(self) -> None:
        if process := self._processes.pop(os.getpid(), None):
            process.kill()
            process.communicate()

    def ask(self, request: object) -> dict[str, Any]:
        with self._lock:
            process = self.start()
            try:
                print(json.dumps(request, default=as_json), file=process.stdin, flush=True)
                return dict(json.loads(cast("IO[str]", process.stdout).readline()))
            except BaseException as error:
                self.stop()
                if isinstance(error, OSError | ValueError):
                    remedy = "Check that `python -c 'import great_expectations'` works."
                    raise RankpackError(
                        Problem("Great Expectations", "it stopped", remedy)
                    ) from None
                raise


VALIDATOR = Validator()
atexit.register(VALIDATOR.stop)


def read_suites(study: Path | None) -> list[Suite]:
    """rankpack's own suites, then the study's."""
    folders = [PROJECT, *filter(None, [study])]
    files = (file for folder in folders for file in sorted(folder.glob("expectations/*")))
    return [
        read_suite(file)
        for file in dict.fromkeys(file.resolve() for file in files)
        if file.suffix.lower() in (".yml", ".yaml") and not file.name.startswith(".")
    ]


def read_suite(file: Path) -> Suite:
    try:
        suite = yaml.safe_load(file.read_bytes())
    except (OSError, yaml.YAMLError) as error:
        raise RankpackError(Problem(str(file), " ".join(str(error).split()), REMEDY)) from None
    match suite:
        case {"query": str(), "expectations": [_, *_]}:
            return {**suite, "name": file.stem, "file": str(file)}
    raise RankpackError(Problem(str(file), "a suite needs a query and expectations", REMEDY))


def frame(connection: duckdb.DuckDBPyConnection, suite: Suite, query: str) -> Table:
    try:
        statements = connection.extract_statements(str(query))
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise RankpackError(Problem(suite["file"], "a query must be one select", REMEDY))
        found = connection.sql(query).limit(MOST_ROWS + 1)
        rows = found.fetchall()
    except duckdb.Error as error:
        raise RankpackError(Problem(suite["file"], first_line(error), REMEDY)) from None
    if len(rows) > MOST_ROWS:
        cause = f"its query gives more than {MOST_ROWS:,} rows"
        raise RankpackError(Problem(suite["file"], cause, "Reduce them in SQL."))
    return Table(found.columns, rows)


def validate(connection: duckdb.DuckDBPyConnection, suites: list[Suite]) -> list[dict[str, Any]]:
    """Each suite's outcome: pass, fail or not_applicable. An empty frame fails."""
    # A study's suites may read the results, and nothing else on this machine.
    connection.execute("set enable_external_access = false")
    outcomes = []
    for suite in suites:
        outcome = {"suite": suite["name"], "about": str(suite.get("about", "")).strip()}
        if "applies_if" in suite and not frame(connection, suite, suite["applies_if"]):
            outcomes.append(outcome | {"status": "not_applicable", "detail": "", "results": []})
            continue
        table = frame(connection, suite, suite["query"])
        answer = VALIDATOR.ask(
            {"columns": table.columns, "rows": table.rows, "expectations": suite["expectations"]}
        )
        if "error" in answer:
            raise RankpackError(Problem(suite["file"], answer["error"], REMEDY))
        faults = [result["detail"] for result in answer["results"] if not result["success"]]
        verdict = {"status": "fail" if faults else "pass", "detail": "; ".join(faults)}
        outcomes.append(outcome | verdict | answer)
    return outcomes
