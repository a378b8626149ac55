"""One row per pack and topic, for the rules that read embeddings. Many pools are packed at once.

A rule gives each passage's value, where -inf refuses it. It sees the arm, the `pools` (cost, score,
scaled and similarity, with one row for each topic) and the `packs`: each passage's highest
similarity to one taken, `closest` (0 while none is), and what that was `before` the last pick.
"""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from typing import Any

import numpy as np

Array = Any
LONGEST_POOL = 4000
# Vectors are read for a part of the topics at a time, and a batch holds about this many numbers.
MOST_PARTS = 8
BATCH_NUMBERS = 4_000_000
SHAPE = json.dumps({"pack_id": "text", "picks": "bigint[][]", "refusals": "text[]"})


def distinct(arm: Any, pools: Any, packs: Any) -> Array:
    """As greedy, but skip a passage that is too similar to one taken."""
    too_similar = (packs.closest.round(9) >= arm.max_similarity) & (packs.before is not None)
    return np.where(too_similar, -np.inf, 0.0)


def mmr(arm: Any, pools: Any, packs: Any) -> Array:
    """Relevance, less the highest similarity to a passage taken."""
    relevance = pools.score if arm.score_scale == "raw" else pools.scaled
    return arm.mmr_lambda * relevance - (1 - arm.mmr_lambda) * packs.closest


def facility(arm: Any, pools: Any, packs: Any) -> Array:
    """How far a passage raises the whole pool's similarity to the pack, per unit of cost."""
    if packs.before is None:
        packs.raises = pools.similarity.clip(min=0).sum(axis=1)
    else:
        # Only the candidates that the last pick came closer to change the sums.
        was, now = packs.before.clip(min=0), packs.closest.clip(min=0)
        pool, closer = np.nonzero(now > was)
        low, high = was[pool, closer, None], now[pool, closer, None]
        changed, starts = np.unique(pool, return_index=True)
        gone = pools.similarity[pool, closer].clip(low, high) - low
        packs.raises[changed] -= np.add.reduceat(gone, starts)
    value = np.where(pools.cost == 0, 1e200, packs.raises / pools.cost.clip(min=1))
    return np.where(packs.raises > 1e-9, value, -np.inf)


RULES: dict[str, Callable[[Any, Any, Any], Array]] = {
    rule.__name__: rule for rule in (distinct, mmr, facility)
}


def pick(arm: Any, pools: Any) -> dict[str, Any]:
    """Again and again take the fitting passage of highest value, with ties to the better rank."""
    each, dearest = np.arange(len(pools.cost)), pools.cost.max()
    packs = SimpleNamespace(closest=np.zeros(pools.cost.shape), before=None)
    offered = pools.listed & (pools.score >= (-np.inf if arm.min_merit is None else arm.min_merit))
    closed = np.where(offered, 0, -np.inf)
    room = np.full(len(each), arm.budget)
    steps: list[Array] = []
    while True:
        if room.min() < dearest:
            closed[pools.cost > room[:, None]] = -np.inf
        values = RULES[arm.rule](arm, pools, packs)
        bids = np.rint(values * 1e9) + closed
        best = bids.argmax(axis=1)
        takes = bids[each, best] > -np.inf
        if len(steps) == arm.most or not takes.any():
            break
        closed[each, best] = -np.inf
        room -= pools.cost[each, best] * takes
        closest = pools.similarity[each, best]
        closest[~takes] = packs.closest[~takes]
        if steps:
            np.maximum(closest, packs.closest, out=closest)
        packs.before, packs.closest = packs.closest, closest
        steps.append((best + 1) * takes)
    picks = np.array(steps, int).reshape(len(steps), len(each)).T
    refused = values == -np.inf
    if arm.in_rank_order:
        # What did not fit when its turn came was never looked at.
        pool, rank = picks.nonzero()[0], picks[picks > 0]
        spent = np.zeros_like(pools.cost)
        spent[pool, rank - 1] = pools.cost[pool, rank - 1]
        refused &= spent.cumsum(axis=1) + pools.cost <= arm.budget
    marks = []
    if refused.any():
        marks = np.where(refused, "x", ".").view(f"U{refused.shape[1]}").ravel().tolist()
    return {"pack_id": arm.pack_id, "picks": picks.tolist(), "refusals": marks}


def cosines(vectors: Array) -> Array:
    products = vectors @ vectors.T
    lengths = np.sqrt(products.diagonal()).clip(min=1e-200)
    return products / lengths / lengths[:, None]


def batches(pools: dict[str, Array], vectors: dict[str, Array]) -> Iterator[Any]:
    """`pools` come longest first. The shorter ones of a batch are padded with unlisted passages."""
    end = 0
    while (start := end) < len(pools["ids"]):
        length = len(pools["ids"][start])
        end += max(BATCH_NUMBERS // length**2, 1)
        lists = pools["ids"][start:end]
        batch = SimpleNamespace(
            topic_ids=pools["topic_id"][start:end].tolist(),
            listed=np.arange(length) < np.array([len(ids) for ids in lists])[:, None],
            similarity=np.zeros((len(lists), length, length)),
        )
        for name, kind in {"cost": int, "score": float, "scaled": float}.items():
            setattr(batch, name, np.zeros(batch.listed.shape, kind))
            getattr(batch, name)[batch.listed] = np.concatenate(pools[name][start:end])
        for similarity, ids in zip(batch.similarity, lists, strict=True):
            similarity[: len(ids), : len(ids)] = cosines(np.array([vectors[id] for id in ids]))
        yield batch


def offered(dbt: Any, arms: list[Any]) -> Iterator[tuple[list[Any], Iterator[Any]]]:
    """For each part of an offer's topics, the arms that pack it and its batches of pools."""
    listed = dbt.ref("rankpack", "pool_vectors")
    # Missing vectors, two lengths and too long a pool are the guards' to name.
    usable = f"""count(*) = count(dimensions) and min(dimensions) = max(dimensions)
        and max(rank) <= {LONGEST_POOL}"""
    for offer_id, numbers, is_usable in listed.aggregate(
        f"offer_id, sum(dimensions), {usable}"
    ).fetchall():
        parts = min(numbers // BATCH_NUMBERS + 1, MOST_PARTS) if is_usable else 0
        for part in range(parts):
            here = listed.filter(f"offer_id = {offer_id} and hash(topic_id) % {parts} = {part}")
            pools = (
                here.aggregate("offer_id, topic_id, list(vector_id order by rank) as ids")
                .join(dbt.ref("rankpack", "offers"), "offer_id, topic_id")
                .select(
                    """topic_id, ids, [coalesce(one.cost, 0) for one in passages] as cost,
                    [one.score for one in passages] as score,
                    [one.scaled for one in passages] as scaled"""
                )
                .order("len(ids) desc, topic_id")
            )
            embeddings = dbt.ref("rankpack", "stg_embeddings").select("vector_id, embedding")
            found = embeddings.join(here.select("vector_id"), "vector_id", how="semi").fetchnumpy()
            vectors = dict(zip(found["vector_id"], found["embedding"], strict=True))
            packing = [arm for arm in arms if arm.offer_id == offer_id]
            yield packing, batches(pools.fetchnumpy(), vectors)


def packed(dbt: Any, arms: list[Any], part: Iterator[Any]) -> list[list[Any]]:
    """For each batch, its topics, and each arm's packs as JSON."""

    def packs(arm: Any, pools: Any) -> str:
        # dbt itself has nowhere to show progress.
        getattr(dbt, "progress", len)(f"packing {arm.pack_id}")
        return json.dumps(pick(arm, pools))

    return [[pools.topic_ids, [packs(arm, pools) for arm in arms]] for pools in part]


def worked_through(dbt: Any, arms: list[Any]) -> Iterator[list[Any]]:
    """One part is packed while the next is read."""
    with ThreadPoolExecutor(1) as packer:
        begun = []
        for packing, part in offered(dbt, arms):
            begun.append(packer.submit(packed, dbt, packing, part))
            if len(begun) > 1:
                yield from begun.pop(0).result()
        for last in begun:
            yield from last.result()


def model(dbt: Any, session: Any) -> Any:
    found = dbt.ref("rankpack", "packing_arms").filter(
        f"by_vectors and arm_id = pack_id and budget is not null and rule in {tuple(RULES)}"
    )
    arms = [
        SimpleNamespace(**dict(zip(found.columns, row, strict=True))) for row in found.fetchall()
    ]
    session.execute(
        """create or replace temp table vector_packs
        (pack_id text, topic_id text, picks bigint[], refusals text)"""
    )
    for topics_and_packs in worked_through(dbt, arms):
        session.execute(
            f"""insert into vector_packs
            select pack_id, topic_id, [rank for rank in picks if rank > 0], refusals
            from (
                select pack.pack_id, unnest(?::text[]) as topic_id, unnest(pack.picks) as picks,
                    unnest(pack.refusals) as refusals
                from (select from_json(unnest(?::text[]), '{SHAPE}') as pack)
            )""",
            topics_and_packs,
        )
    return session.table("vector_packs")
