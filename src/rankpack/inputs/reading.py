"""What a reader is asked, and what it answers."""

import glob
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from rankpack.engine.runner import Engine
from rankpack.engine.sql import literal
from rankpack.errors import Problem, RankpackError
from rankpack.inputs.columns import CUSTOMARY, Columns, letters, plain

MB = 1 << 20
LONGEST_ROW = 16 * MB
LARGEST_DOCUMENT = 512 * MB
"""For JSON and xlsx, which are parsed whole."""
SHOWN_PROBLEMS = 5
FRAME = "given_frame"
"""The name under which data in memory is known to DuckDB, until it is loaded."""
SWAPPED = "Give the judgments first, then the runs."
EXPORTS = {
    "beir": ["_id text"],
    "rank_llm": ["query candidates", "query hits"],
    "ragas": ["retrieved_contexts", "retrieved_context_ids", "question contexts"],
    "ragchecker": ["results metrics"],
    "nuggets": ["nuggets"],
}
"""The keys by which each importer's files are known."""


class Cell(NamedTuple):
    sql: str
    type: str = "VARCHAR"
    """DuckDB's name for it, or FIELD for text that is already trimmed, and null if blank."""


class Reading(NamedTuple):
    """One way to read an input. A reader may offer quick ones before the one that has `place`."""

    rows: str
    """A `from` clause."""
    cells: dict[str, Cell]
    """By the contract's column names."""
    place: str | None = None
    """SQL for the words that lead a user to a row, as in `line 7`."""
    fault: str | None = None
    """SQL for what is wrong with a row as a whole, or null."""
    problems: Sequence[Problem] = ()
    """Of rows that the reader had to leave out."""
    dense: bool = False
    """Whether every cell must be filled. Otherwise a row of blanks is skipped."""
    decimal_comma: bool = False
    large: bool = False


class Request(NamedTuple):
    """One input, to be read as one table."""

    engine: Engine
    columns: Columns
    name: str
    folder: Path
    """For files that are needed only until the input is loaded."""
    told: set[str]
    """The notices given so far: an input may be read in more than one way."""
    version: str | None = None
    """Of every row."""

    def problem(self, cause: str, remedy: str, place: str | None = None) -> Problem:
        return Problem(f"{self.name}, {place}" if place else self.name, cause, remedy)

    def refusal(self, cause: str, remedy: str, place: str | None = None) -> RankpackError:
        return RankpackError(self.problem(cause, remedy, place))

    def notify(self, notice: str) -> None:
        if notice not in self.told:
            self.told.add(notice)
            self.engine.notify(f"{self.name}: {notice}")

    def match(self, header: Sequence[str], place: str | None = None) -> dict[str, int]:
        """Where each of the table's columns is in this header. Refuses one that will not do."""
        columns = self.columns
        columns.glossary.seen.update(map(letters, header))
        found, names = columns.find(header), columns.translate(header)
        if missing := columns.missing(found):
            self.refuse_an_export(header)
        if columns.belongs_to_the_other(names):
            other = "a run" if columns.table == "gains" else "judgments"
            raise self.refusal(f"it has the columns of {other}", SWAPPED, place)
        if missing:
            has = shown(", ".join(filter(None, header)), 120) or "none"
            cause = f"no column {'; no column '.join(missing)} (its columns: {has})"
            raise self.refusal(cause, f"Name the columns in a header, {self._naming()}", place)
        if repeated := columns.repeated(names, found):
            raise self.refusal(f"two columns are called {shown(repeated)}", "Keep one.", place)
        verdict = header[found["supported"]] if "supported" in found else "supported"
        if columns.table == "supports" and plain(verdict) != "supported":
            # Only in our own column does a blank mean yes.
            columns.required = [*columns.required, "supported"]
        ignored = [
            name.strip()
            for at, name in enumerate(names)
            if at not in found.values() and plain(name) not in CUSTOMARY
        ]
        for name in ignored:
            if doubt := columns.doubt(name, names, found):
                cause = f"the column {shown(name)} would be ignored, but {doubt}"
                raise self.refusal(cause, f"Rename it, remove it, {self._naming()}", place)
        if ignored:
            listed = ", ".join(map(shown, ignored))
            self.notify(f"ignored unknown column{'s' * (len(ignored) > 1)} {listed}")
        return found

    def _naming(self) -> str:
        option = "--column NAME=THEIRS (in a study, column_names)"
        return f"or say which is which with {option}. The names are {self.columns.listed}."

    def refuse_an_export(self, keys: Iterable[object]) -> None:
        """If these keys are those of another tool's file, which holds several tables."""
        names = set(keys)
        for format, shapes in EXPORTS.items():
            if any(names.issuperset(shape.split()) for shape in shapes):
                raise RankpackError(
                    self.problem(f"it is in the format {format}", importing(format))
                )


def importing(format: str) -> str:
    given = "FOLDER" if format == "beir" else "FILE"
    return f"Make a study of it: rankpack import {format} {given} --to STUDY."


def shown(value: object, width: int = 40) -> str:
    """Enough of a user's value to know it by, on one line."""
    text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(value)[: width + 1])
    return text if len(text) <= width else text[:width] + "…"


def file_literal(path: Path) -> str:
    """DuckDB takes every file name as a pattern."""
    return literal(glob.escape(str(path.absolute())))


def read_csv(
    path: Path,
    types: Sequence[str],
    separator: str,
    *,
    quote: str = "",
    skip: int = 0,
    end: str = "",
) -> str:
    """A strict scan into columns c0, c1 and so on. DuckDB's own detection misreads plain files."""
    columns = ", ".join(f"c{place}: '{type}'" for place, type in enumerate(types))
    line_end = f", new_line = '{end}'" if end else ""
    return f"""read_csv({file_literal(path)}, columns = {{{columns}}}, skip = {skip},
        sep = {literal(separator)}, quote = '{quote}', escape = '{quote}', header = false,
        auto_detect = false, strict_mode = true, compression = 'none', hive_partitioning = false,
        max_line_size = {LONGEST_ROW + MB}, buffer_size = {2 * LONGEST_ROW}{line_end})"""
