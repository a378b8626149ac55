"""Embeddings: hashed TF-IDF, which needs no download, or a sentence model's."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rankpack.engine.runner import Engine
from rankpack.jobs.annotate import terms, texts
from rankpack.jobs.annotate.sentences import SentenceModel

DIMENSIONS = 384
CHARS_A_TOKEN = 50
"""Far more than a token spans. The rest of a long text is not worth tokenizing."""

Batch = tuple[NDArray[np.int64], NDArray[Any]]
"""Text numbers, and a row for each."""


def model(engine: Engine, name: str | None) -> SentenceModel | None:
    [(threads,)] = engine.query("select current_setting('threads')").rows
    return None if name is None else SentenceModel(name, threads)


def derive(engine: Engine, rows: str, model: SentenceModel | None, split: list[terms.Batch]) -> str:
    """Make `new_embeddings`, and say what it holds. A text that no run lists gets none."""
    execute = engine.connection.execute
    execute(f"delete from {rows} where candidate_id not in (select candidate_id from inputs.runs)")
    if model is None:
        kind, batches, method = "tinyint", lexical(engine, rows, split), "lexical (hashed TF-IDF)"
    else:
        kind, batches, method = "float", modelled(engine, rows, model), f"by {model}"
    execute(
        f"""create temp table new_embeddings as
        select version, topic_id, candidate_id, null::{kind}[] as embedding from {rows} limit 0"""
    )
    for text_nos, vectors in batches:
        columns = {f"c{no}": column for no, column in enumerate(np.ascontiguousarray(vectors.T))}
        engine.connection.register("vectors", {"text_no": text_nos, **columns})
        execute(
            f"""insert into new_embeddings
            select version, topic_id, candidate_id, embedding
            from (select text_no, [{", ".join(columns)}] as embedding from vectors)
            join {rows} using (text_no) order by text_no"""
        )
    [(count,)] = engine.query("select count(*) from new_embeddings").rows
    return f"{count:,} embeddings, {method}"


def modelled(engine: Engine, rows: str, model: SentenceModel) -> Iterator[Batch]:
    for batch in texts.batches(engine, rows, "embeddings"):
        found = engine.query(
            f"select text_no, left(text, {model.limit * CHARS_A_TOKEN}) as text from {batch}"
        )
        yield np.array(found["text_no"]), model.embed(found["text"])


def lexical(engine: Engine, rows: str, split: list[terms.Batch]) -> Iterator[Batch]:
    """Each term adds its weight to one place, with a sign, so that collisions cancel on average."""
    vocabulary, rarities = rarity(terms.of(engine, rows, split))
    for batch in terms.of(engine, rows, split):
        engine.progress("embeddings")
        row, term, times = counted(batch)
        distinct, which = np.unique(term, return_inverse=True)
        weights = (1 + np.log(times)) * rarities[np.searchsorted(vocabulary, distinct)][which]
        cells, size = row * DIMENSIONS + term % DIMENSIONS, len(batch.text_nos) * DIMENSIONS
        sums = np.bincount(cells, np.where(term >> 31, -weights, weights), size)
        # The terms of a very short text can cancel, and a vector of zeros has no cosine.
        vectors = sums.reshape(-1, DIMENSIONS)
        sums[cells[abs(vectors).max(axis=1)[row] == 0]] = 1
        vectors *= 127 / abs(vectors).max(axis=1, keepdims=True)
        yield batch.text_nos, np.rint(vectors).astype(np.int8)


def counted(batch: terms.Batch) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """For each text and term in it: the text's place in the batch, the term, and its count."""
    rows = np.repeat(np.arange(len(batch.lengths)), batch.lengths)
    keys, times = np.unique(rows << 32 | batch.hashes, return_counts=True)
    return keys >> 32, keys & 0xFFFFFFFF, times


def rarity(batches: Iterable[terms.Batch]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The terms in order, and the smoothed inverse document frequency of each."""
    held, total = [np.empty(0, np.uint32)], 0
    for batch in batches:
        held.append(counted(batch)[1].astype(np.uint32))
        total += len(batch.text_nos)
    vocabulary, holders = np.unique(np.concatenate(held), return_counts=True)
    return vocabulary, 1 + np.log((1 + total) / (1 + holders))
