"""A consumer keeps the Python, the dbt and the DuckDB that it has."""

import json
import os
import subprocess
import tomllib

import duckdb
import pytest
from engines import as_parquet, difference, every_feature
from environments import call, installed
from projects import SETTINGS, copy_example
from support import ROOT, cli, write_study

import rankpack
from rankpack.engine.plan import load_plan

pytestmark = pytest.mark.install

LEFT_OUT = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["uv"][
    "exclude-dependencies"
]
STORED = [name for name, model in load_plan()["models"].items() if model["stored"]]


@pytest.fixture(scope="module", params=["1.11 1.4 3.13", "1.12 1.5 3.14"])
def python(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("other")
    (folder / "excluded.txt").write_text("\n".join(LEFT_OUT))
    dbt_core, duck, version = request.param.split()
    versions = f"dbt-core=={dbt_core}.*", f"duckdb=={duck}.*"
    others = ("dbt-duckdb", "numpy", "scipy", "--excludes", folder / "excluded.txt")
    return installed(folder / "environment", *versions, *others, version=version)


def dbt(python, project, *arguments):
    command = [python.with_name("dbt"), *arguments]
    return subprocess.run(
        command, cwd=project, env=os.environ | SETTINGS, capture_output=True, text=True
    )


def test_its_client_reads_the_results(python, worked):
    script = f"""import duckdb, sys
results = duckdb.connect(sys.argv[1], read_only=True)
print([len(results.sql("from " + name).fetchall()) for name in {STORED}])"""
    heights = json.loads(call(python, "-c", script, worked.folder / "results.duckdb"))
    assert heights == [len(worked[name]) for name in STORED]


def test_the_package_builds_the_same_tables(python, tmp_path):
    project = copy_example(tmp_path / "package")
    study = write_study(tmp_path / "study", every_feature())
    expected = rankpack.run(study, tmp_path / "expected", notify=len)
    pointers = {
        f"rankpack_{table}": f"'{file}'"
        for table, file in as_parquet(study, tmp_path / "in").items()
    }
    assert dbt(python, project, "deps").returncode == 0
    done = dbt(python, project, "build", "--vars", json.dumps(pointers))
    outcomes = json.loads((project / "target/run_results.json").read_text())["results"]
    failed = {
        each["unique_id"]: each["message"]
        for each in outcomes
        if each["status"] not in ("pass", "success")
    }
    assert [*failed] == ["test.rankpack.only_one_thing_changed"] * (expected.status == 1), failed
    assert "WARNING" not in done.stdout

    done = cli("report", project / "target/warehouse.duckdb", "--out", tmp_path / "out")
    assert done.status == expected.status, done.err
    with duckdb.connect(tmp_path / "out/results.duckdb", read_only=True) as built:
        found = {
            name: difference(built.table(name).fetchall(), expected[name].rows) for name in STORED
        }
    assert {name: rows for name, rows in found.items() if rows} == {}
