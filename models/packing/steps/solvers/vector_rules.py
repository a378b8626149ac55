"""One row per pack and topic, for the rules that read embeddings. Many pools are packed at once.

A rule gives each passage's value, from the arm and the packs so far; -inf refuses it.
"""

import json
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np

Array = Any
# The vectors are read for one part of the topics at a time, and a batch holds this many numbers.
PARTS = 8
LONGEST_POOL = 4000
BATCH_NUMBERS = 4_000_000
SHAPE = {"pack_id": "text", "topic_id": "text", "picks": "bigint[]", "refusals": "text"}


def distinct(arm: Any, pools: Any, packs: Any) -> Array:
    """As greedy, but skip a passage that is too similar to one taken."""
    too_similar = packs.closest.round(9) >= arm.max_similarity
    return np.where(too_similar, -np.inf, 0.0)


def mmr(arm: Any, pools: Any, packs: Any) -> Array:
    """Relevance, less the highest similarity to a passage taken."""
    relevance = pools.score if arm.score_scale == "raw" else pools.scaled
    similarity = np.where(packs.closest == -np.inf, 0, packs.closest)
    return arm.mmr_lambda * relevance - (1 - arm.mmr_lambda) * similarity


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


def pick(arm: Any, pools: Any) -> Iterator[dict[str, Any]]:
    """Again and again take the fitting passage of highest value, with ties to the better rank."""
    each = np.arange(len(pools.cost))
    packs = SimpleNamespace(closest=np.full(pools.cost.shape, -np.inf), before=None)
    waiting = pools.listed & (pools.score >= (-np.inf if arm.min_merit is None else arm.min_merit))
    offered, room, steps = waiting.copy(), np.full(len(each), arm.budget), []
    while True:
        values = RULES[arm.rule](arm, pools, packs)
        bids = np.where(waiting & (pools.cost <= room[:, None]), values.round(9), -np.inf)
        best = bids.argmax(axis=1)
        takes = bids[each, best] > -np.inf
        if len(steps) == arm.most or not takes.any():
            break
        steps.append(np.where(takes, best + 1, 0))
        pool, best = each[takes], best[takes]
        waiting[pool, best] = False
        room[pool] -= pools.cost[pool, best]
        packs.before, packs.closest = packs.closest, packs.closest.copy()
        packs.closest[pool] = np.maximum(packs.closest[pool], pools.similarity[pool, best])
    refused = values == -np.inf
    if arm.in_rank_order:
        # What did not fit when its turn came was never looked at.
        used = (pools.cost * (offered & ~waiting)).cumsum(axis=1)
        refused &= used + pools.cost <= arm.budget
    marks = np.where(refused, b"x", b".").view(f"S{refused.shape[1]}").ravel().tolist()
    picks = np.array(steps, int).reshape(len(steps), len(each)).T.tolist()
    for topic_id, ranks, refusals in zip(pools.topic_ids, picks, marks, strict=True):
        yield {
            "pack_id": arm.pack_id,
            "topic_id": topic_id,
            "picks": list(filter(None, ranks)),
            "refusals": refusals.rstrip(b".").decode(),
        }


def unit_vectors(embeddings: Any, ids: Any) -> tuple[dict[str, int], Array]:
    found = (
        embeddings.join(ids, "vector_id", how="semi").select("vector_id, embedding").fetchnumpy()
    )
    vectors = np.stack([np.asarray(vector) for vector in found["embedding"]])
    # Dividing by the largest number first keeps tiny and huge ones from vanishing when squared.
    vectors /= np.abs(vectors).max(axis=1, keepdims=True).clip(min=1e-300)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-300)
    return {id: row for row, id in enumerate(found["vector_id"])}, vectors


def batches(pools: list[Any], rows: dict[str, int], vectors: Array) -> Iterator[Any]:
    """`pools` come longest first. The shorter ones of a batch are padded with unlisted passages."""
    while pools:
        length = len(pools[0][1])
        count = max(BATCH_NUMBERS // (length * max(length, vectors.shape[1])), 1)
        topic_ids, ids, *numbers = zip(*pools[:count], strict=True)
        pools = pools[count:]
        listed = np.arange(length) < np.array([len(pool) for pool in ids])[:, None]
        cost, score, scaled, places = padded = np.zeros((4, *listed.shape))
        for array, lists in zip(padded, numbers, strict=False):
            array[listed] = np.concatenate(lists)
        places[listed] = [rows[id] for pool in ids for id in pool]
        block = vectors[places.astype(int)]
        block[~listed] = 0
        yield SimpleNamespace(
            topic_ids=topic_ids,
            listed=listed,
            cost=cost.astype(int),
            score=score,
            scaled=scaled,
            similarity=block @ block.transpose(0, 2, 1),
        )


def model(dbt: Any, session: Any) -> Any:
    found = dbt.ref("rankpack", "packing_arms").filter("by_vectors and arm_id = pack_id")
    found = found.filter(f"budget is not null and rule in {tuple(RULES)}")
    arms = [
        SimpleNamespace(**dict(zip(found.columns, row, strict=True))) for row in found.fetchall()
    ]
    listed = dbt.ref("rankpack", "pool_vectors")
    # Missing vectors, two lengths and too long a pool are the guards' to name.
    usable = "count(*) = count(dimensions) and min(dimensions) = max(dimensions)"
    usable += f" and max(rank) <= {LONGEST_POOL}"
    offer_ids = [id for id, ok in listed.aggregate(f"offer_id, {usable}").fetchall() if ok]
    columns = ", ".join(f"{name} {kind}" for name, kind in SHAPE.items())
    session.execute(f"create or replace temp table vector_packs ({columns})")
    for offer_id, part in ((id, part) for id in offer_ids for part in range(PARTS)):
        here = listed.filter(f"offer_id = {offer_id} and hash(topic_id) % {PARTS} = {part}")
        pools = (
            here.aggregate("offer_id, topic_id, list(vector_id order by rank) as ids")
            .join(dbt.ref("rankpack", "offers"), "offer_id, topic_id")
            .select(
                """topic_id, ids, [coalesce(one.cost, 0) for one in passages],
                [one.score for one in passages], [one.scaled for one in passages]"""
            )
            .order("len(ids) desc, topic_id")
            .fetchall()
        )
        if not pools:
            continue
        vectors = unit_vectors(dbt.ref("rankpack", "stg_embeddings"), here.select("vector_id"))
        for batch in batches(pools, *vectors):
            rows: list[dict[str, Any]] = []
            for arm in arms:
                if arm.offer_id == offer_id:
                    # dbt itself has nowhere to show progress.
                    getattr(dbt, "progress", len)(f"packing {arm.pack_id}")
                    rows += pick(arm, batch)
            session.execute(
                f"""insert into vector_packs
                select unnest(from_json(?, '[{json.dumps(SHAPE)}]'), max_depth := 2)""",
                [json.dumps(rows)],
            )
    return session.table("vector_packs")
