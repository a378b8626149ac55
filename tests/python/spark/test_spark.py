"""The same models on Spark give DuckDB's result tables, row for row."""

import json
import re

import pytest
from engines import difference, every_feature
from support import ROOT, TYPED_GAINS, cli, shared, write_study

import rankpack
from rankpack.engine.plan import load_plan

pytestmark = pytest.mark.spark

STUDIES = {
    "bundled": lambda _: ROOT / "seeds",
    "odd": lambda folder: write_study(folder / "study", every_feature()),
    "trec-dl19": lambda _: shared("studies/trec-dl19"),
}
# The bundled version short-c1 moves only the ceiling of one comparison.
CEILING = r"BestCoverage, |, BestCoverage| ?No score differs under short-c1, so [^.]*\."


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    on_spark = pytest.importorskip("spark.on_spark")
    # For studies this small, generating code and many partitions cost more than they save.
    settings = {"spark.sql.shuffle.partitions": "1", "spark.sql.codegen.wholeStage": "false"}
    session = on_spark.start_spark(tmp_path_factory.mktemp("spark"), **settings)
    yield session
    session.stop()


def comparable(table, columns, rows):
    """Rows less the exact ceiling, which Spark does not have, and less each engine's own hashes."""
    for row in rows:
        cells = dict(zip(columns, row, strict=True))
        if table == "sweep_scores":
            del cells["ceiling"]
        if table == "topic_proofs":
            cells["same"] = cells.pop("baseline_digest") == cells.pop("treatment_digest")
        if not re.fullmatch(CEILING, cells.get("sentence") or ""):
            yield [re.sub(CEILING, "", c) if isinstance(c, str) else c for c in cells.values()]


@pytest.mark.parametrize("name", STUDIES)
def test_every_result_table(spark, name, tmp_path):
    from spark.on_spark import as_parquet, dbt_on_spark

    study = STUDIES[name](tmp_path)
    expected = rankpack.run(study, tmp_path / "out", notify=lambda _: None)
    spark.sql("drop schema if exists rankpack cascade")
    pointers = as_parquet(study, tmp_path / "inputs")
    done = dbt_on_spark(tmp_path, pointers, "build")
    failed = {
        each.node.name: each.message for each in done.result if each.status in ("error", "fail")
    }
    assert [*failed] == ["only_one_thing_changed"] * (expected.status == 1), failed

    exported = tmp_path / "exported"
    location = json.dumps({"location": str(exported)})
    assert dbt_on_spark(
        tmp_path, pointers, "run-operation", "export_results", "--args", location
    ).success
    assert cli("report", exported, "--out", tmp_path / "reported").status == expected.status

    differences = {}
    for table, model in load_plan()["models"].items():
        if model["stored"]:
            found, wanted = spark.table(f"rankpack.{table}"), expected[table]
            assert found.columns == wanted.columns
            rows = [row for row in wanted.rows if is_on_spark(table, row)]
            differences[table] = difference(
                *(list(comparable(table, found.columns, each)) for each in (found.collect(), rows))
            )
    assert {table: rows for table, rows in differences.items() if rows} == {}


def test_typed_columns_are_read_as_a_file_of_them_would_be(spark, tmp_path):
    from spark.on_spark import dbt_on_spark

    pointers = dict.fromkeys(["rankpack_gains", "rankpack_runs"], TYPED_GAINS)
    assert dbt_on_spark(tmp_path, pointers, "run", "--select", "+stg_gains").success
    query = "select topic_id, candidate_id, gain from rankpack.stg_gains where version = 'base'"
    assert spark.sql(query).collect() == [("10000000", "7", 0.7)]


def is_on_spark(table, row):
    absent = table in ("coverage_ceilings", "ceiling_splits") or "BestCoverage" in row
    return table == "study_measures" or not absent
