"""What an importer reads: the records of one file or folder, and the place of the present one."""

import ast
import contextlib
import hashlib
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import duckdb

from rankpack.engine.runner import Engine
from rankpack.errors import Problem, RankpackError
from rankpack.inputs import Loader, delimited, documents, files, trim_id
from rankpack.inputs.columns import Columns, Glossary
from rankpack.inputs.reading import Request, file_literal, shown
from rankpack.inputs.text import Text

Row = tuple[str, dict[str, Any]]
"""A table's name, and the cells. An importer gives the same columns in each row of a table."""
ITEM = r"""'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+"|\d+"""


class Export:
    def __init__(self, engine: Engine, format: str, path: Path, name: str, split: str) -> None:
        self.engine, self.format, self.path, self.split = engine, format, path, split
        self.name = name
        """Of its run and its arm."""
        self.place = str(path)
        self._topics: set[str] = set()

    def refusal(self, cause: str, remedy: str = "") -> RankpackError:
        remedy = remedy or f"Give a whole file in the format {self.format}."
        return RankpackError(Problem(self.place, cause, remedy))

    def records(self, path: Path, under: str = "") -> Iterator[dict[str, Any]]:
        """Of JSON Lines, JSON, CSV or Parquet. A JSON document may hold them `under` a key."""
        self.place, place = str(path), ""
        self.engine.progress(f"reading {path}")
        with tempfile.TemporaryDirectory(dir=self.engine.scratch) as folder:
            columns = Columns("topics", self.engine.plan["inputs"]["topics"], Glossary())
            request = Request(self.engine, columns, str(path), Path(folder), set())
            try:
                for place, record in self._numbered(request, path, under):
                    self.place = f"{path}, {place}"
                    if not isinstance(record, dict):
                        raise self.refusal(f"{shown(record)} is not a record")
                    yield record
            except OSError as error:
                raise self.refusal(f"it cannot be read: {error.strerror}", "Check it.") from None
            except (duckdb.InvalidInputException, duckdb.IOException) as error:
                raise self.refusal(f"it cannot be read: {shown(error, 120)}") from None
        if not place:
            raise self.refusal("it has no records")

    def _numbered(self, request: Request, path: Path, under: str) -> Iterator[tuple[str, Any]]:
        path = files.unpack(request, files.keep(request, str(path)))
        files.refuse_other_formats(request, files.start_of(path))
        if files.start_of(path).startswith(files.PARQUET):
            rows = self.engine.query(f"from read_parquet({file_literal(path)})")
            yield from ((f"row {number}", row) for number, row in enumerate(rows, 1))
        elif not (text := Text(request, path)).is_json and ".json" not in Path(request.name).name:
            yield from csv_records(request, text)
        elif documents.has_lines(text):
            yield from ((f"line {n}", record) for n, record in documents.lines(request, text))
        else:
            data = documents.whole(request, text)
            data = data.get(under, data) if isinstance(data, dict) else data
            for number, record in enumerate(data if isinstance(data, list) else [data], 1):
                yield f"record {number}", record

    @contextlib.contextmanager
    def loaded(self, table: str, path: Path) -> Iterator[Engine]:
        """A file that the loader reads, in an engine of its own."""
        self.place = str(path)
        with Engine(self.engine.plan, notify=self.engine.notify) as engine:
            loader = Loader(engine)
            loader.add(table, path)
            loader.finish()
            yield engine

    def field[Kind](self, record: object, key: str, kind: type[Kind]) -> Kind:
        value = record.get(key) if isinstance(record, dict) else None
        if kind is list and isinstance(value, str):
            with contextlib.suppress(ValueError, SyntaxError, RecursionError, MemoryError):
                value = printed_list(value)
        if value is None:
            raise self.refusal(f"it has no {key}")
        if not isinstance(value, kind):
            raise self.refusal(f"{key} is {shown(value)}, not a {kind.__name__}")
        return value

    def texts(self, values: Sequence[object], key: str) -> list[str]:
        if others := [value for value in values if not isinstance(value, str)]:
            raise self.refusal(f"{key} holds {shown(others[0])}, which is not text")
        return [str(value) for value in values]

    def id(self, value: object, key: str) -> str:
        if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
            value = int(value)
        if type(value) not in (str, int) or not (id := trim_id(value)):
            raise self.refusal(f"{key} is {'missing' if value is None else repr(shown(value))}")
        return id

    def topic(self, id: str, query: str) -> Row:
        """Of a format that has one record for each."""
        if id in self._topics:
            raise self.refusal(f"the query {shown(id)} comes a second time", "Keep one record.")
        self._topics.add(id)
        return "topics", {"topic_id": id, "query": query}

    def listed(self, topic: str, id: str, rank: int, text: str | None) -> dict[str, Any]:
        """A row of its run. With the text's hash, the proof can tell if two runs saw two texts."""
        keys = {"run_id": self.name, "topic_id": topic, "candidate_id": id}
        return {**keys, "rank": rank, "content_hash": digest(text) if text else None}


def csv_records(request: Request, text: Text) -> Iterator[tuple[str, dict[str, str]]]:
    separator = max(delimited.SEPARATORS, key=text.head[0].count)
    with text.open() as lines:
        try:
            rows = delimited.split(lines, delimited.Header(0, separator))
            header = ["_".join(name.lower().split()) for name in next(rows)[1]]
            for line, cells in rows:
                if not "".join(cells).strip():
                    continue
                if len(cells) != len(header):
                    raise delimited.BadQuote(line, "the row's cells do not match the header")
                filled = {name: cell for name, cell in zip(header, cells, strict=True) if cell}
                yield f"line {line}", filled
        except delimited.BadQuote as error:
            remedy = "Give JSON, JSON Lines, Parquet, or CSV with a header."
            raise request.refusal(error.cause, remedy, f"line {error.line}") from None


def printed_list(cell: str) -> object:
    """As a CSV file holds it. numpy leaves out the commas, and Python would then join the texts."""
    return ast.literal_eval(re.sub(rf"({ITEM})(\s*,)?", r"\1,", cell.strip()))


def digest(text: str) -> str:
    return hashlib.md5(text.encode(errors="replace"), usedforsecurity=False).hexdigest()


class Ids:
    """For texts that have none: alike in every file, and numbered where a text comes again."""

    def __init__(self, letter: str) -> None:
        self._letter = letter
        self._times: Counter[str] = Counter()

    def of(self, text: str) -> str:
        return self._letter + digest(text)[:12]

    def next(self, text: str) -> str:
        id = self.of(text)
        self._times[id] += 1
        return id if self._times[id] == 1 else f"{id}-{self._times[id]}"


def titled(title: object, text: str) -> str:
    return f"{title} {text}" if title else text


def assessed(topic: str, candidate: str, verdicts: dict[str, str]) -> Iterator[Row]:
    """A passage's verdict on each claim, and the gain that follows."""
    passage = {"topic_id": topic, "candidate_id": candidate}
    for claim, supported in verdicts.items():
        yield "supports", {**passage, "claim_id": claim, "supported": supported}
    yield "gains", {**passage, "gain": list(verdicts.values()).count("true")}


def label_card(judge: str) -> Row:
    scale = "the number of claims that the passage supports"
    return "label_cards", {"scale": scale, "assessor_rule": f"model-labelled by {judge}"}
