"""What an assessor does with a sheet."""

import csv

import openpyxl


def read(path):
    if path.suffix == ".xlsx":
        return [list(row) for row in openpyxl.load_workbook(path).active.values]
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file))


def fill(path, answer):
    """`answer` takes a row as a dict, and gives its gain or whether it supports its claim."""
    header, *rows = read(path)
    for row in rows:
        cells = dict(zip(header, row, strict=True))
        row[header.index("supported" if cells.get("claim_id") else "gain")] = answer(cells)
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        for cells, row in zip(list(book.active.rows)[1:], rows, strict=True):
            for cell, value in zip(cells, row, strict=True):
                if cell.value is None:
                    cell.value = value
        book.save(path)
    else:
        with path.open("w", newline="", encoding="utf-8-sig") as file:
            csv.writer(file).writerows([header, *rows])


def hand_in(path):
    (path.parent / "gains").mkdir(exist_ok=True)
    path.rename(path.parent / "gains" / path.name)
