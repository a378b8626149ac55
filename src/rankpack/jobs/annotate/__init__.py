"""Derives what a study lacks from its text, and draws up a sheet of the labels to judge."""

import re
from collections.abc import Collection
from pathlib import Path

from rankpack.engine.runner import Engine
from rankpack.errors import Problem, RankpackError
from rankpack.inputs import Loader
from rankpack.jobs.annotate import audits, clusters, costs, embeddings, mixing, sheets, terms, texts
from rankpack.jobs.checks import refuse_problems
from rankpack.output.new_files import NewFiles, new_files

SUFFIXES = {"costs": "csv", "clusters": "csv", "embeddings": "parquet"}
PARTS = [*SUFFIXES, "sheet"]


def annotate(
    engine: Engine,
    study: Path,
    *,
    only: Collection[str] = (),
    version: str | None = None,
    tokenizer: str | None = None,
    similarity: float | None = None,
    shingle: int | None = None,
    embed: str | None = None,
    sheet: str = "xlsx",
    audit: int | None = None,
    seed: int | None = None,
) -> dict[Path, str]:
    """Add new files to the study, all of them or none. Returns what each holds."""
    options: dict[str, list[object]] = {
        "costs": [tokenizer],
        "clusters": [similarity, shingle],
        "embeddings": [embed],
    }
    asked = {*only, *(part for part, given in options.items() if set(given) != {None})}
    version = ("base" if audit is None else "audit") if version is None else version
    refuse_options(only, asked, version, sheet, audit, seed)
    method = clusters.Method.given(similarity, shingle)

    loader = Loader(engine)
    loader.add_study(study)
    loader.finish()
    for guard in ("scoring_problems", "study_row_problems"):
        refuse_problems(engine, loader, guard)

    with new_files(study, "Move it away, or give a new name with --version.") as files:
        if audit is not None:
            return audits.write(engine, files, sheet, version, audit, seed or 0)
        wanted = [table for table in SUFFIXES if not only or table in only]
        tables = [table for table in wanted if is_open(engine, loader, table, version, asked)]
        written = derive(engine, loader, files, tables, version, tokenizer, method, embed)
        if not only or "sheet" in only:
            written |= sheets.write(engine, loader, files, sheet)
        return written


def refuse_options(
    only: Collection[str],
    asked: set[str],
    version: str,
    sheet: str,
    audit: int | None,
    seed: int | None,
) -> None:
    if unknown := sorted(asked - {*PARTS}):
        problem = "--only", f"there is no part {unknown[0]}", f"Use one of: {', '.join(PARTS)}."
    elif sheet not in ("xlsx", "csv"):
        problem = "--sheet", f"there is no format {sheet}", "Use xlsx or csv."
    elif not re.fullmatch(r"\w[\w.-]{0,59}", version):
        remedy = "Use up to 60 letters, digits, dots, hyphens and underscores."
        problem = "--version", f"{version!r} cannot name a file", remedy
    elif only and (unused := sorted(asked - {*only})):
        remedy = f"Add --only {unused[0]}, or leave out its options."
        problem = "options", f"--only leaves out {unused[0]}", remedy
    elif audit is not None and (others := sorted(asked - {"sheet"})):
        problem = "--audit", f"it writes no {others[0]}", "Annotate once for each."
    elif audit is None and seed is not None:
        problem = "--seed", "only an audit is drawn at random", "Add --audit N, or leave it out."
    else:
        return
    raise RankpackError(Problem(*problem))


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


def derive(
    engine: Engine,
    loader: Loader,
    files: NewFiles,
    tables: list[str],
    version: str,
    tokenizer: str | None,
    method: clusters.Method,
    embed: str | None,
) -> dict[Path, str]:
    """Draft these tables, and leave the engine with the study as it will be."""
    if not tables:
        return {}
    texts.gather(engine, loader, version)
    name = "annotated" if version == "base" else f"annotated-{version}"
    targets = {table: files.folder / table / f"{name}.{SUFFIXES[table]}" for table in tables}
    drafts = {table: files.draft(target) for table, target in targets.items()}
    # A name that is mistyped fails here, before the long steps.
    counter, model = costs.counter(tokenizer), embeddings.model(engine, embed)
    lexical = "clusters" in tables or ("embeddings" in tables and model is None)
    split = terms.split(engine) if lexical else []
    written = {}
    for table, target in targets.items():
        rows = texts.to_derive(engine, table, version)
        if table == "costs":
            written[target] = costs.derive(engine, rows, counter)
        elif table == "clusters":
            written[target] = clusters.derive(engine, rows, version, method, split)
        else:
            written[target] = embeddings.derive(engine, rows, model, split)
        texts.save(engine, f"new_{table}", drafts[table])

    held = [table for table in tables if engine.query(f"select 1 from inputs.{table} limit 1")]
    # With no arms declared, nothing here reads the new rows but the check for a mix.
    if readable := tables if engine.query("from inputs.arms limit 1") else held:
        for table in readable:
            engine.connection.execute(f"insert into inputs.{table} by name from new_{table}")
        engine.forget(*readable)
    if "costs" in held:
        mixing.refuse_two_units(engine, version, counter.unit)
    if "embeddings" in held:
        mixing.refuse_two_models(engine, version)
    texts.tell_missing(engine, version)
    return written
