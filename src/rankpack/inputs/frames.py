"""Tables that bring their own types: Parquet, and pandas, Polars and Arrow frames."""

from pathlib import Path
from typing import Any

from rankpack.engine.sql import identifier
from rankpack.inputs import objects
from rankpack.inputs.reading import Cell, Reading, Request, file_literal
from rankpack.inputs.records import LARGE_FRAME

FRAME = "given_frame"
"""The name under which a frame is known to DuckDB, until it is loaded."""


def is_frame(data: object) -> bool:
    lazy = hasattr(data, "collect_schema")
    return lazy or hasattr(data, "__arrow_c_stream__") or hasattr(data, "iloc")


def read_relation(request: Request, rows: str, large: bool) -> Reading:
    described = request.engine.connection.execute(f"from {rows} limit 0").description
    cells = {}
    for column, at in request.match([name for name, *_ in described]).items():
        name, type = described[at][0], str(described[at][1])
        listed = type.endswith("]") and request.columns.kinds[column] != "vector"
        if listed or type.startswith(("STRUCT", "MAP")):
            raise request.refusal(f"{name} holds lists or records", "Give one value in each row.")
        cells[column] = Cell(identifier(name), type)
    return Reading(rows, cells, place="'row ' || row_number() over ()", large=large)


def read_parquet(request: Request, path: Path) -> Reading:
    rows = f"read_parquet({file_literal(path)}, hive_partitioning = false)"
    return read_relation(request, rows, large=path.stat().st_size > 4 * LARGE_FRAME)


def read(request: Request, frame: Any) -> Reading:
    if hasattr(frame, "iloc"):
        from pandas.api.types import infer_dtype

        if frame.ndim == 1 or any(name not in (None, *frame.columns) for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        found = request.match([str(name) for name in frame.columns])
        frame = frame.iloc[:, list(found.values())].set_axis(list(found), axis=1)
        # pandas writes a blank as NaN, so a scorer that failed would pass for a run of ranks alone.
        if "score" in found and len(frame) and frame["score"].isna().all():
            raise request.refusal("score is NaN in every row", "To order by rank, drop the column.")
        # DuckDB types a column of Python objects from a sample of them, and casts the rest to that.
        if any(v.dtype == object and infer_dtype(v) != "string" for _, v in frame.items()):
            frame = frame.astype(object).where(frame.notna(), None)
            return objects.read_columns(request, frame.to_dict("list"))
    elif hasattr(frame, "collect_schema"):
        frame = frame.lazy().collect()
    elif hasattr(frame, "read_all"):
        frame = frame.read_all()
    request.engine.connection.register(FRAME, frame)
    return read_relation(request, FRAME, hasattr(frame, "__len__") and len(frame) > LARGE_FRAME)
