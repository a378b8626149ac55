"""Input that parses but cannot be used gets status 2, and leaves earlier output alone."""

import pytest
from support import WORKED_CASE, cli, read_study, write_study
from tampering import TOPIC

ARM = {"arm_id": "x", "run_id": "baseline"}
KEY = {"topic_id": TOPIC, "candidate_id": "C1"}


@pytest.mark.parametrize(
    ("table", "row", "said"),
    [
        (
            "arms",
            ARM | {"run_id": "basline"},
            "unknown run basline. The nearest that the study has is baseline",
        ),
        ("arms", ARM | {"version": "v9"}, "unknown version v9"),
        ("arms", ARM | {"rule": "best", "budget": 9}, "unknown rule best"),
        ("arms", ARM | {"rule": "greedy"}, "a rule with no budget"),
        ("arms", ARM | {"budget": 9}, "a budget with no rule"),
        ("arms", ARM | {"rule": "observed"}, "contexts has no rows"),
        ("arms", ARM | {"depth": 0}, "depth is 0"),
        ("arms", ARM | {"arm_id": "reranked"}, "conflicting rows"),
        ("arms", ARM | {"arm_id": "baseline@short-c1"}, "a sensitivity branch has the same id"),
        (
            "comparisons",
            {"comparison_id": "x", "baseline": "baseline", "treatment": "y"},
            "unknown arm y",
        ),
        ("gains", KEY | {"gain": 2}, "candidate_id C1: conflicting rows"),
        ("gains", KEY | {"candidate_id": "C8", "gain": ""}, "blank"),
        ("costs", {"candidate_id": "C8", "cost": -1}, "whole number"),
        ("costs", {"candidate_id": "C8", "cost": 2.5}, "whole number"),
        ("costs", KEY | {"cost": 3, "unit": "gpt2"}, "two cost units"),
        ("claims", {"topic_id": TOPIC, "claim_id": "F", "weight": -1}, "weight is negative"),
        ("supports", KEY | {"claim_id": "E"}, "unknown claim E"),
        (
            "supports",
            KEY | {"claim_id": "A", "start_offset": 5, "end_offset": 4},
            "before start_offset",
        ),
        ("answers", {"arm_id": "baseline", "topic_id": TOPIC, "claim_id": "Z"}, "unknown claim Z"),
        ("contexts", KEY | {"arm_id": "baseline", "position": 1}, "its rule is not observed"),
        ("runs", KEY | {"run_id": "baseline", "candidate_id": "C8", "rank": 6}, "C8: no cost"),
        ("runs", KEY | {"run_id": "baseline", "candidate_id": "C8", "score": 1}, "blank"),
        ("runs", KEY | {"run_id": "other", "topic_id": "5", "rank": 1}, "shares no topic"),
        ("topics", {"topic_id": "unjudged"}, "no topic has a base judgment"),
        ("gates", {"comparison_id": "pack", "measure": "Covrage", "min_gain": 0}, "is Coverage"),
        ("gates", {"comparison_id": "pack", "measure": "Coverage"}, "sets no limit"),
        ("gates", {"comparison_id": "pack", "measure": "RR", "max_p": 5}, "max_p is 5"),
        ("gates", {"comparison_id": "pack", "measure": "RR", "margin": -1}, "margin is -1"),
        ("topics", {"topic_id": TOPIC, "weight": -1}, "weight is negative"),
        ("settings", {"tests": "anova"}, "unknown test anova"),
    ],
)
def test_one_bad_row(tmp_path, table, row, said):
    tables = read_study(WORKED_CASE)
    tables[table] = [*tables.get(table, []), row]
    done = cli("run", write_study(tmp_path / "study", tables), "--out", tmp_path / "out")
    assert (done.status, done.out) == (2, "")
    assert said in done.err
    assert ".csv" in done.err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("rule", "lacking"), [("redundancy", ["clusters"]), ("coverage", ["claims", "supports"])]
)
def test_a_rule_without_its_inputs(tmp_path, rule, lacking):
    tables = read_study(WORKED_CASE) | {table: [] for table in lacking}
    tables["arms"][2]["rule"] = rule
    done = cli("run", write_study(tmp_path / "study", tables), "--out", tmp_path / "out")
    assert f"the rule {rule} needs {lacking[0]}" in done.err


def test_several_problems_come_at_once_and_earlier_output_stays(tmp_path):
    tables = read_study(WORKED_CASE)
    arguments = ("run", write_study(tmp_path / "study", tables), "--out", tmp_path / "out")
    assert cli(*arguments).status == 0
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
