"""Fusions, first stages, exclusions and chunks, against plain Python."""

import random

import pytest
from steps import best_first, built, gain_rows, pools_by_arm, run_rows

from rankpack import RankpackError

CHANCE = random.Random(3)
TOPICS = ["d1", "d2", "t3"]
IDS = [f"d{number}" for number in range(12)]
RUNS = {
    run_id: {t: {id: CHANCE.randint(0, 6) for id in CHANCE.sample(IDS, size)} for t in TOPICS}
    for run_id, size in (("lexical", 8), ("dense", 7), ("reranker", 12))
}
RUNS["dense"]["t3"] = {"d4": 2, "d5": 2}
STUDY = {"runs": run_rows(RUNS), "gains": gain_rows({t: {"d3": 1, "d4": 2} for t in TOPICS})}


def pooled(run):
    return {t: [(id, scores[id]) for id in best_first(scores)] for t, scores in run.items()}


def fused(method, sources, runs=RUNS):
    run = {}
    for topic_id in TOPICS:
        votes = {}
        for source in sources:
            scores = runs[source["source"]][topic_id]
            listed = best_first(scores)[: source.get("depth")]
            high, low = scores[listed[0]], scores[listed[-1]]
            for rank, id in enumerate(listed, 1):
                scaled = (scores[id] - low) / (high - low) if high > low else 1
                vote = 1 / (source.get("k", 60) + rank) if method == "rrf" else scaled
                votes.setdefault(id, []).append(source.get("weight", 1) * vote)
        run[topic_id] = {
            id: round(sum(sorted(each)) * (len(each) if method == "mnz" else 1), 12)
            for id, each in votes.items()
        }
    return run


def fusion(run_id="both", method="rrf", sources=({"source": "lexical"}, {"source": "dense"})):
    return [{"run_id": run_id, "method": method, **source} for source in sources]


def test_fusions_follow_their_definitions():
    plain = [{"source": "lexical"}, {"source": "dense"}]
    tuned = [{"source": "lexical", "weight": 0.3, "depth": 4, "k": 1}, {"source": "dense"}]
    kinds = {
        f"{method}-{name}": (method, sources)
        for method in ("rrf", "sum", "mnz")
        for name, sources in (("plain", plain), ("tuned", tuned))
    }
    rows = [row for run_id, kind in kinds.items() for row in fusion(run_id, *kind)]
    runs = RUNS | {run_id: fused(*kind) for run_id, kind in kinds.items()}
    assert pools_by_arm(STUDY | {"fusions": rows}) == {id: pooled(run) for id, run in runs.items()}


def test_a_source_of_distances_or_of_ranks_alone_is_scaled_from_its_best():
    rows = [
        {"run_id": "near", "topic_id": "t3", "candidate_id": id, "score": score}
        for id, score in (("d3", 1), ("d4", 2), ("d5", 5))
    ] + [
        {"run_id": "ranks", "topic_id": "t3", "candidate_id": id, "rank": rank}
        for id, rank in (("d5", 1), ("d4", 2), ("d3", 70))
    ]
    study = STUDY | {
        "runs": rows,
        "run_cards": [{"run_id": "near", "score_direction": "asc"}],
        "fusions": fusion("both", "sum", [{"source": "near"}, {"source": "ranks"}]),
    }
    assert pools_by_arm(study)["both"]["t3"] == [("d4", 1.25), ("d5", 1), ("d3", 1)]


def test_a_first_stage_gives_the_pool_and_the_run_its_order():
    stages = RUNS | {"both": fused("rrf", fusion())}
    arms = [
        {"arm_id": f"{stage}-{depth}", "run_id": "reranker", "first_stage": stage, "depth": depth}
        for stage in ("lexical", "both")
        for depth in (1, 4, 50, None)
    ]
    assert pools_by_arm(STUDY | {"arms": arms, "fusions": fusion()}) == {
        arm["arm_id"]: pooled(
            {
                t: {id: RUNS["reranker"][t][id] for id in best_first(scores)[: arm["depth"]]}
                for t, scores in stages[arm["first_stage"]].items()
            }
        )
        for arm in arms
    }


@pytest.mark.parametrize(("kind", "inferred"), [("pointwise", False), (None, True)])
def test_a_depth_curve_is_inferred_unless_the_reranker_is_pointwise(kind, inferred):
    runs = {"first": {"t": {"a": 3, "b": 2, "c": 1}}, "second": {"t": {"a": 1, "b": 2, "c": 3}}}
    study = {
        "runs": run_rows(runs),
        "gains": gain_rows({"t": {"b": 1}}),
        "measures": [{"measure": "RR"}],
        "run_cards": [{"run_id": "second", "kind": kind}],
        "arms": [
            {"arm_id": f"top-{depth}", "run_id": "second", "first_stage": "first", "depth": depth}
            for depth in (1, 2, 3)
        ],
    }
    (curve,) = built(study, "depth_curves")
    assert [(row["depth"], row["value"]) for row in curve] == [(1, 0), (2, 1), (3, 0.5)]
    assert {row["inferred"] for row in curve} == {inferred}


def test_exclusions_leave_every_run_before_it_is_fused():
    kept = {
        run_id: {
            t: {id: score for id, score in scores.items() if id != t and (t, id) != ("t3", "d4")}
            for t, scores in run.items()
        }
        for run_id, run in RUNS.items()
    }
    study = STUDY | {
        "fusions": fusion(),
        "exclusions": [{"topic_id": "t3", "candidate_id": "d4"}],
        "settings": [{"exclude_own_id": True}],
    }
    kept["both"] = fused("rrf", fusion(), kept)
    assert pools_by_arm(study) == {run_id: pooled(run) for run_id, run in kept.items()}


CHUNKS = {
    "runs": run_rows(
        {
            "chunks": {"q": {"a#1": 2, "b#1": 5, "a#2": 9, "b#2": 8, "q#1": 7, "c#1": 1}},
            "whole": {"q": {"b": 2, "z": 1}},
        }
    ),
    "gains": gain_rows({"q": {"b": 1}}),
    "candidates": [
        {"candidate_id": id, "source_id": id[0]}
        for id in ("a#1", "a#2", "b#1", "b#2", "q#1", "c#1")
    ],
    "settings": [{"judged_unit": "source", "exclude_own_id": True}],
}


def test_each_source_stands_once_at_its_best_chunk():
    assert pools_by_arm(CHUNKS) == {
        "chunks": {"q": [("a", 9), ("b", 8), ("c", 1)]},
        "whole": {"q": [("b", 2), ("z", 1)]},
    }


def causes(study):
    with pytest.raises(RankpackError) as refusal:
        built(study)
    return "\n".join(f"{problem.where}: {problem.cause}" for problem in refusal.value.problems)


def test_unusable_fusions_and_first_stages_are_named():
    odd = run_rows({"wild": {"t3": {"d1": float("inf"), "d2": 1}}, "twice": {"t3": {"d1": 1}}})
    said = causes(
        STUDY
        | {
            "runs": STUDY["runs"] + odd + odd[-1:],
            "fusions": [
                *fusion("loop", "rrf", [{"source": "loop"}, {"source": "dense", "depth": 0}]),
                *fusion("lexical", "rrf", [{"source": "dense"}]),
                *fusion("odd", "rrf", [{"source": name} for name in ("typo", "loop", "twice")]),
                *fusion("odd", "sum", [{"source": "dense"}]),
                *fusion("scaled", "sum", [{"source": "wild"}, {"source": "dense", "weight": -1}]),
            ],
            "arms": [
                {"arm_id": "short", "run_id": "dense", "first_stage": "reranker"},
                {"arm_id": "own", "run_id": "dense", "first_stage": "dense"},
                {"arm_id": "lost", "run_id": "dense", "first_stage": "bm25"},
            ],
        }
    )
    for words in (
        "source loop: the fusion names itself",
        "source dense: depth is 0",
        "run_id lexical, source dense: a given run has the name",
        "unknown run typo",
        "the source loop is a fusion too",
        "the run twice lists a candidate twice",
        "two methods",
        "run_id scaled: a source has an infinite score",
        "weight or k is negative",
        "arm_id short: its run does not list 20 candidates of reranker",
        "arm_id own: first_stage is the run of the arm itself",
        "arm_id lost: unknown run bm25",
    ):
        assert words in said


def test_unusable_sources_and_exclusions_are_named():
    said = causes(
        CHUNKS
        | {
            "candidates": [*CHUNKS["candidates"][:-1], {"candidate_id": "a#1", "source_id": "b"}],
            "exclusions": [{"topic_id": "q", "candidate_id": id} for id in "bz"],
        }
    )
    assert "run_id chunks: the chunk c#1 has no source" in said
    assert "candidate_id a#1: the chunk has two sources" in said
    assert "run_id whole: every row of it is excluded" in said
    assert "no candidate has a source_id" in causes(CHUNKS | {"candidates": []})
