"""Every rule, measure, diagnosis and stage against plain Python, on seeded random studies."""

from collections import defaultdict

import pytest
import reference
from random_study import arm_topics, random_study
from steps import Tables


@pytest.fixture(scope="module", params=range(3))
def study(request):
    tables = random_study(request.param)
    return Tables(tables), list(arm_topics(tables))


def by_arm_and_topic(results, table, columns):
    found = defaultdict(list)
    for arm, topic, *rest in results.sql(f"select arm_id, topic_id, {columns} from {table}").rows:
        found[arm, topic].append(tuple(rest))
    return found


def packed(arm, passages, weights):
    if "rule" not in arm:
        return [], {}
    return reference.pack(passages, arm["rule"], arm["budget"], weights)


def test_the_ledger_has_each_pool_candidate_with_the_rules_decision(study):
    results, cases = study
    columns = "candidate_id, rank, position, start_offset, end_offset, reason, redundant_with"
    ledger = by_arm_and_topic(results, "packing_ledger", columns)
    for arm, topic, passages, _, _, weights, _ in cases:
        expected = (
            reference.ledger(passages, *packed(arm, passages, weights)) if "rule" in arm else []
        )
        assert sorted(ledger[arm["arm_id"], topic], key=lambda row: row[1]) == expected, (
            arm,
            topic,
        )
    reasons = set(results.sql("select distinct reason from packing_ledger")["reason"])
    assert reasons == {None, "over_budget", "after_stop", "redundant", "no_new_claim"}


def test_every_score_and_the_ceiling(study):
    results, cases = study
    scores = by_arm_and_topic(results, "topic_scores", "measure, value")
    ceilings = {}
    for arm, topic, passages, gains, _, weights, mandatory in cases:
        ranked, judged = [passage.gain for passage in passages], list(gains.values())
        expected = reference.ranking_scores(ranked, judged)
        expected["nDCG@3"] = reference.ndcg(ranked, judged, 3)
        if "rule" in arm:
            taken, _ = packed(arm, passages, weights)
            expected |= reference.context_scores(passages, taken, weights, mandatory)
            assert expected["Cost"] <= arm["budget"]
        if "Coverage" in expected:
            key = topic, arm.get("depth"), arm["budget"]
            if key not in ceilings:
                ceilings[key] = reference.best_of_all_subsets(passages, arm["budget"], weights)
                assert reference.best_weight(passages, arm["budget"], weights) == ceilings[key]
            expected["BestCoverage"] = ceilings[key] / sum(weights.values())
            assert expected["Coverage"] <= expected["BestCoverage"] <= expected["PoolCoverage"]
        assert dict(scores[arm["arm_id"], topic]) == pytest.approx(expected, abs=1e-12), (
            arm,
            topic,
        )


def test_the_best_passages_fit_and_reach_the_ceiling(study):
    results, cases = study
    columns = (
        "best_candidates, best_coverage, coverage + absent_from_pool + cannot_fit + lost_by_rule"
    )
    ceilings = by_arm_and_topic(results, "coverage_ceilings", columns)
    for arm, topic, passages, _, _, weights, _ in cases:
        for ids, coverage, whole in ceilings[arm["arm_id"], topic]:
            chosen = [passage for passage in passages if passage.id in ids]
            assert sum(passage.cost for passage in chosen) <= arm["budget"]
            weight = reference.weight_of(reference.claims_of(chosen), weights)
            assert (weight / sum(weights.values()), 1) == pytest.approx((coverage, whole))
    assert set(results["coverage_ceilings"]["method"]) == {"solved", "reached_by_a_rule"}


def test_diagnoses(study):
    results, cases = study
    diagnoses = by_arm_and_topic(results, "topic_diagnoses", "diagnosis, status, size")
    for arm, topic, passages, gains, *_ in cases:
        found = {name: rest for name, *rest in diagnoses[arm["arm_id"], topic]}
        assert len(found) == 7
        for name, value in reference.diagnoses(passages, list(gains.values()), 3).items():
            size = None if isinstance(value, bool) else pytest.approx(value, abs=1e-9)
            assert found[name] == ["yes" if value > 1e-9 else "no", size], (arm, topic, name)


def test_stage_trace(study):
    results, cases = study
    trace = by_arm_and_topic(results, "stage_trace", "evidence_kind, evidence_id, first_loss")
    for arm, topic, passages, gains, supports, weights, _ in cases:
        found = reference.stages(passages, arm.get("rule"), *packed(arm, passages, weights), k=3)
        expected = reference.trace(found, gains, supports, weights)
        assert sorted(trace[arm["arm_id"], topic]) == sorted(expected), (arm, topic)
    assert set(results["stage_trace"]["first_loss"]) == set(reference.STAGES)
