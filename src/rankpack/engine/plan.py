"""The dbt project as a plan. It comes compiled; an edited project is compiled once, and cached."""

import contextlib
import functools
import hashlib
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NotRequired, TypedDict, cast

from rankpack.errors import Problem, RankpackError

PACKAGE = Path(__file__).parents[1]
# A wheel carries the dbt project inside the package; a checkout has it at the top level.
PROJECT = PACKAGE / "dbt" if (PACKAGE / "dbt").is_dir() else PACKAGE.parents[1]
SHIPPED = PACKAGE / "engine" / "plan.json"
"""Written by `make plan`, so that installing and running need no dbt."""
SOURCES = (".py", ".sql", ".yml", ".md")


class Model(TypedDict):
    code: str
    kind: str
    """table, view or python."""
    parents: list[str]
    stored: bool
    """Whether results.duckdb keeps it."""
    skip_without: str | None
    """A `from` clause. When it has no rows neither has the model, and its code is not run."""
    columns: str
    """Its column definitions, for making it empty."""
    comments: dict[str, str]
    """The descriptions of a result table's columns, and under "" its own."""


class InputTable(TypedDict):
    key: list[str]
    required: list[str]
    columns: dict[str, str]
    """Each column's kind, as macros/inputs/input_contract.sql defines them."""
    defaults: NotRequired[dict[str, Any]]
    words: NotRequired[dict[str, list[str]]]
    rivals: NotRequired[dict[str, str]]
    """For a column, the words in another's name that suggest that it holds the same."""


class Plan(TypedDict):
    digest: str
    models: dict[str, Model]
    """Parents before children."""
    inputs: dict[str, InputTable]
    measures: dict[str, Any]
    pair_hash: str
    """The macro of that name, for the loader to work out while a row's ids are at hand."""


@functools.cache
def content_digest() -> str:
    """Identifies everything that the plan is made from."""
    digest = hashlib.sha256()
    files = [PROJECT / "dbt_project.yml", PACKAGE / "engine" / "compiler.py"]
    for top in ("analyses", "macros", "models"):
        for folder, _, names in sorted(os.walk(PROJECT / top)):
            files += [Path(folder, name) for name in sorted(names) if name.endswith(SOURCES)]
    for file in files:
        digest.update(file.name.encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()[:24]


def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("RANKPACK_CACHE") or platformdirs.user_cache_dir("rankpack"))


def cached() -> Path:
    return cache_folder() / f"plan-{content_digest()}.json"


def read(path: Path) -> Plan | None:
    """The plan in this file, if it is whole and was made from the project as it now is."""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        plan: Plan = json.loads(path.read_bytes())
        if plan["digest"] == content_digest() and plan["models"] and plan["inputs"]:
            return plan
    return None


def load_plan(notify: Callable[[str], None] = lambda _: None) -> Plan:
    if plan := read(SHIPPED) or read(cached()):
        return plan
    notify("compiling the dbt project, because its files have changed")
    return cast(Plan, json.loads(compile_into(cached(), notify)))


@functools.cache
def compiled() -> bytes:
    """Compile in a process of its own, where the user's dbt settings cannot reach."""
    import importlib.util
    import subprocess

    if not importlib.util.find_spec("dbt"):
        cause = "its models have been edited, and dbt is not installed to compile them"
        raise RankpackError(Problem(str(PROJECT), cause, "Run `pip install '.[dbt]'`."))
    settings = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("DBT_", "RANKPACK_"))
    }
    done = subprocess.run(
        [sys.executable, "-P", "-m", "rankpack.engine.compiler"],
        env=settings,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if done.returncode:
        cause = "dbt could not compile it: " + done.stderr.decode(errors="replace")[-2000:].strip()
        raise RankpackError(Problem(str(PROJECT), cause, "Mend the edit, or undo it."))
    return done.stdout


def compile_into(path: Path, notify: Callable[[str], None]) -> bytes:
    """Two processes may do this at once: each writes a whole file, and renames it into place."""
    plan = compiled()
    draft = path.with_suffix(f".{os.urandom(8).hex()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(plan)
        draft.replace(path)
    except OSError as error:
        notify(f"cannot keep it in {path.parent} ({error.strerror}); set RANKPACK_CACHE")
    return plan
