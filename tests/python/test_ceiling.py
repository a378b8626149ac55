"""The best coverage that there could be: exact, or else a range, within one time limit."""

import random
import subprocess
from itertools import combinations

import pytest
import reference
from steps import built
from support import DATA, read_study

import rankpack

FAULTS = DATA / "packing-faults"


def wide_study(chance, claims, candidates, budget, supports):
    passages = [
        reference.Passage(f"d{n}", -n, 1, chance.randint(20, 60), None, frozenset(supports(n)))
        for n in range(candidates)
    ]
    weights = {f"c{n}": chance.choice([1, 2, 3.5]) for n in range(claims)}
    rows = [{"topic_id": "t", "candidate_id": passage.id} for passage in passages]
    return (
        passages,
        weights,
        {
            "runs": [row | {"run_id": "r", "rank": n} for n, row in enumerate(rows)],
            "gains": [rows[0] | {"gain": 1}],
            "costs": [row | {"cost": p.cost} for row, p in zip(rows, passages, strict=True)],
            "claims": [{"topic_id": "t", "claim_id": c, "weight": w} for c, w in weights.items()],
            "supports": [
                row | {"claim_id": c}
                for row, p in zip(rows, passages, strict=True)
                for c in p.claims
            ],
            "arms": [{"arm_id": "a", "run_id": "r", "rule": "coverage", "budget": budget}],
        },
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_ceiling_of_many_claims_against_brute_force(seed):
    chance = random.Random(seed)
    passages, weights, tables = wide_study(
        chance, 30, 14, 170, lambda _: (f"c{n}" for n in chance.sample(range(30), 5))
    )
    [[ceiling]] = built(tables, "coverage_ceilings")
    expected = reference.best_of_all_subsets(passages, 170, weights) / sum(weights.values())
    assert ceiling["best_coverage"] == ceiling["best_coverage_high"] == pytest.approx(expected)


def test_the_ceiling_of_64_claims_and_1000_candidates():
    """Claims fall in 16 blocks that no passage spans, so a knapsack over blocks is exact."""
    chance = random.Random(64)
    passages, weights, tables = wide_study(
        chance, 64, 1000, 400, lambda n: (f"c{n % 16 * 4 + c}" for c in chance.sample(range(4), 2))
    )
    best = {0: 0}
    for block in range(16):
        options = {
            (sum(p.cost for p in few), reference.weight_of(reference.claims_of(few), weights))
            for size in range(4)
            for few in combinations(sorted(passages[block::16], key=lambda p: p.cost)[:30], size)
        }
        for used, worth in list(best.items()):
            for cost, weight in options:
                if used + cost <= 400:
                    best[used + cost] = max(best.get(used + cost, 0), worth + weight)
    [[ceiling]] = built(tables, "coverage_ceilings")
    assert ceiling["best_coverage"] == pytest.approx(max(best.values()) / sum(weights.values()))
    assert ceiling["method"] == "solved"


def test_with_no_time_the_range_holds_the_true_ceiling():
    chance = random.Random(0)
    passages, weights, tables = wide_study(
        chance, 30, 14, 170, lambda _: (f"c{n}" for n in chance.sample(range(30), 5))
    )
    tables["arms"] = [tables["arms"][0] | {"arm_id": n, "budget": n} for n in (10, 60, 120, 900)]
    tables["settings"] = [{"ceiling_seconds": 0}]
    ceilings, scores = built(tables, "coverage_ceilings", "topic_scores")
    for row in ceilings:
        best = reference.best_weight(passages, int(row["arm_id"]), weights) / sum(weights.values())
        assert row["coverage"] <= row["best_coverage"] <= best <= row["best_coverage_high"]
        assert sum(p.cost for p in passages if p.id in row["best_candidates"]) <= int(row["arm_id"])
    assert {row["arm_id"] for row in ceilings if row["method"] == "unproven"} == {"60", "120"}
    assert {row["arm_id"] for row in scores if row["measure"] == "BestCoverage"} == {"10", "900"}


def test_an_unproven_topic_is_a_range_and_is_not_left_out_of_a_mean():
    tables = read_study(FAULTS / "ceiling-unproven") | {"settings": [{"ceiling_seconds": 0.5}]}
    scores, (split,) = built(tables, "arm_scores", "ceiling_splits")
    means = {row["measure"]: row for row in scores}
    assert "BestCoverage" not in means
    assert (split["topics"], split["unproven"]) == (means["Coverage"]["topics"], 1)
    assert means["Coverage"]["value"] < split["best_low"] < split["best_high"]
    assert f"between {split['best_low']:.4f} and {split['best_high']:.4f}" in split["sentence"]


def test_an_interrupt_ends_a_long_search_and_its_solver(tmp_path, monkeypatch):
    solvers = []

    class Watched(subprocess.Popen):
        def __init__(self, command, **options):
            super().__init__(command, **options)
            if "milp" in command[-1]:
                solvers.append(self)

    def progress(step):
        if solvers and step.startswith("the coverage ceiling: at most"):
            raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "Popen", Watched)
    with pytest.raises(KeyboardInterrupt):
        rankpack.run(FAULTS / "ceiling-unproven", tmp_path / "out", notify=len, progress=progress)
    assert [solver.returncode not in (None, 0) for solver in solvers] == [True]
    assert list(tmp_path.iterdir()) == []


def test_the_solvers_tolerance_lets_no_context_pass_a_large_budget():
    tables = read_study(FAULTS / "ceiling-large-costs")
    weights = {row["claim_id"]: float(row.get("weight", 1)) for row in tables["claims"]}
    passages = [
        reference.Passage(
            id, 0, 0, int(cost), None,
            frozenset(row["claim_id"] for row in tables["supports"] if row["candidate_id"] == id),
        )
        for id, cost in map(dict.values, tables["costs"])
    ]  # fmt: skip
    (ceilings,) = built(tables, "coverage_ceilings")
    best = [reference.best_weight(passages, int(arm["budget"]), weights) for arm in tables["arms"]]
    assert [row["method"] for row in ceilings] == ["solved"] * 2
    assert [row["best_coverage"] * sum(weights.values()) for row in ceilings] == pytest.approx(best)


def test_a_curve_joins_only_arms_that_differ_in_nothing_but_budget():
    tables = read_study(FAULTS / "curves-merge-packers")
    arm = {"run_id": "r", "rule": "greedy"}
    tables["arms"] += [
        arm | {"arm_id": "small", "budget": 1},
        arm | {"arm_id": "large", "budget": 3},
        arm | {"arm_id": "capped", "budget": 4, "max_passages": 1},
    ]
    series = {}
    for row in built(tables, "budget_curves")[0]:
        series.setdefault(row["series"], set()).add(row["arm_id"])
    assert series == {
        "r, greedy": {"small", "large"},
        "r, observed mmr*": {"mmr1", "mmr3"},
        "r, observed topk*": {"topk1", "topk3"},
    }
