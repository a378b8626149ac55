"""The sheet of an audit: a seeded random draw of topics, with none of the study's labels on it."""

from pathlib import Path

from rankpack.engine.runner import Engine
from rankpack.engine.sql import literal
from rankpack.errors import Problem, RankpackError
from rankpack.jobs.annotate import sheet_files, sheets, texts
from rankpack.output.new_files import NewFiles

FEWEST_TOPICS = 10


def write(
    engine: Engine, files: NewFiles, suffix: str, version: str, size: int, seed: int
) -> dict[Path, str]:
    """With the label card that makes its version an audit."""
    engine.build("top_ranks", "study_arms", "stg_versions", "stg_label_cards")
    taken = "select version from stg_versions union select version from stg_label_cards"
    if version in engine.query(taken)["version"]:
        cause = f"the study already has the version {version}"
        raise RankpackError(Problem("--audit", cause, "Give a new name with --version."))
    [(topics,)] = engine.query(f"select count(distinct topic_id) from ({sheets.TOP_K})").rows
    if not FEWEST_TOPICS <= size <= topics:
        cause = f"it cannot audit {size:,} of the study's {topics:,} topics"
        raise RankpackError(Problem("--audit", cause, f"Draw from {FEWEST_TOPICS} up to all."))
    drawn = f"""(
        select distinct * from ({sheets.TOP_K})
        qualify dense_rank() over (order by md5({literal(f"{seed}/")} || topic_id)) <= {size:d}
    )"""
    sheet = sheets.with_texts(engine, drawn, version)
    study = files.folder
    target, card = study / f"unjudged-{version}.{suffix}", study / "label_cards" / f"{version}.csv"
    sheet_files.write(sheet, files.draft(target))
    draw = f"the top k of {size:,} random topics of {topics:,} (seed {seed})"
    row = f"(select {literal(version)} as version, 'audit' as role, {literal(draw)} as limitations)"
    texts.save(engine, row, files.draft(card))
    steps = f"Fill in every gain, then move it into {study / 'gains'}"
    return {
        target: f"{len(sheet):,} to judge, {draw}. {steps}",
        card: f"makes the version {version} an audit",
    }
