"""rankpack as a dbt package, and `rankpack report` on the tables that dbt built."""

import json
import shutil

import duckdb
import pyarrow.parquet
import pytest
from projects import copy_example, dbt
from support import cli

from rankpack import Results
from rankpack.engine.plan import load_plan
from rankpack.output import manifest


def succeeds(project, *arguments):
    done = dbt(project, *arguments)
    assert done.status == 0, done.out
    return done


def statuses(project):
    results = json.loads((project / "target/run_results.json").read_text())["results"]
    return {result["unique_id"]: result["status"] for result in results}


def ask(database, query):
    with duckdb.connect(database) as connection:
        return connection.execute(query).fetchall()


def report(source, out, *options):
    done = cli("report", source, "--out", out, *options)
    assert done.status != 2, done.err
    return Results(out, done.status, done.out, manifest.read(out))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = copy_example(tmp_path_factory.mktemp("package"))
    (project / "macros").mkdir()
    (project / "macros/own.sql").write_text("{% macro literal(x) %}not rankpack's{% endmacro %}")
    (project / "models/significance.sql").write_text("select 'the same name, and no key' as a")
    succeeds(project, "deps")
    assert "WARNING" not in succeeds(project, "build").out
    (project / "built.json").write_text(json.dumps(statuses(project)))
    shutil.copy(project / "target/warehouse.duckdb", project / "built.duckdb")
    return project


@pytest.fixture
def database(project, tmp_path):
    return shutil.copy(project / "built.duckdb", tmp_path / "warehouse.duckdb")


def test_the_consumer_keeps_its_tables_and_gets_the_proofs_tests(project, database):
    assert ask(database, "from main.gains order by all") == [("Q1", 120), ("Q2", 340)]
    assert ask(database, "select min(candidate_id) from main.stg_runs") == [(101,)]
    tables = "select table_schema, table_name from information_schema.tables"
    own = {file.stem for kind in ("seeds/*.csv", "models/*.sql") for file in project.glob(kind)}
    found = ask(database, tables)
    assert {name for schema, name in found if not schema.startswith("main_rankpack")} == own
    results = {name for name, model in load_plan()["models"].items() if model["stored"]}
    assert {name for schema, name in found if schema == "main_rankpack"} == {
        *results,
        "input_problems",
    }
    built = json.loads((project / "built.json").read_text())
    assert built["test.rankpack.only_one_thing_changed"] == "pass"
    assert not any(node.startswith("seed.rankpack") for node in built)
    assert ("rerank", "7", "Coverage", 0.75, 0.5) in ask(database, "from regressions")


def test_the_report_has_the_worked_cases_numbers(database, worked, tmp_path):
    before = database.read_bytes()
    results = report(database, tmp_path / "out")
    assert results.status == 0
    for table in ("arm_scores", "comparison_scores"):
        query = f"select columns(* exclude (branch)) from {table} where branch is null order by all"
        ours, theirs = (
            [[cell for cell in row if cell not in ("7", "five-candidates")] for row in rows]
            for rows in (results.sql(query).rows, worked.sql(query).rows)
        )
        assert ours == theirs != []
    assert results.manifest["expectations"] == worked.manifest["expectations"]
    assert results.summary.splitlines()[:2] == worked.summary.splitlines()[:2]
    assert manifest.edited_files(results.manifest, results.folder) == []
    assert database.read_bytes() == before


def test_exported_parquet_gives_the_same_result(project, database, tmp_path):
    shutil.copy(database, project / "target/warehouse.duckdb")
    folder = tmp_path / "it's [exported]"
    export = ("run-operation", "rankpack.export_results", "--args")
    succeeds(project, *export, json.dumps({"location": str(folder)}))
    assert "not empty" in dbt(project, *export, json.dumps({"location": str(folder)})).out
    # As Spark leaves a folder, and as one file.
    (folder / "arm_scores/_SUCCESS").touch()
    (part,) = (folder / "conclusions").iterdir()
    part.rename(folder / "conclusions.parquet")
    part.parent.rmdir()
    first = report(database, tmp_path / "out").manifest
    assert report(folder, tmp_path / "out").manifest["tables"] == first["tables"]
    assert not (tmp_path / "out/history").exists()

    stamps = pyarrow.parquet.read_table(folder / "build_stamps")
    shutil.rmtree(folder / "build_stamps")
    assert "may be of several builds" in cli("report", folder, "--out", tmp_path / "out").err
    later = duckdb.from_arrow(stamps).select(
        "model, stamp || if(model = 'stg_gains', '1', '') stamp"
    )
    pyarrow.parquet.write_table(later.to_arrow_table(), folder / "build_stamps.parquet")
    assert "older than stg_gains" in cli("report", folder, "--out", tmp_path / "other").err
    (folder / "build_stamps.parquet").unlink()

    shutil.rmtree(folder / "arm_scores")
    done = cli("report", folder, "--out", tmp_path / "other")
    assert (done.status, "neither arm_scores/" in done.err) == (2, True)


def test_a_partial_build_is_refused_and_a_failed_proof_fails_dbt_and_the_report(
    project, database, tmp_path
):
    report(database, tmp_path / "out")
    built = shutil.copy(database, project / "target/warehouse.duckdb")
    ask(built, "update search_log set passage_id = 999 where ranker = 'reranked' and slot = 5")
    ask(built, "insert into passage_facts values (999, 1, 9)")
    # Some models now hold the new run, and the others the old.
    succeeds(project, "run", "--select", "stg_runs", "topic_counts")
    done = cli("report", built, "--out", tmp_path / "out")
    assert (done.status, "not of one build" in done.err) == (2, True)

    dbt(project, "build", "--select", "stg_runs+")
    outcomes = statuses(project)
    assert outcomes["test.rankpack.only_one_thing_changed"] == "fail"
    # A skipped model would keep the last build's rows.
    assert [node for node, status in outcomes.items() if status == "skipped"] == []
    results = report(built, tmp_path / "out")
    assert (results.status, results.manifest["earlier_result"]) == (1, "history/001")
    assert results.summary.startswith("rerank: INVALID")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("insert into main_rankpack.input_problems values ('gains', 'k', 'bad', 'Mend.')", "Mend."),
        ("drop table main_rankpack.input_problems", "in no schema"),
        ("drop table main_rankpack.arm_scores", "arm_scores is missing"),
        ("alter table main_rankpack.arm_scores drop ci_low", "table arm_scores"),
        ("create table main.input_problems (a int)", "Name one with --schema"),
    ],
)
def test_unusable_tables_are_refused(database, tmp_path, change, message):
    ask(database, change)
    done = cli("report", database, "--out", tmp_path / "out")
    assert (done.status, (tmp_path / "out").exists()) == (2, False)
    assert message in done.err


def test_a_schema_can_be_named_and_a_study_can_add_suites(database, tmp_path):
    ask(database, "create table main.input_problems (a int)")
    (tmp_path / "expectations").mkdir()
    (tmp_path / "expectations/few.yml").write_text(
        """query: from arm_scores
expectations: [{type: expect_table_row_count_to_equal, kwargs: {value: 1}}]"""
    )
    results = report(database, tmp_path / "out", "--schema", "main_rankpack", "--study", tmp_path)
    assert (results.status, "FAILED few" in results.summary) == (1, True)


def test_a_consumers_profile_may_not_take_rankpacks_name(project, tmp_path):
    profile = (project / "profiles.yml").read_text().replace("search_analytics", "rankpack")
    (tmp_path / "profiles.yml").write_text(profile)
    options = ("--profile", "rankpack", "--profiles-dir", tmp_path, "--target-path", tmp_path)
    assert "a name other than rankpack" in dbt(project, "parse", *options).out
