"""Which files of a study's folder hold which tables."""

import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from rankpack.errors import Problem
from rankpack.inputs.cells import trim_id
from rankpack.inputs.columns import one_slip
from rankpack.inputs.names import stem

DATA = re.compile(
    r"[^.]*|.*\.(csv|tsv|tab|txt|json|jsonl|ndjson|parquet|pq|xlsx|xlsm|run|res|trec|qrels|gz"
    # These cannot be read, but to pass over one would silently drop a table.
    r"|xls|ods|numbers|feather|arrow|zip|bz2|xz|zst)",
    re.IGNORECASE,
)
SHEET = re.compile(r"unjudged.*\.(xlsx|csv)", re.IGNORECASE)
LITTER = re.compile(
    r"\..*|~\$.*|.*~|#.*#|readme(\..*)?|licen[cs]e(\..*)?|thumbs\.db|desktop\.ini|__\w+__"
    r"|__macosx|_success|.*:zone\.identifier|.*\.(md|ya?ml|py|ipynb|sh|sql|html|pdf)",
    re.IGNORECASE,
)


def entries(folder: Path) -> list[Path]:
    """Without what editors, systems and rankpack itself leave there."""
    return [
        path
        for path in sorted(folder.iterdir())
        if not LITTER.fullmatch(path.name) and not (path / "results.duckdb").exists()
    ]


def files_in(path: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    elif path.resolve() not in above:
        for entry in entries(path):
            yield from files_in(entry, (*above, path.resolve()))


class TableFile(NamedTuple):
    table: str
    path: Path
    version: str | None


class Layout:
    """A study's files, and what is wrong with their names."""

    def __init__(self, study: Path, tables: Collection[str], notify: Callable[[str], None]) -> None:
        self.study, self.tables, self.notify = study, tables, notify
        self.files: list[TableFile] = []
        self.problems: list[Problem] = []
        self._search(study, None)

    def name(self, path: Path) -> str:
        return path.relative_to(self.study).as_posix()

    def _refuse(self, path: Path, cause: str, remedy: str) -> None:
        self.problems.append(Problem(self.name(path), cause, remedy))

    def _search(self, folder: Path, version: str | None) -> None:
        for path in entries(folder):
            is_folder = path.is_dir()
            name = (path.name if is_folder else stem(path.name)).strip().lower()
            name = re.sub("[- ]", "_", name)
            is_data = is_folder or DATA.fullmatch(path.name)
            known = [*self.tables, *["versions"] * (is_folder and not version)]
            if is_data and name in self.tables:
                for file in files_in(path):
                    is_sheet = name == "gains" and SHEET.fullmatch(file.name)
                    self.files.append(
                        TableFile("judging_sheets" if is_sheet else name, file, version)
                    )
            elif name in known and is_folder:
                self._search_versions(path)
            elif is_data and (near := [table for table in known if one_slip(name, table)]):
                remedy = f"Rename it {near[0]}, or move it out of the study."
                self._refuse(path, f"its name is one slip from {near[0]}", remedy)
            elif is_data and name.startswith("unjudged"):
                self.notify(
                    f"{self.name(path)}: not loaded yet: fill it in, then move it into gains/"
                )
            elif name.startswith(tuple(self.tables)) or (
                is_data and not is_folder and name != "manifest"
            ):
                self.notify(f"{self.name(path)}: ignored, since no table has this name")

    def _search_versions(self, folder: Path) -> None:
        for path in entries(folder):
            before = len(self.files), len(self.problems)
            if path.is_dir():
                self._search(path, trim_id(path.name))
            if before == (len(self.files), len(self.problems)):
                remedy = "Put a version's files in versions/NAME/, named as in a study: qrels.txt."
                self._refuse(path, "it is not a folder that holds a table", remedy)
