import csv
import io
import json
import subprocess
import sys

import duckdb
import pytest
from support import cli

from rankpack.output.export import export

TEXTS = ["=1+1", "+x", "-2+3", "@SUM(A1)", "\t=x", "\r=x"]


@pytest.fixture
def out(tmp_path):
    with duckdb.connect(tmp_path / "results.duckdb") as connection:
        connection.execute(
            """create table odd as select unnest($1) as id, -0.1::double - 0.2 as delta,
            ['=a', 'b,"c'] as claims""",
            [[*TEXTS, "-1.5", 'a,"b"\nc']],
        )
    return tmp_path


def test_with_no_table_it_lists_them(worked):
    lines = [line.split() for line in cli("export", "--out", worked.folder).out.splitlines()]
    assert ["arm_scores", str(len(worked["arm_scores"]))] in lines


def test_parquet_holds_the_very_table(worked, tmp_path):
    file = tmp_path / "ledger.PARQUET"
    assert cli("export", "packing_ledger", file, "--out", worked.folder).status == 0
    assert duckdb.read_parquet(str(file)).fetchall() == worked["packing_ledger"].rows
    assert list(tmp_path.iterdir()) == [file]


def test_in_csv_text_stays_text_and_numbers_stay_numbers(out):
    command = [sys.executable, "-m", "rankpack", "export", "odd", "--out", out]
    piped = subprocess.run(command, capture_output=True, check=True).stdout
    assert cli("export", "odd", out / "odd.csv", "--out", out).status == 0
    assert (out / "odd.csv").read_bytes() == piped
    rows = list(csv.DictReader(io.StringIO(piped.decode(), newline="")))
    assert {row["id"] for row in rows} == {*("'" + text for text in TEXTS), "-1.5", 'a,"b"\nc'}
    assert {float(row["delta"]) for row in rows} == {-0.1 - 0.2}
    assert json.loads(rows[0]["claims"]) == ["=a", 'b,"c']


def test_a_terminal_is_sent_no_escape_character(tmp_path, monkeypatch, capsys):
    with duckdb.connect(tmp_path / "results.duckdb") as connection:
        connection.execute("create table odd as select 'a' || chr(27) || '[2J' || chr(155) as id")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    export(tmp_path, "odd", "csv", None)
    assert capsys.readouterr().out == "id\na\\x1b[2J\\x9b\n"


def test_every_result_column_carries_its_description(worked):
    columns = worked.sql(
        """select table_name, column_name, comment from duckdb_columns()
        where database_name = 'results' and schema_name = 'main'"""
    )
    assert [row for row in columns.rows if not row[2] or "{{" in row[2]] == []
    assert len(columns) > 400


def test_a_long_csv_is_sorted_too(tmp_path):
    with duckdb.connect(tmp_path / "results.duckdb") as connection:
        connection.execute(
            "create table long as select (n % 2)::text as arm, n from range(300_000) numbers(n)"
        )
    assert cli("export", "long", tmp_path / "long.csv", "--out", tmp_path).status == 0
    numbers = [int(line[2:]) for line in (tmp_path / "long.csv").read_text().splitlines()[1:]]
    assert numbers == [*range(0, 300_000, 2), *range(1, 300_000, 2)]


@pytest.mark.parametrize(
    ("table", "file", "folder", "cause"),
    [
        ("odd", "mine.csv", ".", "it exists already"),
        ("odd; drop table odd", "new.csv", ".", "no such result table"),
        ("odd", "new.xlsx", ".", "shows no format"),
        ("odd", "nowhere/new.csv", ".", "its folder is missing"),
        ("odd", "new.csv", "nowhere", "no such file"),
    ],
)
def test_a_refusal_changes_nothing(out, table, file, folder, cause):
    (out / "mine.csv").write_text("mine")
    done = cli("export", table, out / file, "--out", out / folder)
    assert done.status == 2
    assert cause in done.err
    assert sorted(path.name for path in out.iterdir()) == ["mine.csv", "results.duckdb"]
    assert (out / "mine.csv").read_text() == "mine"
