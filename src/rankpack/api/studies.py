"""A whole study."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from rankpack.api.session import Listener, PathLike, start, warn
from rankpack.engine.plan import PROJECT
from rankpack.results import Results


def run(
    study: PathLike | Mapping[str, object] | None = None,
    out: PathLike = "rankpack-out",
    *,
    threads: int | None = None,
    memory: str | None = None,
    notify: Listener = warn,
    progress: Listener = lambda _: None,
) -> Results:
    """Load a study, prove, score, pack, validate and report into the folder `out`.

    `study` is a folder, or a dict from table names to paths, frames or lists of row dicts; its
    `runs` and `gains` also take what `evaluate` takes. With no study, the bundled one is run.

    A failed proof or gate is not an exception: read `status`. Raises RankpackError, having written
    nothing, if the input is unusable.
    """
    return _analyse(study, out, None, threads, memory, notify, progress)


def sweep(
    study: PathLike | Mapping[str, object],
    out: PathLike = "rankpack-out",
    *,
    runs: Sequence[str] | str = (),
    budgets: Sequence[int] | int = (),
    threads: int | None = None,
    memory: str | None = None,
    notify: Listener = warn,
    progress: Listener = lambda _: None,
) -> Results:
    """As `run`, with one more sweep for each budget: every rule that needs no labels, on each run.

    The first run under `greedy` is the baseline. `runs` are by default all of the study's, and
    `budgets` those of its arms. `results["sweep_choices"]` says what to ship.
    """
    grid = {
        "runs": [runs] if isinstance(runs, str) else list(runs),
        "budgets": list(budgets) if isinstance(budgets, Iterable) else [budgets],
    }
    return _analyse(study, out, grid, threads, memory, notify, progress)


def _analyse(
    study: PathLike | Mapping[str, object] | None,
    out: PathLike,
    grid: Mapping[str, Any] | None,
    threads: int | None,
    memory: str | None,
    notify: Listener,
    progress: Listener,
) -> Results:
    from rankpack.validate.suites import VALIDATOR

    VALIDATOR.start()
    from rankpack.inputs import Loader
    from rankpack.jobs.analyse import analyse
    from rankpack.jobs.sweep import add_sweeps

    with start(threads, memory, notify, progress) as engine:
        loader = Loader(engine)
        folder = None
        if isinstance(study, Mapping):
            loader.add_tables(study)
        else:
            folder = PROJECT / "seeds" if study is None else Path(study)
            loader.add_study(folder)
        loader.finish()
        swept = add_sweeps(engine, **grid) if grid else None
        return analyse(engine, loader, Path(out), folder, sweep=swept)
