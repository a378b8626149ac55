"""Loose files and their options, as a study with an arm for each run."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, TypedDict

if TYPE_CHECKING:
    from rankpack.inputs import Loader

TABLES = {"subtopics": "subtopics", "sources": "sources", "exclude": "exclusions"}


class Scoring(TypedDict, total=False):
    """The options that `evaluate` and `compare` both take."""

    subtopics: object
    columns: Mapping[str, str | Sequence[str]] | None
    grades: Mapping[str, float] | None
    sources: object
    exclude: object
    exclude_own_id: bool
    depth: int | None
    rel: float | None
    judged_only: bool
    shared_topics: bool
    score_direction: Literal["desc", "asc"] | None
    tie_policy: Literal["id_desc", "rank"] | None


def is_same(data: object, other: object) -> bool:
    if isinstance(data, str | os.PathLike) and isinstance(other, str | os.PathLike):
        return os.path.realpath(data) == os.path.realpath(other)
    return data is other and data is not None


def load(
    loader: Loader,
    qrels: object,
    runs: object,
    measures: object,
    options: Scoring,
    settings: Mapping[str, object],
    listed_top: int | None = None,
) -> list[str]:
    """Returns the run ids."""
    load_labels(loader, qrels, measures, options, settings)
    return load_runs(loader, runs, options, listed_top)


def load_labels(
    loader: Loader,
    qrels: object,
    measures: object,
    options: Scoring,
    settings: Mapping[str, object],
) -> None:
    """All that is the same for every run."""
    if unknown := sorted(options.keys() - Scoring.__optional_keys__):
        raise TypeError(f"got an unexpected keyword argument {unknown[0]!r}")
    columns = [
        {"name": name, "theirs": theirs}
        for name, given in (options.get("columns") or {}).items()
        for theirs in ([given] if isinstance(given, str) else given)
    ]
    loader.add_rows("column_names", columns, "--column")
    grades = [{"word": word, "gain": gain} for word, gain in (options.get("grades") or {}).items()]
    loader.add_rows("grades", grades, "--grades")
    if not is_same(qrels, options.get("subtopics")):
        loader.add("gains", qrels)
    for option, table in TABLES.items():
        if (data := options.get(option)) is not None:
            loader.add(table, data)
    listed = measures if isinstance(measures, list | tuple | set) else [measures]
    loader.add_rows("measures", [{"measure": str(name)} for name in listed if name is not None])
    scoring = {
        "rel": options.get("rel"),
        "judged_only": options.get("judged_only") or None,
        "average_over": "shared" if options.get("shared_topics") else None,
        "judged_unit": None if options.get("sources") is None else "source",
        "exclude_own_id": options.get("exclude_own_id") or None,
    }
    loader.add_rows("settings", [{**scoring, **settings}])


def load_runs(
    loader: Loader, runs: object, options: Scoring, listed_top: int | None = None
) -> list[str]:
    """Returns the run ids. `listed_top` is of every run but the first."""
    run_ids = loader.add_runs(runs)
    depth = options.get("depth")
    if depth is not None or len(run_ids) > 1:
        loader.add_rows("arms", [{"arm_id": id, "run_id": id, "depth": depth} for id in run_ids])
    card = {name: options.get(name) for name in ("score_direction", "tie_policy")}
    cards = {id: card | {"listed_top": listed_top if no else None} for no, id in enumerate(run_ids)}
    loader.add_rows(
        "run_cards",
        [{"run_id": id, **card} for id, card in cards.items() if {*card.values()} != {None}],
    )
    return run_ids
