"""Adds other tools' files to a study, as tables in JSON Lines. What the study holds stays."""

import contextlib
import importlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TextIO

from rankpack.engine.runner import Engine
from rankpack.engine.sql import literal
from rankpack.inputs import Loader, names
from rankpack.inputs.importers.export import Export, Row
from rankpack.inputs.reading import LONGEST_ROW, MB, shown
from rankpack.output.new_files import NewFiles, new_files

ENCODER = json.JSONEncoder(ensure_ascii=False)
RENAME = "Rename the file, or import it into another study."
Hashes = dict[int, int]
"""Of a row's key, and of its cells. They take the same room however long its text is."""


class Study:
    """The base rows that a study has, with those that are added to it."""

    def __init__(self, engine: Engine, folder: Path) -> None:
        self.engine = engine
        loader = Loader(engine)
        if folder.exists():
            loader.add_study(folder, whole=False)
        loader.finish()
        self.runs = self._distinct("run_id", "runs")
        self._claims: dict[str, set[str]] = defaultdict(set)
        for topic, claim in self._base("claims", ["topic_id", "claim_id"]):
            self._claims[topic].add(claim)
        self._known: dict[str, Hashes] = {}
        self._keys = {
            table: [name for name in spec["key"] if name != "version"]
            for table, spec in engine.plan["inputs"].items()
        }
        # A study that lists its topics or its measures has chosen them.
        self._has_measures = bool(self._distinct("measure", "measures"))
        judged, listed = self._distinct("topic_id", "gains"), self._distinct("topic_id", "topics")
        self._left_out = judged - listed if listed else set()
        self._implied = {
            "topics": [] if listed else [{"topic_id": id, "query": None} for id in sorted(judged)],
            "arms": []
            if self._distinct("arm_id", "arms")
            else [{"arm_id": id, "run_id": id, "rule": None} for id in sorted(self.runs)],
        }

    def _distinct(self, column: str, table: str) -> set[str]:
        return set(self.engine.query(f"select distinct {column} from inputs.{table}")[column])

    def _base(self, table: str, columns: Iterable[str]) -> Iterator[tuple[Any, ...]]:
        spec = self.engine.plan["inputs"][table]
        defaults = spec.get("defaults", {})
        cells = (f"coalesce({c}, {literal(defaults[c])})" if c in defaults else c for c in columns)
        base = " where coalesce(version, 'base') = 'base'" * ("version" in spec["key"])
        with self.engine.connection.cursor() as cursor:
            cursor.execute(f"select {', '.join(cells)} from inputs.{table}{base}")
            while rows := cursor.fetchmany(2048):
                yield from rows

    def _hashes(self, table: str, columns: Sequence[str]) -> Hashes:
        if table not in self._known:
            width = len(self._keys[table])
            rows = self._base(table, [*self._keys[table], *columns])
            self._known[table] = {hash(row[:width]): hash(row[width:]) for row in rows}
        return self._known[table]

    def new_rows(self, export: Export, rows: Iterable[Row]) -> Iterator[Row]:
        """Those whose key the study lacks."""
        own: dict[str, Hashes] = defaultdict(dict)
        claims: dict[str, set[str]] = defaultdict(set)
        differing: Counter[str] = Counter()
        for table, row in rows:
            if table == "runs":
                if export.name in self.runs:
                    raise export.refusal(f"the study has a run {export.name} already", RENAME)
                yield table, row
                continue
            if table == "claims":
                claims[row["topic_id"]].add(row["claim_id"])
            elif (table == "measures" and self._has_measures) or (
                table == "topics" and row["topic_id"] in self._left_out
            ):
                continue
            known = self._hashes(table, list(row))
            ids = tuple(map(row.get, self._keys[table]))
            key, cells = hash(ids), hash(tuple(row.values()))
            if key in own[table]:
                if own[table][key] != cells:
                    cause = f"{table} gets two rows for {shown(', '.join(filter(None, ids)), 120)}"
                    raise export.refusal(cause, "Keep one.")
                continue
            own[table][key] = cells
            if key in known:
                differing[table] += known[key] != cells
            elif (
                table not in ("candidates", "costs")
                or hash((None, row["candidate_id"])) not in known
            ):
                yield table, row

        export.place = str(export.path)
        for topic, ids_of_claims in claims.items():
            if self._claims.setdefault(topic, ids_of_claims) != ids_of_claims:
                cause = f"topic {shown(topic)} has other claims in the study or an earlier file"
                raise export.refusal(cause, "Check every system against the same claims.")
        for table, count in (+differing).items():
            export.engine.notify(f"{export.path}: {table}: the study's own row stays for {count:,}")
        for table, hashes in own.items():
            # A study with no such table has every judged topic and an arm for each run.
            for row in self._implied.pop(table, []):
                if (key := hash((row[self._keys[table][0]],))) not in hashes:
                    hashes[key] = hash(tuple(row.values()))
                    yield table, row
            hashes.update(self._known.get(table, {}))
            self._known[table] = hashes


def write(files: NewFiles, export: Export, rows: Iterable[Row]) -> Counter[Path]:
    """Returns the number of rows in each file."""
    name = f"{export.format}-{export.name.replace('/', '-')}.jsonl"
    counts: Counter[str] = Counter()
    with contextlib.ExitStack() as stack:
        tables: dict[str, TextIO] = {}
        for table, row in rows:
            if table not in tables:
                draft = files.draft(files.folder / table / name)
                tables[table] = stack.enter_context(
                    draft.open("x", encoding="utf-8", errors="replace", newline="")
                )
            line = ENCODER.encode(row)
            if len(line) > LONGEST_ROW // 4 and len(line.encode(errors="replace")) >= LONGEST_ROW:
                raise export.refusal(
                    f"a row passes the limit of {LONGEST_ROW // MB} MB", "Split it."
                )
            tables[table].write(line + "\n")
            counts[table] += 1
    return Counter({files.folder / table / name: count for table, count in counts.items()})


def import_files(
    engine: Engine, format: str, paths: Sequence[Path], folder: Path, split: str
) -> dict[Path, int]:
    read = importlib.import_module(f"rankpack.inputs.importers.{format}").read
    study = Study(engine, folder)
    run_ids = names.file_run_ids([str(path) for path in paths])
    written: dict[Path, int] = {}
    with new_files(folder, RENAME) as files:
        for path in {run_ids[str(path)]: path for path in paths}.values():
            name = run_ids[str(path)] + f"-{split}" * (format == "beir")
            export = Export(engine, format, path, name, split)
            written |= write(files, export, study.new_rows(export, read(export)))
    return written
