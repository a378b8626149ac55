"""Takes inputs one at a time, and raises what is wrong with all of them together."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from rankpack.engine.runner import Engine, first_line
from rankpack.errors import Problem, RankpackError
from rankpack.inputs import files, frames, names, objects, sheets, study, subtopics
from rankpack.inputs.cells import Typing, trim_id
from rankpack.inputs.columns import Columns
from rankpack.inputs.reading import Reading, Request, shown
from rankpack.inputs.store import Part, Store

MOST_PROBLEMS = 50
UNREADABLE = (duckdb.DataError, duckdb.ProgrammingError, duckdb.NotSupportedError)


class Source(NamedTuple):
    table: str
    name: str
    """As the user knows it: relative to the study, or as typed."""
    path: Path | None
    """Its bytes, for as long as the engine lasts. None for data that was given in memory."""


class Loader:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.sources: list[Source] = []
        self._store = Store(engine)
        self._problems: list[Problem] = []
        self._run_ids: list[str] = []

    def add_study(self, folder: Path) -> None:
        if not folder.is_dir():
            cause = "it is not a folder" if folder.exists() else "there is no such folder"
            remedy = "Give a study's folder; `rankpack init DIR` makes one."
            raise RankpackError(Problem(str(folder), cause, remedy))
        with self._noting_problems(str(folder)):
            layout = study.Layout(folder, [*self._store.tables, "qrels"], self.engine.notify)
            self._problems += layout.problems
            run_ids = names.file_run_ids([str(f.path) for f in layout.files if f.table == "runs"])
            for table, path, version in layout.files:
                self._load(table, path, layout.name(path), run_ids.get(str(path)), version)
            found = {file.table for file in layout.files if file.version in (None, "base")}
            for table, other in (("runs", "TREC files in runs/"), ("gains", "qrels.txt")):
                if table not in found and not (table == "gains" and "qrels" in found):
                    remedy = f"Add {table}.csv, or {other}."
                    self._problems.append(Problem(str(folder), f"it has no {table}", remedy))

    def add_runs(self, runs: object) -> list[str]:
        """Load one run, a list of runs or a dict of them by name. Returns the run ids in order."""
        given = names.separate(runs, Columns("runs", self._store.tables["runs"]))
        paths = [os.fsdecode(run) for _, run in given if names.is_path(run)]
        file_ids = names.file_run_ids(paths) | {"-": "stdin"}
        before = len(self._run_ids)
        for number, (chosen, run) in enumerate(given, 1):
            if names.is_path(run):
                name, run_id = typed_name(run), chosen or file_ids[os.fsdecode(run)]
            else:
                name = run_id = chosen or ("run" if len(given) == 1 else f"run{number}")
            run_id = names.unused(shown(run_id, 1000), self._run_ids)
            part = self._load("runs", run, name, run_id)
            if part and part.run_id is None:
                self._name_runs(part, chosen and run_id)
            else:
                self._run_ids.append(run_id)
        return self._run_ids[before:]

    def add(self, table: str, data: object, version: str | None = None) -> None:
        """Load a path, a frame, a nested dict or rows, all as one version if that is given.

        `qrels` and `subtopics` are tables too.
        """
        if table == "runs":
            self.add_runs(data)
        elif table in (*self._store.tables, "qrels"):
            name = typed_name(data) if names.is_path(data) else table
            self._load(table, data, name, version=version and trim_id(version))
        else:
            remedy = f"Use one of: {', '.join(self._store.tables)}."
            self._problems.append(Problem(str(table), "no table has this name", remedy))

    def add_rows(self, table: str, rows: Sequence[Mapping[str, object]]) -> None:
        """Rows that a command's flags stand for, or that a caller gave as a list."""
        if rows:
            self.add(table, rows)

    def finish(self) -> None:
        """Make every table of `inputs`, with every declared column. Raises what was unreadable."""
        self._problems += subtopics.restate(self._store, self.engine.notify)
        self._problems += sheets.restate(self._store)
        if self._problems:
            raise RankpackError(*list(dict.fromkeys(self._problems))[:MOST_PROBLEMS])
        self._store.close()

    def origin(self, table: str, key: str | None = None) -> str:
        """The files behind a table, for a message about the row with this key."""
        return ", ".join(self._store.holders([table], key)) or table

    def _name_runs(self, part: Part, chosen: str | None) -> None:
        """Runs that name themselves in a column. No two inputs are ever merged into one run."""
        own = self._store.run_ids(part)
        if chosen and len(own) > 1:
            cause = f"it was given as the run {chosen}, but its run_id column names {len(own)}"
            self._problems.append(Problem(part.name, cause, "Give it in a list, or split it."))
        renamed = {}
        for run_id in own:
            renamed[run_id] = names.unused(chosen or run_id, self._run_ids)
            self._run_ids.append(renamed[run_id])
        self._store.rename_runs(part, renamed)

    def _load(
        self,
        table: str,
        data: object,
        name: str,
        run_id: str | None = None,
        version: str | None = None,
    ) -> Part | None:
        table = "gains" if table == "qrels" else table
        name = shown(name, 1000)
        with self._noting_problems(name):
            folder = Path(tempfile.mkdtemp(dir=self.engine.scratch))
            columns = Columns(table, self._store.tables[table])
            request = Request(self.engine, columns, name, folder, set(), version)
            try:
                if version and "version" not in self._store.tables[table]["key"]:
                    raise request.refusal(f"{table} has no versions", "Move it out of versions/.")
                part = self._take(request, self._read(request, data), run_id)
            finally:
                shutil.rmtree(folder)
                if frames.is_frame(data):
                    self.engine.connection.unregister(frames.FRAME)
            if table == "runs" and not (part and part.size):
                raise request.refusal("it has no rows", "Give a run with results, or leave it out.")
            return part
        return None

    def _read(self, request: Request, data: Any) -> Iterable[Reading]:
        table, path = request.columns.table, None
        if names.is_path(data):
            if data == "-" and any(source.name == request.name for source in self.sources):
                raise request.refusal("it is given twice", "Give - for one file only.")
            self.engine.progress(f"reading {request.name}")
            path = files.keep(request, data if isinstance(data, str) else Path(os.fsdecode(data)))
            # The scope is eval's to set: it would cut a study short.
            request.columns.names.pop("scope", None)
        self.sources.append(Source(table, request.name, path))
        if path:
            return files.read(request, path)
        if frames.is_frame(data):
            return [frames.read(request, data)]
        reading = objects.read(request, data.to_dict() if hasattr(data, "to_dict") else data)
        return [reading] if reading else []

    def _take(self, request: Request, readings: Iterable[Reading], id: str | None) -> Part | None:
        """Store the first reading that has no bad cell. The last can say where those are."""
        for reading in readings:
            typing = Typing(request, reading)
            if reading.problems:
                raise RankpackError(*reading.problems, *typing.problems(request))
            try:
                return self._store.add(
                    request.columns.table,
                    request.name,
                    typing.rows(),
                    None if "run_id" in reading.cells else id,
                    large=reading.large,
                )
            except UNREADABLE:
                if reading.place:
                    if problems := typing.problems(request):
                        raise RankpackError(*problems) from None
                    raise
        return None

    @contextmanager
    def _noting_problems(self, name: str) -> Iterator[None]:
        try:
            yield
        except RankpackError as error:
            self._problems += error.problems
        except OSError as error:
            remedy = "Check the file's permissions, and that the temporary folder has room."
            self._problems.append(Problem(name, f"it cannot be read: {error.strerror}", remedy))
        except (duckdb.OutOfMemoryException, duckdb.InterruptException):
            raise
        except duckdb.Error as error:
            cause = f"it cannot be read: {shown(first_line(error), 200)}"
            remedy = "Check that it is whole, and that its columns are plain text and numbers."
            self._problems.append(Problem(name, cause, remedy))


def typed_name(path: str | os.PathLike[str]) -> str:
    return "standard input" if path == "-" else os.fsdecode(path)
