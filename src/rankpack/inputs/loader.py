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
from rankpack.inputs import files, frames, names, objects, restated, sheets, study
from rankpack.inputs.cells import Typing, trim_id
from rankpack.inputs.columns import DECLARATIONS, Columns, Glossary, letters
from rankpack.inputs.reading import FRAME, Reading, Request, importing, shown
from rankpack.inputs.store import Part, Store

MOST_PROBLEMS = 50
GLOSSARY = ("column_names", "grades")
"""These say how to read the other tables, so they come first."""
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
        self._glossary = Glossary()
        self._is_restated = False

    def add_study(self, folder: Path, *, whole: bool = True) -> None:
        """Unless it is to be `whole`, it may still lack runs or gains."""
        if not folder.is_dir():
            cause = "it is not a folder" if folder.exists() else "there is no such folder"
            remedy = "Give a study's folder; `rankpack init` and `rankpack import` make one."
            raise RankpackError(Problem(str(folder), cause, remedy))
        with self._noting_problems(str(folder)):
            tables = [*self.engine.plan["inputs"], "qrels", "subtopics"]
            layout = study.Layout(folder, tables, self.engine.notify)
            self._problems += layout.problems
            run_ids = names.file_run_ids([str(f.path) for f in layout.files if f.table == "runs"])
            for table, path, version in sorted(layout.files, key=lambda f: f.table not in GLOSSARY):
                self._load(table, path, layout.name(path), run_ids.get(str(path)), version)
            found = {file.table for file in layout.files if file.version in (None, "base")}
            found |= {"gains"} if found & {"qrels", "subtopics"} else set()
            for table in sorted(self._glossary.sheets.keys() & {*DECLARATIONS} - found):
                cause = f"its sheet {table} would be ignored, since a workbook holds one table"
                remedy = f"Save that sheet as {table}.xlsx or {table}.csv."
                self._problems.append(Problem(self._glossary.sheets[table], cause, remedy))
            for table, other in (("runs", "TREC files in runs/"), ("gains", "qrels.txt")):
                if whole and table not in found:
                    remedy = (
                        f"Add {table}.csv, or {other}; `rankpack import` reads other tools' files."
                    )
                    if any(folder.glob("corpus.jsonl*")):
                        remedy = importing("beir")
                    self._problems.append(Problem(str(folder), f"it has no {table}", remedy))

    def add_tables(self, tables: Mapping[str, object]) -> None:
        """A study in memory."""
        for table, data in sorted(tables.items(), key=lambda item: item[0] not in GLOSSARY):
            if table == "runs" or not isinstance(data, list) or data:
                self.add(table, data)

    def add_runs(self, runs: object) -> list[str]:
        """Load one run, a list of runs or a dict of them by name. Returns the run ids in order."""
        given = names.separate(runs, Columns("runs", self._store.tables["runs"], self._glossary))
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

    def add_rows(self, table: str, rows: Sequence[Mapping[str, object]], flag: str = "") -> None:
        """Rows that a command's flags stand for, or that a caller gave as a list."""
        if rows and flag:
            self._load(table, rows, flag)
        elif rows:
            self.add(table, rows)

    def finish(self) -> None:
        """Make every table of `inputs`, with every declared column. Raises what was unreadable."""
        if not self._is_restated:
            self._is_restated = True
            self._problems += restated.subtopics(self._store, self.engine.notify)
            self._problems += sheets.restate(self._store)
            self._problems += restated.sources(self._store)
        self._problems += self._unseen_names()
        if self._problems:
            raise RankpackError(*list(dict.fromkeys(self._problems))[:MOST_PROBLEMS])
        self._store.close()

    def forget_runs(self) -> None:
        """Make way for other runs, to be scored against the same labels."""
        tables = ["runs", "arms", "run_cards"]
        self._store.forget(tables)
        self.sources = [source for source in self.sources if source.table not in tables]
        self._run_ids, self._problems = [], []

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
            columns = Columns(table, self._store.tables[table], self._glossary)
            request = Request(self.engine, columns, name, folder, set(), version)
            try:
                if version and "version" not in self._store.tables[table]["key"]:
                    raise request.refusal(f"{table} has no versions", "Move it out of versions/.")
                part = self._take(request, self._read(request, data), run_id)
            finally:
                shutil.rmtree(folder)
                if frames.is_frame(data) or table == "embeddings":
                    self.engine.connection.unregister(FRAME)
            if table == "runs" and not (part and part.size):
                raise request.refusal("it has no rows", "Give a run with results, or leave it out.")
            if table in GLOSSARY:
                self._learn_glossary(request)
            return part
        return None

    def _learn_glossary(self, request: Request) -> None:
        glossary, query = self._glossary, self.engine.query
        glossary.names = [(row["name"], row["theirs"]) for row in query("from inputs.column_names")]
        known = {column for spec in self._store.tables.values() for column in spec["columns"]}
        if unknown := [pair for pair in glossary.names if pair[0] not in known]:
            glossary.names = []
            remedy = "Give our name first, then theirs, as in topic_id=question."
            raise request.refusal(f"no table has a column {shown(unknown[0][0])}", remedy)
        for word, gain in query("select lower(word), gain from inputs.grades").rows:
            if glossary.grades.setdefault(word, gain) != gain:
                raise request.refusal(f"{shown(word)} has two gains", "Keep one.")

    def _unseen_names(self) -> list[Problem]:
        """With a slip in its name, some other column could be read in place of the one meant."""
        if self._problems or all(source.table != "runs" for source in self.sources):
            return []
        return [
            Problem(
                self.origin("column_names"), f"no file has a column {shown(theirs)}", "Check it."
            )
            for _, theirs in self._glossary.names
            if letters(theirs) not in self._glossary.seen
        ]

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
        except duckdb.OutOfMemoryException, duckdb.InterruptException:
            raise
        except duckdb.Error as error:
            cause = f"it cannot be read: {shown(first_line(error), 200)}"
            remedy = "Check that it is whole, and that its columns are plain text and numbers."
            self._problems.append(Problem(name, cause, remedy))


def typed_name(path: str | os.PathLike[str]) -> str:
    return "standard input" if path == "-" else os.fsdecode(path)
