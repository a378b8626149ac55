"""Every rule under every setting against its definition, a topic and a pick at a time."""

import random
import re
from collections import defaultdict

import numpy as np
import pytest
import reference
from random_study import arm_topics, random_study
from steps import built
from support import ROOT, WORKED_CASE, read_study

from rankpack import RankpackError

SETTINGS = [
    {"rule": "greedy"},
    {"rule": "prefix"},
    {"rule": "redundancy"},
    {"rule": "redundancy", "select_version": "guess"},
    {"rule": "coverage"},
    {"rule": "coverage", "select_version": "guess"},
    {"rule": "distinct"},
    *({"rule": "distinct", "max_similarity": limit} for limit in (0, 0.5, 1)),
    {"rule": "density"},
    {"rule": "density", "score_scale": "raw"},
    {"rule": "mmr"},
    {"rule": "mmr", "mmr_lambda": 0},
    {"rule": "mmr", "mmr_lambda": 0.7, "score_scale": "raw"},
    {"rule": "facility"},
]
LIMITS = [{"budget": 0}, {"budget": 9}, {"budget": 40}, {"budget": 20, "max_passages": 3}]
LIMITS += [{"budget": 20, "min_score": -0.5}]


@pytest.fixture(scope="module")
def study():
    """The run `first` has tied scores, `distances` has them negated, and `ranks` has none."""
    chance, tables = random.Random(3), random_study(3, topics=14)
    pools = [case[1:] for case in arm_topics(tables) if case[0]["arm_id"] == "first"]
    first = [row for row in tables["runs"] if row["run_id"] == "first"]
    tables["runs"] = first + [
        row | {"run_id": "distances", "score": -row["score"]} for row in first
    ]
    tables["run_cards"] = [{"run_id": "distances", "score_direction": "asc"}]
    vectors, guesses = {}, defaultdict(frozenset)
    for topic, passages, *_ in pools:
        for rank, passage in enumerate(passages, 1):
            key = {"topic_id": topic, "candidate_id": passage.id}
            tables["runs"].append(key | {"run_id": "ranks", "rank": rank**2})
            vector = [1, chance.randint(-2, 2), chance.randint(-2, 2)]
            tables.setdefault("embeddings", []).append(key | {"embedding": vector})
            vectors[topic, passage.id] = np.array(vector) / np.linalg.norm(vector)
            for claim in ("c0", "c1", "mine"):
                if chance.random() < 0.3:
                    tables["supports"].append(key | {"version": "guess", "claim_id": claim})
                    guesses[topic, passage.id] |= {claim}
        for claim in ("c0", "c1", "mine"):
            tables["claims"].append({"version": "guess", "topic_id": topic, "claim_id": claim})
    arms = [{"run_id": "first"} | setting | limit for setting in SETTINGS for limit in LIMITS]
    arms += [{"run_id": "distances", "budget": 9, "min_score": 0.5} | one for one in SETTINGS]
    arms += [{"run_id": "ranks", "budget": 9, "rule": rule} for rule in ("density", "mmr")]
    tables["arms"] = [arm | {"arm_id": str(no)} for no, arm in enumerate(arms)]
    del tables["comparisons"]
    ledger, scores, trace, measures = built(
        tables, "packing_ledger", "topic_scores", "stage_trace", "ranking_measures"
    )
    of_rankings = {row["measure"] for row in measures}
    scores = [row for row in scores if row["measure"] not in of_rankings]
    found = defaultdict(lambda: defaultdict(list))
    for name, rows in {"ledger": ledger, "scores": scores, "trace": trace}.items():
        for row in rows:
            found[row["arm_id"], row["topic_id"]][name].append(row)
    cases = []
    for arm in tables["arms"]:
        for topic, passages, _, _, weights, mandatory in pools:
            seen = [passage.claims for passage in passages], weights
            if "select_version" in arm:
                seen = [guesses[topic, passage.id] for passage in passages], defaultdict(lambda: 1)
            block = np.array([vectors[topic, passage.id] for passage in passages]).reshape(-1, 3)
            facts = passages, block @ block.T, *seen
            cases.append((arm, facts, weights, mandatory, found[arm["arm_id"], topic]))
    return cases


def relevance_of(arm, passages):
    scores = [-no if arm["run_id"] == "ranks" else p.score for no, p in enumerate(passages)]
    if arm.get("score_scale") == "raw":
        return scores
    return [
        (s - scores[-1]) / (scores[0] - scores[-1]) if len(set(scores)) > 1 else 1 for s in scores
    ]


def by_definition(arm, passages, similarity, claims, weights):
    """The places taken, in order, and the reason for each of the others."""
    rule, relevance, taken, reasons = arm["rule"], relevance_of(arm, passages), [], {}
    least = -abs(arm["min_score"]) if "min_score" in arm else -np.inf

    def fits(at):
        return sum(passages[one].cost for one in [*taken, at]) <= arm["budget"]

    def new_claims(at):
        return claims[at].difference(*(claims[one] for one in taken))

    def value(at):
        if rule == "mmr":
            weight = arm.get("mmr_lambda", 0.5)
            return weight * relevance[at] - (1 - weight) * max(
                similarity[at, taken].tolist() or [0]
            )
        gain = relevance[at]
        if rule == "facility":
            closest = similarity[taken].max(axis=0, initial=0)
            gain = (similarity[at] - closest).clip(min=0).sum()
        if rule == "coverage":
            gain = sum(weights[claim] for claim in new_claims(at))
        if rule != "density" and gain <= 1e-9:
            return None
        return gain / passages[at].cost if passages[at].cost else np.inf

    def repeats(at):
        if "max_similarity" in arm:
            return any(round(similarity[at, one], 9) >= arm["max_similarity"] for one in taken)
        twin = passages[at].cluster in {passages[one].cluster for one in taken} - {None}
        return twin and (rule == "distinct" or (rule == "redundancy" and not new_claims(at)))

    offered = [at for at, passage in enumerate(passages) if passage.score >= least]
    picks = rule in ("mmr", "density", "facility", "coverage")
    while picks and len(taken) != arm.get("max_passages"):
        open_ = [at for at in offered if at not in taken and fits(at) and value(at) is not None]
        if not open_:
            break
        taken.append(max(open_, key=lambda at: (round(value(at), 9), -at)))
    for at in (at for at in range(len(passages)) if at not in taken):
        if at not in offered:
            reasons[at] = "below_score"
        elif len(taken) == arm.get("max_passages"):
            reasons[at] = "over_count"
        elif picks and value(at) is None:
            reasons[at] = "adds_nothing" if rule == "facility" else "no_new_claim"
        elif rule == "prefix" and reasons:
            reasons[at] = "after_stop"
        elif not fits(at):
            reasons[at] = "over_budget"
        elif repeats(at):
            reasons[at] = "redundant"
        else:
            taken.append(at)
    return taken, reasons


def test_the_ledger_and_the_scores_follow_each_definition(study):
    for arm, facts, weights, mandatory, found in study:
        taken, reasons = by_definition(arm, *facts)
        ledger = {row["rank"] - 1: row["position"] or row["reason"] for row in found["ledger"]}
        assert ledger == reasons | {at: no for no, at in enumerate(taken, 1)}, arm
        packed = [facts[0][at] for at in taken]
        scores = {row["measure"]: row["value"] for row in found["scores"]}
        assert scores.pop("BestCoverage", 0) >= scores.get("Coverage", 0)
        expected = reference.context_scores(facts[0], packed, weights, mandatory)
        assert scores == pytest.approx(expected), arm
    assert len({row["reason"] for *_, found in study for row in found["ledger"]}) == 8


def test_the_trace_blames_what_the_ledger_does_and_names_the_passage(study):
    for arm, _, _, _, found in study:
        ledger = {row["candidate_id"]: row for row in found["ledger"]}
        room = arm["budget"] - sum(row["cost"] for row in ledger.values() if row["selected"])
        for row in found["trace"]:
            entry, blamed = ledger.get(row["candidate_id"]), "pool"
            if entry:
                reason = entry["reason"]
                too_dear = reason == "after_stop" and entry["cost"] > room
                blamed = reason and ("budget" if reason == "over_budget" or too_dear else "rule")
            assert row["lost_by"] == blamed
            if row["evidence_kind"] == "claim":
                sources = [one for one in ledger.values() if row["evidence_id"] in one["claims"]]
                assert entry in sources if sources else entry is None
                assert (blamed is None) == any(one["selected"] for one in sources)


def test_the_manuals_function_packs_as_the_rules_do(study):
    page = (ROOT / "docs" / "sweeps.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(def pack\(.*?)```", page, re.DOTALL)[1], names)
    tried = set()
    for arm, (passages, similarity, *_), _, _, found in study:
        is_shown = (
            arm["rule"] in ("greedy", "mmr", "density", "facility") or "max_similarity" in arm
        )
        if is_shown and not arm.keys() & {"min_score", "max_passages"}:
            costs = [passage.cost for passage in passages]
            settings = {name: arm[name] for name in arm.keys() & {"mmr_lambda", "max_similarity"}}
            taken = names["pack"](
                arm["rule"],
                arm["budget"],
                costs,
                relevance_of(arm, passages),
                similarity,
                **settings,
            )
            positions = {
                row["rank"] - 1: row["position"] for row in found["ledger"] if row["selected"]
            }
            assert taken == sorted(positions, key=positions.get), arm
            tried.add(arm["rule"])
    assert len(tried) == 5


def langchain_pool(seed):
    """A query and 12 passages."""
    chance = random.Random(seed)
    return np.array([[chance.uniform(-1, 1) for _ in range(6)] for _ in range(13)])


# What maximal_marginal_relevance(query, passages, lambda_mult, k=5) of langchain-core 1.9.8 gives
# for the seeds 0, 1, 2 and 3.
LANGCHAIN = {
    0.2: [[11, 4, 5, 0, 7], [11, 7, 3, 1, 10], [9, 8, 11, 10, 7], [0, 9, 10, 3, 5]],
    0.5: [[11, 4, 10, 9, 2], [11, 0, 10, 1, 6], [9, 8, 10, 5, 3], [0, 9, 10, 11, 5]],
    0.8: [[11, 10, 8, 2, 9], [11, 9, 10, 6, 3], [9, 6, 5, 2, 10], [0, 10, 11, 9, 5]],
}


def test_mmr_with_raw_scores_and_equal_costs_picks_what_langchain_does():
    tables = defaultdict(list)
    for seed in range(4):
        query, *passages = langchain_pool(seed)
        for no, vector in enumerate(passages):
            key = {"topic_id": seed, "candidate_id": no}
            cosine = float(query @ vector / np.linalg.norm(query) / np.linalg.norm(vector))
            tables["runs"].append(key | {"run_id": "r", "score": cosine})
            tables["gains"].append(key | {"gain": 1})
            tables["costs"].append(key | {"cost": 1})
            tables["embeddings"].append(key | {"embedding": vector.tolist()})
    arm = {"run_id": "r", "rule": "mmr", "budget": 5, "score_scale": "raw"}
    tables["arms"] = [arm | {"arm_id": weight, "mmr_lambda": weight} for weight in LANGCHAIN]
    (packed,) = built(tables, "packed_passages")
    found = defaultdict(lambda: [[] for _ in range(4)])
    for row in sorted(packed, key=lambda row: row["position"]):
        found[float(row["arm_id"])][int(row["topic_id"])].append(int(row["candidate_id"]))
    assert found == LANGCHAIN


def embedded_case(**vectors):
    tables = read_study(WORKED_CASE)
    del tables["comparisons"]
    vectors = {f"C{no}": [1, no] for no in range(1, 6)} | vectors
    tables["embeddings"] = [{"candidate_id": id, "embedding": v} for id, v in vectors.items() if v]
    return tables


def test_a_version_and_then_a_topic_has_its_own_embedding_and_gains_repack_nothing():
    tables = embedded_case(C2=[1e-30, 0], C4=[1, 0])
    tables["embeddings"] += [
        {"version": "short-c1", "candidate_id": "C4", "embedding": [0, 1]},
        {"topic_id": tables["gains"][0]["topic_id"], "candidate_id": "C1", "embedding": [3, 0]},
    ]
    tables["gains"].append(tables["gains"][0] | {"version": "regraded", "gain": 2})
    arm = {"run_id": "reranked", "rule": "distinct", "budget": 400, "max_similarity": 1}
    versions = ("base", "regraded", "short-c1")
    tables["arms"] = [arm | {"arm_id": version, "version": version} for version in versions]
    contexts, packs = built(tables, "packed_contexts", "vector_rules")
    assert [row["picks"] for row in contexts] == [[1, 4, 5], [1, 4, 5], [1, 2, 4, 5]]
    assert [row["pack_id"] for row in packs] == ["base", "short-c1"]


def test_what_a_rule_cannot_use_is_refused_by_name():
    faults = {
        "the rule greedy does not read mmr_lambda": {"rule": "greedy", "mmr_lambda": 0.5},
        "the rule facility does not read score_scale": {"rule": "facility", "score_scale": "raw"},
        "max_passages with no rule": {"budget": None, "max_passages": 2},
        "max_passages is 0": {"rule": "greedy", "max_passages": 0},
        "mmr_lambda is outside 0 to 1": {"rule": "mmr", "mmr_lambda": 5},
        "max_similarity is outside -1 to 1": {"rule": "distinct", "max_similarity": 90},
        "its run has only ranks": {"rule": "greedy", "min_score": 1, "run_id": "ranks"},
        "no claims with supports of its own": {"rule": "coverage", "select_version": "short-c1"},
        "C5: no embedding, in the pool of arm": {"rule": "mmr"},
        "its embedding has 2 numbers, and that of C3 has 3": {"rule": "facility"},
        "its score is infinite": {"rule": "density", "run_id": "sure"},
    }
    tables = embedded_case(C3=[1, 2, 3], C5=None)
    key = {"topic_id": tables["gains"][0]["topic_id"], "candidate_id": "C1", "rank": 1}
    tables["runs"] += [key | {"run_id": "ranks"}, key | {"run_id": "sure", "score": "inf"}]
    tables["arms"] = [
        {"arm_id": no, "run_id": "reranked", "budget": 180} | arm
        for no, arm in enumerate(faults.values())
    ]
    tables["settings"] = [{"ceiling_seconds": -1}]
    with pytest.raises(RankpackError) as refusal:
        built(tables)
    assert [
        cause for cause in [*faults, "ceiling_seconds"] if cause not in str(refusal.value)
    ] == []
