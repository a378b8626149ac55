"""The judging sheet. It lies beside the tables until it is moved into gains/."""

import itertools
from pathlib import Path

from rankpack.engine.runner import Engine
from rankpack.engine.sql import literal
from rankpack.errors import Problem, RankpackError
from rankpack.inputs import Loader
from rankpack.jobs.annotate import sheet_files, texts
from rankpack.jobs.checks import refuse_problems
from rankpack.output.new_files import NewFiles, new_files
from rankpack.render.table import Table
from rankpack.results import Results

GAINS = "select topic_id, candidate_id, null::text as claim_id, 0::double as influence"
TOP_K = f"""{GAINS} from top_ranks
    where in_top and scoring_id in (select scoring_id from study_arms where branch is null)"""
PACKED = f"{GAINS} from packing_ledger where selected and branch is null"
QUEUE = "select topic_id, candidate_id, claim_id, influence from judging_queue"
ORDER = "influence desc, topic_id, candidate_id, claim_id nulls first"
"""Ids break ties, since they tell the assessor nothing of ranks."""


def write(engine: Engine, loader: Loader, files: NewFiles, suffix: str) -> dict[Path, str]:
    study = files.folder
    # A name that gains/ lacks, so that moving the sheet there replaces no earlier one.
    names = itertools.chain(["unjudged"], (f"unjudged-{no}" for no in itertools.count(2)))
    name = next(name for name in names if not any(study.glob(f"gains/{name}.*")))
    if earlier := sorted(study.glob(f"{name}.*")):
        engine.notify(f"no new sheet: {earlier[0]} is still to be filled in and moved into gains")
        return {}
    sheet = with_texts(engine, open_labels(engine, loader), "base")
    if not sheet:
        engine.notify("no sheet: no label in a top k or a context is open")
        return {}
    target = study / f"{name}.{suffix}"
    sheet_files.write(sheet, files.draft(target))
    columns = "gain, or supported beside a claim" if "claim" in sheet.columns else "gain"
    steps = f"Fill in {columns}, then move it into {study / 'gains'}"
    return {target: f"{len(sheet):,} to judge. {steps}"}


def open_labels(engine: Engine, loader: Loader) -> str:
    """The queue, then whatever else a top k or a context has that base does not judge."""
    engine.build("top_ranks", "study_arms", "stg_gains")
    labels = [TOP_K]
    if engine.query("from inputs.arms") or engine.query("from inputs.comparisons"):
        try:
            refuse_problems(engine, loader, "input_problems")
        except RankpackError as error:
            cause = "the sheet has only the unjudged top k, as the study cannot be run yet"
            engine.notify(f"{cause}: {error.problems[0]}")
        else:
            engine.build("packing_ledger", "judging_queue")
            labels += [PACKED, QUEUE]
    return f"""(
        select topic_id, candidate_id, claim_id, max(influence) as influence
        from ({" union all ".join(labels)})
        left join (from stg_gains where version = 'base') using (topic_id, candidate_id)
        where claim_id is not null or gain is null
        group by all
    )"""


def with_texts(engine: Engine, labels: str, version: str) -> Table:
    """The rows of a sheet. It has the columns for claims only if it asks about any."""
    engine.build("topic_set", "stg_claims")
    engine.progress("sheet")
    engine.connection.execute(f"create temp table asked as from {labels}")
    on_claims = engine.query("select 1 from asked where claim_id is not null limit 1")
    sheet = engine.query(
        f"""with passages as (
            select distinct topic_id, candidate_id, text from {texts.given("candidates")}
            semi join asked using (candidate_id) where version = 'base'
        )
        select {literal(version)} as version, topic_id, candidate_id, null as gain, query,
            coalesce(own.text, general.text) as text
            {", claims.text as claim, null as supported, claim_id" if on_claims else ""}
        from asked join topic_set using (topic_id)
        left join passages as own using (topic_id, candidate_id)
        left join (select candidate_id, text from passages where topic_id is null) as general
            using (candidate_id)
        left join (from stg_claims where version = 'base') as claims using (topic_id, claim_id)
        order by {ORDER}"""
    )
    if bare := sheet["text"].count(None):
        engine.notify(f"{bare:,} of the sheet's rows show no text, since candidates has none")
    return sheet


def refuse_name(path: Path) -> None:
    """Before the analysis, so that a bad name costs nothing."""
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise RankpackError(Problem(str(path), "it names no format", "End it in .xlsx or .csv."))
    if path.exists():
        raise RankpackError(Problem(str(path), "it exists already", "Name a new file."))


def of_results(results: Results, path: Path) -> str:
    """The queue of an analysis of loose files, which hold no text. Returns a line about it."""
    sheet = results.sql(
        f"select topic_id, candidate_id, null as gain from judging_queue order by {ORDER}"
    )
    if not sheet:
        return "No sheet: no open label bears on a comparison."
    with new_files(path.parent, "Name a new file.") as files:
        sheet_files.write(sheet, files.draft(path))
    return f"Wrote {path}: {len(sheet):,} to judge. Fill in gain, then give it with --judged."
