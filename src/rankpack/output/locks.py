"""Folders that one process holds at a time. The system lets go for a process that is killed."""

import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

SCRATCH = "rankpack-scratch-"


@contextlib.contextmanager
def locked(folder: Path, if_busy: Callable[[], None]) -> Iterator[None]:
    """Lock a folder that exists. If another holds it, call `if_busy` and then wait."""
    if sys.platform == "win32":
        # It has no lock for a folder, but it lets nobody remove a file that is open.
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if_busy()
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        if not os.path.samestat(os.fstat(descriptor), folder.stat()):
            raise FileNotFoundError
        yield
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def held(
    folder: Path, if_busy: Callable[[], None] = lambda: None, mode: int = 0o777
) -> Iterator[None]:
    """Make a folder if need be, and lock it. Folders made here and left empty are removed."""
    made = [each for each in (folder, *folder.parents) if not os.path.lexists(each)]
    with contextlib.ExitStack() as lock:
        try:
            while True:
                folder.mkdir(mode, parents=True, exist_ok=True)
                # Its last holder may have removed it meanwhile.
                with contextlib.suppress(FileNotFoundError):
                    lock.enter_context(locked(folder, if_busy))
                    break
            yield
        finally:
            for each in made:
                with contextlib.suppress(OSError):
                    each.rmdir()


def in_use() -> None:
    raise BlockingIOError


@contextlib.contextmanager
def scratch(inside: Path | None = None) -> Iterator[Path]:
    """A private temporary folder, hidden if it is `inside` one of the user's. Those that killed
    runs left behind are removed first."""
    parent, name = (inside, f".{SCRATCH}") if inside else (Path(tempfile.gettempdir()), SCRATCH)
    for left in parent.glob(name + "?" * 32):
        with contextlib.suppress(OSError), locked(left, in_use):
            shutil.rmtree(left)
    folder = parent / (name + os.urandom(16).hex())
    with held(folder, mode=0o700):
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
