"""manifest.json: what went in, what came out, and what the folder held before."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from pathlib import Path, PurePath
from typing import Any

from rankpack import __version__
from rankpack.engine.plan import content_digest

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
DATABASE = "results.duckdb"
OUTPUTS = (DATABASE, "report.html", "report.md")
LABELS = ("gains", "claims", "supports")

Manifest = dict[str, Any]


def versions() -> dict[str, str]:
    libraries = ("duckdb", "great-expectations", "numpy", "scipy")
    own = {"rankpack": __version__, "models": content_digest()}
    return own | {name: version(name) for name in libraries}


def file_list(sources: Iterable[tuple[str, str]]) -> list[dict[str, str]]:
    """Tables and their files, by names that say nothing of the machine: manifests get passed on."""
    files = []
    for table, name in sources:
        path = PurePath(name)
        outside = path.is_absolute() or ".." in path.parts
        files.append({"table": table, "name": path.name if outside else name})
    return files


def changed_tables(tables: Mapping[str, object], others: Mapping[str, object]) -> list[str]:
    return sorted(name for name in {*tables, *others} if tables.get(name) != others.get(name))


def changed_labels(step: Mapping[str, Any]) -> dict[str, list[str]]:
    """The labels that changed at a step of the history, by the result that last showed them.
    Where the topics could not be compared, any change of a table of labels counts."""
    tables = [table for table in step["changed_tables"] if table in LABELS]
    return dict(step.get("changed_labels", {step["result"]: tables} if tables else {}))


def same_analysis(record: Manifest, earlier: Manifest) -> bool:
    keys = ("format_version", "versions", "digests_of", "tables")
    return all(record[key] == earlier.get(key) for key in keys)


def lineage(
    record: Manifest,
    earlier: Manifest | None,
    place: str,
    relabelled: Mapping[str, list[str]] | None = None,
) -> Manifest:
    """Every result that this folder has held and what changed after each. `place` is the next."""
    history = earlier.get("history", []) if earlier else []
    if earlier and not same_analysis(record, earlier):
        comparable = all(
            record[key] == earlier.get(key) for key in ("format_version", "digests_of")
        )
        step: dict[str, Any] = {
            "result": place,
            "changed_tables": changed_tables(record["tables"], earlier["tables"])
            if comparable
            else [],
            "changed_versions": changed_tables(record["versions"], earlier["versions"]),
        }
        history = [*history, step if relabelled is None else step | {"changed_labels": relabelled}]
    return {
        "changed_tables": history[-1]["changed_tables"] if history else [],
        "earlier_result": history[-1]["result"] if history else None,
        "history": history,
    }


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def own_digest(record: Manifest) -> str:
    rest = {key: value for key, value in record.items() if key != "digest"}
    return hashlib.sha256(json.dumps(rest).encode()).hexdigest()


def edited_files(record: Manifest, folder: Path) -> list[str]:
    """The folder's files that are there, but not as rankpack wrote them."""
    edited = [MANIFEST] if record.get("digest") != own_digest(record) else []
    return edited + [
        name
        for name in OUTPUTS
        if (folder / name).is_file() and file_digest(folder / name) != record["outputs"].get(name)
    ]


def write(record: Manifest, folder: Path) -> None:
    """Seal the folder's finished files, and see that they are all on the disk."""
    record["outputs"] = {name: file_digest(folder / name) for name in OUTPUTS}
    record["digest"] = own_digest(record)
    (folder / MANIFEST).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
    for name in (MANIFEST, *OUTPUTS):
        with (folder / name).open("r+b") as file:
            os.fsync(file)


def is_step(step: object) -> bool:
    match step:
        case {"result": str(), "changed_tables": list(tables), "changed_versions": list(names)}:
            return all(isinstance(name, str) for name in tables + names)
    return False


def read(folder: Path) -> Manifest | None:
    """The folder's manifest, unless it has none that rankpack wrote."""
    try:
        record: Manifest = json.loads((folder / MANIFEST).read_bytes())
    except FileNotFoundError, NotADirectoryError, IsADirectoryError, ValueError:
        return None
    match record:
        case {
            "format_version": int(),
            "versions": {"rankpack": str()},
            "tables": dict(),
            "outputs": dict(),
            "history": list(steps),
        } if all(map(is_step, steps)):
            return record
    return None
