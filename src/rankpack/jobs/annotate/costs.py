"""Costs: each text's length in words, or in the tokens of a Hugging Face tokenizer."""

import functools
import hashlib
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rankpack.engine.runner import Engine
from rankpack.engine.sql import literal
from rankpack.jobs.annotate import hub, texts

REMEDY = "Give a tokenizer.json file, or the name of a Hugging Face model that has one."


class Counter(NamedTuple):
    lengths: Callable[[list[str]], list[int]]
    unit: str


def derive(engine: Engine, rows: str, counter: Counter) -> str:
    """Make `new_costs`, and say what it holds."""
    count, unit = counter
    [(size, last)] = engine.query(f"select count(*), max(text_no) from {rows}").rows
    costs = np.zeros(last + 1, dtype=np.int64)
    for batch in texts.batches(engine, rows, "costs"):
        found = engine.query(f"from {batch}")
        costs[found["text_no"]] = count(found["text"])
    engine.connection.register("counted", {"text_no": np.arange(last + 1), "cost": costs})
    engine.connection.execute(
        f"""create temp table new_costs as
        select version, topic_id, candidate_id, cost, {literal(unit)} as unit
        from {rows} join counted using (text_no)"""
    )
    return f"{size:,} costs, in {unit}"


def counter(name: str | None) -> Counter:
    if name is None:
        return Counter(lambda passages: [len(passage.split()) for passage in passages], "words")
    using = functools.partial(hub.using, f"tokenizer {name}", "tokenizers", REMEDY)
    with using():
        import tokenizers  # noqa: F401 (a missing extra is named before any download)

        path = hub.locate(name, ["tokenizer.json"])
        path = path / "tokenizer.json" if path.is_dir() else path
        encoder = hub.tokenizer(path)
        digest = hashlib.sha256(path.read_bytes()).hexdigest()[:12]

    def count(passages: list[str]) -> list[int]:
        with using():
            return list(map(len, encoder.encode_batch(passages, add_special_tokens=False)))

    return Counter(count, f"{path.name} sha256:{digest}" if hub.is_path(name) else name)
