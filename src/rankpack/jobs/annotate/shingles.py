"""Each text's set of shingles, with the arithmetic on those sets: MinHash, and exact overlap."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rankpack.jobs.annotate.terms import Batch

ODD = np.uint64(0x9E3779B97F4A7C15)
CACHED, AT_ONCE = 50_000, 1_000_000
"""Shingles that fit the processor's cache, and that are copied at a time."""


class Shingles:
    """A sparse matrix with a row for each text. `most` bounds the number of shingles."""

    def __init__(self, batches: Iterable[Batch], size: int, most: int) -> None:
        from scipy.sparse import csr_array

        hashes, ends, filled = np.empty(most, np.int64), [np.zeros(1, np.int64)], 0
        for batch in batches:
            made, counts = shingle(batch, size)
            hashes[filled : filled + len(made)] = made
            ends.append(filled + np.cumsum(counts))
            filled += len(made)
        starts = np.concatenate(ends)
        self._sets = csr_array(
            (np.ones(filled, bool), hashes[:filled], starts), (len(starts) - 1, 2**62)
        )
        self._sets.sum_duplicates()
        self.sizes = np.diff(self._sets.indptr)

    def least(self, multipliers: NDArray[np.uint64]) -> NDArray[np.uint64]:
        """For each odd multiplier, which shuffles all hashes, each row's least."""
        hashes, starts = self._sets.indices.view(np.uint64), self._sets.indptr
        least = np.empty((len(multipliers), len(self.sizes)), np.uint64)
        for rows in spans(self.sizes, CACHED):
            block = hashes[starts[rows.start] : starts[rows.stop]]
            for no, multiplier in enumerate(multipliers):
                least[no, rows] = np.minimum.reduceat(
                    block * multiplier, starts[rows] - starts[rows.start]
                )
        return least

    def jaccard(self, ones: NDArray[Any], twos: NDArray[Any]) -> NDArray[np.float64]:
        both, shared = self.sizes[ones] + self.sizes[twos], np.zeros(len(ones))
        for pairs in spans(both, AT_ONCE):
            shared[pairs] = np.diff(
                self._sets[ones[pairs]].multiply(self._sets[twos[pairs]]).indptr
            )
        return np.asarray(shared / (both - shared))


def shingle(batch: Batch, size: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """A hash of each run of `size` terms, and how many each text has. A shorter text has one."""
    _, lengths, terms = batch
    left = np.repeat(np.cumsum(lengths), lengths) - np.arange(len(terms))
    hashes = np.zeros(len(terms), np.uint64)
    for step in range(size):
        hashes = (hashes ^ np.roll(terms, -step) * (left > step)) * ODD
        hashes ^= hashes >> np.uint64(32)
    whole = left >= np.repeat(np.minimum(lengths, size), lengths)
    return hashes[whole] >> np.uint64(2), np.maximum(lengths - size + 1, 1)


def spans(sizes: NDArray[Any], total: int) -> Iterator[slice]:
    """Runs of places whose sizes add up to about `total`."""
    cuts = np.flatnonzero(np.diff(np.cumsum(sizes) // total, prepend=-1))
    return (slice(start, stop) for start, stop in pairwise([*cuts, len(sizes)]))
