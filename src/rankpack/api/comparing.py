"""A study made of loose files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Unpack

from rankpack.api import loose
from rankpack.api.session import Listener, PathLike, start, warn
from rankpack.results import Results


def compare(
    qrels: object,
    runs: object,
    measures: object = None,
    out: PathLike = "rankpack-out",
    *,
    design: Literal["reranking", "system"] | None = None,
    listed_top: int | None = None,
    tests: Sequence[str] = (),
    resamples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    memory: str | None = None,
    notify: Listener = warn,
    progress: Listener = lambda _: None,
    **options: Unpack[loose.Scoring],
) -> Results:
    """The same job as `run`, on what `evaluate` takes. Each run is compared with the first."""
    from rankpack.validate.suites import VALIDATOR

    VALIDATOR.start()
    from rankpack.inputs import Loader
    from rankpack.jobs.analyse import analyse

    with start(threads, memory, notify, progress) as engine:
        loader = Loader(engine)
        settings = {"tests": " ".join(tests) or None, "resamples": resamples, "seed": seed}
        run_ids = loose.load(loader, qrels, runs, measures, options, settings, listed_top)
        loader.add_rows(
            "comparisons",
            [
                {"comparison_id": id, "baseline": run_ids[0], "treatment": id, "design": design}
                for id in run_ids[1:]
            ],
        )
        loader.finish()
        return analyse(engine, loader, Path(out))
