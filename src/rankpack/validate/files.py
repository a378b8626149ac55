"""Finds and reads the suites. One that is misplaced is read or refused, never passed over."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from rankpack.engine.plan import PROJECT
from rankpack.errors import Problem, RankpackError

REMEDY = "docs/proof.md shows how to write a suite."
YAML = (".yml", ".yaml")
OUTSIDE_REFERENCE = re.compile(r'"\$(?:ref|dynamicRef|recursiveRef)": "(?!#)([^"]+)')

Suite = dict[str, Any]


class SuiteLoader(yaml.SafeLoader):
    """YAML would keep the last of two equal keys, and so drop checks."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        keys = [key.value for key, _ in node.value]
        if twice := [key for key in keys if keys.count(key) > 1]:
            raise yaml.YAMLError(f"{twice[0]} is given twice")
        return super().construct_mapping(node, deep)


def looks_like_a_suite(file: Path) -> bool:
    with file.open("rb") as stream:
        start = stream.read(1 << 16)
    return all(re.search(key + rb'"?\s*:', start) for key in (b"query", b"expectations"))


def below(folder: Path) -> Iterator[Path]:
    """All but the hidden. A glob would pass over a folder that cannot be read."""
    for path in sorted(folder.iterdir()):
        if not path.name.startswith("."):
            yield from below(path) if path.is_dir(follow_symlinks=False) else [path]


def suite_files(study: Path) -> Iterator[Path]:
    for entry in sorted(study.glob("[!.]*")):
        if not entry.is_file() and re.fullmatch(r"expectations?", entry.name.strip().lower()):
            for file in below(entry):
                suffix = None if file.is_dir() else file.suffix.lower()
                if suffix in YAML or (suffix in (".json", ".txt", "") and looks_like_a_suite(file)):
                    yield file
            continue
        # A suite beside the tables, or in a folder whose name is a slip away.
        near = entry.is_dir() and entry.name.lower().startswith("exp")
        for file in sorted(entry.iterdir()) if near else [entry]:
            if file.suffix.lower() in YAML and file.is_file() and looks_like_a_suite(file):
                remedy = f"Move it into {study / 'expectations'}, or out of the study."
                raise RankpackError(Problem(str(file), "a suite is not run from here", remedy))


def read_suites(study: Path | None) -> list[Suite]:
    """rankpack's own suites, then the study's."""
    try:
        files = [
            *sorted(PROJECT.glob("expectations/*.yml")),
            *(suite_files(study) if study else ()),
        ]
        return [read_suite(file) for file in dict.fromkeys(file.resolve() for file in files)]
    except OSError as error:
        raise RankpackError(Problem(str(error.filename), str(error.strerror), REMEDY)) from None


def read_suite(file: Path) -> Suite:
    try:
        text = json.dumps(yaml.load(file.read_bytes(), SuiteLoader), default=str)
    except (yaml.YAMLError, ValueError, TypeError) as error:
        raise RankpackError(Problem(str(file), " ".join(str(error).split()), REMEDY)) from None
    if outside := OUTSIDE_REFERENCE.search(text):
        cause = f"a suite sees only the result tables, and its $ref points at {outside[1]}"
        raise RankpackError(Problem(str(file), cause, "Write the schema out in the suite."))
    match suite := json.loads(text):
        case {"query": str(), "expectations": [_, *_]}:
            return {**suite, "name": file.stem, "file": str(file)}
    raise RankpackError(Problem(str(file), "a suite needs a query and expectations", REMEDY))


def is_from_study(suite: Suite) -> bool:
    return Path(suite["file"]).parent != (PROJECT / "expectations").resolve()
