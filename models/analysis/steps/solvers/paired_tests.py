"""One row per comparison, measure and test that has something to test: a two-sided p, the way
that the test points, and the half-width of an interval where the test has one of its own."""

import json
from collections import defaultdict
from collections.abc import Iterator
from types import SimpleNamespace as Sample
from typing import Any

import numpy as np

Outcome = tuple[float, float, float | None]
Outcomes = Iterator[Outcome]

# Numbers in one array of draws or of statistics, to bound memory.
BATCH = 4_000_000
# Means that are equal but for float error count as equal.
SLACK = 1e-12


def batches(total: int, width: int) -> Iterator[slice]:
    step = max(1, BATCH // width)
    return (slice(start, min(start + step, total)) for start in range(0, total, step))


def draws(sample: Sample, width: int) -> Iterator[tuple[int, int]]:
    return ((part.stop - part.start, sample.topics) for part in batches(sample.resamples, width))


def t(samples: list[Sample]) -> Outcomes:
    from scipy.special import stdtr

    ratios = [-abs(each.mean) / each.standard_error for each in samples]
    tails = stdtr([each.freedom for each in samples], ratios).tolist()
    return ((2 * tail, each.mean, None) for each, tail in zip(samples, tails, strict=True))


def randomization(samples: list[Sample]) -> Outcomes:
    """Flip the signs of the differences: in every way, if there are no more ways than resamples."""
    like = samples[0]
    shares = np.array([each.differences for each in samples]).T / like.topics
    width = max(shares.shape)
    if is_exact := like.topics < like.resamples.bit_length():
        ways = (np.arange(part.start, part.stop) for part in batches(2**like.topics, width))
        signs = (np.where(way[:, None] >> np.arange(like.topics) & 1, -1.0, 1.0) for way in ways)
    else:
        random = np.random.default_rng(like.seed)
        signs = (random.choice([-1.0, 1.0], shape) for shape in draws(like, width))
    seen = np.abs([each.mean for each in samples]) - SLACK
    extreme = np.sum([(np.abs(sign @ shares) >= seen).sum(0) for sign in signs], 0)
    p = extreme / 2**like.topics if is_exact else (extreme + 1) / (like.resamples + 1)
    return ((p[place], each.mean, None) for place, each in enumerate(samples))


def bootstrap(samples: list[Sample]) -> Outcomes:
    """Draw topics with replacement, and studentize each draw: on a few topics, raw means would be
    far too confident. A draw with no variance counts as extreme."""
    like, n = samples[0], samples[0].topics
    for part in batches(len(samples), like.resamples):
        some = samples[part]
        centred = np.array([np.subtract(each.differences, each.mean) for each in some]).T
        random, ratios = np.random.default_rng(like.seed), []
        for rows, _ in draws(like, n):
            picks = random.integers(n, size=(rows, n)) + n * np.arange(rows)[:, None]
            shares = np.bincount(picks.ravel(), minlength=rows * n).reshape(rows, n) / n
            mean = shares @ centred
            variance = (shares @ centred**2 - mean**2) / (n - 1)
            ratios.append(np.abs(mean) / np.sqrt(np.maximum(variance, SLACK**2)))
        for each, drawn in zip(some, np.concatenate(ratios).T, strict=True):
            seen = abs(each.mean) / each.standard_error
            p = ((drawn >= seen - SLACK).sum() + 1) / (like.resamples + 1)
            # However they resample, chance gives the topics that moved one sign this often.
            floor = 0.5 ** (np.count_nonzero(each.differences) - 1)
            reach = np.quantile(drawn, 0.95, method="higher")
            # Where many draws have no variance, nothing bounds the interval.
            yield max(p, floor), each.mean, reach * each.standard_error if reach < 1e4 else None


def wilcoxon(samples: list[Sample]) -> Outcomes:
    from scipy import stats

    for each in samples:
        # Rounding lets differences that are equal but for float error tie.
        moved = np.round([value for value in each.differences if value], 10)
        yield stats.wilcoxon(moved).pvalue, np.sign(moved) @ stats.rankdata(abs(moved)), None


def tukey(samples: list[Sample]) -> Outcomes:
    """Shuffle each topic's scores among all of the family's arms, and hold every difference against
    the widest one that a shuffle gives. It reads the topics that all of those arms have."""
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    for each in samples:
        for side in ("baseline", "treatment"):
            scores[getattr(each, side)] |= {row["topic_id"]: row[side] for row in each.sides}
    arms = sorted(scores)
    topics = sorted(set.intersection(*(set(scores[arm]) for arm in arms)))
    shares = np.array([[scores[arm][topic] / len(topics) for arm in arms] for topic in topics])
    shares = shares.reshape(len(topics), len(arms))
    random = np.random.default_rng(samples[0].seed)
    ranges = np.concatenate(
        [
            np.ptp(random.permuted(np.tile(shares, (rows, 1, 1)), axis=2).sum(1), axis=1)
            for rows, _ in draws(samples[0], shares.size + 1)
        ]
    )
    means = dict(zip(arms, shares.sum(0), strict=True))
    for each in samples:
        seen = means[each.treatment] - means[each.baseline]
        yield ((ranges >= abs(seen) - SLACK).sum() + 1) / (len(ranges) + 1), seen, None


def model(dbt: Any, session: Any) -> Any:
    tests = {test.__name__: test for test in (t, randomization, bootstrap, wilcoxon, tukey)}
    found = dbt.ref("rankpack", "paired_samples")
    found = found.filter("standard_error is not null or (test = 'tukey' and topics > 1)")
    # Samples of one shape share their draws.
    groups = defaultdict(list)
    names = found.columns
    for row in found.order("comparison_id, measure").fetchall():
        each = Sample(**dict(zip(names, row, strict=True)))
        family, shape = (each.measure, each.branch, each.family), (each.topics, each.resamples)
        groups[each.test.partition(" ")[0], family if each.test == "tukey" else shape].append(each)
    rows = [
        {"comparison_id": each.comparison_id, "measure": each.measure, "test": each.test}
        | {"p_value": p, "direction": int(np.sign(round(way, 12))), "margin": margin}
        for (test, _), samples in groups.items()
        if (run := tests.get(test, t if test == "audit" else None))
        for each, (p, way, margin) in zip(samples, run(samples), strict=True)
    ]
    columns = dict.fromkeys(("comparison_id", "measure", "test"), "text")
    columns |= {"p_value": "double", "direction": "integer", "margin": "double"}
    return session.sql(
        f"select unnest(from_json(?, '[{json.dumps(columns)}]'), max_depth := 2)",
        params=[json.dumps(rows)],
    )
