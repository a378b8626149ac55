"""A Scorer gives what `evaluate` gives, whatever it was called with before."""

import random

import pytest
from steps import run_rows

import rankpack
from rankpack.inputs import records

CHANCE = random.Random(5)
IDS = [f"d{number}" for number in range(12)]
QRELS = {t: {id: CHANCE.randint(0, 2) for id in CHANCE.sample(IDS, 6)} for t in "abc"}
MEASURES = ["nDCG@5", "AP", "P(judged_only=True)@3", "NumRet"]


def random_run(topics="abc", size=8):
    return {t: {id: CHANCE.randint(0, 9) for id in CHANCE.sample(IDS, size)} for t in topics}


def rows(scores):
    return scores.means.rows, scores.topics.rows, scores.measures.rows


@pytest.mark.parametrize("options", [{}, {"depth": 5, "exclude_own_id": True}])
def test_each_call_equals_evaluate(options, monkeypatch):
    # Above this size a run is kept in a table of its own.
    monkeypatch.setattr(records, "LARGE_FRAME", 30)
    runs = [
        random_run(),
        random_run(),
        random_run(size=12),
        {"x": random_run("ab", 3), "y": random_run(size=11)},
        random_run("bcz", 4),
    ]
    told, expected = [], []
    with rankpack.Scorer(QRELS, MEASURES, notify=told.append, **options) as scorer:
        for run in runs:
            alone = rankpack.evaluate(QRELS, run, MEASURES, notify=expected.append, **options)
            assert rows(scorer(run)) == rows(alone)
    assert told == expected != []
    with pytest.raises(ValueError, match="closed"):
        scorer(runs[0])


def test_a_refused_run_leaves_nothing_behind():
    scorer, run = rankpack.Scorer(QRELS, MEASURES), random_run()
    before = rows(scorer(run))
    for bad, words in (
        (run_rows({"twice": run}) * 2, "listed 2 times"),
        ({"a": {"d1": "high"}}, "not a number"),
        (random_run("xy"), "shares no topic"),
    ):
        with pytest.raises(rankpack.RankpackError, match=words):
            scorer(bad)
        assert rows(scorer(run)) == before


def test_labels_and_measures_are_refused_at_once():
    with pytest.raises(rankpack.RankpackError, match="unknown measure"):
        rankpack.Scorer(QRELS, "nDGC@10")


def test_scores_alone_never_order_a_whole_pool():
    steps = []
    rankpack.evaluate(QRELS, random_run(), MEASURES, progress=steps.append)
    models = {step.split()[0] for step in steps}
    assert "labelled_ranks" in models
    assert not models & {"pools", "other_orderings", "measure_err"}
