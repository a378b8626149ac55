"""A result table as CSV or Parquet."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import duckdb

from rankpack.engine.runner import first_line
from rankpack.engine.sql import identifier, literal
from rankpack.errors import Problem, RankpackError
from rankpack.output import locks
from rankpack.output.folder import WRITE_ERRORS, cannot_write
from rankpack.output.manifest import DATABASE
from rankpack.output.new_files import new_files
from rankpack.render.escaping import spreadsheet
from rankpack.render.table import Table, cell_text

Connection = duckdb.DuckDBPyConnection
FORMULA_STARTS = [start for start in map(chr, range(128)) if spreadsheet(start) != start]
PLAIN_NUMBER = r"[+-][0-9]*\.?[0-9]+([eE][+-]?[0-9]+)?"


@contextlib.contextmanager
def opened(out: Path) -> Iterator[tuple[Connection, Path]]:
    """The folder's results, read-only, and a temporary folder."""
    database = out / DATABASE
    with locks.scratch() as scratch, duckdb.connect() as connection:
        connection.execute(
            f"""set autoinstall_known_extensions = false; set enable_progress_bar = false;
            set temp_directory = {literal(scratch / "spill")}"""
        )
        try:
            connection.execute(
                f"attach {literal(database.absolute())} as results (type duckdb, read_only)"
            )
        except duckdb.Error as error:
            cause, remedy = first_line(error), "Close any program that has it open for writing."
            if not os.path.lexists(database):
                cause, remedy = "there is no such file", "Give as --out a folder of results."
            raise RankpackError(Problem(str(database), cause, remedy)) from None
        yield connection.execute("use results"), scratch


def table_names(connection: Connection) -> list[str]:
    listing = """select table_name from information_schema.tables
        where table_catalog = 'results' and table_schema = 'main' order by all"""
    return Table.fetch(connection, listing)["table_name"]


def listing(out: Path) -> Table:
    with opened(out) as (connection, _):
        rows = [
            (name, len(connection.sql(f"from {identifier(name)}")))
            for name in table_names(connection)
        ]
    return Table(["table", "rows"], rows)


def for_spreadsheet(name: str, kind: str) -> str:
    """Text that could start a formula gets an apostrophe. A list becomes JSON, which cannot."""
    column = f"exported.{identifier(name)}"
    if kind.endswith("[]"):
        return f"to_json({column}) as {identifier(name)}"
    if kind != "VARCHAR":
        return column
    return f"""if(left({column}, 1) in ({", ".join(map(literal, FORMULA_STARTS))})
        and not regexp_full_match({column}, {literal(PLAIN_NUMBER)}), '''' || {column}, {column})
        as {identifier(name)}"""


def export(out: Path, table: str, format: str, target: Path | None) -> None:
    """Write to a file that does not exist yet, or with no `target` to standard output."""
    if target and not target.parent.is_dir():
        raise RankpackError(Problem(str(target), "its folder is missing", "Make it."))
    with opened(out) as (connection, scratch):
        if table not in table_names(connection):
            remedy = "`rankpack export` with no table lists them."
            raise RankpackError(Problem(table, "there is no such result table", remedy))
        rows = connection.sql(f"from {identifier(table)}")
        columns = ", ".join(map(for_spreadsheet, rows.columns, map(str, rows.types), strict=True))
        query = f"""select {columns if format == "csv" else "*"}
            from {identifier(table)} as exported
            order by {", ".join(f"exported.{identifier(name)}" for name in rows.columns)}"""
        whole = scratch / "table"
        try:
            connection.execute(f"copy ({query}) to {literal(whole)} (format {format})")
        except WRITE_ERRORS as error:
            raise cannot_write(scratch, error) from None
        if target:
            with new_files(target.parent, "Name a new file.") as files:
                shutil.copyfile(whole, files.draft(target))
        elif sys.stdout.isatty():
            # A terminal would obey the escape characters in users' text.
            with whole.open(encoding="utf-8", newline="\n") as lines:
                sys.stdout.writelines(cell_text(line.removesuffix("\n")) + "\n" for line in lines)
        else:
            with whole.open("rb") as file:
                shutil.copyfileobj(file, sys.stdout.buffer)
