"""The audit of what a user's own packer produced."""

import pytest
from steps import Tables
from support import WORKED_CASE, read_study, run_study
from tampering import TOPIC

from rankpack import RankpackError


def logged(*packed, budget=180, **more):
    """The worked case, with one more arm that is said to have packed these."""
    tables = read_study(WORKED_CASE) | more
    tables["supports"][1] |= {"start_offset": 0, "end_offset": 40}
    tables["supports"][2] |= {"start_offset": 50, "end_offset": 90}
    tables["arms"].append(
        {"arm_id": "mine", "run_id": "reranked", "rule": "observed", "budget": budget}
    )
    tables["comparisons"] = [{"comparison_id": "mine", "baseline": "reranked", "treatment": "mine"}]
    tables["contexts"] = [
        {"arm_id": "mine", "topic_id": TOPIC, "position": place, **row}
        for place, row in enumerate(packed)
    ]
    return tables


def scores_of(results):
    return dict(results.sql("select measure, value from arm_scores where arm_id = 'mine'").rows)


def test_the_ledger_follows_the_log_and_its_costs(tmp_path):
    results = run_study(
        tmp_path, logged({"candidate_id": "C5", "cost": 60}, {"candidate_id": "C2"})
    )
    scores = scores_of(results)
    query = """select candidate_id, position, cost, end_offset, reason, redundant_with
        from packing_ledger
        where arm_id = 'mine' order by rank"""
    assert results.sql(query).rows == [
        ("C2", 2, 95, 155, None, None),
        ("C4", None, 75, None, "not_in_context", "C2"),
        ("C1", None, 80, None, "not_in_context", None),
        ("C5", 1, 60, 60, None, None),
        ("C3", None, 40, None, "not_in_context", None),
    ]
    # C5 is logged at another cost than the baseline pays, which fails the comparison.
    assert (results.status, scores["Cost"], scores["Coverage"]) == (1, 155, 0.75)


def test_a_log_that_counts_a_whole_passage_differently_is_no_fair_comparison(tmp_path):
    clipped = {"candidate_id": "C1", "cost": 70, "end_offset": 70}
    results = run_study(tmp_path, logged({"candidate_id": "C2", "cost": 19}, clipped))
    query = """select check_name, candidate_id, baseline_value, treatment_value
        from proof_violations where branch is null"""
    assert (results.status, results.sql(query).rows) == (1, [("cost", "C2", "95", "19")])


def test_two_logs_are_held_to_each_other_where_both_packed_a_passage():
    logs = {"a": {"C2": 19, "C1": 16}, "alike": {"C2": 19, "C5": 11}, "unlike": {"C2": 20}}
    tables = read_study(WORKED_CASE)
    tables["arms"] = [{"arm_id": arm, "run_id": "reranked", "rule": "observed"} for arm in logs]
    tables["comparisons"] = [
        {"comparison_id": arm, "baseline": "a", "treatment": arm} for arm in ("alike", "unlike")
    ]
    tables["contexts"] = [
        {"arm_id": arm, "topic_id": TOPIC, "candidate_id": id, "position": place, "cost": cost}
        for arm, log in logs.items()
        for place, (id, cost) in enumerate(log.items())
    ]
    query = "select comparison_id, valid from comparison_verdicts where branch is null"
    assert dict(Tables(tables).sql(query).rows) == {"alike": True, "unlike": False}


def test_a_version_that_reprices_a_logged_passage_gives_no_verdict(tmp_path):
    results = run_study(tmp_path, logged({"candidate_id": "C1", "cost": 80}))
    assert results.status == 0
    verdicts = results.sql("select verdict from sensitivity where version = 'short-c1'")["verdict"]
    assert set(verdicts) == {"untested"}
    assert "Not tested under short-c1" in " ".join(results["finding_limits"]["sentence"])


def test_an_overrun_under_a_version_limits_the_conclusion(tmp_path):
    costs = [
        *read_study(WORKED_CASE)["costs"],
        {"version": "dear", "candidate_id": "C1", "cost": 90},
    ]
    results = run_study(
        tmp_path, logged({"candidate_id": "C2"}, {"candidate_id": "C1"}, costs=costs)
    )
    said = "Under dear, arm mine goes over its budget in 1 topic."
    assert (results.status, said in results["conclusions"]["result"][0]) == (0, True)


def test_a_log_of_other_topics_is_refused():
    with pytest.raises(RankpackError, match="share no topic"):
        Tables(logged({"candidate_id": "C2", "topic_id": TOPIC.upper(), "cost": 95}))


def test_a_topic_that_the_log_lacks_is_told(tmp_path):
    gains = read_study(WORKED_CASE)["gains"]
    gains.append({"topic_id": "other", "candidate_id": "C1", "gain": 1})
    results = run_study(tmp_path, logged({"candidate_id": "C2"}, gains=gains))
    assert "Arm mine has no logged context, and so an empty one, in 1 topic." in results.summary


def test_a_clip_keeps_only_evidence_known_to_lie_inside_it():
    results = Tables(
        logged(
            {"candidate_id": "C2", "cost": 45, "start_offset": 0, "end_offset": 45},
            {"candidate_id": "C1", "cost": 70, "end_offset": 70},
        )
    )
    scores = scores_of(results)
    query = """select evidence_id, first_loss from stage_trace
        where arm_id = 'mine' and evidence_kind = 'claim'"""
    assert dict(results.sql(query).rows) == dict.fromkeys("BCD", "packing_exclusion") | {
        "A": "use_unknown"
    }
    assert (scores["Coverage"], scores["BestCoverage"]) == (0.25, 0.75)
    blamed = results.sql(query.replace("first_loss", "lost_by, candidate_id") + " order by all")
    assert blamed.rows == [
        ("A", None, "C2"),
        ("B", "clip", "C2"),
        ("C", "clip", "C1"),
        ("D", "rule", "C5"),
    ]


def test_offsets_that_span_the_whole_text_are_no_clip():
    packed = {"candidate_id": "C1", "start_offset": 0, "end_offset": 5}
    scores = scores_of(Tables(logged(packed, candidates=[{"candidate_id": "C1", "text": "Whole"}])))
    assert scores["Coverage"] == 0.25


def test_an_overrun_and_a_stranger_fail_an_expectation(tmp_path):
    supports = read_study(WORKED_CASE)["supports"]
    supports.append({"topic_id": TOPIC, "candidate_id": "C7", "claim_id": "D"})
    stranger = {"candidate_id": "C7", "cost": 100}
    results = run_study(tmp_path, logged({"candidate_id": "C2"}, stranger, supports=supports))
    scores = scores_of(results)
    mine = "where arm_id = 'mine' and candidate_id = 'C7'"
    entry = results.sql(f"select rank, position, start_offset, claims from packing_ledger {mine}")
    trace = results.sql(f"select evidence_id, first_loss, lost_by from stage_trace {mine}")
    assert (entry.rows, trace.rows) == ([(None, 2, 95, ["D"])], [("D", "use_unknown", None)])
    assert scores["Coverage"] == 0.75
    found = results.sql("select finding, candidate_id from context_findings order by all").rows
    assert found == [("outside_pool", "C7"), ("over_budget", None)]
    failed = [
        each["suite"] for each in results.manifest["expectations"] if each["status"] == "fail"
    ]
    assert (results.status, failed, scores["Cost"]) == (1, ["budgets_kept"], 195)
    query = "select sentence from finding_limits where limit_no = 0 order by all"
    assert results.sql(query)["sentence"] == [
        "Arm mine goes over its budget in 1 topic.",
        "Arm mine packs from outside the pool in 1 topic.",
    ]


def test_with_no_budget_there_is_no_ceiling():
    scores = scores_of(Tables(logged({"candidate_id": "C2"}, budget="")))
    assert "BestCoverage" not in scores
    assert scores["PoolCoverage"] == 1
