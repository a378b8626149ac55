"""The bundled study shows what its README says it shows."""

import hashlib

import pytest
import yaml
from support import ROOT, WORKED_CASE, read_study

SEEDS = ROOT / "seeds"
NDCG = "nDCG(dcg='exp-log2')@3"
CASE = "five-candidates"
TABLES = read_study(SEEDS)
TEXTS = {(row["version"], row["candidate_id"]): row["text"] for row in TABLES["candidates"]}


def values(results, query):
    return {row[0] for row in results.sql(query).rows}


def test_every_comparison_is_valid_and_every_gate_is_met(bundled):
    assert bundled.status == 0
    assert values(bundled, "select valid and evidence = 'complete' from comparison_verdicts") == {
        True
    }
    assert values(bundled, "select met from gate_results") == {True}
    assert bundled.sql("select measure, k from primary_measure").rows == [(NDCG, 3)]


@pytest.mark.parametrize(
    ("arm", "packed", "scores"),
    [
        ("baseline", "C1 C2", {NDCG: 0.576666646, "R@3": 0.5, "R@5": 1, "Coverage": 0.75}),
        ("baseline-deduplicated", "C1 C2", {"Cost": 175, "Coverage": 0.75}),
        ("reranked", "C2 C4", {NDCG: 1, "R@3": 0.75, "R@5": 1, "Cost": 170, "Coverage": 0.5}),
        ("reranked", "C2 C4", {"Origins": 1, "RedundantPairs": 1, "PackedGain": 5}),
        ("deduplicated", "C2 C1", {"Cost": 175, "Coverage": 0.75, "BestCoverage": 0.75}),
        ("deduplicated", "C2 C1", {"Origins": 2, "RedundantPairs": 0, "PackedGain": 4}),
        ("smaller", "C2 C5", {"Cost": 150}),
        ("deduplicated@short-c1", "C2 C1 C5", {"Cost": 180, "Coverage": 1}),
        ("deduplicated@c4-independent", "C2 C4", {"Coverage": 0.5}),
        ("deduplicated@c4-qualifies", "C2 C4", {"Coverage": 0.6}),
        ("deduplicated@d-mandatory", "C2 C1", {"Adequate": 0}),
        ("reranked@d-mandatory", "C2 C4", {"Adequate": 0}),
    ],
)
def test_the_worked_case_keeps_its_numbers(bundled, arm, packed, scores):
    where = f"where arm_id = '{arm}' and topic_id = '{CASE}'"
    found = dict(bundled.sql(f"select measure, value from topic_scores {where}").rows)
    assert {measure: found[measure] for measure in scores} == pytest.approx(scores, abs=1e-9)
    ledger = bundled.sql(f"from packing_ledger {where} and selected order by position")
    assert list(ledger["candidate_id"]) == packed.split()


def test_the_worked_topic_has_the_ledger_of_the_worked_case(bundled, worked):
    arms = ", ".join(f"'{arm['arm_id']}'" for arm in read_study(WORKED_CASE)["arms"])
    query = f"""from packing_ledger
        where topic_id = '{CASE}' and split_part(arm_id, '@', 1) in ({arms})
            and branch is distinct from 'second-assessor'
        order by arm_id, rank"""
    assert len(worked.sql(query).rows) == 4 * 5 * 5
    assert bundled.sql(query).rows == worked.sql(query).rows


def test_topics_gain_regress_and_stay_as_the_readme_says(bundled):
    outcomes = bundled.sql(
        """select outcome, list(topic_id order by topic_id) from topic_deltas
        where comparison_id = 'rerank' and measure = ? group by outcome""",
        [NDCG],
    )
    topics = dict(outcomes.rows)
    assert topics["regression"] == ["boiling", "floats", "fresh-eggs"]
    assert topics["unchanged"] == ["blue-sky", "dns"]
    assert len(topics["gain"]) == 8
    assert len(values(bundled, "select slice from slice_deltas")) == 3


def test_each_diagnosis_has_its_topic(bundled):
    shown = {
        ("candidate_miss", "onions"),
        ("ordering_error", "floats"),
        ("tie_instability", "sql-null"),
        ("label_mismatch", "git-undo"),
        ("representation_loss", "boiling"),
        ("duplicate_crowding", "seasons"),
        ("unjudged_ambiguity", "fresh-eggs"),
    }
    found = bundled.sql(
        """select diagnosis, topic_id from topic_diagnoses
        where arm_id = 'reranked' and status = 'yes'"""
    )
    assert shown <= set(found.rows)
    assert {name for name, _ in shown} == values(bundled, "select diagnosis from topic_diagnoses")


def test_every_stage_of_the_trace_is_reached(bundled):
    reached = values(bundled, "select first_loss from stage_trace where branch is null")
    assert reached == values(bundled, "select stage from trace_stages")


def test_the_arms_make_a_grid_a_curve_and_a_clipped_log(bundled):
    arms = set(bundled.sql("select run_id, rule from study_arms").rows)
    rules = ("greedy", "redundancy", "coverage", None)
    assert {(run, rule) for run in ("baseline", "reranked") for rule in rules} <= arms
    assert values(bundled, "select budget from budget_curves") == {150, 180, 240}
    assert values(bundled, "select arm_id from packing_ledger where clip_end > 0") >= {"logged"}


def test_costs_hashes_and_offsets_are_true_to_the_text():
    for row in TABLES["costs"]:
        text = TEXTS[row["version"], row["candidate_id"]]
        assert (row["cost"], row["unit"]) == (str(len(text)), "characters")
    for row in TABLES["runs"]:
        digest = hashlib.sha256(TEXTS["", row["candidate_id"]].encode()).hexdigest()
        assert row["content_hash"] == digest[:12]
    for row in TABLES["supports"]:
        text = TEXTS.get((row["version"], row["candidate_id"]), TEXTS["", row["candidate_id"]])
        assert 0 <= int(row["start_offset"]) < int(row["end_offset"]) <= len(text)


def test_answers_leave_out_and_cite_only_what_was_packed(bundled):
    packed = bundled.sql("select arm_id, topic_id, candidate_id from packing_ledger where selected")
    named = {
        (row["arm_id"], row["topic_id"], row[column])
        for table, column in [("answers", "left_out"), ("citations", "candidate_id")]
        for row in TABLES[table]
        if row[column]
    }
    assert named and named <= set(packed.rows)


def test_the_study_says_what_it_is():
    base = TABLES["label_cards"][0]
    for words in ((SEEDS / "README.md").read_text(encoding="utf-8"), " ".join(base.values())):
        assert "model-labelled" in words.lower()
        assert "illustrative" in words.lower()
        assert "No real system or generator produced" in words
    seeds = yaml.safe_load((SEEDS / "_seeds.yml").read_text(encoding="utf-8"))["seeds"]
    assert {seed["name"] for seed in seeds if seed["description"]} == set(TABLES)
