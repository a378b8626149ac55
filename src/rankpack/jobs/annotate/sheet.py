"""The sheet of unjudged top-k passages. It lies beside the tables until it is moved into gains/."""

import csv
import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rankpack.engine.runner import Engine
from rankpack.engine.sql import literal
from rankpack.errors import Problem, RankpackError
from rankpack.jobs.annotate import texts
from rankpack.jobs.annotate.files import NewFiles
from rankpack.render import escaping

VERSION = "new-judgments"
WIDTHS = {"version": 16, "topic_id": 14, "candidate_id": 16, "gain": 8, "query": 36, "text": 100}
WORKBOOK_ROWS = 1_048_575

Rows = Sequence[Sequence[Any]]


def write(engine: Engine, files: NewFiles, suffix: str) -> list[str]:
    engine.progress("sheet")
    if waiting := engine.query("select arm_id from waiting_arms order by all")["arm_id"]:
        cause = f"arm {waiting[0]} names a version or a run that the study did not have"
        engine.notify(f"no sheet yet: {cause}. Once it has, annotate again with --only sheet.")
        return []
    rows = unjudged(engine)
    if not rows:
        engine.notify("no sheet: every top-k passage is judged, or is on a sheet in gains")
        return []
    # A name that gains/ lacks, so that moving the sheet there replaces no earlier one.
    names = itertools.chain(["unjudged"], (f"unjudged-{no}" for no in itertools.count(2)))
    name = next(name for name in names if not any(files.study.glob(f"gains/{name}.*")))
    if earlier := sorted(files.study.glob(f"{name}.*")):
        engine.notify(f"no new sheet: {earlier[0]} is still to be filled in and moved into gains")
        return []
    target = files.study / f"{name}.{suffix}"
    (write_csv if suffix == "csv" else write_workbook)(rows, files.draft(target))
    return [
        f"{target}: {len(rows):,} to judge. Fill in gain, then move it into {files.study / 'gains'}"
    ]


def unjudged(engine: Engine) -> Rows:
    """In the order of their ids, which tells the assessor nothing of their ranks."""
    engine.connection.execute(
        f"""create temp table unjudged as
        select topic_id, candidate_id from top_ranks
        where gain is null
            and scoring_id in (select scoring_id from study_arms where branch is null)
        except
        select topic_id, candidate_id from {texts.given("gains")}
        where version in ('base', {literal(VERSION)})"""
    )
    found = engine.query(
        f"""select unjudged.topic_id, unjudged.candidate_id, query, text
        from unjudged join topic_set using (topic_id)
        left join {texts.seen("texts", "base", "unjudged")} as seen
            on unjudged.topic_id = seen.seen_at and unjudged.candidate_id = seen.candidate_id
        order by all"""
    )
    return [
        (VERSION, topic, candidate, None, *(escaping.spreadsheet(text or "") for text in shown))
        for topic, candidate, *shown in found.rows
    ]


def write_csv(rows: Rows, path: Path) -> None:
    for _, *ids in (row[:3] for row in rows):
        if risky := [id for id in ids if escaping.spreadsheet(id) != id]:
            cause = f"a spreadsheet would run the id {risky[0]} as a formula"
            raise RankpackError(Problem("--sheet csv", cause, "Use --sheet xlsx."))
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file).writerows([list(WIDTHS), *rows])


def write_workbook(rows: Rows, path: Path) -> None:
    """Every cell but the gain is typed as text, so that 007 stays 007."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment

    if len(rows) > WORKBOOK_ROWS:
        cause = f"{len(rows):,} rows do not fit in a workbook"
        raise RankpackError(Problem("--sheet xlsx", cause, "Use --sheet csv."))
    if odd := [id for row in rows for id in row[1:3] if ILLEGAL_CHARACTERS_RE.search(id)]:
        cause = f"a workbook cannot hold the control character in the id {odd[0]}"
        raise RankpackError(Problem("--sheet xlsx", cause, "Use --sheet csv."))
    book = Workbook(write_only=True)
    page = book.create_sheet("unjudged")
    page.freeze_panes = "A2"
    for letter, width in zip("ABCDEF", WIDTHS.values(), strict=True):
        page.column_dimensions[letter].width = width
    wrapped = Alignment(wrap_text=True, vertical="top")

    def cell(text: str) -> Any:
        made = WriteOnlyCell(page, ILLEGAL_CHARACTERS_RE.sub(" ", text))
        made.data_type, made.alignment = "s", wrapped
        return made

    for row in [list(WIDTHS), *rows]:
        page.append([cell(value) if value else None for value in row])
    book.save(path)
