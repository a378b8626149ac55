"""A sweep as a script: pyversity's MMR for each arm and topic, and each context's coverage.

Usage: plain_sweep.py STUDY. It holds nothing out, proves nothing and writes no report.
"""

import csv
import json
import sys
from collections import defaultdict
from pathlib import Path

import duckdb
import numpy as np
import pyversity


def main(study: Path) -> None:
    def rows(table):
        with (study / f"{table}.csv").open(newline="") as file:
            yield from list(csv.reader(file))[1:]

    embedded = duckdb.read_parquet(str(study / "embeddings.parquet")).fetchnumpy()
    vectors = dict(zip(embedded["candidate_id"], embedded["embedding"], strict=True))
    pools, supports, claims = defaultdict(list), defaultdict(set), defaultdict(int)
    for _, topic, id, score in rows("runs"):
        pools[topic].append((float(score), id))
    for _, id, claim in rows("supports"):
        supports[id].add(claim)
    for topic, _ in rows("claims"):
        claims[topic] += 1
    (cost,) = {int(cost) for _, cost in rows("costs")}
    arms = [(arm, int(budget), float(weight)) for arm, budget, weight, *_ in rows("arms")]

    means = defaultdict(float)
    for topic, pool in pools.items():
        scores, ids = zip(*sorted(pool, reverse=True), strict=True)
        scores = np.array(scores, np.float32)
        matrix = np.array([vectors[id] for id in ids], np.float32)
        matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
        for arm, budget, weight in arms:
            picks = pyversity.mmr(matrix, scores, budget // cost, 1 - weight, normalize=False)
            covered = set().union(*(supports[ids[place]] for place in picks.indices))
            means[arm] += len(covered) / claims[topic] / len(pools)
    print(json.dumps([means[arm] for arm in sorted(means)]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
