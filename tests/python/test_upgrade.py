"""A folder that version 0.1.0 wrote is verified, exported and extended, and nothing is lost."""

import csv
import re
import shutil
import subprocess

import duckdb
import pytest
from environments import CLEAN, call, installed
from support import ROOT, cli, read_study, write_study

import rankpack
from rankpack.output import history, manifest

pytestmark = pytest.mark.install

RELEASE = "778f945"
SUITE = """query: select value from arm_scores
expectations: [{type: expect_column_values_to_be_between, kwargs: {column: value, min_value: 0.0}}]
"""


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


def relabel(study, gain):
    rows = read_study(study)["gains"]
    next(row for row in rows if row["version"] in ("", "base"))["gain"] = gain
    write_study(study, {"gains": rows})


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """That version's source, two studies and its results of them, the first in the history."""
    home = tmp_path_factory.mktemp("released")
    archive = ("git", "archive", "--prefix", "source/", "--output", home / "source.tar", RELEASE)
    if subprocess.run(archive, cwd=ROOT, capture_output=True).returncode:
        pytest.skip(f"this checkout lacks the commit {RELEASE}")
    call("tar", "xf", "source.tar", cwd=home)
    old = (installed(home / "environment", home / "source", version="3.11"), "-m", "rankpack")
    user = {"cwd": home, "env": CLEAN | {"RANKPACK_CACHE": str(home / "cache")}}
    call(*old, "init", "first", **user)
    (home / "first/expectations").mkdir()
    (home / "first/expectations/mine.yml").write_text(SUITE)
    relabel(shutil.copytree(home / "first", home / "second"), "1.5")
    for study in ("first", "second"):
        done = subprocess.run([*old, "run", study, "--out", "out"], capture_output=True, **user)
        assert manifest.read(home / "out")["status"] == done.returncode, done.stderr
    return home


def documented(released):
    page = (released / "source/docs/results.md").read_text(encoding="utf-8")
    tables = {
        section.partition("\n")[0]: re.findall(r"(?m)^\| `(\w+)` \| (?!Internal)", section)
        for section in page.split("\n### ")[1:]
    }
    assert len(tables) > 40 and all(tables.values())
    return tables


def test_its_results_are_verified(released):
    pairs = [("second", "out"), ("first", "out/history/001"), ("first", "out")]
    done = [cli("verify", released / study, "--out", released / out) for study, out in pairs]
    assert [each.status for each in done] == [0, 0, 1], done


def test_every_table_is_exported_whole(released, tmp_path):
    with duckdb.connect(released / "out/results.duckdb", read_only=True) as old:
        heights = {table: len(old.table(table)) for table in documented(released)}
    for table, columns in documented(released).items():
        assert (
            cli("export", table, tmp_path / f"{table}.csv", "--out", released / "out").status == 0
        )
        with (tmp_path / f"{table}.csv").open(encoding="utf-8", newline="") as file:
            header, *rows = csv.reader(file)
        assert ({*columns} <= {*header}, len(rows)) == (True, heights[table]), table


@pytest.mark.parametrize("edit", ["a new version", "base labels"])
def test_its_folder_is_extended(released, tmp_path, edit):
    study, out = (shutil.copytree(released / name, tmp_path / name) for name in ("second", "out"))
    rows = read_study(study)["gains"]
    write_study(study, {"gains": [*rows, rows[0] | {"version": "later"}]})
    if edit == "base labels":
        relabel(study, "0.5")
    results = rankpack.run(study, out, notify=len)

    assert files(out / "history/001") == files(released / "out/history/001")
    assert files(out / "history/002") == files(released / "out")
    assert results.manifest["history"][:1] == manifest.read(released / "out")["history"]
    told = [notice for notice in history.notices(results.manifest) if notice.of_labels]
    assert len(told) == 1 + (edit == "base labels")
    for table, columns in documented(released).items():
        assert {*columns} <= {*results[table].columns}, table
