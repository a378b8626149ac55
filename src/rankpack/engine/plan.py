"""The dbt project as a plan. A wheel carries it; a checkout's is compiled once, and cached."""

import contextlib
import functools
import hashlib
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NotRequired, TypedDict

import platformdirs

from rankpack.errors import Problem, RankpackError

PACKAGE = Path(__file__).parents[1]
# A wheel carries the dbt project inside the package; a checkout has it at the top level.
PROJECT = PACKAGE / "dbt" if (PACKAGE / "dbt").is_dir() else PACKAGE.parents[1]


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


@functools.cache
def content_digest() -> str:
    """Identifies everything that the plan is made from."""
    digest = hashlib.sha256()
    files = [PROJECT / "dbt_project.yml", PACKAGE / "engine" / "compiler.py"]
    for top in ("analyses", "macros", "models"):
        for folder, _, names in sorted(os.walk(PROJECT / top)):
            files += [Path(folder, name) for name in sorted(names) if not name.endswith(".pyc")]
    for file in files:
        digest.update(file.name.encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()[:24]


def file_name() -> str:
    return f"plan-{content_digest()}.json"


def load_plan(notify: Callable[[str], None] = lambda _: None) -> Plan:
    cache = Path(os.environ.get("RANKPACK_CACHE") or platformdirs.user_cache_dir("rankpack"))
    plan: Plan
    for folder in (PROJECT, cache):
        # Whatever else a file of that name holds, it is made again.
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            plan = json.loads((folder / file_name()).read_bytes())
            if plan["digest"] == content_digest() and plan["models"] and plan["inputs"]:
                return plan
    notify("compiling the dbt project, once for this version")
    plan = json.loads(compile_into(cache / file_name(), notify))
    return plan


@functools.cache
def compiled() -> bytes:
    """Compile in a process of its own, where the user's dbt settings cannot reach."""
    import subprocess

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
        raise RankpackError(Problem(str(PROJECT), cause, "Install rankpack again."))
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
