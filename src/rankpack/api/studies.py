"""A whole study."""

from collections.abc import Mapping
from pathlib import Path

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
    from rankpack.validate.suites import VALIDATOR

    VALIDATOR.start()
    from rankpack.inputs import Loader
    from rankpack.jobs.analyse import analyse

    with start(threads, memory, notify, progress) as engine:
        loader = Loader(engine)
        folder = None
        if isinstance(study, Mapping):
            for table, data in study.items():
                if table == "runs":
                    loader.add_runs(data)
                elif isinstance(data, list):
                    loader.add_rows(table, data)
                else:
                    loader.add(table, data)
        else:
            folder = PROJECT / "seeds" if study is None else Path(study)
            loader.add_study(folder)
        loader.finish()
        return analyse(engine, loader, Path(out), folder)
