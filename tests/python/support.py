"""What the tests share: studies as plain rows, and the doors to run them through."""

import contextlib
import csv
import io
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

import rankpack
from rankpack import cli as command_line
from rankpack.cli import terminal

ROOT = Path(__file__).parents[2]
DATA = Path(__file__).parent / "data"
WORKED_CASE = DATA / "worked-case"
# For dbt's vars on either engine: what reads as the judgment ("10000000", "7", 0.7).
TYPED_GAINS = """(
    select cast(1e7 as double) as topic_id, cast(7 as decimal(9, 2)) as candidate_id,
        cast(0.7 as float) as gain, 'base' || chr(9) as version
) as typed"""


def shared(path):
    """Other people's data is read in place, where it is present."""
    found = ROOT.parent / "shared" / path
    if not found.exists():
        pytest.skip(f"../shared/{path} is absent")
    return found


def read_study(folder):
    """A folder of CSV files as {table: rows}, to change and run."""
    return {
        file.stem: list(csv.DictReader(io.StringIO(file.read_text(encoding="utf-8"))))
        for file in sorted(Path(folder).glob("*.csv"))
    }


def bare_case():
    """The worked case's runs and gains: half the time, where what is computed does not matter."""
    return {table: read_study(WORKED_CASE)[table] for table in ("runs", "gains")}


def write_study(folder, tables):
    folder.mkdir(parents=True, exist_ok=True)
    for table, rows in tables.items():
        if rows:
            with (folder / f"{table}.csv").open("w", newline="", encoding="utf-8") as file:
                writer = csv.DictWriter(file, list({name: 0 for row in rows for name in row}))
                writer.writeheader()
                writer.writerows(rows)
    return folder


def run_study(folder, tables):
    """Write the tables as a study under `folder`, and run it, leaving a core to the next test."""
    study = write_study(folder / "study", tables)
    return rankpack.run(study, folder / "out", threads=1, notify=lambda _: None)


def cli(*arguments, clock=lambda: 0):
    """Run a command in this process, which spares each test the start of Great Expectations.

    The terminal's clock stands still, so what a command says never depends on the machine's speed.
    """
    out, err = io.StringIO(), io.StringIO()
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch.object(terminal, "time", SimpleNamespace(monotonic=clock)),
    ):
        try:
            status = command_line.execute([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
    return SimpleNamespace(status=status, out=out.getvalue(), err=err.getvalue())
