"""The same models on Spark give DuckDB's result tables, row for row."""

import json
import re

import pytest
from random_study import random_study
from support import ROOT, TYPED_GAINS, cli, shared, write_study

import rankpack
from rankpack.engine.plan import load_plan

pytestmark = pytest.mark.spark

MEASURES = """Bpref infAP Rprec IPrec@0.3 gm_map NumRet F1@2 ERR@5 RBP RBP_resid DCG(gains={1:4})
    P(judged_only=True,rel=2)@3 alpha_nDCG@4 ERR_IA@4 StRecall@2 P.1,2"""


def odd_study(folder):
    tables = random_study(seed=7, topics=25)
    tables["measures"] += [{"measure": name} for name in MEASURES.split()]
    tables["gains"] += [row | {"version": "it's", "gain": 1} for row in tables["gains"][::7]]
    return write_study(folder / "study", tables)


STUDIES = {
    "bundled": lambda _: ROOT / "seeds",
    "odd": odd_study,
    "trec-dl19": lambda _: shared("studies/trec-dl19"),
}


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    on_spark = pytest.importorskip("spark.on_spark")
    # For studies this small, generating code and many partitions cost more than they save.
    settings = {"spark.sql.shuffle.partitions": "1", "spark.sql.codegen.wholeStage": "false"}
    session = on_spark.start_spark(tmp_path_factory.mktemp("spark"), **settings)
    yield session
    session.stop()


def comparable(rows):
    """Rows in one order, less the exact ceiling, which Spark does not have."""

    def cell(value):
        if isinstance(value, str):
            return re.sub(r"BestCoverage, |, BestCoverage", "", value)
        return value

    kept = [[cell(value) for value in row] for row in rows]
    return sorted(
        kept, key=lambda row: repr([round(v, 6) + 0 if type(v) is float else v for v in row])
    )


@pytest.mark.parametrize("name", STUDIES)
def test_every_result_table(spark, name, tmp_path):
    from spark.on_spark import as_parquet, dbt_on_spark

    study = STUDIES[name](tmp_path)
    expected = rankpack.run(study, tmp_path / "out", notify=lambda _: None)
    spark.sql("drop schema if exists rankpack cascade")
    pointers = as_parquet(study, tmp_path / "inputs")
    done = dbt_on_spark(tmp_path, pointers, "build")
    failed = [each.node.name for each in done.result if each.status not in ("pass", "success")]
    assert failed == (["only_one_thing_changed"] if expected.status == 1 else [])

    exported = tmp_path / "exported"
    location = json.dumps({"location": str(exported)})
    assert dbt_on_spark(
        tmp_path, pointers, "run-operation", "export_results", "--args", location
    ).success
    assert cli("report", exported, "--out", tmp_path / "reported").status == expected.status

    for table, model in load_plan()["models"].items():
        if model["stored"]:
            found, wanted = spark.table(f"rankpack.{table}"), expected[table]
            assert found.columns == wanted.columns
            rows = [row for row in wanted.rows if is_on_spark(table, row)]
            for one, other in zip(comparable(found.collect()), comparable(rows), strict=True):
                assert one == [
                    pytest.approx(v, abs=1e-9) if type(v) is float else v for v in other
                ], table


def test_typed_columns_are_read_as_a_file_of_them_would_be(spark, tmp_path):
    from spark.on_spark import dbt_on_spark

    pointers = dict.fromkeys(["rankpack_gains", "rankpack_runs"], TYPED_GAINS)
    assert dbt_on_spark(tmp_path, pointers, "run", "--select", "+stg_gains").success
    query = "select topic_id, candidate_id, gain from rankpack.stg_gains where version = 'base'"
    assert spark.sql(query).collect() == [("10000000", "7", 0.7)]


def is_on_spark(table, row):
    absent = table in ("coverage_ceilings", "ceiling_splits") or "BestCoverage" in row
    return table == "study_measures" or not absent
