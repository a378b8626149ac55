"""Ranks taken from positions are those of a plain sort, however a file is laid out."""

import itertools
import math
import random

import pytest
from steps import built, gain_rows, run_rows

LAYOUTS = ("in order", "reversed", "shuffled", "one swap", "split", "ranks only")
TOPICS = [f"t{number}" for number in range(8)]


def laid_out(layout, run_id, sign, chance):
    rows, last = [], []
    for topic_id in TOPICS:
        # From no ties to nearly all ties, and often the same score on both sides of a topic's end.
        values = chance.choice([[1], [1, 2, math.inf], range(6), range(1000)])
        ids = chance.sample(range(20), chance.randint(1, 14))
        merits = sorted((chance.choice(values) for _ in ids), reverse=True)
        topic = [
            {"run_id": run_id, "topic_id": topic_id, "candidate_id": f"d{id}"}
            | (
                {"score": None, "rank": 2000 - min(merit, 1500)}
                if layout == "ranks only"
                else {"score": sign * merit, "rank": chance.randint(1, 4)}
            )
            for id, merit in zip(ids, merits, strict=True)
        ]
        if layout == "reversed":
            topic.reverse()
        if layout == "one swap":
            topic[-2:] = topic[:-3:-1]
        if layout == "split":
            last.append(topic.pop())
        rows += topic
    if layout == "shuffled":
        chance.shuffle(rows)
    return rows + last


def plain_pool(rows, card, depth, depth_cut):
    def ordered(rows, by_rank):
        sign = -1 if card["score_direction"] == "asc" else 1
        return sorted(
            rows,
            key=lambda row: (
                -row["rank"] if row["score"] is None else sign * row["score"],
                -row["rank"] * by_rank,
                row["candidate_id"],
            ),
            reverse=True,
        )

    by_rank = card["tie_policy"] == "rank"
    admitted = ordered(rows, by_rank or depth_cut == "listed")[:depth]
    return [row["candidate_id"] for row in ordered(admitted, by_rank)]


@pytest.mark.parametrize("depth_cut", ["listed", "ranked"])
def test_pools_and_labelled_ranks_equal_a_plain_sort(depth_cut):
    chance = random.Random(depth_cut)
    runs, cards = [], {}
    for kind in itertools.product(LAYOUTS, ("desc", "asc"), ("id_desc", "rank")):
        run_id = " ".join(kind)
        cards[run_id] = {"run_id": run_id, "score_direction": kind[1], "tie_policy": kind[2]}
        runs += laid_out(kind[0], run_id, -1 if kind[1] == "asc" else 1, chance)
    qrels = {
        topic_id: {f"d{id}": 1 for id in chance.sample(range(20), chance.choice([1, 3, 20]))}
        for topic_id in TOPICS
    }
    study = {
        "runs": runs,
        "gains": gain_rows(qrels),
        "run_cards": list(cards.values()),
        "arms": [
            {"arm_id": f"{run_id} {depth}", "run_id": run_id, "depth": depth}
            for run_id in cards
            for depth in (None, 5)
        ],
        "settings": [{"depth_cut": depth_cut}],
    }
    arms, sizes, pools, labelled = built(
        study, "study_arms", "pool_sizes", "pools", "labelled_ranks"
    )
    expected = sorted(
        (arm["ranking_id"], topic_id, candidate_id, rank)
        for arm in arms
        for topic_id in TOPICS
        for rank, candidate_id in enumerate(
            plain_pool(
                [r for r in runs if (r["run_id"], r["topic_id"]) == (arm["run_id"], topic_id)],
                cards[arm["run_id"]],
                arm["depth"],
                depth_cut,
            ),
            1,
        )
    )

    def ranks(rows):
        return sorted((r["ranking_id"], r["topic_id"], r["candidate_id"], r["rank"]) for r in rows)

    assert ranks(pools) == expected
    assert ranks(labelled) == [row for row in expected if row[2] in qrels[row[1]]]
    by_position = {
        pool["first_line"] is not None
        for pool in sizes
        if pool["is_whole"] and pool["run_id"].startswith(("in order", "ranks only"))
    }
    assert by_position == {True}


def test_pools_are_matched_row_by_row_only_where_a_design_forbids_their_difference():
    runs = {
        "first": {"same": {"a": 2, "b": 1}, "other": {"a": 2, "b": 1}},
        "second": {"same": {"b": 2, "a": 1}, "other": {"a": 2, "c": 1}},
    }
    study = {
        "runs": run_rows(runs),
        "gains": gain_rows({"same": {"a": 1}, "other": {"a": 1}}),
        "comparisons": [
            {"comparison_id": "rerank", "baseline": "first", "treatment": "second"},
            {
                "comparison_id": "any",
                "baseline": "second",
                "treatment": "first",
                "design": "system",
            },
        ],
    }
    digests, matches, checks = built(study, "pool_digests", "pool_matches", "topic_checks")
    assert [(row["topic_id"], row["candidate_id"]) for row in matches] == [
        ("other", id) for id in "abc"
    ]
    assert len(digests) == 4
    for row in digests:
        assert (row["baseline_digest"] != row["treatment_digest"]) == (row["topic_id"] == "other")
    outcomes = [row for row in checks if row["check_name"] in ("ids", "order")]
    assert len(outcomes) == 8
    for row in outcomes:
        differs = row["topic_id"] == "other" or row["check_name"] == "order"
        assert (row["outcome"] == "fail") == differs
