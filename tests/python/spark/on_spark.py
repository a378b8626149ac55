"""Builds a study with dbt on a Spark that listens on 127.0.0.1 only."""

import json

from dbt.cli.main import dbtRunner
from pyspark.sql import SparkSession

from rankpack.engine.plan import PROJECT, load_plan
from rankpack.engine.runner import Engine
from rankpack.engine.sql import literal
from rankpack.inputs import Loader


def start_spark(folder, master="local[2]", **settings):
    """dbt's session method finds this session, and uses it."""
    return (
        SparkSession.builder.master(master)
        .config(
            map={
                "spark.driver.host": "127.0.0.1",
                "spark.driver.bindAddress": "127.0.0.1",
                "spark.driver.memory": "3g",
                "spark.ui.enabled": "false",
                "spark.ui.showConsoleProgress": "false",
                "spark.log.level": "OFF",
                "spark.sql.warehouse.dir": str(folder / "warehouse"),
                "spark.local.dir": str(folder / "local"),
            }
            | settings
        )
        .getOrCreate()
    )


def as_parquet(study, folder):
    """Write the study's tables as Parquet, and return the vars that point at them."""
    folder.mkdir(parents=True)
    pointers = {}
    with Engine(load_plan()) as engine:
        loader = Loader(engine)
        loader.add_study(study)
        loader.finish()
        for table in engine.plan["inputs"]:
            if engine.query(f"from inputs.{table} limit 1"):
                file = folder / f"{table}.parquet"
                engine.connection.execute(f"copy (from inputs.{table}) to {literal(file)}")
                pointers[f"rankpack_{table}"] = f"parquet.`{file}`"
    return pointers


def dbt_on_spark(folder, pointers, *arguments):
    return dbtRunner().invoke(
        [
            *arguments,
            *("--target", "spark", "--vars", json.dumps(pointers), "--quiet"),
            *("--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT)),
            *("--target-path", str(folder / "target"), "--log-path", str(folder / "logs")),
        ]
    )
