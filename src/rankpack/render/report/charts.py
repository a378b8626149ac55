"""Where marks go. Widths are percentages: a chart fits any screen, and its text keeps its size."""

import math
from collections.abc import Callable, Iterable
from types import SimpleNamespace as Row

from rankpack.render.report.facts import Study


def scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    """Maps low to start and high to end."""
    return lambda value: round(start + (end - start) * (value - low) / (high - low or 1), 2)


def stack(parts: Iterable[tuple[str, float]]) -> list[tuple[str, float, float]]:
    """Each positive part's name, start and width, as percentages of their total."""
    sized = [(name, size) for name, size in parts if size > 0]
    percent = scale(0, sum(size for _, size in sized), 0, 100)
    marks, start = [], 0.0
    for name, size in sized:
        marks.append((name, percent(start), percent(size)))
        start += size
    return marks


def round_up(value: float) -> float:
    """A round number at or above this one, for the end of an axis."""
    if not 0 < value < math.inf:
        return 1
    unit = 10.0 ** math.floor(math.log10(value))
    return next(
        step * unit for step in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if step * unit >= value - 1e-9
    )


def span(values: Iterable[float]) -> tuple[float, float]:
    """Round ends for an axis that need not start at zero."""
    ordered = sorted(values)
    unit = 10.0 ** math.floor(math.log10(round_up(ordered[-1] - ordered[0]) / 2))
    return math.floor(ordered[0] / unit) * unit, math.ceil(ordered[-1] / unit) * unit


def interval_scale(rows: list[Row]) -> Callable[[float], float]:
    """One axis for all these rows' intervals."""
    ends = [end for row in rows for end in (row.ci_low, row.ci_high) if end is not None] or [0]
    return scale(min(ends), max(ends), 0, 100)


def delta_reach(study: Study, measure: str) -> float:
    """One axis for a measure in every comparison, so that their plots can be compared."""
    ends = [
        bars[end] for (_, name), bars in study.bars.items() if name == measure for end in (0, -1)
    ]
    return round_up(max(abs(bar.delta) for bar in ends))


def curve_reach(curves: dict[str, dict[str, list[Row]]], measure: str) -> float:
    """Likewise for its curves."""
    return round_up(max(p.value for series in curves.values() for p in series.get(measure, [])))


def spaced(points: list[Row], along: str, x: Callable[[float], float]) -> list[Row]:
    """The last point, and those before it that are far enough apart for a label each."""
    kept = points[-1:]
    for point in reversed(points):
        if x(getattr(kept[-1], along)) - x(getattr(point, along)) > 12:
            kept.append(point)
    return kept
