"""The diagnoses and stages that need versions, offsets, answers or citations."""

import pytest
from steps import built
from support import WORKED_CASE, read_study
from tampering import TOPIC


def changed(model, **rows):
    """A model's rows, for the worked case with these added."""
    tables = read_study(WORKED_CASE)
    for table, added in rows.items():
        tables[table] = tables.get(table, []) + [{"topic_id": TOPIC} | row for row in added]
    return built(tables, model)[0]


def diagnosis(rows, name):
    found = {row["arm_id"]: row["status"] for row in rows if row["diagnosis"] == name}
    return [found["baseline"], found["reranked"]]


@pytest.mark.parametrize("name", ["tie_instability", "label_mismatch", "representation_loss"])
def test_what_the_study_does_not_record_is_not_assessable(worked, name):
    assert diagnosis(worked["topic_diagnoses"], name) == ["not_assessable"] * 2


def test_label_mismatch_looks_at_the_top_k():
    rows = changed(
        "topic_diagnoses", gains=[{"version": "second", "candidate_id": "C3", "gain": 2}]
    )
    assert diagnosis(rows, "label_mismatch") == ["yes", "no"]


@pytest.mark.parametrize(("seen", "status"), [(99, "yes"), (100, "no")])
def test_representation_loss(seen, status):
    rows = changed(
        "topic_diagnoses",
        candidates=[{"candidate_id": "C3", "scored_chars": seen}],
        supports=[{"candidate_id": "C3", "claim_id": "D", "end_offset": 100}],
    )
    assert diagnosis(rows, "representation_loss") == [status] * 2


def test_a_topics_own_row_and_a_version_win_in_order():
    rows = changed(
        "packing_ledger",
        costs=[
            {"candidate_id": "C1", "cost": 81},
            {"candidate_id": "C2", "cost": 96},
            {"version": "short-c1", "candidate_id": "C2", "cost": 31},
            {"version": "short-c1", "candidate_id": "C2", "cost": 32, "topic_id": ""},
        ],
    )
    costs = {(row["arm_id"], row["rank"]): row["cost"] for row in rows}
    assert [costs["baseline", rank] for rank in (1, 2, 3)] == [81, 96, 40]
    assert [costs["baseline@short-c1", rank] for rank in (1, 2, 3)] == [30, 31, 40]


def answers(left_out, *repeats):
    return [
        {"repeat": repeat, "left_out": left_out, "claim_id": claim}
        for repeat, claims in enumerate(repeats)
        for claim in claims or [""]
    ]


def cites(candidate, claim="A", **rest):
    return {"claim_id": claim, "candidate_id": candidate, **rest}


FULL = answers("", "AB", "AB", "A")
STAGES = [
    (FULL, [cites("C2")], "use_unknown"),
    (answers("C2", "A"), [], "use_unknown"),
    (FULL + answers("C2", "AB", "AB", ""), [cites("C2")], "no_effect_alone"),
    (answers("", "AB", "A") + answers("C2", "A"), [], "no_effect_alone"),
    (FULL + answers("C2", "A", "A", "AB"), [], "citation_unknown"),
    (FULL + answers("C2", ""), [cites("C4")], "not_cited"),
    (FULL + answers("C2", "A"), [cites("C2")], "cited"),
]
# In order: the answer's claims are covered; the source is fit, shown, and supporting.
CHECKS = [
    (FULL, [cites("C2", c, support="full", source_fit="yes") for c in "AB"], "yes yes yes yes"),
    (FULL, [cites("C2", support="full", source_fit="unfit")], "no no yes yes"),
    (FULL, [cites("C2", support="full"), cites("C4", "B", support="none")], "no unknown yes no"),
    ([], [cites("C2")], "unknown unknown yes unknown"),
]


def answered(model, cases):
    """A model's rows, where each case's answers and citations are those of a copy of `reranked`."""
    tables = read_study(WORKED_CASE) | {"answers": [], "citations": []}
    (reranked,) = (arm for arm in tables["arms"] if arm["arm_id"] == "reranked")
    for no, (given, citations, _) in enumerate(cases):
        arm = {"arm_id": str(no)}
        tables["arms"].append(reranked | arm)
        tables["comparisons"].append({"comparison_id": no, "baseline": "baseline", "treatment": no})
        tables["answers"] += [arm | {"topic_id": TOPIC} | row for row in given]
        tables["citations"] += [arm | {"topic_id": TOPIC} | row for row in citations]
    return built(tables, model)[0]


def test_use_and_citation():
    rows = answered("stage_trace", STAGES)
    trace = {(row["arm_id"], row["evidence_id"]): row["first_loss"] for row in rows}
    for no, (*_, stage) in enumerate(STAGES):
        assert trace[f"{no}", "C2"] == trace[f"{no}", "B"] == stage, no
        assert trace["deduplicated", "C2"] == trace[f"{no}@short-c1", "C2"] == "use_unknown"


def test_the_four_questions_about_citations():
    rows = answered("citation_checks", CHECKS)
    assert [(row["arm_id"], row["answer"]) for row in rows] == [
        (str(no), answer) for no, (*_, expected) in enumerate(CHECKS) for answer in expected.split()
    ]
