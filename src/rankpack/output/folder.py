"""The output folder: a result appears in it whole or not at all, and nothing in it is lost."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

import duckdb

from rankpack.engine.runner import first_line
from rankpack.errors import Problem, RankpackError
from rankpack.output import locks, manifest, swap
from rankpack.output.manifest import DATABASE, MANIFEST, OUTPUTS, Manifest

# A viewer's unsaved changes belong to the old database, and must never meet the new one.
VIEWER_LOG = f"{DATABASE}.wal"
NAMES = (MANIFEST, *OUTPUTS, VIEWER_LOG)
HISTORY = "history"
WRITE_ERRORS = (OSError, duckdb.IOException, duckdb.TransactionException, duckdb.FatalException)


class Draft:
    """A result in the making. `folder` takes its files, and `publish` shows them."""

    def __init__(self, out: Path, notify: Callable[[str], None]) -> None:
        self.out = out
        self.notify = notify
        self.folder = swap.begin(out, NAMES)

    def earlier(self) -> Manifest | None:
        """The manifest of the result that is there now, if its files may be replaced."""
        record = manifest.read(self.out)
        if foreign := [
            file for file in self.present() if not record or file.is_symlink() or file.is_dir()
        ]:
            remedy = "Move it away, or choose another --out."
            cause = "no manifest shows that rankpack wrote it, so it is not replaced"
            raise RankpackError(*(Problem(str(file), cause, remedy) for file in foreign))
        refuse_if_open_for_writing(self.out / DATABASE)
        return record

    def present(self) -> list[Path]:
        return [self.out / name for name in NAMES if os.path.lexists(self.out / name)]

    def place_in_history(self) -> str:
        """Where the present result goes if it is kept: after every numbered entry."""
        entries = (self.out / HISTORY).glob("*")
        last = max((int(entry.name) for entry in entries if entry.name.isdecimal()), default=0)
        return f"{HISTORY}/{last + (not self.is_kept_in(f'{HISTORY}/{last:03}')):03}"

    def is_kept_in(self, place: str) -> bool:
        """Whether these very files are there too, as after a run killed at the last moment."""
        pairs = [(file, self.out / place / file.name) for file in self.present()]
        return all(kept.exists() and kept.samefile(file) for file, kept in pairs)

    def publish(self, record: Manifest) -> None:
        manifest.write(record, self.folder)
        # Ask again, since the folder's owner may have been at work in it meanwhile.
        earlier = self.earlier()
        edited = manifest.edited_files(earlier, self.out) if earlier else []
        edited += [VIEWER_LOG] if (self.out / VIEWER_LOG).exists() else []
        if earlier and (edited or not manifest.same_analysis(record, earlier)):
            place = self.place_in_history()
            self.commit_keeping(place)
            for name in edited:
                self.notify(f"{name} was edited, and is kept in {self.out / place}")
        else:
            swap.commit(self.out, NAMES)

    def commit_keeping(self, place: str) -> None:
        kept = self.folder.with_name("kept")
        with locks.held(self.out / HISTORY):
            if not self.is_kept_in(place):
                swap.duplicate(self.present(), kept)
                kept.rename(self.out / place)
            try:
                swap.commit(self.out, NAMES)
            except OSError:
                if self.is_kept_in(place):
                    (self.out / place).rename(kept)
                raise


def refuse_if_open_for_writing(database: Path) -> None:
    """A reader just keeps the old file. A writer's changes would be lost, or spoil the new one."""
    try:
        if database.exists():
            duckdb.connect(database.absolute(), read_only=True).close()
    except duckdb.Error as error:
        if isinstance(error, duckdb.ConnectionException) or "set lock" in str(error):
            remedy = "Close it there, or open it read-only (duckdb -readonly), and run again."
            raise RankpackError(
                Problem(str(database), "it is open for writing in another program", remedy)
            ) from None


def cannot_write(path: Path, error: Exception) -> RankpackError:
    # DuckDB's message names the file that failed, which may be a spill in the temporary folder.
    cause = getattr(error, "strerror", None) or first_line(error)
    remedy = "Make room on the disk, or choose a place that you may write to."
    return RankpackError(Problem(str(path), f"it cannot be written: {cause}", remedy))


@contextlib.contextmanager
def drafting(out: Path, notify: Callable[[str], None]) -> Iterator[Draft]:
    """Hold the folder `out` for one run. Unless the draft is published, `out` stays as it was."""
    if "?" in str(out.absolute()):
        cause = "DuckDB cannot write to a path with a question mark"
        raise RankpackError(Problem(str(out.absolute()), cause, "Choose another --out."))
    try:
        with locks.held(out, lambda: notify(f"waiting for another run into {out}")):
            try:
                yield Draft(out, notify)
            finally:
                swap.settle(out, NAMES)
    except FileExistsError as error:
        remedy = "Move it away, or choose another --out."
        raise RankpackError(Problem(str(error.filename), "it is not a folder", remedy)) from None
    except WRITE_ERRORS as error:
        raise cannot_write(out, error) from None
