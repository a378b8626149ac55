"""Runs the Great Expectations suites on frames of the result tables."""

import atexit
import json
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path
from typing import IO, Any, cast

import duckdb

from rankpack.engine.runner import first_line
from rankpack.errors import Problem, RankpackError
from rankpack.validate.files import REMEDY, Suite, is_from_study

MOST_ROWS = 1_000_000
# Each key's query must give a row, or the suite has that outcome and is not run.
CONDITIONS = {"applies_if": "not_applicable", "observed_if": "not_observed"}


class Validator:
    """A process that has Great Expectations imported. That takes seconds, so it starts early,
    runs beside the SQL, and stays for later calls. It ends when this process does."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._processes: dict[int, subprocess.Popen[bytes]] = {}

    def start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            # A forked child must not share its parent's pipes.
            process = self._processes.get(os.getpid())
            if process is None or process.poll() is not None:
                process = self._processes[os.getpid()] = subprocess.Popen(
                    [sys.executable, "-P", str(Path(__file__).with_name("validator.py"))],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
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
                questions = cast("IO[bytes]", process.stdin)
                pickler = pickle.Pickler(questions, pickle.HIGHEST_PROTOCOL)
                # Nothing in a request is circular, and to remember each string costs the most.
                pickler.fast = True
                pickler.dump(request)
                questions.flush()
                return dict(json.loads(cast("IO[bytes]", process.stdout).readline()))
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


def frame(
    connection: duckdb.DuckDBPyConnection, suite: Suite, key: str, limit: int | None
) -> dict[str, Any]:
    """The columns that one of a suite's queries gives, as arrays."""
    try:
        statements = connection.extract_statements(str(suite[key]))
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise RankpackError(Problem(suite["file"], "a query must be one select", REMEDY))
        found = connection.sql(suite[key])
        return dict((found.limit(limit) if limit else found).fetchnumpy())
    except duckdb.OutOfMemoryException:
        raise
    except duckdb.Error as error:
        raise RankpackError(Problem(suite["file"], first_line(error), REMEDY)) from None


def height(columns: dict[str, Any]) -> int:
    return len(next(iter(columns.values())))


def verdict(connection: duckdb.DuckDBPyConnection, suite: Suite) -> dict[str, Any]:
    for key, status in CONDITIONS.items():
        if key in suite and not height(frame(connection, suite, key, 1)):
            return {"status": status, "detail": "", "results": []}
    # rankpack's own frames have a row for each topic, however many there are.
    limit = MOST_ROWS + 1 if is_from_study(suite) else None
    columns = frame(connection, suite, "query", limit)
    if height(columns) == limit:
        cause = f"its query gives more than {MOST_ROWS:,} rows"
        raise RankpackError(Problem(suite["file"], cause, "Reduce them in SQL."))
    answer = VALIDATOR.ask({"columns": columns, "expectations": suite["expectations"]})
    if "error" in answer:
        raise RankpackError(Problem(suite["file"], answer["error"], REMEDY))
    faults = [result["detail"] for result in answer["results"] if not result["success"]]
    return {"status": "fail" if faults else "pass", "detail": "; ".join(faults)} | answer


def validate(cursor: duckdb.DuckDBPyConnection, suites: list[Suite]) -> list[dict[str, Any]]:
    """Each suite's outcome: pass, fail, not_applicable or not_observed. An empty frame fails."""
    cursor.execute("use results; set enable_progress_bar = false")
    return [
        {"suite": suite["name"], "about": str(suite.get("about", "")).strip()}
        | verdict(cursor, suite)
        | {"from_study": is_from_study(suite)}
        for suite in suites
    ]
