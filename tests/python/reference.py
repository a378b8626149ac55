"""rankpack's definitions in plain Python, a topic at a time: the tests' and benchmarks' measure."""

from dataclasses import dataclass
from itertools import combinations, groupby
from math import log2

STAGES = [
    "candidate_miss",
    "ordering_loss",
    "below_cutoff",
    "packing_unknown",
    "packing_exclusion",
    "use_unknown",
]


@dataclass(slots=True)
class Passage:
    id: str
    score: float
    gain: float | None
    cost: int
    cluster: str | None
    claims: frozenset


def pool(rows, depth=None, tie_policy="id_desc"):
    """Rows are (candidate, score, rank)."""
    listed = sorted(rows, key=lambda row: (row[1], -row[2], row[0]), reverse=True)[:depth]
    if tie_policy == "rank":
        return listed
    return sorted(listed, key=lambda row: (row[1], row[0]), reverse=True)


def ndcg(gains, judged, k, worth=lambda gain: gain):
    def dcg(values):
        return sum(worth(g) / log2(rank + 1) for rank, g in enumerate(values[:k], 1) if g and g > 0)

    ideal = dcg(sorted(judged, reverse=True))
    return dcg(gains) / ideal if ideal else 0.0


def ranking_scores(gains, judged):
    """The default measures, from the gains in rank order and all of the topic's judgments."""
    hits = [rank for rank, gain in enumerate(gains, 1) if gain and gain > 0]
    relevant = sum(gain > 0 for gain in judged) or 1
    return {
        "nDCG@10": ndcg(gains, judged, 10),
        "nDCG(dcg='exp-log2')@10": ndcg(gains, judged, 10, lambda gain: 2**gain - 1),
        "RR": 1 / hits[0] if hits else 0.0,
        "AP": sum(found / rank for found, rank in enumerate(hits, 1)) / relevant,
        "R@10": sum(rank <= 10 for rank in hits) / relevant,
        "R@100": sum(rank <= 100 for rank in hits) / relevant,
        "Judged@10": sum(gain is not None for gain in gains[:10]) / (len(gains[:10]) or 1),
    }


def weight_of(claims, weights):
    return sum(weights[claim] for claim in sorted(claims))


def pack(passages, rule, budget, weights):
    """The passages taken, in order, and the reason for each of the others."""
    taken, reasons, covered, used = [], {}, set(), 0
    if rule == "coverage":
        while True:
            bids = [
                (new / passage.cost if passage.cost else float("inf"), -rank)
                for rank, passage in enumerate(passages)
                if passage.claims
                and used + passage.cost <= budget
                and (new := weight_of(passage.claims - covered, weights))
            ]
            if not bids:
                break
            taken.append(passages[-max(bids)[1]])
            used += taken[-1].cost
            covered |= taken[-1].claims
        for passage in passages:
            adds = weight_of(passage.claims - covered, weights)
            reasons[passage.id] = "over_budget" if adds else "no_new_claim"
        return taken, reasons
    clusters = set()
    for passage in passages:
        if rule == "prefix" and reasons:
            reasons[passage.id] = "after_stop"
        elif used + passage.cost > budget:
            reasons[passage.id] = "over_budget"
        elif rule == "redundancy" and passage.cluster in clusters and passage.claims <= covered:
            reasons[passage.id] = "redundant"
        else:
            taken.append(passage)
            used += passage.cost
            covered |= passage.claims
            clusters |= {passage.cluster} - {None}
    return taken, reasons


def ledger(passages, taken, reasons):
    """(candidate, rank, position, start_offset, end_offset, reason, redundant_with) of each."""
    spans, end = {}, 0
    for position, passage in enumerate(taken, 1):
        spans[passage.id] = (position, end, end := end + passage.cost, None)
    rows, leaders = [], {}
    for rank, passage in enumerate(passages, 1):
        fate = spans.get(passage.id) or (None, None, None, reasons[passage.id])
        rows.append((passage.id, rank, *fate, leaders.get(passage.cluster)))
        if passage.id in spans and passage.cluster is not None:
            leaders.setdefault(passage.cluster, passage.id)
    return rows


def claims_of(passages):
    return frozenset().union(*(passage.claims for passage in passages))


def best_weight(passages, budget, weights):
    """The most claim weight within the budget, from the least cost of each set of claims."""
    least = {frozenset(): 0}
    for passage in passages:
        if passage.claims:
            for claims, cost in list(least.items()):
                grown, total = claims | passage.claims, cost + passage.cost
                if total <= budget and total < least.get(grown, budget + 1):
                    least[grown] = total
    return max(weight_of(claims, weights) for claims in least)


def best_of_all_subsets(passages, budget, weights):
    useful = [passage for passage in passages if passage.claims]
    return max(
        weight_of(claims_of(subset), weights)
        for size in range(len(useful) + 1)
        for subset in combinations(useful, size)
        if sum(passage.cost for passage in subset) <= budget
    )


def context_scores(passages, taken, weights, mandatory=frozenset()):
    pairs = list(combinations(taken, 2))
    same = [a.cluster is not None and a.cluster == b.cluster for a, b in pairs]
    scores = {
        "Cost": sum(passage.cost for passage in taken),
        "PackedGain": sum(max(passage.gain or 0, 0) for passage in taken),
        "Origins": len({passage.cluster or (passage.id,) for passage in taken}),
        "RedundantPairs": sum(
            one and (a.claims <= b.claims or b.claims <= a.claims)
            for one, (a, b) in zip(same, pairs, strict=True)
        ),
    }
    if weights:
        scores["CorroboratingPairs"] = sum(
            not one and bool(a.claims & b.claims) for one, (a, b) in zip(same, pairs, strict=True)
        )
    if total := sum(weights.values()):
        scores["Coverage"] = weight_of(claims_of(taken), weights) / total
        scores["PoolCoverage"] = weight_of(claims_of(passages), weights) / total
    if mandatory:
        scores["Adequate"] = float(mandatory <= claims_of(taken))
    return scores


def diagnoses(passages, judged, k=10):
    """A size or a yes for each class that needs no versions or offsets, with nDCG@k as primary."""
    gains = [passage.gain or 0 for passage in passages]
    ties = [[p.gain or 0 for p in tie] for _, tie in groupby(passages, lambda p: p.score)]
    best, worst = ([g for tie in ties for g in sorted(tie, reverse=r)] for r in (True, False))
    in_order = ndcg(sorted(gains, reverse=True), judged, k)
    leaders = {}
    for rank, passage in enumerate(passages, 1):
        leaders.setdefault(passage.cluster or (passage.id,), (rank, passage.gain or 0))
    return {
        "candidate_miss": ndcg(sorted(judged, reverse=True), judged, k) - in_order,
        "ordering_error": in_order - ndcg(gains, judged, k),
        "tie_instability": ndcg(best, judged, k) - ndcg(worst, judged, k),
        "duplicate_crowding": any(r > k and gain > 0 for r, gain in list(leaders.values())[:k]),
        "unjudged_ambiguity": any(passage.gain is None for passage in passages[:k]),
    }


def stages(passages, rule, taken, reasons, k=10):
    """The first loss of each pool candidate that is relevant or supports a claim."""
    packed = {passage.id for passage in taken}
    found, lowest = {}, float("inf")
    for rank, passage in enumerate(passages, 1):
        gain = passage.gain or 0
        got_in = passage.id in packed if rule else rank <= k
        if gain > 0 or passage.claims:
            if got_in:
                found[passage.id] = "use_unknown" if rule else "packing_unknown"
            elif lowest < gain and rule != "coverage" and reasons.get(passage.id) != "redundant":
                found[passage.id] = "ordering_loss"
            else:
                found[passage.id] = "packing_exclusion" if rule else "below_cutoff"
        if got_in:
            lowest = min(lowest, gain)
    return found


def trace(found, gains, supports, weights):
    """(kind, id, first loss) for each relevant candidate and each claim."""
    rows = [("candidate", id, found.get(id, STAGES[0])) for id, gain in gains.items() if gain > 0]
    furthest = dict.fromkeys(weights, 0)
    for id, stage in found.items():
        for claim in supports.get(id, ()):
            furthest[claim] = max(furthest[claim], STAGES.index(stage))
    return rows + [("claim", claim, STAGES[place]) for claim, place in furthest.items()]
