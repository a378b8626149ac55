"""Loose files and their options, as a study with an arm for each run."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, TypedDict

if TYPE_CHECKING:
    from rankpack.inputs import Loader


class Scoring(TypedDict, total=False):
    """The options that `evaluate` and `compare` both take."""

    subtopics: object
    depth: int | None
    rel: float | None
    judged_only: bool
    shared_topics: bool
    score_direction: Literal["desc", "asc"] | None
    tie_policy: Literal["id_desc", "rank"] | None


def load(
    loader: "Loader",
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
    loader: "Loader",
    qrels: object,
    measures: object,
    options: Scoring,
    settings: Mapping[str, object],
) -> None:
    """All that is the same for every run."""
    if unknown := sorted(options.keys() - Scoring.__optional_keys__):
        raise TypeError(f"got an unexpected keyword argument {unknown[0]!r}")
    loader.add("gains", qrels)
    if (subtopics := options.get("subtopics")) is not None:
        loader.add("subtopics", subtopics)
    listed = measures if isinstance(measures, list | tuple | set) else [measures]
    loader.add_rows("measures", [{"measure": str(name)} for name in listed if name is not None])
    scoring = {
        "rel": options.get("rel"),
        "judged_only": options.get("judged_only") or None,
        "average_over": "shared" if options.get("shared_topics") else None,
    }
    loader.add_rows("settings", [{**scoring, **settings}])


def load_runs(
    loader: "Loader", runs: object, options: Scoring, listed_top: int | None = None
) -> list[str]:
    """Returns the run ids. `listed_top` is of every run but the first."""
    run_ids = loader.add_runs(runs)
    depth = options.get("depth")
    loader.add_rows("arms", [{"arm_id": id, "run_id": id, "depth": depth} for id in run_ids])
    card = {name: options.get(name) for name in ("score_direction", "tie_policy")}
    cards = {id: card | {"listed_top": listed_top if no else None} for no, id in enumerate(run_ids)}
    loader.add_rows(
        "run_cards",
        [{"run_id": id, **card} for id, card in cards.items() if {*card.values()} != {None}],
    )
    return run_ids
