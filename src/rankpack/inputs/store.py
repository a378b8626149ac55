"""The tables of the `inputs` schema, and which input each of their rows came from."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from rankpack.engine.runner import Engine
from rankpack.engine.sql import identifier, literal
from rankpack.inputs.cells import TYPES
from rankpack.inputs.columns import RESTATED

ABOVE = r"""lag(columns(lambda name: name in ('score', 'rank', 'rowid'))) over () as "\0_above" """


class Part(NamedTuple):
    """The rows of one input."""

    table: str
    name: str
    home: str
    """The table that holds them, from the row `first` on."""
    first: int
    size: int
    run_id: str | None
    """Of every row, for a run that has no such column of its own."""

    @property
    def rows(self) -> str:
        return f"{self.home} where rowid >= {self.first} and rowid < {self.first + self.size}"


class Store:
    """Every input is appended to its table, but for a large run. That keeps a narrow table of its
    own, with only the columns that it has, and `inputs.runs` is a view of them all."""

    def __init__(self, engine: Engine) -> None:
        self._changed = engine.forget
        self.execute = engine.connection.execute
        self.tables = {**engine.plan["inputs"], **RESTATED}
        self._pair = engine.plan["pair_hash"]
        self.parts: list[Part] = []
        self.sizes: Counter[str] = Counter()
        self._large_runs: list[str] = []
        self._is_closed = False
        made = ["begin", "create schema inputs", *map(self._empty, self.tables)]
        self.execute(";".join([*made, self._run_lines(), "commit"]))

    def _run_lines(self, *tables: str) -> str:
        """Each row of a run beside the one above it. DuckDB streams that over one table, but not
        over a union, where it would hold a copy of every row."""
        tables = tables or ("select *, rowid from inputs.runs",)
        each = [f"select *, {ABOVE} from ({rows})" for rows in tables]
        return f"create or replace view inputs.run_lines as {' union all by name '.join(each)}"

    def _empty(self, table: str) -> str:
        kinds = self.tables[table]["columns"]
        columns = ", ".join(f'"{name}" {TYPES.get(kind, "text")}' for name, kind in kinds.items())
        columns += ", pair ubigint" * (table == "runs")
        return f"create or replace table inputs.{table} ({columns})"

    def forget(self, tables: Collection[str]) -> None:
        """Empty these tables, so that they can be loaded and closed again."""
        self._changed(*{part.table for part in self.parts} & {*tables})
        # A build lets rows arrive in any order, but a run's order is worth keeping.
        self.execute("set global preserve_insertion_order = true")
        if "runs" in tables and self._large_runs:
            if self._is_closed:
                self.execute("drop view inputs.runs; alter table inputs.small_runs rename to runs")
                self.execute(self._run_lines())
            for number in range(len(self._large_runs)):
                self.execute(f"drop table inputs.large_run_{number}")
                del self.sizes[f"inputs.large_run_{number}"]
            self._large_runs, self._is_closed = [], False
        for table in tables:
            if self.sizes.pop(f"inputs.{table}", 0):
                self.execute(self._empty(table))
        self.parts = [part for part in self.parts if part.table not in tables]

    def add(
        self, table: str, name: str, rows: str, run_id: str | None = None, *, large: bool = False
    ) -> Part:
        """Keeps all of a query's rows, or none if it fails."""
        home = f"inputs.{table}"
        added = "*"
        if "row_no" in self.tables[table]["columns"]:
            added += f", {self.sizes[home]} + row_number() over () as row_no"
        if table == "runs":
            rows = f"select *, {self._pair} as pair from ({rows})"
        if run_id is not None:
            added += f", {literal(run_id)} as run_id"
        if large and table == "runs":
            home = f"inputs.large_run_{len(self._large_runs)}"
            [(size,)] = self.execute(f"create table {home} as {rows}").fetchall()
            # The models read a row's place in its file from rowid.
            rowid = f"rowid + {len(self._large_runs) + 1 << 40} as rowid"
            self._large_runs.append(f"select {added}, {rowid} from {home}")
        else:
            [(size,)] = self.execute(
                f"insert into {home} by name select {added} from ({rows})"
            ).fetchall()
        self.parts.append(Part(table, name, home, self.sizes[home], size, run_id))
        self.sizes[home] += size
        self._changed(table)
        return self.parts[-1]

    def run_ids(self, part: Part) -> list[str]:
        if part.run_id is not None:
            return [part.run_id]
        found = self.execute(f"select run_id from {part.rows} group by run_id order by min(rowid)")
        return [run_id for (run_id,) in found.fetchall()]

    def rename_runs(self, part: Part, names: dict[str, str]) -> None:
        if cases := [f"when {literal(a)} then {literal(b)}" for a, b in names.items() if a != b]:
            change = f" set run_id = case run_id {' '.join(cases)} else run_id end where "
            self.execute("update " + part.rows.replace(" where ", change))

    def close(self) -> None:
        if not self._large_runs:
            return
        self._is_closed = True
        self.execute("alter table inputs.runs rename to small_runs")
        self.parts = [
            part._replace(home="inputs.small_runs") if part.home == "inputs.runs" else part
            for part in self.parts
        ]
        small = "select *, rowid from inputs.small_runs"
        small += " where false" * (not self.sizes["inputs.runs"])
        self.execute(
            f"create view inputs.runs as {' union all by name '.join([small, *self._large_runs])}"
        )
        self.execute(self._run_lines(small, *self._large_runs))

    def holders(self, tables: Collection[str], key: str | None) -> list[str]:
        """The inputs with a row that has this key; failing that, all of the tables' inputs."""
        parts = [part for part in self.parts if part.table in tables]
        if key and len(parts) > 1:
            parts = [part for part in parts if self._holds(part, key)] or parts
        return list(dict.fromkeys(part.name for part in parts))

    def _holds(self, part: Part, key: str) -> bool:
        _, *pairs = re.split(f"(?:^|, )({'|'.join(self.tables[part.table]['columns'])}) ", key)
        values = dict(zip(pairs[::2], pairs[1::2], strict=True))
        if part.run_id is not None and values.pop("run_id", part.run_id) != part.run_id:
            return False
        tests = "".join(f" and {identifier(c)}::text = {literal(v)}" for c, v in values.items())
        return bool(self.execute(f"select 1 from {part.rows}{tests} limit 1").fetchall())
