"""Derives what a study lacks from its text: costs, clusters, and a sheet of passages to judge."""

import re
from collections.abc import Collection
from pathlib import Path

from rankpack.engine.runner import Engine
from rankpack.errors import Problem, RankpackError
from rankpack.inputs import Loader
from rankpack.jobs.annotate import clusters, costs, sheet, texts
from rankpack.jobs.annotate.files import NewFiles
from rankpack.jobs.checks import refuse_problems


def annotate(
    engine: Engine,
    study: Path,
    *,
    only: Collection[str] = (),
    version: str = "base",
    tokenizer: str | None = None,
    similarity: float | None = None,
    shingle: int | None = None,
    sheet_format: str = "xlsx",
) -> list[str]:
    """Add new files to the study, all of them or none. Returns a line about each."""
    if not re.fullmatch(r"\w[\w.-]{0,59}", version):
        remedy = "Use up to 60 letters, digits, dots, hyphens and underscores."
        raise RankpackError(Problem("--version", f"{version!r} cannot name a file", remedy))
    method = clusters.Method.given(similarity, shingle)
    options: dict[str, list[object]] = {"costs": [tokenizer], "clusters": [similarity, shingle]}
    asked = {*only, *(part for part, given in options.items() if set(given) != {None})}
    if only and (unused := sorted(asked - set(only))):
        remedy = f"Add --only {unused[0]}, or leave out its options."
        raise RankpackError(Problem("options", f"--only leaves out {unused[0]}", remedy))

    loader = Loader(engine)
    loader.add_study(study)
    loader.finish()
    for guard in ("scoring_problems", "study_row_problems"):
        refuse_problems(engine, loader, guard)
    engine.build("top_ranks")
    texts.gather(engine)

    wanted = [table for table in options if not only or table in only]
    tables = [table for table in wanted if is_open(engine, loader, table, version, asked)]
    if tables:
        texts.require(engine, loader, version)
    name = "annotated.csv" if version == "base" else f"annotated-{version}.csv"
    lines = []
    with NewFiles(study) as files:
        drafts = {table: files.draft(study / table / name) for table in tables}
        for table, draft in drafts.items():
            if table == "costs":
                found = costs.write(engine, draft, version, tokenizer)
            else:
                found = clusters.write(engine, draft, version, method)
            lines.append(f"{study / table / name}: {found}")
        if not only or "sheet" in only:
            lines += sheet.write(engine, files, sheet_format)
    return lines


def is_open(engine: Engine, loader: Loader, table: str, version: str, asked: set[str]) -> bool:
    """Whether to derive this table. Rows that the version already has are never added to."""
    held = engine.query(f"select distinct version from {texts.given(table)}")["version"]
    if version in held:
        problem = Problem(
            loader.origin(table),
            f"the study already has {table} in version {version}",
            "To derive others beside them, give a new name with --version.",
        )
        if table in asked:
            raise RankpackError(problem)
        engine.notify(str(problem))
        return False
    # A version made for another tokenizer must not swap the study's clusters as well.
    return table in asked or not asked or "base" not in held
