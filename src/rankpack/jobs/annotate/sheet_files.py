"""A judging sheet as a workbook or a CSV file, in which users' text stays text."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rankpack.errors import Problem, RankpackError
from rankpack.render import escaping
from rankpack.render.table import Table

PROSE = {"query": 36, "text": 80, "claim": 40}
"""The columns that are only read, with their widths. The others are ids, or left to fill in."""
WORKBOOK_ROWS = 1_048_575
CELL_UNITS = 32_767
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Excel reads _x0041_ as A.
CODED = re.compile("_(?=x[0-9a-fA-F]{4}_)")


def write(sheet: Table, path: Path) -> None:
    (write_csv if path.suffix.lower() == ".csv" else write_workbook)(sheet, path)


def ids(sheet: Table) -> Iterator[str]:
    return (id for name in sheet.columns if name not in PROSE for id in sheet[name] if id)


def write_csv(sheet: Table, path: Path) -> None:
    if risky := next((id for id in ids(sheet) if escaping.spreadsheet(id) != id), None):
        cause = f"a spreadsheet would run the id {risky} as a formula"
        raise RankpackError(Problem("sheet", cause, "Write it as xlsx, with --sheet."))
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        rows = ([escaping.spreadsheet(cell or "") for cell in row] for row in sheet.rows)
        csv.writer(file).writerows([sheet.columns, *rows])


def fitted(text: str) -> str:
    """As much as a cell can hold. Excel counts UTF-16 units, and half a character is none."""
    text = CODED.sub("_x005F_", NOT_XML.sub(" ", text[:CELL_UNITS]))
    return text.encode("utf-16-le")[: 2 * CELL_UNITS].decode("utf-16-le", "ignore")


def write_workbook(sheet: Table, path: Path) -> None:
    """Every filled cell is typed as text, so that 007 stays 007. The one to fill in is shaded."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, PatternFill
    from openpyxl.utils import get_column_letter

    remedy = "Write it as csv, with --sheet."
    if len(sheet) > WORKBOOK_ROWS:
        raise RankpackError(Problem("sheet", f"{len(sheet):,} rows overfill a workbook", remedy))
    if odd := next((id for id in ids(sheet) if fitted(id) != id), None):
        raise RankpackError(Problem("sheet", f"a workbook cannot hold the id {odd[:80]!a}", remedy))
    book = Workbook(write_only=True)
    page = book.create_sheet("unjudged")
    page.freeze_panes = "A2"
    for no, name in enumerate(sheet.columns, 1):
        page.column_dimensions[get_column_letter(no)].width = PROSE.get(name, 14)
    wrapped = Alignment(wrap_text=True, vertical="top")

    def cell(name: str, text: str) -> Any:
        made = WriteOnlyCell(page, fitted(escaping.spreadsheet(text)) if name in PROSE else text)
        made.data_type, made.alignment = "s", wrapped
        return made

    shaded = PatternFill("solid", fgColor="FFF2CC")
    page.append([cell(name, name) for name in sheet.columns])
    for row in sheet:
        cells = {name: cell(name, text) if text else None for name, text in row.items()}
        asked = cells["supported" if row.get("claim_id") else "gain"] = WriteOnlyCell(page)
        asked.fill = shaded
        page.append(list(cells.values()))
    book.save(path)
