"""Telling one run from many, and what each is called."""

import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from pathlib import Path
from typing import TypeGuard

from rankpack.inputs import frames, objects
from rankpack.inputs.cells import trim_id
from rankpack.inputs.columns import Columns


def is_path(data: object) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(data, str | os.PathLike)


def stem(name: str) -> str:
    """A file's name without its .gz and its last extension."""
    return Path(re.sub(r"(?i)(?<=.)\.gz$", "", name)).stem


def separate(runs: object, columns: Columns) -> list[tuple[str | None, object]]:
    """Each run of one, a list or a dict, with the name that the caller gave it."""
    if isinstance(runs, Mapping):
        if not columns.fits([str(key) for key in runs]) and any(map(holds_run, runs.values())):
            return [(trim_id(name), run) for name, run in runs.items()]
    elif isinstance(runs, Iterable) and not is_path(runs) and not frames.is_frame(runs):
        runs = list(runs)
        if not runs or any(map(holds_run, runs[:2])):
            return [(None, run) for run in runs]
    return [(None, runs)]


def holds_run(value: object) -> bool:
    """As against being a part of one: a row, or one topic's scores or ids."""
    if isinstance(value, Mapping):
        return bool(value) and not any(map(objects.is_plain, value.values()))
    if isinstance(value, list | tuple):
        return not objects.is_row(value) and bool(value) and objects.is_row(value[0])
    if isinstance(value, Set) or (hasattr(value, "tolist") and not frames.is_frame(value)):
        return False
    is_table = frames.is_frame(value) or hasattr(value, "to_dict")
    return is_table or is_path(value) or isinstance(value, Iterable)


def file_run_ids(paths: Sequence[str]) -> dict[str, str]:
    """The shortest names that tell the files apart: stems, then folders, then extensions."""
    parts = {path: Path(os.path.normpath(Path(path).absolute())).parts for path in paths}
    stems = {own: stem(own[-1]) for own in parts.values()}
    ids = {}
    for path, own in parts.items():
        rivals = {other for other in stems if stems[other] == stems[own]}
        spellings = (
            {
                other: "/".join([*other[1:-1][::-1][:depth][::-1], last(other[-1])])
                for other in rivals
            }
            for last in (stem, str)
            for depth in range(max(map(len, rivals)))
        )
        distinct = (names for names in spellings if len(set(names.values())) == len(rivals))
        ids[path] = trim_id(next(distinct, {own: path})[own])
    return ids


def unused(name: str, taken: Collection[str]) -> str:
    names = (name if count == 1 else f"{name} ({count})" for count in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)
