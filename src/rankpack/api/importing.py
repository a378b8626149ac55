"""Other tools' files, as a study."""

import os
from collections.abc import Sequence
from pathlib import Path

from rankpack.api.session import Listener, PathLike, start, warn
from rankpack.errors import Problem, RankpackError

FORMATS = ["beir", "rank_llm", "ragas", "ragchecker", "nuggets", "subtopics"]


def import_study(
    format: str,
    paths: PathLike | Sequence[PathLike],
    to: PathLike,
    *,
    split: str | None = None,
    notify: Listener = warn,
    progress: Listener = lambda _: None,
) -> dict[Path, int]:
    """Write these files' tables into the new or existing study `to`, and change no file.

    `format` is beir, rank_llm, ragas, ragchecker, nuggets or subtopics. `split` is BEIR's, and
    `test` by default. Returns each new file's number of rows. Raises RankpackError, having written
    nothing, if a file is unusable.
    """
    from rankpack.jobs.importing import import_files

    given = [Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    if format not in FORMATS:
        remedy = f"Use one of: {', '.join(FORMATS)}."
        raise RankpackError(Problem("format", f"{format} is unknown", remedy))
    if split is not None and format != "beir":
        raise RankpackError(Problem("--split", "only beir has splits", "Leave it out."))
    if not given:
        raise RankpackError(Problem("paths", "there are none", "Give at least one."))
    # The study's own rows are only looked through, so they may as well spill.
    with start(None, "512MB", notify, progress) as engine:
        return import_files(engine, format, given, Path(to), split or "test")
