"""A study made of loose files."""

import os
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Literal, Unpack

from rankpack.api import loose
from rankpack.api.session import Listener, PathLike, start, warn
from rankpack.errors import Problem, RankpackError
from rankpack.results import Results

AUDIT = "audit"


def pairs_of(run_ids: list[str], all_pairs: bool) -> dict[str, tuple[str, str]]:
    """Each comparison's name, baseline and treatment."""
    if all_pairs:
        return {f"{new} vs {old}": (old, new) for old, new in combinations(run_ids, 2)}
    return {id: (run_ids[0], id) for id in run_ids[1:]}


def compare(
    qrels: object,
    runs: object,
    measures: object = None,
    out: PathLike = "rankpack-out",
    *,
    design: Literal["reranking", "system"] | None = None,
    all_pairs: bool = False,
    listed_top: int | None = None,
    tests: Sequence[str] = (),
    correction: Literal["holm", "bh", "none"] | None = None,
    resamples: int | None = None,
    seed: int | None = None,
    min_gain: float | None = None,
    not_worse: bool = False,
    margin: float | None = None,
    labels: Mapping[str, object] | None = None,
    audit: object = None,
    sheet: PathLike | None = None,
    judged: PathLike | Sequence[PathLike] = (),
    threads: int | None = None,
    memory: str | None = None,
    notify: Listener = warn,
    progress: Listener = lambda _: None,
    **options: Unpack[loose.Scoring],
) -> Results:
    """The same job as `run`, on what `evaluate` takes, and with its options.

    Each run is compared with the first or, with `all_pairs`, with every run before it.
    `min_gain`, `not_worse` and `margin` are gates on the primary measure. `labels` maps names to
    other sets of judgments, and `audit` is trusted judgments for a random few of the topics.
    `sheet` is a new file for the labels that are missing, and `judged` such sheets, filled in.
    """
    from rankpack.validate.suites import VALIDATOR

    VALIDATOR.start()
    from rankpack.inputs import Loader
    from rankpack.jobs.analyse import analyse

    if sheet:
        from rankpack.jobs.annotate import sheets

        sheets.refuse_name(Path(sheet))
    versions = {name: ("replacement", data) for name, data in (labels or {}).items()}
    if taken := versions.keys() & {"base", "", *[AUDIT] * (audit is not None)}:
        cause = f"the name {min(taken)!r} is taken"
        raise RankpackError(Problem("--labels", cause, "Give these labels another name."))
    if audit is not None:
        versions[AUDIT] = "audit", audit
    with start(threads, memory, notify, progress) as engine:
        loader = Loader(engine)
        settings = {
            "tests": (tests if isinstance(tests, str) else " ".join(tests)) or None,
            "correction": correction,
            "resamples": resamples,
            "seed": seed,
        }
        run_ids = loose.load(loader, qrels, runs, measures, options, settings, listed_top)
        for name, (role, data) in versions.items():
            loader.add("gains", data, version=name)
            loader.add_rows("label_cards", [{"version": name, "role": role}])
        for filled in [judged] if isinstance(judged, str | os.PathLike) else judged:
            loader.add("judging_sheets", filled)
        pairs = pairs_of(run_ids, all_pairs)
        design = design or ("system" if all_pairs else None)
        loader.add_rows(
            "comparisons",
            [
                {"comparison_id": id, "baseline": old, "treatment": new, "design": design}
                for id, (old, new) in pairs.items()
            ],
        )
        if not_worse or min_gain is not None or margin is not None:
            if not pairs:
                raise RankpackError(Problem("runs", "a gate has nothing to compare", "Give two."))
            limits = {"min_gain": min_gain, "not_worse": not_worse, "margin": margin}
            loader.add_rows("gates", [{"comparison_id": id, **limits} for id in pairs])
        loader.finish()
        results = analyse(engine, loader, Path(out))
    if sheet:
        notify(sheets.of_results(results, Path(sheet)))
    return results
