"""Splits texts into words, once, for both the clusters and the lexical embeddings."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankpack.engine.runner import Engine
from rankpack.engine.sql import literal
from rankpack.jobs.annotate import texts

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
TERM = rf"[{UNSPACED}]|[^{UNSPACED}\p{{Z}}\p{{P}}\p{{S}}\p{{C}}]+"
"""A run of letters and digits, or one character of a script that is written without spaces."""


class Batch(NamedTuple):
    text_nos: NDArray[np.int64]
    lengths: NDArray[np.int64]
    hashes: NDArray[np.uint32]
    """Of every term of every text, in order."""


def split(engine: Engine) -> list[Batch]:
    """Every text's terms, in the order of the texts. Makes `text_digests`, of those terms."""
    execute, batches = engine.connection.execute, []
    execute("create temp table text_digests (text_no bigint, digest text)")
    for batch in texts.batches(engine, "texts", "words"):
        execute(
            f"""create or replace temp table termed as
            select text_no, if(len(found) = 0, [text], found) as terms from (
                select *, regexp_extract_all(lower(nfc_normalize(text)), {literal(TERM)}) as found
                from {batch}
            );
            insert into text_digests select text_no, md5(array_to_string(terms, ' ')) from termed"""
        )
        found = execute(
            """select text_no, (hash(term) >> 32)::uinteger
            from (select text_no, unnest(terms) as term from termed)"""
        )
        text_nos, hashes = map(np.asarray, found.fetchnumpy().values())
        in_order = hashes[np.argsort(text_nos, kind="stable")]
        batches.append(Batch(*np.unique(text_nos, return_counts=True), in_order))
    return batches


def of(engine: Engine, rows: str, batches: list[Batch]) -> Iterator[Batch]:
    """The part of the batches that is about these texts."""
    wanted = np.zeros(batches[-1].text_nos[-1] + 1, bool)
    wanted[engine.connection.execute(f"select text_no from {rows}").fetchnumpy()["text_no"]] = True
    for text_nos, lengths, hashes in batches:
        if (kept := wanted[text_nos]).any():
            yield Batch(text_nos[kept], lengths[kept], hashes[np.repeat(kept, lengths)])
