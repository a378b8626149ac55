"""The range that unjudged candidates leave, and scores under other labels, against brute force."""

import itertools
import math
import random
from statistics import mean

import pytest
from steps import best_first, built, gain_rows, run_rows
from support import shared

K, TOP = 3, 3


def dcg(gains):
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, 1))


def precisions(order, gains):
    hits = [rank for rank, id in enumerate(order, 1) if gains.get(id, 0) > 0]
    return [nth / rank for nth, rank in enumerate(hits, 1)]


MEASURES = {
    "P@3": lambda order, gains: len(precisions(order[:K], gains)) / K,
    "DCG@3": lambda order, gains: dcg(gains.get(id, 0) for id in order[:K]),
    "nDCG@3": lambda order, gains: (
        dcg(gains.get(id, 0) for id in order[:K])
        / (dcg(sorted(gains.values(), reverse=True)[:K]) or 1)
    ),
    "AP": lambda order, gains: (
        sum(precisions(order, gains)) / (sum(gain > 0 for gain in gains.values()) or 1)
    ),
    "P(judged_only=True)@3": lambda order, gains: (
        len(precisions([id for id in order if id in gains][:K], gains)) / K
    ),
}


def random_study(seed):
    chance = random.Random(seed)
    ids = [f"d{number}" for number in range(16)]
    topics = [f"t{number}" for number in range(6)]

    def some(count, values):
        return {t: {id: chance.choice(values) for id in chance.sample(ids, count)} for t in topics}

    qrels = some(8, [0, 0, 1, 2])
    qrels["t0"]["elsewhere"] = TOP
    qrels["t1"] = dict.fromkeys(ids, 1)
    qrels["t2"] = {"d0": 0}
    return qrels, {run_id: some(13, range(9)) for run_id in "abc"}, some(5, [0, 1, 3])


def compared(qrels, runs, measure, pairs):
    return {
        "runs": run_rows(runs),
        "gains": gain_rows(qrels),
        "measures": [{"measure": measure}, {"measure": "RR"}],
        "comparisons": [
            {"comparison_id": a + b, "baseline": a, "treatment": b, "design": "system"}
            for a, b in pairs
        ],
    }


def keys(rows):
    return {(row["topic_id"], row["candidate_id"]) for row in rows}


@pytest.mark.parametrize("measure", MEASURES)
def test_ranges_equal_brute_force(measure):
    qrels, runs, _ = random_study(measure)
    pairs = [*itertools.permutations(runs, 2), ("a", "a")]
    ranges, tops, queue = built(
        compared(qrels, runs, measure, pairs), "unjudged_ranges", "unjudged_tops", "judging_queue"
    )
    assert keys(queue) == keys(tops)
    assert len(ranges) == len(pairs)
    k, score = K if "@" in measure else 10, MEASURES[measure]
    for row in ranges:
        opened, ends, extremes, plain = set(), [], [], []
        for topic_id, gains in qrels.items():
            a, b = (best_first(runs[run_id][topic_id]) for run_id in row["comparison_id"])
            unjudged = {*a[:k], *b[:k]} - gains.keys()
            opened |= {(topic_id, id) for id in unjudged}

            def delta(granted, a=a, b=b, gains=gains):
                labels = gains | dict.fromkeys(granted, TOP)
                return score(b, labels) - score(a, labels)

            def ahead(one, other, unjudged=unjudged):
                return [id for id in unjudged & {*one[:k]} if id not in other[: one.index(id) + 1]]

            plain.append(delta([]))
            ends.append((delta(ahead(a, b)), delta(ahead(b, a))))
            if measure in ("P@3", "DCG@3"):
                every = [
                    delta(some) for n in range(7) for some in itertools.combinations(unjudged, n)
                ]
                extremes.append((min(every), max(every)))
        for cases in filter(None, (ends, extremes)):
            expected = [mean(end) for end in zip(*cases, strict=True)]
            assert [row["low"], row["high"]] == pytest.approx(expected, abs=1e-9)
        pair = tuple(row["comparison_id"])
        assert keys(top for top in tops if pairs[top["comparison_no"] - 1] == pair) == opened
        assert row["open"] == len(opened)
        moves = [abs(end - base) for both, base in zip(ends, plain, strict=True) for end in both]
        if measure == "DCG@3":
            (own,) = built(compared(qrels, runs, measure, [pair]), "judging_queue")
            assert sum(label["influence"] for label in own) == pytest.approx(2 * mean(moves))


def test_every_base_arm_is_scored_under_every_version_of_the_gains():
    qrels, runs, other = random_study(0)
    scores, arms = built(
        {
            "runs": run_rows(runs),
            "gains": gain_rows(qrels) + gain_rows(other, "second"),
            "measures": [{"measure": "nDCG@3"}, {"measure": "AP"}],
            "comparisons": [{"comparison_id": "ab", "baseline": "a", "treatment": "b"}],
        },
        "task_scores",
        "study_arms",
    )
    run_of = {arm["ranking_id"]: arm["run_id"] for arm in arms}
    assert sorted(
        (run_of[row["ranking_id"]], row["topic_id"], row["measure_no"], row["value"])
        for row in scores
        if (row["labels_version"], row["ordering"]) == ("second", "ranked")
    ) == [
        (
            *(run_id, topic_id, measure_no),
            pytest.approx(MEASURES[measure](best_first(run[topic_id]), gains | other[topic_id])),
        )
        for run_id, run in runs.items()
        for topic_id, gains in qrels.items()
        for measure_no, measure in enumerate(("nDCG@3", "AP"), 1)
    ]


def test_the_unjudged_of_dl_2019_could_reverse_a_loss():
    (ranges,) = built(shared("studies/trec-dl19-systems"), "unjudged_ranges")
    (row,) = (row for row in ranges if row["comparison_id"] == "unjudged")
    assert (row["open"], round(row["low"], 4), round(row["high"], 4)) == (24, -0.0514, 0.0097)
