"""An engine for inputs that change between builds. It keeps every model that a change leaves as
it was, even below one that was made again and came out the same."""

from typing import Any

from rankpack.engine.plan import Plan
from rankpack.engine.runner import Connection, Engine, probed


class ReusingEngine(Engine):
    def __init__(self, plan: Plan, **resources: Any) -> None:
        super().__init__(plan, **resources)
        self._stamps: dict[str, object] = {}
        """For each input table and model, something that changes whenever its rows do."""
        self._made_from: dict[str, list[object]] = {}
        self._answers: dict[str, tuple[list[object], bool]] = {}

    def forget(self, *tables: str) -> None:
        super().forget(*tables)
        self._stamps |= {f"inputs.{table}": object() for table in tables}

    def has_rows(self, rows: str) -> bool:
        sources = [self._stamps.get(table) for table in probed(rows)]
        if rows not in self._answers or self._answers[rows][0] != sources:
            self._answers[rows] = sources, super().has_rows(rows)
        return self._answers[rows][1]

    def is_quick(self, name: str) -> bool:
        return super().is_quick(name) or self._made_from.get(name) == self._sources(name)

    def create(self, name: str, lane: Connection | None = None) -> None:
        sources = self._sources(name)
        if self._made_from.get(name) == sources:
            return
        self._made_from.pop(name, None)
        is_view = self.plan["models"][name]["kind"] == "view"
        if not (is_view and name in self._stamps):
            super().create(name, lane)
        if is_view or not sources:
            self._stamps[name] = sources
        else:
            rows = f"select count(*), sum(hash(hash(whole))) from {name} as whole"
            self._stamps[name] = (lane or self.connection).execute(rows).fetchall()
        self._made_from[name] = sources

    def _sources(self, name: str) -> list[object]:
        return [] if self.is_empty(name) else [self._stamps.get(read) for read in self.reads(name)]
