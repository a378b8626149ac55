"""Which files of a study's folder hold which tables."""

import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from rankpack.errors import Problem
from rankpack.inputs.cells import trim_id
from rankpack.inputs.columns import DECLARATIONS, one_slip
from rankpack.inputs.names import stem

DATA = re.compile(
    r"[^.]*|.*\.(csv|tsv|tab|txt|json|jsonl|ndjson|parquet|pq|xlsx|xlsm|run|res|trec|qrels|gz"
    # These cannot be read, but to pass over one would silently drop a table.
    r"|xls|ods|numbers|feather|arrow|zip|bz2|xz|zst|lz4|7z|rar|tar|tgz|pkl|pickle|npy|npz)",
    re.IGNORECASE,
)
SETTINGS = re.compile(r"[^.].*\.(ya?ml|toml|ini|cfg|conf)", re.IGNORECASE)
# As browsers, spreadsheets and file managers name a download or a copy.
RESAVED = r"(.* - |copy of )?{}( ?\(\d+\)| - .*| copy( \d+)?|\.csv|\.tsv)*"
SPLITS = {"train", "dev", "test"}
OUTPUTS = {"results.duckdb", "results.duckdb.wal", "manifest.json", "history"}
SHEET = re.compile(r"unjudged.*\.(xlsx|csv)", re.IGNORECASE)
LITTER = re.compile(
    r"\..*|~\$.*|.*~|#.*#|readme(\..*)?|licen[cs]e(\..*)?|thumbs\.db|desktop\.ini|__\w+__"
    r"|__macosx|_success|.*:zone\.identifier|.*\.(md|ya?ml|py|ipynb|sh|sql|html|pdf)",
    re.IGNORECASE,
)


def entries(folder: Path) -> list[Path]:
    """Without what editors, systems and rankpack itself leave there."""
    own = OUTPUTS if (folder / "results.duckdb").exists() else ()
    return [
        path
        for path in sorted(folder.iterdir())
        if not LITTER.fullmatch(path.name)
        and path.name not in own
        and (not (path / "results.duckdb").exists() or entries(path))
    ]


def files_in(path: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    elif path.resolve() not in above:
        for entry in entries(path):
            yield from files_in(entry, (*above, path.resolve()))


def table_name(path: Path) -> str:
    return re.sub("[- ]", "_", (path.name if path.is_dir() else stem(path.name)).strip().lower())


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
        self._refuse_splits()

    def name(self, path: Path) -> str:
        return path.relative_to(self.study).as_posix()

    def _refuse(self, path: Path, cause: str, remedy: str) -> None:
        self.problems.append(Problem(self.name(path), cause, remedy))

    def _search(self, folder: Path, version: str | None) -> None:
        paths = entries(folder)
        for path in paths:
            is_folder, name = path.is_dir(), table_name(path)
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
        self._search_settings(folder)
        for path in paths:
            if DATA.fullmatch(path.name) and table_name(path) not in self.tables:
                self._refuse_resaved(path)

    def _refuse_resaved(self, path: Path) -> None:
        """Without its table such a file is no spare copy, and a lost gate would pass."""
        given = {file.table for file in self.files if path.parent in file.path.parents}
        for table in sorted({*self.tables} - given):
            if re.fullmatch(RESAVED.format(table), stem(path.name).strip().lower()):
                remedy = f"Rename it {table}{path.suffix}, or move it out of the study."
                self._refuse(path, f"it would be ignored, and no file is named {table}", remedy)

    def _search_settings(self, folder: Path) -> None:
        """YAML and its kin hold no table, but may be meant as one."""
        # A dbt project describes its seeds in YAML files of the same names.
        given = {file.table for file in self.files}
        for path in sorted([*folder.glob("*.*"), *folder.glob("[!.]*/*.*")]):
            if not SETTINGS.fullmatch(path.name) or not path.is_file():
                continue
            name = table_name(path if path.parent == folder else path.parent)
            meant = [table for table in self.tables if table == name or one_slip(name, table)]
            if meant and (meant[0] not in given or meant[0] in DECLARATIONS):
                remedy = f"Save it as {meant[0]}.csv, or move it out of the study."
                self._refuse(path, "no table is read from this format", remedy)

    def _refuse_splits(self) -> None:
        judgments = [f.path for f in self.files if f.table in ("qrels", "gains") and not f.version]
        splits = {path: SPLITS & {*re.split("[_.]", table_name(path))} for path in judgments}
        if len(set().union(*splits.values())) > 1:
            names = ", ".join(self.name(path) for path, split in splits.items() if split)
            remedy = "Keep one, or for a BEIR folder use: rankpack import beir FOLDER --to STUDY."
            self.problems.append(Problem(names, "these splits would be scored as one", remedy))

    def _search_versions(self, folder: Path) -> None:
        for path in entries(folder):
            before = len(self.files), len(self.problems)
            if path.is_dir():
                self._search(path, trim_id(path.name))
            if before == (len(self.files), len(self.problems)):
                remedy = "Put a version's files in versions/NAME/, named as in a study: qrels.txt."
                self._refuse(path, "it is not a folder that holds a table", remedy)
