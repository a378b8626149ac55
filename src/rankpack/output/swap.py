"""Replaces several files of one folder in a single step.

A rename replaces only one file. So each name first becomes a link that leads, through the link
`current`, to its old file. One rename points `current` at the new files, and then each name becomes
a plain file again. Wherever a kill falls, the names show all the old files or all the new ones.
"""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

WORK = ".rankpack-draft"


def duplicate(files: Iterable[Path], folder: Path) -> None:
    """Make a new folder with these files in it, at no cost where hard links exist."""
    folder.mkdir()
    for file in files:
        try:
            os.link(file, folder / file.name, follow_symlinks=False)
        except OSError, NotImplementedError:
            shutil.copy2(file, folder)


def point(link: Path, target: Path, work: Path) -> None:
    (work / "link").symlink_to(target)
    (work / "link").replace(link)


def begin(folder: Path, names: Iterable[str]) -> Path:
    """The place for the new files. The caller holds the folder until it has called `settle`."""
    settle(folder, names)
    (folder / WORK / "new").mkdir(parents=True)
    return folder / WORK / "new"


def commit(folder: Path, names: Iterable[str]) -> None:
    """From now on each name shows its new file, or nothing if it has none."""
    work = folder / WORK
    try:
        (work / "current").symlink_to("old", target_is_directory=True)
    except OSError:
        # With no links on this file system, the files can only move one by one.
        for name in names:
            move(work / "new" / name, folder / name)
        return
    duplicate((folder / name for name in names if (folder / name).exists()), work / "old")
    for name in names:
        if (folder / name).exists() or (work / "new" / name).exists():
            point(folder / name, Path(WORK, "current", name), work)
    point(work / "current", Path("new"), work)


def settle(folder: Path, names: Iterable[str]) -> None:
    """Leave plain files, whether the swap was finished, given up or killed."""
    work = folder / WORK
    for name in names:
        file = folder / name
        if file.is_symlink() and file.readlink() == Path(WORK, "current", name):
            move(work / "current" / name, file)
    if work.exists():
        shutil.rmtree(work)


def move(file: Path, target: Path) -> None:
    if file.exists():
        file.replace(target)
    else:
        target.unlink(missing_ok=True)
