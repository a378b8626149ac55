"""Python's own containers, from a caller or from JSON: rows, columns and nested dicts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import count, repeat
from typing import Any

from rankpack.inputs import records
from rankpack.inputs.reading import FRAME, Cell, Reading, Request, shown

NESTED_VALUE = {"runs": "score", "gains": "gain"}
LISTED_VALUE = {"runs": ["rank"], "gains": ["gain"], "exclusions": []}
ROWS = "Give each row as a dict or a named tuple."


def is_row(value: object) -> bool:
    """A named tuple, or a dict that holds plain values and so is no nested run."""
    if isinstance(value, Mapping):
        return any(not isinstance(cell, Mapping) for cell in value.values())
    return isinstance(value, tuple) and hasattr(value, "_fields")


def read_rows(
    request: Request, rows: Callable[[], Iterable[tuple[int, Any]]], place: str = "row "
) -> Reading | None:
    """Goes through the numbered rows twice, since any of them may bring a new column."""
    keys: dict[Any, None] = {}
    for number, row in rows():
        names = row if isinstance(row, (dict, Mapping)) else getattr(row, "_fields", None)
        if names is None:
            cause = f"{shown(row)} has no named columns"
            raise request.refusal(cause, ROWS, f"{place}{number}")
        if not all(map(keys.__contains__, names)):
            keys.update(dict.fromkeys(names))
    if not keys:
        return None
    header = list(keys)
    found = request.match([str(key) for key in header])
    wanted = [header[at] for at in found.values()]
    if "embedding" in found and place == "row ":
        given = [row._asdict() if hasattr(row, "_fields") else row for _, row in rows()]
        return read_columns(request, {key: [row.get(key) for row in given] for key in wanted})
    cells = (
        (number, *map((row._asdict() if hasattr(row, "_fields") else row).get, wanted))
        for number, row in rows()
    )
    return records.spool(request, list(found), cells, place)


def read_columns(request: Request, data: Mapping[Any, Any]) -> Reading:
    """As DataFrame.to_dict gives them: each a list, or a dict by the row's label."""
    found = request.match([str(key) for key in data])
    given = list(data.values())
    columns = [given[at] for at in found.values()]
    if all(isinstance(column, Mapping) for column in columns):
        labels = dict.fromkeys(label for column in columns for label in column)
        columns = [list(map(column.get, labels)) for column in columns]
    if not all(map(is_column, columns)) or len(set(map(len, columns))) > 1:
        raise request.refusal("its columns differ in length", "Give each a list with every row.")
    named = dict(zip(found, columns, strict=True))
    vectors = "embedding" in named and as_matrix(request, named["embedding"])
    if vectors:
        del named["embedding"]
    rows = zip(range(1, len(columns[0]) + 1), *named.values(), strict=True)
    reading = records.spool(request, list(named), rows, "row ")
    if not vectors:
        return reading
    cells = {**reading.cells, "embedding": vectors}
    return reading._replace(rows=f"{reading.rows} positional join {FRAME}", cells=cells)


def as_matrix(request: Request, vectors: Any) -> Cell | None:
    """Show DuckDB sound vectors of one length as numbers. As text they take ten times as long."""
    import numpy

    try:
        matrix = numpy.asarray(vectors, float)
    except TypeError, ValueError, OverflowError:
        return None
    if matrix.ndim != 2 or not 0 < matrix.shape[1] <= 8192 or not numpy.isfinite(matrix).all():
        return None
    columns = {f"v{at}": column for at, column in enumerate(matrix.T)}
    request.engine.connection.register(FRAME, columns)
    return Cell(f"[{', '.join(columns)}]", "DOUBLE[]")


def is_column(value: object) -> bool:
    listed = isinstance(value, Sequence) and not isinstance(value, str | bytes)
    return listed or getattr(value, "ndim", 0) > 0


def read_nested(request: Request, data: Mapping[Any, Any]) -> Reading:
    """{topic: {candidate: value}}, as in ranx and pytrec_eval."""
    value = NESTED_VALUE[request.columns.table]

    def rows() -> Iterator[tuple[object, ...]]:
        for topic, values in data.items():
            if not isinstance(values, Mapping):
                cause = f"it holds {shown(values)}, not a {value} for each candidate"
                remedy = f"Give {{topic: {{candidate: {value}}}}}."
                raise request.refusal(cause, remedy, f"topic_id {shown(topic)}")
            yield from zip(repeat(""), repeat(topic), values, values.values())

    reading = records.spool(request, ["topic_id", "candidate_id", value], rows(), "")
    place = "concat('topic_id ', c1, ', candidate_id ', c2)"
    return reading._replace(place=place, dense=True)


def read_lists(request: Request, data: Mapping[Any, Any]) -> Reading:
    """{topic: ids}: a run's in order, or those that are relevant, or those to exclude."""
    table = request.columns.table

    def rows() -> Iterator[tuple[object, ...]]:
        for topic, ids in data.items():
            is_set = isinstance(ids, Set) and table != "runs"
            if not (is_column(ids) or is_set or ids == {}):
                cause = f"it holds a {type(ids).__name__}, not a list of ids in order"
                raise request.refusal(cause, "Give {topic: [ids]}.", f"topic_id {shown(topic)}")
            values = [count(1) if name == "rank" else repeat(1) for name in LISTED_VALUE[table]]
            yield from zip(repeat(f"topic_id {shown(topic)}"), repeat(topic), ids, *values)

    columns = ["topic_id", "candidate_id", *LISTED_VALUE[table]]
    return records.spool(request, columns, rows(), "")._replace(dense=True)


def nests(data: Mapping[Any, Any], path: str = "") -> Iterator[tuple[str, Mapping[Any, Any]]]:
    """Each {topic: {candidate: value}} and its keys. MTEB keeps one under a subset and a split."""
    inner = [value for value in data.values() if isinstance(value, Mapping) and value]
    if any(isinstance(next(iter(value.values())), Mapping) for value in inner):
        for key, value in data.items():
            if isinstance(value, Mapping):
                yield from nests(value, f"{path}/{key}")
    elif inner or not path:
        yield path, data


def unwrap(request: Request, data: Mapping[Any, Any]) -> Mapping[Any, Any]:
    (path, nested), *others = list(nests(data)) or [("", data)]
    if others:
        places = shown(", ".join([path, *dict(others)]), 200)
        cause = f"it holds several sets of {request.columns.table}, under {places}"
        raise request.refusal(cause, "Save each as a file of its own.")
    if path:
        request.notify(f"read what lies under {shown(path, 200)}")
    return nested


def read(request: Request, data: object) -> Reading | None:
    """None where there is not even a header."""
    if isinstance(data, Mapping):
        if not data:
            return None
        table, keys = request.columns.table, [str(key) for key in data]
        if not request.columns.fits(keys):
            request.refuse_an_export(keys)
        is_nested = any(isinstance(value, Mapping) and value for value in data.values())
        if request.columns.fits(keys) or (not is_nested and len(request.columns.find(keys)) > 1):
            if any(isinstance(cell, Mapping) or is_column(cell) for cell in data.values()):
                return read_columns(request, data)
        elif table in NESTED_VALUE and is_nested:
            return read_nested(request, unwrap(request, data))
        elif table in LISTED_VALUE and not all(map(is_plain, data.values())):
            return read_lists(request, data)
        elif table == "sources":
            return read_columns(request, {"candidate_id": keys, "source_id": [*data.values()]})
        data = [data]
    if not isinstance(data, Iterable) or isinstance(data, str | bytes):
        remedy = "Give a path, a frame, a list of rows or a nested dict."
        raise request.refusal(f"{shown(data)} is not a table", remedy)
    rows = list(data)
    return read_rows(request, lambda: enumerate(rows, 1))


def is_plain(value: object) -> bool:
    return not isinstance(value, Mapping | Set) and not is_column(value)
