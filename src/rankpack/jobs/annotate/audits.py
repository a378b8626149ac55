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
    engine.build("top_ranks", "topic_set", "study_arms", "stg_gains", "stg_versions")
    taken = "select version from stg_versions union select version from inputs.label_cards"
    if version in engine.query(taken)["version"]:
        cause = f"the study already has the version {version}"
        raise RankpackError(Problem("--audit", cause, "Give a new name with --version."))
    # With fewer labels than base has, an ideal ranking or a recall would be on another scale.
    labels = f"""({sheets.TOP_K} union {sheets.GAINS} from stg_gains
        semi join topic_set using (topic_id) where version = 'base')"""
    [(topics,)] = engine.query("select count(*) from topic_set").rows
    if not FEWEST_TOPICS <= size <= topics:
        cause = f"it cannot audit {size:,} of the study's {topics:,} topics"
        raise RankpackError(Problem("--audit", cause, f"Draw from {FEWEST_TOPICS} up to all."))
    # Topics come in the order of the draw, so that the first few are a random sample too.
    drawn = f"""(
        select topic_id, candidate_id, claim_id, -turn as influence from (
            select *, dense_rank() over (order by md5({literal(f"{seed}/")} || topic_id)) as turn
            from {labels}
        )
        where turn <= {size:d}
    )"""
    sheet = sheets.with_texts(engine, drawn, version)
    study = files.folder
    target, card = study / f"unjudged-{version}.{suffix}", study / "label_cards" / f"{version}.csv"
    sheet_files.write(sheet, files.draft(target))
    draw = f"{size:,} random topics of {topics:,} (seed {seed})"
    row = f"(select {literal(version)} as version, 'audit' as role, {literal(draw)} as limitations)"
    texts.save(engine, row, files.draft(card))
    steps = f"Fill in every gain, then move it into {study / 'gains'}"
    return {
        target: f"{len(sheet):,} to judge, in {draw}. {steps}",
        card: f"makes the version {version} an audit",
    }
