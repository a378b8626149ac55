"""Rows that Python has parsed, handed to DuckDB through a regular CSV file."""

import csv
import math
import numbers
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import islice
from types import NoneType
from uuid import UUID

from rankpack.errors import Problem
from rankpack.inputs.cells import EXACT_UP_TO, PADDING, TYPES
from rankpack.inputs.reading import (
    LONGEST_ROW,
    MB,
    SHOWN_PROBLEMS,
    Cell,
    Reading,
    Request,
    read_csv,
    shown,
)

BATCH = 500
REALS = ("number", "score")
LARGE_FILE = MB
LARGE_FRAME = 100_000
TITLE_ROWS = 50


def cell_text(value: object, kind: str) -> object:
    """What a file would hold for this value. Raises ValueError, with the cause, if it has none."""
    if isinstance(value, Decimal) and kind == "id":
        return re.sub(r"\.0+$", "", str(value))
    if value is None or isinstance(value, str | Decimal | UUID):
        return value
    if kind == "vector" and isinstance(value, Iterable):
        return "[" + ",".join(map(str, value.tolist() if hasattr(value, "tolist") else value)) + "]"
    if isinstance(value, bool):
        return int(value) if kind in TYPES else str(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        # numpy's single-precision 0.7 is to be the gain 0.7, as it prints.
        number = float(str(value) if kind == "number" and hasattr(value, "dtype") else value)
        if kind in TYPES:
            return None if math.isnan(number) and kind == "whole" else number
        if abs(number) >= EXACT_UP_TO["DOUBLE"]:
            raise ValueError("a float too large to be exact")
        return None if math.isnan(number) else int(number) if number.is_integer() else number
    if (pandas := sys.modules.get("pandas")) and value is pandas.NA:
        return None
    if getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
        return cell_text(value.item(), kind)
    if kind == "text" and hasattr(value, "isoformat"):
        return value.isoformat()
    raise ValueError(f"a {type(value).__name__}")


def spool(
    request: Request,
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    place: str,
    problems: list[Problem] | None = None,
) -> Reading:
    """Each row is its number, which follows `place` in a message, and then a value a column."""
    problems = [] if problems is None else problems
    path = request.folder / "rows"
    kinds = request.columns.kinds
    rows, count, padded = iter(rows), 0, set()

    def convert(
        column: str, values: Sequence[object], numbers: Sequence[object]
    ) -> Iterator[object]:
        for number, value in zip(numbers, values, strict=True):
            try:
                yield cell_text(value, kinds[column])
            except ValueError as error:
                cause = f"{column} is {shown(value)}, {error}"
                remedy = "Give text or a number, and keep ids as text."
                problems.append(request.problem(cause, remedy, f"{place}{number}"))
                yield 0

    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        while len(problems) < SHOWN_PROBLEMS and (batch := list(islice(rows, BATCH))):
            count += len(batch)
            places, *given = zip(*batch, strict=True)
            for at, column in enumerate(columns):
                types = set(map(type, given[at]))
                if not types <= {str, int, NoneType, float if kinds[column] in REALS else str}:
                    given[at] = tuple(convert(column, given[at], places))
                if kinds[column] not in ("text", "vector") and not types <= {int, float, NoneType}:
                    texts = given[at] if types == {str} else map(str, given[at])
                    if any(map("".join(texts).__contains__, PADDING)):
                        padded.add(column)
            try:
                longest = max(map(writer.writerow, zip(places, *given, strict=True)))
            except (ValueError, csv.Error) as error:
                cause = f"a value cannot be written as text: {shown(error, 120)}"
                raise request.refusal(cause, "Give valid Unicode and ordinary numbers.") from None
            if longest > LONGEST_ROW:
                cause = f"a row is longer than the limit of {LONGEST_ROW // MB} MB"
                raise request.refusal(cause, "Shorten its text, or give a content_hash instead.")
    return Reading(
        read_csv(path, ["text"] * (len(columns) + 1), ",", quote='"', end=r"\n"),
        {
            c: Cell(f"c{at}", "VARCHAR" if c in padded else "FIELD")
            for at, c in enumerate(columns, 1)
        },
        place=f"'{place}' || c0",
        problems=problems[:SHOWN_PROBLEMS],
        large=count > LARGE_FRAME,
    )


def spool_table(
    request: Request,
    header: Sequence[str],
    found: dict[str, int],
    rows: Iterable[tuple[int, Sequence[str]]],
) -> Reading:
    """Numbered rows of cells under a header. Empty rows are skipped, and ragged ones are not."""
    width = max(at for at, name in enumerate(header, 1) if name.strip())
    problems: list[Problem] = []

    def regular() -> Iterator[list[object]]:
        for number, cells in rows:
            if len(cells) == width or (len(cells) > width and not "".join(cells[width:]).strip()):
                yield [number, *map(cells.__getitem__, found.values())]
            elif "".join(cells).strip():
                remedy = "Give every column a cell, even a blank one. Or the file was cut short."
                if len(cells) > width:
                    remedy = "Quote a cell that holds the separator, and name every column."
                cause = f"the header has {width} cells, and this row has {len(cells)}"
                problems.append(request.problem(cause, remedy, f"line {number}"))
                if len(problems) >= SHOWN_PROBLEMS:
                    return

    return spool(request, list(found), regular(), "line ", problems)


def pass_over(request: Request, above: Iterable[str]) -> None:
    """Say what stands above the header, in case it is more than a title."""
    titles = [title for line in above if (title := line.strip(" ,;\t|")) and title[0] != "#"]
    if titles:
        more = f" and {len(titles) - 1} more" if len(titles) > 1 else ""
        request.notify(f"ignored above the header: '{shown(titles[0])}'{more}")
