"""A consumer keeps the Python, the dbt and the DuckDB that it has."""

import json

import duckdb
import pytest
from engines import as_parquet, difference, every_feature
from environments import call, installed
from support import cli, copy_example, dbt, write_study

import rankpack
from rankpack.engine.plan import load_plan

pytestmark = pytest.mark.install

# dbt-core 1.12 asks for this, which it does not need, and which downloads a binary as it builds.
LEFT_OUT = "dbt-core-experimental-parser; python_version < '3'"
STORED = [name for name, model in load_plan()["models"].items() if model["stored"]]


@pytest.fixture(scope="module", params=["1.11 1.4 3.13", "1.12 1.5 3.14"])
def python(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("other")
    (folder / "overrides.txt").write_text(LEFT_OUT)
    dbt_core, duck, version = request.param.split()
    versions = f"dbt-core=={dbt_core}.*", f"duckdb=={duck}.*"
    others = ("dbt-duckdb", "numpy", "scipy", "--overrides", folder / "overrides.txt")
    return installed(folder / "environment", *versions, *others, version=version)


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
    assert dbt(project, "deps", python=python).returncode == 0
    done = dbt(project, "build", "--vars", json.dumps(pointers), python=python)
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
