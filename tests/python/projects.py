"""Copies of the dbt project, and dbt itself."""

import functools
import gc
import multiprocessing
import os
import shutil
import tempfile
from pathlib import Path
from types import SimpleNamespace

from support import ROOT, write_study

from rankpack.engine.plan import load_plan

SETTINGS = {
    "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
    "DBT_USE_COLORS": "false",
    "DBT_LOG_LEVEL_FILE": "none",
}
# Each command is a new process, forked from one that has already spent the seconds to import dbt.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(
    ["dbt.cli.main", "dbt.task.build", "dbt.adapters.duckdb", __name__]
)


def copy_project(folder, seeds=None, only=None):
    """A copy of the dbt project, with these tables in place of its seeds if any are given.

    To parse a model takes longer than to build it, so `only` keeps just these and their ancestors.
    """
    for name in ("analyses", "macros", "models", *(() if seeds else ("seeds",))):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copytree(ROOT / "tests", folder / "tests", ignore=shutil.ignore_patterns("python"))
    for name in ("dbt_project.yml", "profiles.yml", ".dbtignore"):
        shutil.copy(ROOT / name, folder)
    if seeds:
        write_study(folder / "seeds", seeds)
    if only is not None:
        models, kept = load_plan()["models"], list(only)
        for name in kept:
            kept += {*models[name]["parents"]} - {*kept}
        for file in [*folder.glob("models/**/*.*"), *folder.glob("analyses/*")]:
            if file.stem not in kept or file.suffix == ".yml":
                file.unlink()
    return folder


def copy_example(folder):
    """The example consumer, where it lies in a copy of the repository."""
    package, example = copy_project(folder), "examples/search_analytics"
    litter = shutil.ignore_patterns("target", "logs", "dbt_packages", "package-lock.yml", "*.pyc")
    shutil.copytree(ROOT / "tests/python", package / "tests/python", ignore=litter)
    (package / "tests/python/not_a_dbt_test.sql").write_text("select 1")
    return shutil.copytree(ROOT / example, package / example, ignore=litter)


def be_dbt(project, arguments, output):
    import parsedatetime
    from dbt.cli.main import cli

    # Looking for garbage is a large part of a short command.
    gc.disable()
    # After every statement dbt has agate build these tables of date words, which it never reads.
    parsedatetime.Constants = functools.cache(parsedatetime.Constants)
    os.environ.update(SETTINGS)
    os.chdir(project)
    with output.open("w") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    cli(arguments)


def dbt(project, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output")
        process = PROCESSES.Process(target=be_dbt, args=(project, [*map(str, arguments)], output))
        process.start()
        process.join()
        return SimpleNamespace(status=process.exitcode, out=output.read_text())
