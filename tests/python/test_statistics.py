"""Significance, slices, sensitivity verdicts and gates."""

import random
import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats
from steps import Tables
from support import ROOT, run_study

TOPICS = 12
SOLVER = ROOT / "models/analysis/steps/solvers/paired_tests.py"


def study(**more):
    chance = random.Random(5)
    runs = []
    for run_id, lift in {"base": 0, "good": 0.9, "fair": 0.3, "bad": -0.9}.items():
        runs += [
            {
                "run_id": run_id,
                "topic_id": t,
                "candidate_id": c,
                "score": chance.random() + lift * (c < 3),
            }
            for t in range(TOPICS)
            for c in range(8)
        ]
    return {
        "runs": runs + [row | {"run_id": "same"} for row in runs if row["run_id"] == "base"],
        "gains": [
            {"topic_id": t, "candidate_id": c, "gain": 3 - c}
            for t in range(TOPICS)
            for c in range(4)
        ],
        "topics": [{"topic_id": t, "slice": "odd" if t % 2 else "even"} for t in range(TOPICS)],
        "measures": [{"measure": name} for name in ("nDCG@5", "gm_map", "NumRelRet@3")],
        "comparisons": [
            {"comparison_id": id, "baseline": "base", "treatment": id}
            for id in ("good", "fair", "bad", "same")
        ],
    } | more


@pytest.fixture(scope="module")
def results():
    settings = [{"tests": "wilcoxon randomization bootstrap", "resamples": 5000}]
    return Tables(study(settings=settings))


def pairs(results, comparison, measure="nDCG@5"):
    query = "select treatment, baseline from topic_deltas where comparison_id = ? and measure = ?"
    return np.array(results.sql(query, [comparison, measure]).rows).T


def row_of(results, comparison, test, measure="nDCG@5"):
    query = "from significance where comparison_id = ? and test = ? and measure = ?"
    (row,) = results.sql(query, [comparison, test, measure])
    return row


@pytest.mark.parametrize("comparison", ["good", "fair", "bad"])
def test_each_test_against_scipy(results, comparison):
    treatment, baseline = pairs(results, comparison)
    deltas = treatment - baseline
    t, found = stats.ttest_rel(treatment, baseline), row_of(results, comparison, "t")
    assert (found["p_value"], found["ci_low"], found["ci_high"]) == pytest.approx(
        (t.pvalue, *t.confidence_interval())
    )
    assert row_of(results, comparison, "wilcoxon")["p_value"] == pytest.approx(
        stats.wilcoxon(deltas[deltas != 0]).pvalue
    )
    exact = stats.permutation_test([deltas], np.mean, permutation_type="samples").pvalue
    assert row_of(results, comparison, "randomization")["p_value"] == pytest.approx(exact)
    drawn = np.random.default_rng(1).choice(deltas, (20_000, TOPICS))
    ratios = np.abs(stats.ttest_1samp(drawn, deltas.mean(), axis=1).statistic)
    found = row_of(results, comparison, "bootstrap")
    margin = np.quantile(ratios, 0.95) * stats.sem(deltas)
    assert found["ci_high"] - deltas.mean() == pytest.approx(margin, rel=0.06)
    assert found["p_value"] == pytest.approx(np.mean(ratios >= abs(t.statistic)), abs=0.02)


@pytest.mark.parametrize("topics", [3, 5, 10, 30])
@pytest.mark.parametrize("shape", ["normal", "sparse", "skewed"])
def test_the_bootstrap_holds_its_level(topics, shape):
    """Of 1,000 samples with no true difference, about 5% at most are called significant."""
    bootstrap = runpy.run_path(str(SOLVER))["bootstrap"]
    chance, size = np.random.default_rng(topics), (1000, topics)
    deltas = {
        "normal": chance.normal(size=size),
        "sparse": chance.normal(size=size) * (chance.random(size) < 0.4),
        "skewed": chance.beta(2, 5, size) - 2 / 7,
    }[shape]
    samples = [
        SimpleNamespace(
            **{"differences": row, "mean": row.mean(), "topics": topics, "seed": 0},
            **{"standard_error": row.std(ddof=1) / topics**0.5, "resamples": 1000},
        )
        for row in deltas
        if row.any()
    ]
    assert sum(p <= 0.05 for p, _, _ in bootstrap(samples)) <= 65


def test_resampling_is_seeded_and_near_the_exact_answer(results):
    def sampled(seed):
        settings = [{"tests": "randomization", "resamples": 2000, "seed": seed}]
        return row_of(Tables(study(settings=settings)), "fair", "randomization")["p_value"]

    first = sampled(1)
    assert first == sampled(1) != sampled(2)
    assert first == pytest.approx(row_of(results, "fair", "randomization")["p_value"], abs=0.03)


def test_the_bootstrap_claims_no_more_than_two_topics_can_show():
    two = {"topics": [{"topic_id": 0}, {"topic_id": 1}], "settings": [{"tests": "bootstrap"}]}
    found = row_of(Tables(study(**two)), "bad", "bootstrap")
    assert (found["ci_high"], found["p_value"] >= 0.5) == (None, True)


def test_holm_skips_a_comparison_with_no_variance(results):
    rows = sorted(
        (row_of(results, id, "t") for id in ("good", "fair", "bad")), key=lambda r: r["p_value"]
    )
    steps = [min(1, (3 - place) * row["p_value"]) for place, row in enumerate(rows)]
    assert [row["p_adjusted"] for row in rows] == pytest.approx(np.maximum.accumulate(steps))
    same = row_of(results, "same", "t")
    assert (same["p_value"], same["p_adjusted"], same["ci_low"]) == (None, None, None)


def test_sums_and_geometric_means_are_compared_as_such(results):
    scores = {
        row["measure"]: row
        for row in results["comparison_scores"]
        if row["comparison_id"] == "good"
    }
    treatment, baseline = pairs(results, "good", "gm_map")
    assert scores["gm_map"]["delta"] == pytest.approx(
        stats.gmean(treatment) - stats.gmean(baseline)
    )
    on_logs = stats.ttest_rel(np.log(treatment), np.log(baseline)).pvalue
    assert row_of(results, "good", "t", "gm_map")["p_value"] == pytest.approx(on_logs)
    summed = row_of(results, "good", "t", "NumRelRet@3")
    assert (summed["ci_low"] + summed["ci_high"]) / 2 == pytest.approx(
        scores["NumRelRet@3"]["delta"]
    )


def test_an_arms_interval(results):
    _, baseline = pairs(results, "good")
    query = "select ci_low, ci_high from arm_scores where arm_id = 'base' and measure = 'nDCG@5'"
    assert results.sql(query).rows[0] == pytest.approx(
        stats.ttest_1samp(baseline, 0).confidence_interval()
    )


def test_slices(results):
    rows = [
        r
        for r in results["topic_deltas"]
        if (r["comparison_id"], r["measure"]) == ("fair", "nDCG@5")
    ]
    odd = [row for row in rows if int(row["topic_id"]) % 2]
    where = "where slice = 'odd' and measure = 'nDCG@5'"
    (delta,) = results.sql(f"from slice_deltas {where} and comparison_id = 'fair'")
    (score,) = results.sql(f"from slice_scores {where} and arm_id = 'fair'")
    assert (delta["delta"], delta["topics"]) == (
        pytest.approx(np.mean([r["delta"] for r in odd])),
        6,
    )
    assert score["value"] == pytest.approx(np.mean([row["treatment"] for row in odd]))


def test_the_conclusion_keeps_the_worst_topic(results):
    query = """select topic_id from topic_deltas
        where comparison_id = 'bad' and measure = 'nDCG@5' order by delta"""
    worst = results.sql(query)["topic_id"][0]
    assert f"the worst is {worst} (" in results["conclusions"]["result"][0]


def test_a_result_can_reverse_or_appear():
    rows = [("base", "a", 1), ("base", "b", 2), ("new", "b", 1), ("new", "a", 2)]
    gains = [("", "a", 1), ("", "b", 2), ("strict", "b", 0)]
    tables = {
        "runs": [{"run_id": r, "topic_id": "t", "candidate_id": c, "rank": n} for r, c, n in rows],
        "gains": [
            {"version": v, "topic_id": "t", "candidate_id": c, "gain": g} for v, c, g in gains
        ],
        "comparisons": [{"comparison_id": "c", "baseline": "base", "treatment": "new"}],
        "measures": [{"measure": name} for name in ("nDCG@2", "RR", "R@2")],
    }
    verdicts = dict(Tables(tables).sql("select measure, verdict from sensitivity").rows)
    assert verdicts == {"nDCG@2": "reverses", "RR": "appears", "R@2": "untouched"}


def test_gates_that_are_met_give_status_0(tmp_path):
    gates = [
        {"comparison_id": "good", "min_gain": 0.05, "max_topic_loss": 0.3, "max_p": 0.05},
        {"comparison_id": "same", "min_gain": 0, "max_topic_loss": 0},
    ]
    results = run_study(tmp_path, study(gates=gates))
    assert (results.status, results["gate_results"]["measure"]) == (0, ["nDCG@5"] * 5)


def test_a_failed_proof_outranks_a_gate(tmp_path):
    tables = study(gates=[{"comparison_id": "good", "measure": "nDCG@5", "min_gain": -1}])
    del tables["runs"][0]
    results = run_study(tmp_path, tables)
    assert (results.status, results["gate_results"]["met"]) == (1, [False])
