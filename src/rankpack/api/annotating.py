"""What a study lacks, from its text."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from rankpack.api.session import Listener, PathLike, start, warn


def annotate(
    study: PathLike,
    *,
    only: str | Collection[str] = (),
    version: str | None = None,
    tokenizer: PathLike | None = None,
    similarity: float | None = None,
    shingle: int | None = None,
    embed: PathLike | None = None,
    sheet: Literal["xlsx", "csv"] = "xlsx",
    audit: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    memory: str | None = None,
    notify: Listener = warn,
    progress: Listener = lambda _: None,
) -> dict[Path, str]:
    """Add costs, clusters, embeddings and a judging sheet to the folder `study`.

    With `audit`, add only the sheet of that many random topics. Returns each new file and what it
    holds. No file is changed; on a RankpackError, none was added.
    """
    from rankpack.jobs import annotate as job

    with start(threads, memory, notify, progress) as engine:
        return job.annotate(
            engine,
            Path(study),
            only=[only] if isinstance(only, str) else only,
            version=version,
            tokenizer=named(tokenizer),
            similarity=similarity,
            shingle=shingle,
            embed=named(embed),
            sheet=sheet,
            audit=audit,
            seed=seed,
        )


def named(model: PathLike | None) -> str | None:
    """A path object is never taken for a name on the hub."""
    return (
        os.fspath(Path(model).expanduser().absolute()) if isinstance(model, os.PathLike) else model
    )
