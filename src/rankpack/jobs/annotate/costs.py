"""Costs: each text's length in words, or in the tokens of a Hugging Face tokenizer."""

import hashlib
import os
from pathlib import Path
from typing import Any

from rankpack.engine.runner import Engine, first_line
from rankpack.engine.sql import literal
from rankpack.errors import Problem, RankpackError
from rankpack.jobs.annotate import texts

WORD = r"[^\s\p{Z}\x0b\x1c-\x1f\x85]+"
"""A run of characters between Unicode's spaces."""
BATCH = 2048


def write(engine: Engine, path: Path, version: str, tokenizer: str | None) -> str:
    engine.progress("costs")
    rows = texts.to_derive("costs", version)
    if tokenizer is None:
        unit, cost = "words", f"len(regexp_extract_all(text, {literal(WORD)}))"
    else:
        encoder, unit = load(tokenizer)
        count_tokens(engine, encoder, rows, tokenizer)
        rows, cost = f"{rows} join token_counts using (text_no)", "tokens"
    engine.connection.execute(
        f"""create temp table new_costs as
        select version, topic_id, candidate_id, {cost} as cost, {literal(unit)} as unit
        from {rows}"""
    )
    refuse_two_units(engine, version, unit)
    texts.save(engine, "new_costs", path)
    [(count,)] = engine.query("select count(*) from new_costs").rows
    return f"{count:,} costs, in {unit}"


def load(name: str) -> tuple[Any, str]:
    """A tokenizer that neither truncates nor pads, and the unit that names it."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    try:
        from tokenizers import Tokenizer
    except ImportError:
        remedy = "Install rankpack with its extra, rankpack[tokenizers], or count words."
        raise RankpackError(Problem("--tokenizer", "tokenizers is not installed", remedy)) from None
    path = Path(name)
    # What looks like a path never goes to the hub, even if it is mistyped.
    is_local = name.endswith(".json") or name.startswith((".", "~")) or path.anchor
    try:
        if is_local or path.exists():
            path = path / "tokenizer.json" if path.is_dir() else path
            unit = f"{path.name} sha256:{hashlib.sha256(path.read_bytes()).hexdigest()[:12]}"
            tokenizer = Tokenizer.from_file(path)
        else:
            unit, tokenizer = name, Tokenizer.from_pretrained(name)
        tokenizer.truncation = tokenizer.padding = None
        return tokenizer.compile(), unit
    except Exception as error:  # The hub's and its HTTP client's errors share no narrower class.
        raise unusable(name, error) from None


def unusable(name: str, error: Exception) -> RankpackError:
    remedy = "Give a tokenizer.json file, or the name of a Hugging Face model that has one."
    return RankpackError(Problem(f"tokenizer {name}", first_line(error), remedy))


def count_tokens(engine: Engine, encoder: Any, rows: str, name: str) -> None:
    """Make `token_counts`, holding no more than a batch of texts in Python at a time."""
    import numpy as np

    [(total,)] = engine.query("select count(*) from texts").rows
    tokens = np.zeros(total, dtype=np.int64)
    cursor = engine.connection.execute(f"select text_no, text from {rows}")
    done = 0
    while batch := cursor.fetchmany(BATCH):
        engine.progress(f"tokens ({done:,} of {total:,} texts)")
        places, passages = map(list, zip(*batch, strict=True))
        try:
            encoded = encoder.encode_batch(passages, add_special_tokens=False)
        except ValueError as error:
            raise unusable(name, error) from None
        tokens[places] = [len(encoding) for encoding in encoded]
        done += len(batch)
    engine.connection.register("token_counts", {"text_no": np.arange(total), "tokens": tokens})


def refuse_two_units(engine: Engine, version: str, unit: str) -> None:
    """A version reads base wherever it has no row, so new rows can end up beside older ones."""
    given = texts.given("costs")
    others = engine.query(f"select distinct version from {given} order by all")["version"]
    both = f"""(select *, true as is_new from new_costs
        union all by name select *, false as is_new from {given})"""
    for reader in others if version == "base" else [version]:
        [(is_new, other, candidate)] = engine.query(
            f"""select bool_or(is_new), min_by(unit, candidate_id) filter (differs),
                min(candidate_id) filter (differs)
            from (select *, unit is distinct from ? as differs from {texts.seen(both, reader)})""",
            [unit],
        ).rows
        if is_new and candidate:
            cause = f"it would mix {unit} with {other or 'no stated unit'} (candidate {candidate})"
            remedy = "Remove that version's costs, or give a new name with --version."
            if version != "base":
                remedy = "Give every pool candidate a text, so that none keeps its base cost."
            raise RankpackError(Problem(f"costs, version {reader}", cause, remedy))
