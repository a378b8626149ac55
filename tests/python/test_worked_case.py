"""One topic, five candidates, four claims and a budget of 180, worked by hand."""

from itertools import permutations

import pytest
from steps import Tables
from support import WORKED_CASE, read_study

import rankpack

NDCG = "nDCG(dcg='exp-log2')@3"


def scores(worked, arm):
    return dict(worked.sql("select measure, value from arm_scores where arm_id = ?", [arm]).rows)


def context(worked, arm):
    query = (
        "select candidate_id from packing_ledger where arm_id = ? and selected order by position"
    )
    return worked.sql(query, [arm])["candidate_id"]


@pytest.mark.parametrize(
    ("arm", "expected"),
    [
        ("baseline", {NDCG: 0.576666646, "R@3": 0.5, "R@5": 1, "Cost": 175, "Coverage": 0.75}),
        ("reranked", {NDCG: 1, "R@3": 0.75, "R@5": 1, "Cost": 170, "Coverage": 0.5}),
        ("reranked", {"Origins": 1, "RedundantPairs": 1, "PackedGain": 5, "BestCoverage": 0.75}),
        ("deduplicated", {"Cost": 175, "Coverage": 0.75, "Origins": 2, "RedundantPairs": 0}),
        ("deduplicated", {"PackedGain": 4, "PoolCoverage": 1}),
        ("deduplicated@short-c1", {"Coverage": 1, "Cost": 180}),
        ("reranked@d-mandatory", {"Adequate": 0}),
        ("deduplicated@d-mandatory", {"Adequate": 0}),
    ],
)
def test_scores(worked, arm, expected):
    found = scores(worked, arm)
    assert {measure: found[measure] for measure in expected} == pytest.approx(expected, abs=1e-9)


def test_contexts(worked):
    assert context(worked, "baseline") == ["C1", "C2"]
    assert context(worked, "reranked") == ["C2", "C4"]
    assert context(worked, "deduplicated") == ["C2", "C1"]
    assert context(worked, "smaller") == ["C2", "C5"]
    assert "Adequate" not in scores(worked, "reranked")


def test_other_rules():
    tables = read_study(WORKED_CASE)
    tables["arms"] += [
        {"arm_id": "prefix", "run_id": "reranked", "rule": "prefix", "budget": 150},
        {"arm_id": "same", "run_id": "baseline", "rule": "redundancy", "budget": 180},
    ]
    results = Tables(tables)
    assert context(results, "prefix") == ["C2"]
    assert context(results, "same") == ["C1", "C2"]


def test_every_comparison_is_valid(worked):
    query = """select comparison_id, valid, evidence, changed from comparison_verdicts
        where branch is null"""
    assert sorted(worked.sql(query).rows) == [
        ("budget", True, "complete", ["budget"]),
        ("pack", True, "complete", ["rule"]),
        ("rerank", True, "complete", ["order"]),
    ]
    assert worked.status == 0


def test_rank_changes_cover_the_top_k_of_either_arm(worked):
    query = """select candidate_id, gain, baseline_rank, treatment_rank from rank_changes
        where comparison_id = 'rerank' order by all"""
    assert worked.sql(query).rows == [
        ("C1", 1, 1, 3),
        ("C2", 3, 2, 1),
        ("C3", 0, 3, 5),
        ("C4", 2, 4, 2),
    ]


def test_outcomes_read_in_each_measures_direction(worked):
    outcomes = dict(
        worked.sql("select measure, outcome from topic_deltas where comparison_id = 'pack'").rows
    )
    assert outcomes["RedundantPairs"] == outcomes["Coverage"] == "gain"
    assert (outcomes["PackedGain"], outcomes["Cost"], outcomes["RR"]) == (
        "regression",
        "changed",
        "unchanged",
    )


def test_sensitivity(worked):
    query = """select version, kind, base_delta, delta, verdict from sensitivity
        where comparison_id = 'pack' and measure = 'Coverage' order by version"""
    assert worked.sql(query).rows == [
        ("c4-independent", "label", 0.25, 0, "vanishes"),
        ("c4-qualifies", "label", 0.25, 0, "vanishes"),
        ("d-mandatory", "label", 0.25, 0.25, "untouched"),
        ("short-c1", "representation", 0.25, 0.5, "holds"),
    ]


def test_each_arms_first_loss(worked):
    trace = {
        (row["arm_id"], row["evidence_id"]): row["first_loss"] for row in worked["stage_trace"]
    }
    assert trace["baseline", "C4"] == "ordering_loss"
    assert trace["reranked", "C"] == "packing_exclusion"


def test_conclusions_keep_what_cuts_against_the_result(worked):
    said = {row["comparison_id"]: row for row in worked["conclusions"]}
    assert "No clear change in Coverage (-0.2500)" in said["rerank"]["headline"]
    assert "PackedGain goes from 5.00 to 4.00" in said["pack"]["result"]
    assert (
        "Under the versions c4-independent and c4-qualifies, the change vanishes"
        in said["pack"]["headline"]
    )
    assert "Under d-mandatory, neither arm is adequate" in said["pack"]["result"]
    assert "one topic cannot show" in said["rerank"]["result"]
    assert said["pack"]["changed"] == "Only the rule."
    assert "whether a packed passage changes the answer" in said["pack"]["not_evaluated"]


def test_the_budget_curve(worked):
    query = """select series, budget, value from budget_curves
        where measure = 'Coverage' and branch is null"""
    assert sorted(worked.sql(query).rows) == [
        ("reranked, greedy", 150, 0.75),
        ("reranked, greedy", 180, 0.5),
    ]


def ranked(*ids):
    return {"t": {id: -place for place, id in enumerate(ids)}}


def test_dcg_of_three_gains():
    measures = ["DCG(dcg='exp-log2')@3", NDCG]
    runs = {"given": ranked("a", "b", "c"), "ideal": ranked("a", "c", "b")}
    found = rankpack.evaluate({"t": {"a": 3, "b": 0, "c": 2}}, runs, measures)
    assert found.means["value"] == pytest.approx([8.5, 0.9558, 8.8928, 1], abs=5e-5)


def test_no_order_changes_full_depth_recall():
    runs = {"".join(order): ranked(*order) for order in permutations("ABX")}
    found = rankpack.evaluate({"t": dict.fromkeys("ABCD", 1)}, runs, "R@3")
    assert found.means["value"] == [0.5] * 6


def test_reciprocal_rank():
    runs = {order: ranked(*order) for order in ("Habcd", "aHbcd", "abcdH", "abcde")}
    assert rankpack.evaluate({"t": {"H": 1}}, runs, "RR").means["value"] == [1, 0.5, 0.2, 0]
