"""`dbt build` gives the command line's tables, and its tests trip on the same faults."""

import json
import re

import duckdb
import pytest
from projects import copy_project, dbt
from support import TYPED_GAINS, run_study
from tampering import TOPIC, VIOLATIONS, tampered

from rankpack.engine.plan import load_plan
from rankpack.render.table import Table

STORED = [name for name, model in load_plan()["models"].items() if model["stored"]]


def opened(project):
    return duckdb.connect(project / "target" / "rankpack.duckdb", read_only=True)


def ask(project, query):
    with opened(project) as connection:
        return Table.fetch(connection, query)


def assert_same_tables(project, results):
    with opened(project) as dbts, duckdb.connect(results.folder / "results.duckdb", True) as ours:
        for name in STORED:
            built, ran = (Table.fetch(each, f"from {name} order by all") for each in (dbts, ours))
            assert (built.columns, built.rows) == (ran.columns, ran.rows), name


def test_the_seeds(bundled, tmp_path):
    done = dbt(copy_project(tmp_path), "build")
    assert done.status == 0, done.out
    assert_same_tables(tmp_path, bundled)


@pytest.fixture(scope="module")
def spoilt(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spoilt")
    tables = tampered(*VIOLATIONS)
    tables["arms"].append({"arm_id": "007", "run_id": "baseline", "rule": "observed", "budget": 9})
    tables["contexts"] = [
        {"arm_id": "007", "topic_id": TOPIC, "candidate_id": "null", "position": 1, "cost": 10}
    ]
    tables["gates"] = [{"comparison_id": "pack", "measure": "PackedGain", "min_gain": 0}]
    project = copy_project(folder / "project", tables)
    dbt(project, "build", "--exclude", "test_type:unit")
    outcomes = json.loads((project / "target" / "run_results.json").read_text())["results"]
    failed = {
        outcome["unique_id"].rpartition(".")[2]: outcome["compiled_code"]
        for outcome in outcomes
        if outcome["status"] not in ("pass", "success")
    }
    return project, failed, run_study(folder, tables)


def test_a_spoilt_study_fails_its_tests_and_is_still_built(spoilt):
    project, failed, results = spoilt
    assert set(failed) == {
        "only_one_thing_changed",
        "no_run_repeats_a_candidate",
        "context_fits_its_budget_and_pool",
        "gates_are_met",
    }
    assert_same_tables(project, results)


@pytest.mark.parametrize("name", VIOLATIONS)
def test_the_dbt_test_names_each_violation(spoilt, name):
    project, failed, _ = spoilt
    rows = [row[:6] for row in ask(project, failed["only_one_thing_changed"]).rows]
    assert (name, TOPIC, *VIOLATIONS[name][:4]) in rows


def test_typed_columns_are_read_as_in_a_file_and_unusable_input_fails_a_test(tmp_path):
    twice = f"(from {TYPED_GAINS} union all select 1, 1, range::float, 'v' from range(2)) as given"
    done = dbt(
        copy_project(tmp_path, tampered(), only=["input_problems"]),
        *("build", "--exclude", "resource_type:seed"),
        *("--vars", json.dumps({"rankpack_gains": twice})),
    )
    assert re.search(r"FAIL \d+ input_is_usable", done.out), done.out
    assert ask(tmp_path, "from input_problems where input_table = 'gains' and row_key like '%v%'")
    query = "select topic_id, candidate_id, gain from stg_gains where version = 'base'"
    assert ask(tmp_path, query).rows == [("10000000", "7", 0.7)]
