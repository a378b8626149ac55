"""Tables that bring their own types: Parquet, and pandas, Polars and Arrow frames."""

from pathlib import Path
from typing import Any

import duckdb

from rankpack.engine.sql import identifier
from rankpack.inputs import objects
from rankpack.inputs.reading import FRAME, Cell, Reading, Request, file_literal
from rankpack.inputs.records import LARGE_FRAME


def is_frame(data: object) -> bool:
    lazy = hasattr(data, "collect_schema")
    return lazy or hasattr(data, "__arrow_c_stream__") or hasattr(data, "iloc")


def read_relation(request: Request, rows: str, large: bool) -> Reading:
    described = request.engine.connection.execute(f"from {rows} limit 0").description
    cells, faults = {}, []
    for column, at in request.match([name for name, *_ in described]).items():
        name, type = described[at][0], str(described[at][1])
        listed = type.endswith("]") and request.columns.kinds[column] != "vector"
        if listed or type.startswith(("STRUCT", "MAP")):
            raise request.refusal(f"{name} holds lists or records", "Give one value in each row.")
        cells[column] = Cell(identifier(name), type)
        if type == "BLOB":
            test = f"{identifier(name)} is not null and try(decode({identifier(name)})) is null"
            faults.append(f"when {test} then '{column} is not UTF-8 text'")
    fault = f"case {' '.join(faults)} end" if faults else None
    return Reading(rows, cells, "'row ' || row_number() over ()", fault, large=large)


def read_parquet(request: Request, path: Path) -> Reading:
    rows = f"read_parquet({file_literal(path)}, hive_partitioning = false)"
    return read_relation(request, rows, large=path.stat().st_size > 4 * LARGE_FRAME)


def wanted_columns(request: Request, frame: Any) -> Any:
    """Only the columns that are wanted, where the frame can be asked for them."""
    if hasattr(frame, "iloc"):
        if frame.ndim == 1 or any(name not in (None, *frame.columns) for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        places = sorted(request.match([str(name) for name in frame.columns]).values())
        return frame.iloc[:, places].set_axis([str(frame.columns[at]) for at in places], axis=1)
    if hasattr(frame, "collect_schema"):
        names = frame.collect_schema().names()
        return frame.lazy().select([names[at] for at in request.match(names).values()]).collect()
    frame = frame.read_all() if hasattr(frame, "read_all") else frame
    if hasattr(frame, "to_pydict"):
        return frame.select(list(request.match(frame.column_names).values()))
    return frame


def as_lists(frame: Any) -> dict[str, list[object]]:
    if hasattr(frame, "iloc"):
        frame = frame.astype(object).where(frame.notna(), None)
        return dict(frame.to_dict("list"))
    return dict(
        frame.to_pydict() if hasattr(frame, "to_pydict") else frame.to_dict(as_series=False)
    )


def read(request: Request, frame: Any) -> Reading:
    frame = wanted_columns(request, frame)
    if hasattr(frame, "iloc"):
        from pandas.api.types import infer_dtype

        # pandas writes a blank as NaN, so a scorer that failed would pass for a run of ranks alone.
        at = request.columns.find(list(frame.columns)).get("score")
        if at is not None and len(frame) and frame.iloc[:, at].isna().all():
            raise request.refusal("score is NaN in every row", "To order by rank, drop the column.")
        # DuckDB types a column of Python objects from a sample of them, and casts the rest to that.
        if any(v.dtype == object and infer_dtype(v) != "string" for _, v in frame.items()):
            return objects.read_columns(request, as_lists(frame))
    try:
        request.engine.connection.register(FRAME, frame)
        return read_relation(request, FRAME, hasattr(frame, "__len__") and len(frame) > LARGE_FRAME)
    except duckdb.NotImplementedException, duckdb.InvalidInputException:
        if not hasattr(frame, "columns"):
            raise
        # DuckDB lacks one of its types, and does not say which column has it.
        return objects.read_columns(request, as_lists(frame))
