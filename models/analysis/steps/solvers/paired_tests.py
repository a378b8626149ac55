"""One row per comparison, measure and test whose differences vary: a two-sided p, an interval."""

import json
from collections.abc import Iterator
from types import SimpleNamespace as Sample
from typing import Any

import numpy as np

Outcome = tuple[float, float | None, float | None]

# Resamples are drawn in batches of about this many numbers, to bound memory.
BATCH = 2_000_000


def batches(sample: Sample) -> Iterator[tuple[int, int]]:
    rows = max(1, BATCH // sample.topics)
    for done in range(0, sample.resamples, rows):
        yield min(rows, sample.resamples - done), sample.topics


def as_extreme(means: Any, sample: Sample) -> int:
    return int((np.abs(means) >= abs(sample.mean) - 1e-12).sum())


def t(sample: Sample) -> Outcome:
    from scipy.special import stdtr, stdtrit

    margin = stdtrit(sample.topics - 1, 0.975) * sample.standard_error
    p = 2 * stdtr(sample.topics - 1, -abs(sample.mean) / sample.standard_error)
    return p, sample.mean - margin, sample.mean + margin


def randomization(sample: Sample) -> Outcome:
    """Flip the signs of the differences: in every way, if there are no more ways than resamples."""
    shares = np.array(sample.differences) / sample.topics
    if sample.topics < sample.resamples.bit_length():
        means = np.zeros(1)
        for share in shares:
            means = np.concatenate([means + share, means - share])
        return as_extreme(means, sample) / len(means), None, None
    random = np.random.default_rng(sample.seed)
    flipped = (random.choice([-1.0, 1.0], shape) @ shares for shape in batches(sample))
    extreme = sum(as_extreme(means, sample) for means in flipped)
    return (extreme + 1) / (sample.resamples + 1), None, None


def bootstrap(sample: Sample) -> Outcome:
    """Draw topics with replacement: a percentile interval, and p from the means shifted to zero."""
    random = np.random.default_rng(sample.seed)
    differences = np.array(sample.differences)
    means = np.concatenate([random.choice(differences, shape).mean(1) for shape in batches(sample)])
    low, high = np.quantile(means, [0.025, 0.975])
    p = (as_extreme(means - sample.mean, sample) + 1) / (sample.resamples + 1)
    # A few topics of one sign never resample to zero, though chance gives them one sign this often.
    return max(p, 0.5 ** (sample.topics - 1)), low, high


def wilcoxon(sample: Sample) -> Outcome:
    from scipy import stats

    # Rounding lets differences that are equal but for float error tie.
    return stats.wilcoxon(np.round(sample.differences, 10)).pvalue, None, None


def model(dbt: Any, session: Any) -> Any:
    tests = {test.__name__: test for test in (t, randomization, bootstrap, wilcoxon)}
    samples = dbt.ref("rankpack", "paired_samples").filter("standard_error is not null")
    keys, numbers = ("comparison_id", "measure", "test"), ("p_value", "ci_low", "ci_high")
    rows = []
    for row in samples.fetchall():
        sample = dict(zip(samples.columns, row, strict=True))
        if test := tests.get(sample["test"]):
            outcome = dict(zip(numbers, test(Sample(**sample)), strict=True))
            rows.append({key: sample[key] for key in keys} | outcome)
    shape = dict.fromkeys(keys, "text") | dict.fromkeys(numbers, "double")
    return session.sql(
        f"select unnest(from_json(?, '[{json.dumps(shape)}]'), max_depth := 2)",
        params=[json.dumps(rows)],
    )
