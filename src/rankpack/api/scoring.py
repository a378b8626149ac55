"""Scores alone."""

from typing import Unpack

from rankpack.api import loose
from rankpack.api.session import Listener, start, warn
from rankpack.results import Scores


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

    The options are `subtopics`, `depth`, `rel`, `judged_only`, `shared_topics`, `score_direction`
    and `tie_policy`. `depth`, `rel` and `judged_only` are trec_eval's -M, -l and -J.

    Raises RankpackError if the input is unusable.
    """
    from rankpack.inputs import Loader
    from rankpack.jobs.score import score

    with start(threads, memory, notify, progress) as engine:
        loader = Loader(engine)
        loose.load(
            loader, qrels, runs, measures, options, {"scope": "scores", "depth_cut": "ranked"}
        )
        loader.finish()
        return score(engine, loader, per_topic=per_topic)
