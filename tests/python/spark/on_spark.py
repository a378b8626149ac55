"""Builds a study with dbt on a Spark that listens on 127.0.0.1 only."""

import json

import engines
from dbt.cli.main import dbtRunner
from pyspark.sql import SparkSession

from rankpack.engine.plan import PROJECT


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
    files = engines.as_parquet(study, folder)
    return {f"rankpack_{table}": f"parquet.`{file}`" for table, file in files.items()}


def dbt_on_spark(folder, pointers, *arguments):
    return dbtRunner().invoke(
        [
            *arguments,
            *("--target", "spark", "--vars", json.dumps(pointers), "--quiet"),
            *("--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT)),
            *("--target-path", str(folder / "target"), "--log-path", str(folder / "logs")),
        ]
    )
