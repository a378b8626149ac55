"""Excel workbooks: the one sheet that holds the table."""

import warnings
import zipfile
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl

from rankpack.errors import RankpackError
from rankpack.inputs import records
from rankpack.inputs.columns import plain
from rankpack.inputs.reading import LARGEST_DOCUMENT, MB, Reading, Request, shown


def read(request: Request, path: Path) -> Reading:
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            archive = zipfile.ZipFile(file)
            parts = archive.infolist()
            if not any(part.filename.startswith("xl/") for part in parts):
                raise request.refusal(
                    "it is a zip archive, but not xlsx", "Unpack it, or save it as CSV."
                )
            if sum(part.file_size for part in parts) > LARGEST_DOCUMENT:
                cause = f"unpacked, it passes the limit for xlsx, {LARGEST_DOCUMENT // MB} MB"
                raise request.refusal(cause, "Save it as CSV.")
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            for title in book.sheetnames:
                request.columns.glossary.sheets[plain(title)] = request.name
            sheet, typed = choose_sheet(request, book.worksheets), None
            if any(b"</f>" in archive.read(part) for part in parts):
                typed = openpyxl.load_workbook(file, read_only=True)[sheet.title]
            return read_sheet(request, sheet, typed)
    except RankpackError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        cause = f"it is not a readable xlsx workbook ({shown(error, 80)})"
        raise request.refusal(cause, "Save it again, as xlsx or CSV.") from None


def top_rows(sheet: Any) -> list[list[str]]:
    # Some writers record a sheet's size wrongly, and openpyxl would stop there.
    sheet.reset_dimensions()
    rows = islice(sheet.iter_rows(values_only=True), records.TITLE_ROWS)
    return [["" if cell is None else str(cell) for cell in row] for row in rows]


def choose_sheet(request: Request, sheets: list[Any]) -> Any:
    table = request.columns.table
    named = [sheet for sheet in sheets if plain(sheet.title) == plain(table)]
    fitting = named or [s for s in sheets if any(map(request.columns.fits, top_rows(s)))]
    if len(fitting) > 1:
        cause = f"sheets {' and '.join(sheet.title for sheet in fitting)} could each be the table"
        raise request.refusal(cause, f"Name the right one {table}, or save each as a file.")
    return (fitting or sheets)[0]


def refuse_uncomputed(
    request: Request, sheet: Any, typed: Any, places: list[int], top: int
) -> None:
    """A program that writes a formula stores no value for it, which would read as a blank."""
    typed.reset_dimensions()
    span = {"min_row": top, "max_col": max(places) + 1}
    for values, formulas in zip(sheet.iter_rows(**span), typed.iter_rows(**span), strict=True):
        for at in places:
            # One that gives empty text is saved with the type of text.
            is_unsaved = values[at].value is None and values[at].data_type == "n"
            if is_unsaved and formulas[at].data_type == "f":
                cause = f"the formula in {formulas[at].coordinate} has no saved value"
                raise request.refusal(cause, "Open the workbook and save it, or type the value.")


def read_sheet(request: Request, sheet: Any, typed: Any) -> Reading:
    """`typed` is the same sheet with its formulas, if the workbook has any."""
    columns, top = request.columns, top_rows(sheet)
    if not any(map(any, top)):
        raise request.refusal("it is empty", "Fill it, or leave it out.")
    header = max(top, key=lambda row: (columns.fits(row), len(columns.find(row)), any(row)))
    above = top.index(header)
    found = request.match(header, f"row {above + 1}")
    records.pass_over(request, map(" ".join, top[:above]))
    if typed is not None:
        refuse_uncomputed(request, sheet, typed, list(found.values()), above + 2)
    cells = sheet.iter_rows(min_row=above + 2, max_col=len(header), values_only=True)
    rows = ([n, *(row[at] for at in found.values())] for n, row in enumerate(cells, above + 2))
    return records.spool(request, list(found), rows, "row ")
