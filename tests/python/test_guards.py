"""Input that parses but cannot be used gets status 2, and leaves earlier output alone."""

import re
import shutil

import pytest
from support import WORKED_CASE, cli, read_study, write_study
from tampering import TOPIC

KEY = {"topic_id": TOPIC, "candidate_id": "C1"}
PACK = {"comparison_id": "pack"}


def arm(id, **cells):
    return {"arm_id": id, "run_id": "baseline"} | cells


# What is said of each row. Rows share a study unless one would hide or cause another's problem.
BAD_ROWS = [
    [
        (
            "arms",
            arm("a", run_id="basline"),
            "unknown run basline. The nearest that the study has is baseline",
        ),
        ("arms", arm("b", version="v9"), "unknown version v9"),
        ("arms", arm("c", rule="best", budget=9), "unknown rule best"),
        ("arms", arm("d", rule="greedy"), "d: a rule with no budget"),
        ("arms", arm("e", budget=9), "e: a budget with no rule"),
        ("arms", arm("f", rule="observed"), "contexts has no rows"),
        ("arms", arm("g", depth=0), "depth is 0"),
        ("arms", arm("reranked"), "reranked: conflicting rows"),
        ("arms", arm("baseline@short-c1"), "a sensitivity branch has the same id"),
        (
            "comparisons",
            {"comparison_id": "x", "baseline": "baseline", "treatment": "y"},
            "unknown arm y",
        ),
        ("gains", KEY | {"gain": 2}, "candidate_id C1: conflicting rows"),
        ("costs", {"candidate_id": "C8", "cost": -1}, "-1.0. Give a whole number"),
        ("costs", {"candidate_id": "C9", "cost": 2.5}, "2.5. Give a whole number"),
        ("costs", KEY | {"cost": 3, "unit": "gpt2"}, "two cost units"),
        ("claims", {"topic_id": TOPIC, "claim_id": "F", "weight": -1}, "weight is negative"),
        ("supports", KEY | {"claim_id": "E"}, "unknown claim E"),
        (
            "supports",
            KEY | {"claim_id": "A", "start_offset": 5, "end_offset": 4},
            "before start_offset",
        ),
        ("answers", {"arm_id": "baseline", "topic_id": TOPIC, "claim_id": "Z"}, "unknown claim Z"),
        ("runs", KEY | {"run_id": "baseline", "candidate_id": "C8", "score": 1}, "blank"),
        ("runs", KEY | {"run_id": "other", "topic_id": "5", "rank": 1}, "shares no topic"),
        ("gates", PACK | {"measure": "Covrage", "min_gain": 0}, "is Coverage"),
        ("gates", PACK | {"measure": "Coverage"}, "sets no limit"),
        ("gates", PACK | {"measure": "RR", "max_p": 5}, "max_p is 5"),
        ("gates", PACK | {"measure": "Cost", "margin": -1}, "margin is -1"),
        ("settings", {"tests": "anova"}, "unknown test anova"),
    ],
    [
        ("contexts", KEY | {"arm_id": "baseline", "position": 1}, "its rule is not observed"),
        ("runs", KEY | {"run_id": "baseline", "candidate_id": "C8", "rank": 6}, "C8: no cost"),
        ("topics", {"topic_id": TOPIC, "weight": -1}, "weight is negative"),
    ],
    [("topics", {"topic_id": "unjudged"}, "no topic has a base judgment")],
    [("gains", KEY | {"candidate_id": "C8", "gain": ""}, "blank")],
]


@pytest.mark.parametrize("faults", BAD_ROWS)
def test_each_bad_row_is_named_with_a_file(tmp_path, faults):
    tables = read_study(WORKED_CASE)
    for table, row, _ in faults:
        tables[table] = [*tables.get(table, []), row]
    done = cli("run", write_study(tmp_path / "study", tables), "--out", tmp_path / "out")
    assert (done.status, done.out) == (2, "")
    assert [
        said for *_, said in faults if not re.search(rf"\.csv.*{re.escape(said)}", done.err)
    ] == []
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("rule", "lacking"), [("redundancy", ["clusters"]), ("coverage", ["claims", "supports"])]
)
def test_a_rule_without_its_inputs(tmp_path, rule, lacking):
    tables = read_study(WORKED_CASE) | {table: [] for table in lacking}
    tables["arms"][2]["rule"] = rule
    done = cli("run", write_study(tmp_path / "study", tables), "--out", tmp_path / "out")
    assert f"the rule {rule} needs {lacking[0]}" in done.err


def test_several_problems_come_at_once_and_earlier_output_stays(worked, tmp_path):
    tables = read_study(WORKED_CASE)
    arguments = ("run", write_study(tmp_path / "study", tables), "--out", tmp_path / "out")
    shutil.copytree(worked.folder, tmp_path / "out")
    before = {file: file.read_bytes() for file in (tmp_path / "out").rglob("*") if file.is_file()}
    tables["costs"] += [{"candidate_id": f"X{n}", "cost": -1} for n in range(9)]
    tables["measures"].append({"measure": "ndgc"})
    write_study(tmp_path / "study", tables)
    done = cli(*arguments)
    assert "and 4 more" in done.err
    assert "unknown measure" in done.err
    assert {
        file: file.read_bytes() for file in (tmp_path / "out").rglob("*") if file.is_file()
    } == before


def test_too_many_claims(tmp_path):
    tables = read_study(WORKED_CASE)
    tables["claims"] += [{"topic_id": TOPIC, "claim_id": n} for n in range(1000)]
    done = cli("run", write_study(tmp_path / "study", tables), "--out", tmp_path / "out")
    assert "more than 1,000 claims" in done.err
