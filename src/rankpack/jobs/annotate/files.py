"""Adds files to a study: whole, all or none, and never in place of another."""

import contextlib
import tempfile
from pathlib import Path
from types import TracebackType
from typing import Self

import duckdb

from rankpack.engine.runner import first_line
from rankpack.errors import Problem, RankpackError


class NewFiles:
    def __init__(self, study: Path) -> None:
        self.study = study
        self._drafts: dict[Path, Path] = {}
        self._cleanup = contextlib.ExitStack()

    def __enter__(self) -> Self:
        return self

    def draft(self, target: Path) -> Path:
        """A hidden file to write. It becomes `target` when all has gone well."""
        if target.exists():
            remedy = "Move it away, or give a new name with --version."
            raise RankpackError(Problem(str(target), "the file exists", remedy))
        folder = tempfile.TemporaryDirectory(prefix=".draft-", dir=self.study)
        self._drafts[target] = Path(self._cleanup.enter_context(folder), target.name)
        return self._drafts[target]

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        with self._cleanup:
            try:
                if error is None:
                    self._publish()
            except OSError as failure:
                error = failure
        if isinstance(error, OSError | duckdb.IOException):
            remedy = "Annotate a study that you may write to, on a disk with room."
            raise RankpackError(Problem(str(self.study), first_line(error), remedy)) from None

    def _publish(self) -> None:
        with contextlib.ExitStack() as undo:
            for target, draft in self._drafts.items():
                if not target.parent.is_dir():
                    target.parent.mkdir()
                    undo.callback(target.parent.rmdir)
                # Claims the name, and fails if a file has taken it since the draft began.
                target.touch(exist_ok=False)
                undo.callback(target.unlink)
                draft.replace(target)
            undo.pop_all()
