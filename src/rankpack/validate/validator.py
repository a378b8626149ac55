"""The process that holds Great Expectations: a frame and a suite in, a line of JSON out."""

import gc
import importlib.util
import json
import os
import pickle
import sys
from types import ModuleType
from typing import Any

SHOWN = 3
UNNEEDED = ("pyarrow", "pyspark", "sqlalchemy")


def stay_inside(event: str, _: object) -> None:
    """A JSON schema's references are followed by URL, to files too. None of that may succeed."""
    if event in ("urllib.Request", "socket.connect", "socket.getaddrinfo"):
        raise PermissionError("a suite sees only the result tables")


def expectation_from(entry: Any) -> Any:
    """Built directly: a suite would log a misspelt expectation, drop it, and pass."""
    from great_expectations.expectations.registry import get_expectation_impl

    match entry:
        case {"type": str(name), "kwargs": dict(arguments)} if "row_condition" not in arguments:
            return get_expectation_impl(name)(**arguments)
    raise ValueError("it needs a type and kwargs, and filters in the query, not by row_condition")


def outcome(batch: Any, frame: Any, expectation: Any) -> dict[str, Any]:
    column = getattr(expectation, "column", None)
    name = expectation.expectation_type
    told = {"type": name, "column": column}
    # Great Expectations passes a value check that had no values to look at.
    if frame.empty:
        return told | {"success": False, "detail": "the query gave no rows"}
    if column in frame and frame[column].isna().all() and name != "expect_column_values_to_be_null":
        return told | {"success": False, "detail": f"{column} has no values"}
    result = batch.validate(expectation, result_format="SUMMARY")
    if result.success:
        return told | {"success": True, "detail": ""}
    if places := result.result.get("partial_unexpected_index_list"):
        rows = frame.loc[places[:SHOWN]].to_dict("records")
        shown = "; ".join(", ".join(f"{k} {v}" for k, v in row.items()) for row in rows)
        more = result.result["unexpected_count"] - len(rows)
        detail = shown + (f"; and {more} more" if more else "")
    elif "observed_value" in result.result:
        detail = f"{name} saw {result.result['observed_value']}"
    else:
        detail = f"{name} could not be evaluated on columns {', '.join(frame.columns)}"
    return told | {"success": False, "detail": detail}


def as_frame(columns: dict[str, Any]) -> Any:
    """Text is left as it came, since pandas would copy it. A list or a date reads as in YAML."""
    import numpy
    import pandas

    def series(values: Any) -> Any:
        found = pandas.Series(values, dtype=object if values.dtype == object else None, copy=False)
        if values.dtype.kind == "M":
            return found.astype(str)
        if values.dtype == object and isinstance(next(iter(found.dropna()), ""), numpy.ndarray):
            return found.map(lambda cell: cell.tolist(), na_action="ignore")
        return found

    return pandas.DataFrame({name: series(values) for name, values in columns.items()}, copy=False)


def answer(context: Any, request: dict[str, Any]) -> dict[str, Any]:
    expectations = []
    for place, entry in enumerate(request["expectations"], 1):
        try:
            expectations.append(expectation_from(entry))
        except Exception as error:
            return {"error": f"expectation {place} is unusable: {' '.join(str(error).split())}"}
    frame = as_frame(request["columns"])
    batch = context.data_sources.pandas_default.read_dataframe(frame)
    return {"results": [outcome(batch, frame, expectation) for expectation in expectations]}


def spare_imports() -> None:
    """Great Expectations imports what a pandas frame never needs, and what few expectations do."""
    import scipy

    sys.modules.update(dict.fromkeys(UNNEEDED))  # type: ignore[arg-type]
    # It draws only for pages that are never made here, but must be there to import.
    sys.modules["altair"] = ModuleType("altair")
    if (spec := importlib.util.find_spec("scipy.stats")) and spec.loader:
        spec.loader = importlib.util.LazyLoader(spec.loader)
        scipy.stats = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(scipy.stats)


def serve() -> None:
    os.environ |= {"GX_ANALYTICS_ENABLED": "false", "OPENBLAS_NUM_THREADS": "1"}
    answers, sys.stdout = sys.stdout, sys.stderr
    # Collecting garbage while importing this much only costs time.
    gc.disable()
    spare_imports()
    import great_expectations
    from great_expectations.execution_engine import pandas_execution_engine

    # Below this size it would hash each frame, for a fingerprint that nobody reads.
    pandas_execution_engine.HASH_THRESHOLD = 0
    context = great_expectations.get_context(mode="ephemeral")
    context.variables.progress_bars = {"globally": False}
    gc.freeze()
    gc.enable()
    sys.addaudithook(stay_inside)
    questions: Any = sys.stdin.buffer
    while questions.peek(1):
        print(json.dumps(answer(context, pickle.load(questions))), file=answers, flush=True)
    os._exit(0)


if __name__ == "__main__":
    serve()
