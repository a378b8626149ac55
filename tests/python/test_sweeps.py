"""A sweep says what to ship, and no more than held-out topics show."""

import csv
import hashlib
from statistics import mean

import pytest
import reference
from random_study import arm_topics, random_study
from scipy import stats
from steps import built
from support import WORKED_CASE, cli, read_study, shared

import rankpack
from rankpack.api.session import start
from rankpack.inputs import Loader


def by_definition(values, costs, choosable, folds):
    """The chosen arm, and each topic's held-out delta. `values` is {arm: {topic: value}}."""
    baseline = next(iter(values))

    def best(topics, outside):
        def merit(arm):
            cost = mean(cost for topic, cost in costs[arm].items() if folds[topic] != outside)
            return -round(mean(values[arm][topic] for topic in topics), 9), cost

        return min(choosable, key=merit)

    topics = list(values[baseline])
    picks = {f: best([t for t in topics if folds[t] != f], f) for f in set(folds.values())}
    return best(topics, None), [values[picks[folds[t]]][t] - values[baseline][t] for t in topics]


@pytest.mark.parametrize("given_folds", [False, True])
def test_a_sweep_against_plain_python(given_folds):
    tables = random_study(5, topics=60)
    del tables["comparisons"]
    tables["arms"] = [
        {"arm_id": f"{run}-{rule}-{budget}", "run_id": run, "rule": rule, "budget": budget}
        | {"sweep": budget}
        for budget in (6, 14)
        for rule in ("prefix", "greedy", "coverage")
        for run in ("first", "second")
    ]
    values, costs, pools = {}, {}, {}
    for arm, topic, passages, _, _, weights, _ in arm_topics(tables):
        taken, _ = reference.pack(passages, arm["rule"], arm["budget"], weights)
        scores = reference.context_scores(passages, taken, weights)
        costs.setdefault(arm["arm_id"], {})[topic] = scores["Cost"]
        if "Coverage" in scores:
            values.setdefault(arm["arm_id"], {})[topic] = scores["Coverage"]
            pools.setdefault(arm["run_id"], {})[topic] = passages, weights
    topics = sorted(costs["first-prefix-6"], key=lambda t: hashlib.md5(t.encode()).digest())
    folds = {topic: int(topic) % 3 if given_folds else no % 5 for no, topic in enumerate(topics)}
    if given_folds:
        tables["topics"] = [{"topic_id": topic, "fold": fold} for topic, fold in folds.items()]
    choices, scores, budgets, detailed = built(
        tables, "sweep_choices", "sweep_scores", "sweep_budgets", "detailed_arms"
    )

    assert len(choices) == 2
    for choice in choices:
        arms = {arm: row for arm, row in values.items() if arm.endswith(f"-{choice['sweep']}")}
        chosen, deltas = by_definition(arms, costs, [a for a in arms if "coverage" not in a], folds)
        margin = stats.t.ppf(0.975, len(deltas) - 1) * stats.sem(deltas) * 2**0.5
        found = [choice[name] for name in ("held_out_delta", "ci_low", "ci_high")]
        assert found == pytest.approx([mean(deltas) + side * margin for side in (0, -1, 1)])
        assert (choice["chosen"], choice["arms"]) == (chosen, 6)
        rose = mean(deltas) > margin
        assert choice["recommended"] == (chosen if rose else choice["baseline"])
        assert (
            f"{'ship' if rose else 'keep the baseline,'} {choice['recommended']} "
            in choice["sentence"]
        )
    named = {choice[side] for choice in choices for side in ("baseline", "chosen")}
    assert {row["arm_id"] for row in detailed} == named

    points = {arm: (mean(values[arm].values()), mean(costs[arm].values())) for arm in values}
    rivals = {point for arm, point in points.items() if "coverage" not in arm}
    for row in scores:
        value, cost = points[row["arm_id"]]
        assert (row["value"], row["cost"]) == pytest.approx((value, cost))
        beaten = any(v >= value and c <= cost for v, c in rivals - {(value, cost)})
        assert row["on_frontier"] == (not beaten and "coverage" not in row["arm_id"])

    def coverage(run, budget):
        return mean(
            reference.context_scores(p, reference.pack(p, "prefix", budget, w)[0], w)["Coverage"]
            for p, w in pools[run].values()
        )

    assert len(budgets) == 4
    for row in budgets:
        run, least = row["run_id"], row["least_budget"]
        assert coverage(run, least - 1) < row["target"] - 1e-9 <= coverage(run, least)


def test_among_150_arms_of_noise_a_sweep_seldom_finds_a_rise():
    """The sweep's own models choose among made-up contexts: 100 trials on 30 topics."""
    tables = read_study(WORKED_CASE)
    for name in ("gains", "runs"):
        tables[name] += [row | {"topic_id": topic} for row in tables[name] for topic in range(29)]
    with start(None, None, len, len) as engine:
        loader = Loader(engine)
        loader.add_tables(tables)
        loader.finish()
        read = (
            engine.plan["models"][name]["parents"] for name in ("sweep_trials", "sweep_choices")
        )
        engine.build(*set().union(*read) - {"sweep_trials"})
        engine.connection.execute(
            """create or replace table study_arms as select arms.* replace (
                no::text as arm_id, no as arm_no, (no // 150)::text as sweep
            ) from study_arms as arms, range(100 * 150) as arms_of_noise (no)
            where arm_id = 'reranked';
            create or replace table packed_contexts as select
                arm_id, topic_id, rule, 1 as passages, 1 as cost, 0 as gain,
                md5_number_lower(arm_id || '/' || topic_id) % 7 / 6 as coverage
            from study_arms, topic_set"""
        )
        engine.create("sweep_trials")
        engine.create("sweep_choices")
        choices = list(engine.query("from sweep_choices"))
    assert len(choices) == 100
    assert mean(choice["delta"] for choice in choices) > 0.1
    assert sum(choice["finding"] == "rose" for choice in choices) <= 5
    for choice in choices:
        assert ("keep" in choice["sentence"]) == (choice["finding"] != "rose")


def test_the_public_figures_for_argkp():
    folder = shared("studies/argkp")
    tables = {file.name.partition(".")[0]: file for file in folder.iterdir()}
    with tables["arms"].open(newline="") as file:
        tables["arms"] = [arm | {"sweep": "all"} for arm in csv.DictReader(file)]
    (choice,), scores = built(tables, "sweep_choices", "sweep_scores")
    found = {row["arm_id"]: (round(row["value"], 4), round(row["cost"], 1)) for row in scores}
    expected = {"dense": (0.4359, 196.7), "reranked": (0.3682, 197.1), "top-5": (0.3037, 110.6)}
    expected |= {"distinct": (0.4881, 196.0), "mmr": (0.5028, 196.7), "density": (0.4628, 195.7)}
    assert found.items() >= (expected | {"facility": (0.5240, 194.6)}).items()
    assert choice["chosen"] == "facility"
    assert "+0.0880 (95% interval +0.0040 to +0.1721)" in choice["sentence"]


def test_the_command_adds_a_sweep_for_each_budget_and_details_only_its_two_arms(tmp_path):
    done = cli("sweep", WORKED_CASE, "--run", "baseline", "--run", "reranked", "--out", tmp_path)
    assert done.status == 0
    assert "mmr and facility are not tried" in done.err
    # One topic can choose, and leaves none to test the choice on.
    assert "At a budget of 180, keep the baseline, baseline/greedy/180," in done.out
    # The recommendation leads, though the study declares comparisons too.
    assert done.out.startswith("At a budget of ") and ": valid (" in done.out
    page, comment = ((tmp_path / f"report.{kind}").read_text() for kind in ("html", "md"))
    assert page.index('<p class="answer choice') < page.index('<p class="answer">')
    assert comment.index("**What to ship.**") < comment.index("**Answer.**")
    assert cli("verify", WORKED_CASE, "--out", tmp_path).status == 0


def test_a_study_without_arms_or_claims_keeps_its_comparisons_and_sweeps_on_gain(tmp_path):
    tables = {name: read_study(WORKED_CASE)[name] for name in ("runs", "gains", "costs")}
    tables["comparisons"] = [
        {"comparison_id": "c", "baseline": "baseline", "treatment": "reranked"}
    ]
    tables["embeddings"] = [{"candidate_id": f"C{n}", "embedding": [1, n]} for n in range(1, 6)]
    results = rankpack.sweep(tables, tmp_path, budgets=[100, 180], notify=len)
    choices = results["sweep_choices"]
    assert (results.status, list(choices["sweep"])) == (0, ["budget-100", "budget-180"])
    assert (set(choices["measure"]), set(choices["finding"])) == ({"PackedGain"}, {"unclear"})
    swept = results.sql("select distinct rule from study_arms where sweep is not null")["rule"]
    assert set(swept) == {"greedy", "prefix", "density", "distinct", "mmr", "facility"}
    for table in ("packing_ledger", "stage_trace", "topic_diagnoses"):
        query = f"""select distinct arm_id from {table}
            where arm_id in (select arm_id from sweep_scores)"""
        assert set(results.sql(query)["arm_id"]) == {*choices["baseline"], *choices["chosen"]}


def test_a_bad_run_or_budget_is_named(tmp_path):
    done = cli("sweep", WORKED_CASE, "--run", "dense", "--budget", 0, "--out", tmp_path / "out")
    assert (done.status, list(tmp_path.iterdir())) == (2, [])
    assert "--run dense: the study has no such run" in done.err
    assert "--budget 0" in done.err


def test_arms_that_cannot_compete_are_refused():
    greedy = {"rule": "greedy", "budget": 180}
    faults = {
        "different budgets": [greedy, greedy | {"budget": 90}],
        "some of its arms pack": [greedy, {}],
        "different labels": [greedy, greedy | {"version": "d-mandatory"}],
        "the baseline, reads the labels": [greedy | {"rule": "coverage"}, greedy],
    }
    tables = read_study(WORKED_CASE)
    tables["topics"] = [{"topic_id": tables["gains"][0]["topic_id"], "fold": "only"}]
    tables["arms"] += [
        arm | {"arm_id": f"{no}-{place}", "run_id": "reranked", "sweep": no}
        for no, arms in enumerate(faults.values())
        for place, arm in enumerate(arms)
    ]
    with pytest.raises(rankpack.RankpackError) as refusal:
        built(tables)
    assert [cause for cause in [*faults, "one fold"] if cause not in str(refusal.value)] == []
