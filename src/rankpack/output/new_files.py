"""Adds files to a folder: whole, all or none, and never in place of another."""

import contextlib
import errno
import os
from collections.abc import Iterator
from pathlib import Path

from rankpack.errors import Problem, RankpackError
from rankpack.output import locks
from rankpack.output.folder import WRITE_ERRORS, cannot_write


class NewFiles:
    def __init__(self, folder: Path, drafts: Path, if_taken: str) -> None:
        self.folder = folder
        self._drafts = drafts
        self._if_taken = if_taken

    def draft(self, target: Path) -> Path:
        """A hidden file to write. It becomes `target`, in the folder or below, if all goes well."""
        draft = self._drafts / target.relative_to(self.folder)
        if os.path.lexists(target):
            raise self.taken(target)
        draft.parent.mkdir(parents=True, exist_ok=True)
        return draft

    def taken(self, target: object) -> RankpackError:
        return RankpackError(Problem(str(target), "it exists already", self._if_taken))


@contextlib.contextmanager
def new_files(folder: Path, if_taken: str = "Move it away.") -> Iterator[NewFiles]:
    """The drafts appear when the block ends without an error. `if_taken` is the remedy for a name
    in use. A new folder appears in one step; into one that exists, each whole file does."""
    try:
        home = Path(os.path.realpath(folder))
        root = next(each for each in (home, *home.parents) if each.is_dir())
        with locks.scratch(root) as drafts:
            files = NewFiles(folder, drafts / home.relative_to(root), if_taken)
            yield files
            for draft in filter(Path.is_file, drafts.rglob("*")):
                with draft.open("r+b") as file:
                    os.fsync(file)
            with contextlib.ExitStack() as undo:
                try:
                    merge(drafts, root, undo)
                except FileExistsError as error:
                    raise files.taken(error.filename) from None
                undo.pop_all()
    except WRITE_ERRORS as error:
        raise cannot_write(folder, error) from None


def merge(draft: Path, target: Path, undo: contextlib.ExitStack) -> None:
    if draft.is_dir() and target.is_dir():
        for entry in sorted(draft.iterdir()):
            merge(entry, target / entry.name, undo)
        return
    try:
        # Unlike a rename, a link fails if the name has been taken meanwhile.
        os.link(draft, target)
        undo.callback(target.unlink)
    except OSError:
        # A folder has no hard links, and on some file systems nor has a file.
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, "File exists", str(target)) from None
        draft.rename(target)
        undo.callback(target.rename, draft)
