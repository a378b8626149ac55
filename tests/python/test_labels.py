"""How far the labels carry: ranges against brute force, agreement against its libraries, audits."""

import itertools
import random

import krippendorff
import numpy as np
import pandas
import pytest
import reference
from scipy import stats
from sklearn.metrics import cohen_kappa_score
from steps import Tables
from support import shared

import rankpack

PASSAGES, CLAIMS = "abcde", {"x": 1, "y": 3}


def unsettled_study(seed, topics=30):
    """Two orders of five passages, three of which fit. Some have no label at all."""
    chance = random.Random(seed)
    tables = {name: [] for name in ("runs", "gains", "claims", "supports")}
    for topic in ({"topic_id": f"t{no}"} for no in range(topics)):
        tables["claims"] += [topic | {"claim_id": c, "weight": w} for c, w in CLAIMS.items()]
        for run in ("old", "new"):
            order = enumerate(chance.sample(PASSAGES, 5))
            tables["runs"] += [
                topic | {"run_id": run, "candidate_id": p, "rank": n} for n, p in order
            ]
        for passage in PASSAGES:
            key = topic | {"candidate_id": passage}
            if passage == "a" or chance.random() < 0.7:
                tables["gains"].append(key | {"gain": 1})
            for claim in CLAIMS:
                if said := chance.choice([None, None, None, "true", "false", "unknown"]):
                    tables["supports"].append(key | {"claim_id": claim, "supported": said})
    return tables | {
        "costs": [{"candidate_id": passage, "cost": 1} for passage in PASSAGES],
        "arms": [{"arm_id": r, "run_id": r, "rule": "greedy", "budget": 3} for r in ("old", "new")],
        "comparisons": [{"comparison_id": "c", "baseline": "old", "treatment": "new"}],
    }


def every_delta(tables, topic):
    """A topic's open pairs, and its change in Coverage under each way to settle them."""
    rows = {n: [r for r in table if r.get("topic_id") == topic] for n, table in tables.items()}
    said = {(row["candidate_id"], row["claim_id"]): row["supported"] for row in rows["supports"]}
    seen = {row["candidate_id"] for row in rows["gains"] + rows["supports"]}
    old, new = (
        {row["candidate_id"] for row in rows["runs"] if row["run_id"] == run and row["rank"] < 3}
        for run in ("old", "new")
    )
    pairs = list(itertools.product(sorted(old | new), CLAIMS))
    unknown = [pair for pair in pairs if said.get(pair) == "unknown" or pair[0] not in seen]
    deltas = {}
    for answers in itertools.product([False, True], repeat=len(unknown)):
        true = {*itertools.compress(unknown, answers), *(p for p in said if said[p] == "true")}
        before, after = (
            reference.weight_of({claim for passage, claim in true if passage in pack}, CLAIMS)
            for pack in (old, new)
        )
        deltas[answers] = (after - before) / 4
    return unknown, deltas


@pytest.mark.parametrize("seed", range(2))
def test_the_range_of_coverage_and_its_queue_against_brute_force(seed):
    tables = unsettled_study(seed)
    results = Tables(tables)
    extremes, bearing = [], set()
    for topic in {row["topic_id"] for row in tables["gains"]}:
        unknown, deltas = every_delta(tables, topic)
        extremes.append((min(deltas.values()), max(deltas.values())))
        for (no, pair), way in itertools.product(enumerate(unknown), deltas):
            if deltas[way] != deltas[(*way[:no], not way[no], *way[no + 1 :])]:
                bearing.add((topic, *pair))
    (found,) = results.sql("from unjudged_ranges where measure = 'Coverage'")
    assert (found["low"], found["high"]) == pytest.approx(np.mean(extremes, 0))
    query = "select topic_id, candidate_id, claim_id from judging_queue where claim_id is not null"
    assert (set(results.sql(query).rows), found["open"]) == (bearing, len(bearing))
    assert found["can_reverse"] == (found["low"] <= 0 <= found["high"])
    assert found["sentence"] in results["conclusions"]["result"][0]


def test_the_range_of_packed_gain_where_it_leads():
    tables = unsettled_study(0) | {"claims": [], "supports": []}
    tables["arms"][1] |= {"run_id": "old", "budget": 5}
    results = Tables(tables)
    judged = {(row["topic_id"], row["candidate_id"]) for row in tables["gains"]}
    added = [row for row in tables["runs"] if row["run_id"] == "old" and row["rank"] >= 3]
    known = sum((row["topic_id"], row["candidate_id"]) in judged for row in added)
    (found,) = results["unjudged_ranges"]
    assert (found["measure"], found["open"]) == ("PackedGain", len(added) - known)
    assert (found["low"], found["high"]) == pytest.approx((known / 30, 2))


def test_a_sweeps_recommendation_carries_its_range():
    tables = unsettled_study(0) | {"comparisons": []}
    arm = {"run_id": "old", "rule": "greedy", "budget": 3, "sweep": "s"}
    tables["arms"] = [arm | {"arm_id": "two", "max_passages": 2}, arm | {"arm_id": "three"}]
    results = Tables(tables)
    (verdict,), (found,) = results["comparison_verdicts"], results["unjudged_ranges"]
    assert (verdict["treatment"], verdict["changed"]) == ("three", ["rule"])
    assert found["low"] <= results["sweep_choices"]["delta"][0] < found["high"]
    assert found["sentence"] in results["conclusions"]["result"][0]
    assert (len(results["findings"]), len(results["judging_queue"])) == (0, found["open"])


def test_the_ranges_of_argkp(tmp_path):
    results = rankpack.run(shared("studies/argkp"), tmp_path, threads=1)
    assert results.sql(
        """select comparison_id, round(low, 4), round(high, 4) from unjudged_ranges
        where measure = 'Coverage' and comparison_id != 'oracle' order by all"""
    ).rows == [
        ("density", -0.1118, 0.1195),
        ("distinct", -0.0782, 0.1952),
        ("facility", -0.0941, 0.2543),
        ("mmr", -0.1445, 0.2956),
        ("reranked", -0.2595, 0.1189),
        ("top-5", -0.2491, -0.0887),
    ]
    assert "Coverage rose by 0.0880. 173 missing labels could" in " ".join(results.summary.split())


def test_agreement_against_its_libraries(tmp_path):
    chance = random.Random(2)
    pairs = list(itertools.product(map(str, range(8)), "abcdefgh"))
    base = {pair: chance.choice([0, 0, 1, 2, 5]) for pair in pairs}
    other = {
        pair: chance.choice([base[pair], base[pair], 0, 3]) for pair in pairs[8:] if pair[1] != "a"
    }

    def nested(labels):
        return [{"topic_id": t, "candidate_id": c, "gain": g} for (t, c), g in labels.items()]

    runs = {
        f"r{no}": {str(t): {c: chance.random() for c in "abcdefgh"} for t in range(8)}
        for no in range(6)
    }
    runs["twin"] = runs["r0"]
    results = rankpack.compare(
        nested(base), runs, "P@3", tmp_path, labels={"other": nested(other)}, threads=1
    )
    both = [base[pair] for pair in other], list(other.values())
    (found,) = results["label_agreement"]
    assert (found["pairs"], found["agreement"]) == (49, pytest.approx(np.mean(np.equal(*both))))
    assert found["kappa"] == pytest.approx(cohen_kappa_score(*both))
    assert found["alpha"] == pytest.approx(krippendorff.alpha(both, level_of_measurement="ordinal"))
    assert sum(results["label_confusion"]["pairs"]) == 49
    # A replacement stands alone in the topics that it judges, and leaves the others to base.
    standing = other | {pair: base[pair] for pair in pairs[:8]}
    means = [
        np.round(rankpack.evaluate(nested(labels), runs, "P@3").means["value"], 9)
        for labels in (base, standing)
    ]
    (order,) = results["system_agreement"]
    assert (order["arms"], order["tau"]) == (7, pytest.approx(stats.kendalltau(*means).statistic))


def biased_judge(trials, topics, audited):
    """Each trial is a pair of runs with one passage a topic, and so a comparison of their own. In
    truth the new run gains 0.1 on average; the judge adds 0.3 to it, and noise."""
    chance = np.random.default_rng(14)
    truth = chance.uniform(0, 1, (trials, topics, 2)) + np.array([0, 0.1])
    model = truth + np.array([0, 0.3]) + chance.uniform(0, 0.5, truth.shape)
    trial, topic, side = (each.ravel() for each in np.indices(truth.shape))
    names = np.char.add(trial.astype(str), np.array(["old", "new"])[side])
    key = {"topic_id": topic, "candidate_id": names}
    versions = [("base", model.ravel(), topic < topics), ("people", truth.ravel(), topic < audited)]
    return (
        truth[..., 1] - truth[..., 0],
        model[..., 1] - model[..., 0],
        {
            "runs": pandas.DataFrame(key | {"run_id": names, "rank": 1}),
            "gains": pandas.concat(
                pandas.DataFrame(key | {"version": name, "gain": gains})[kept]
                for name, gains, kept in versions
            ),
            "label_cards": [{"version": "people", "role": "audit"}],
            "measures": [{"measure": "DCG@1"}],
            "comparisons": [
                {"comparison_id": no, "baseline": f"{no}old", "treatment": f"{no}new"}
                | {"design": "system", "family": no}
                for no in range(trials)
            ],
            "gates": [{"comparison_id": 0, "min_gain": 0.3}],
        },
    )


def powered(y, f):
    """Prediction-powered inference, of topics whose first len(y) are audited."""
    n, seen = len(y), f[: len(y)]
    pull = np.clip(np.cov(y, seen)[0, 1] / seen.var(ddof=1), 0, 1)
    rest = np.var(y - pull * seen, ddof=1)
    error = np.sqrt(rest / n + max(y.var(ddof=1) - rest, 0) / len(f))
    return stats.t.interval(0.95, n - 2, y.mean() + pull * (f.mean() - seen.mean()), error)


def test_an_audit_corrects_a_biased_judge(tmp_path):
    truth, model, tables = biased_judge(trials=4, topics=500, audited=20)
    results = rankpack.run(tables, tmp_path, threads=1)
    for row in results.sql("from audited_deltas join findings using (comparison_id, measure)"):
        no = int(row["comparison_id"])
        assert (row["ci_low"], row["ci_high"]) == pytest.approx(powered(truth[no, :20], model[no]))
        assert row["model_delta"] == pytest.approx(model[no].mean())
        assert "by an audit of 20 topics" in row["sentence"]
    assert results["findings"]["delta"] == results["audited_deltas"]["delta"]
    assert (model[0].mean() > 0.3, results.status, len(results["sensitivity"])) == (True, 3, 0)


def test_that_interval_holds_the_truth_and_the_judges_own_does_not():
    truth, model, _ = biased_judge(trials=400, topics=500, audited=20)
    audited = np.array([powered(y[:20], f) for y, f in zip(truth, model, strict=True)]).T
    own = stats.ttest_1samp(model, 0, axis=1).confidence_interval()
    held = [np.mean((low <= 0.1) & (high >= 0.1)) for low, high in (audited, own)]
    assert held[0] >= 0.92 > 0.05 > held[1]


def test_an_audit_of_nine_finished_topics_is_refused(tmp_path):
    tables = biased_judge(trials=1, topics=30, audited=10)[2]
    tables["gains"] = tables["gains"].to_dict("records")
    tables["gains"][-1]["gain"] = None
    with pytest.raises(rankpack.RankpackError, match="no blank left, and this one has 9"):
        rankpack.run(tables, tmp_path)


def test_trec_dl_2019_with_other_assessors(tmp_path):
    results = rankpack.run(shared("studies/trec-dl19-systems"), tmp_path, threads=1)
    (found,) = results.sql("from unjudged_ranges where comparison_id = 'unjudged'")
    assert (found["open"], round(found["low"], 4), round(found["high"], 4)) == (24, -0.0514, 0.0097)
    assert "24 missing labels could put the change" in " ".join(results.summary.split())
    assert results.sql(
        """select pairs, round(kappa, 4), round(alpha, 4), round(tau, 4)
        from label_agreement join system_agreement using (version)
        where version = 'second-assessors' and measure = 'nDCG@10'"""
    ).rows == [(4502, 0.1277, 0.2306, 0.9231)]
