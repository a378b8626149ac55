"""JSON and JSON Lines."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from rankpack.engine.sql import literal
from rankpack.inputs import objects
from rankpack.inputs.reading import (
    LARGEST_DOCUMENT,
    LONGEST_ROW,
    MB,
    Cell,
    Reading,
    Request,
    file_literal,
    shown,
)
from rankpack.inputs.records import LARGE_FILE
from rankpack.inputs.text import Text

QUICK_FROM = MB // 8
ALSO = {
    "id": "",
    "word": "",
    "text": "",
    "flag": "BOOLEAN",
    "verdict": "BOOLEAN",
    "vector": "ARRAY",
}
"""The JSON type that a kind's cell may have, beside text and whole numbers. Otherwise, DOUBLE."""


class RepeatedKey(ValueError):
    pass


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """`json` would keep the last of two values, without a word."""
    found = dict(pairs)
    if len(found) < len(pairs):
        raise RepeatedKey(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return found


DECODER = json.JSONDecoder(object_pairs_hook=without_repeats)


def parse(request: Request, source: str, line: int | None = None) -> Any:
    try:
        return DECODER.decode(source)
    except RepeatedKey as error:
        cause, remedy = f"one object has the key {shown(error)} twice", "Keep one."
    except json.JSONDecodeError as error:
        line = line or error.lineno
        cause = f"it is not valid JSON at column {error.colno}: {error.msg.removesuffix(' at')}"
        remedy = "Mend it. If the file was cut short, make it again."
    except RecursionError, ValueError:
        cause, remedy = "it nests too deeply, or has an endless number", "Give plain rows."
    raise request.refusal(cause, remedy, f"line {line}" if line else None)


def has_lines(text: Text) -> bool:
    """Whether the first line is a whole object, and more follows."""
    with text.open() as lines:
        filled = filter(None, map(str.strip, lines))
        first = next(filled, "")
        return first.startswith("{") and first.endswith("}") and next(filled, "").startswith("{")


def read_regular_lines(request: Request, text: Text, first: dict[str, Any]) -> Iterator[Reading]:
    """DuckDB parses rows that all have the first one's keys, and whose ids are not floats."""
    keys = list(first)
    if not request.columns.fits(keys) or not "".join(keys).isprintable():
        return
    found = request.match(keys)
    pointers = ("/" + keys[at].replace("~", "~0").replace("/", "~1") for at in found.values())
    paths = f"[{', '.join(map(literal, pointers))}]"
    rows = f"""(
        select json_keys(json) as keys, json_type(json, {paths}) as types, json ->> {paths} as cells
        from read_ndjson_objects({file_literal(text.path)}, compression = 'uncompressed',
            hive_partitioning = false, maximum_object_size = {LONGEST_ROW})
    )"""
    regular = [f"keys = [{', '.join(map(literal, keys))}]"]
    for at, column in enumerate(found, 1):
        also = ALSO.get(request.columns.kinds[column], "DOUBLE")
        regular.append(f"types[{at}] in ('VARCHAR', 'UBIGINT', 'BIGINT', 'NULL', '{also}')")
    checked = f"(from {rows} where if({' and '.join(regular)}, true, error('irregular')))"
    cells = {column: Cell(f"cells[{at}]") for at, column in enumerate(found, 1)}
    yield Reading(checked, cells, large=text.size > 2 * LARGE_FILE)


def lines(request: Request, text: Text) -> Iterator[tuple[int, Any]]:
    with text.open() as file:
        for number, line in enumerate(file, 1):
            if not line.isspace():
                yield number, parse(request, line, number)


def whole(request: Request, text: Text) -> Any:
    if text.size > LARGEST_DOCUMENT:
        cause = f"it is larger than the limit for JSON, {LARGEST_DOCUMENT // MB} MB"
        raise request.refusal(cause, "Save it as JSON Lines, Parquet, CSV or TREC.")
    with text.open() as file:
        return parse(request, file.read())


def read(request: Request, text: Text) -> Iterator[Reading]:
    if has_lines(text):
        if text.size > QUICK_FROM:
            yield from read_regular_lines(request, text, next(lines(request, text))[1])
        reading = objects.read_rows(request, lambda: lines(request, text), "line ")
    else:
        reading = objects.read(request, whole(request, text))
    if reading:
        yield reading
