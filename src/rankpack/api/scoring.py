"""Scores alone."""

import threading
import weakref
from typing import Self, Unpack

from rankpack.api import loose
from rankpack.api.session import Listener, start, warn
from rankpack.engine.plan import load_plan
from rankpack.results import Scores

SETTINGS = {"scope": "scores", "depth_cut": "ranked"}


def evaluate(
    qrels: object,
    runs: object,
    measures: object = None,
    *,
    per_topic: bool = True,
    threads: int | None = None,
    memory: str | None = None,
    notify: Listener = warn,
    progress: Listener = lambda _: None,
    **options: Unpack[loose.Scoring],
) -> Scores:
    """Score one run or many against judgments. Nothing is written.

    `qrels` and each run are a path, a nested dict `{topic: {candidate: value}}`, or a pandas,
    Polars or Arrow frame. `runs` is one run, a list of runs, or a dict of runs by name.
    `measures` is a name or a list of names, as ir_measures, trec_eval or ranx spell them.

    The options are `subtopics`, `columns`, `grades`, `sources`, `exclude`, `exclude_own_id`,
    `depth`, `rel`, `judged_only`, `shared_topics`, `score_direction` and `tie_policy`.
    `depth`, `rel` and `judged_only` are trec_eval's -M, -l and -J.

    Raises RankpackError if the input is unusable.
    """
    from rankpack.inputs import Loader
    from rankpack.jobs.score import score

    with start(threads, memory, notify, progress) as engine:
        loader = Loader(engine)
        loose.load(loader, qrels, runs, measures, options, SETTINGS)
        loader.finish()
        return score(engine, loader, per_topic=per_topic)


class Scorer:
    """`evaluate` for a loop: reads the judgments and the measures once, then scores run after run.

    It takes what `evaluate` takes, and is called with the runs. It holds a database in memory
    until it is closed, leaves a `with` block or is collected. Calls from threads take turns.
    """

    def __init__(
        self,
        qrels: object,
        measures: object = None,
        *,
        threads: int | None = None,
        memory: str | None = None,
        notify: Listener = warn,
        **options: Unpack[loose.Scoring],
    ) -> None:
        from rankpack.engine.reuse import ReusingEngine
        from rankpack.inputs import Loader
        from rankpack.jobs.checks import refuse_problems

        engine = ReusingEngine(load_plan(notify), threads=threads, memory=memory, notify=notify)
        self._close = weakref.finalize(self, engine.close)
        self._loader, self._options, self._turn = Loader(engine), options, threading.Lock()
        with engine.explaining():
            loose.load_labels(self._loader, qrels, measures, options, SETTINGS)
            self._loader.finish()
            refuse_problems(engine, self._loader, "setup_problems")

    def __call__(self, runs: object, *, per_topic: bool = True) -> Scores:
        """Raises RankpackError if a run is unusable. The next call is none the worse for it."""
        from rankpack.jobs.score import score

        loader, engine = self._loader, self._loader.engine
        if not self._close.alive:
            raise ValueError("the Scorer is closed")
        with self._turn, engine.explaining():
            loader.forget_runs()
            loose.load_runs(loader, runs, self._options)
            loader.finish()
            return score(engine, loader, per_topic=per_topic)

    def close(self) -> None:
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
