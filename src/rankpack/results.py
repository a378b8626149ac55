"""What the two jobs return."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rankpack.engine.sql import identifier, literal
from rankpack.errors import Problem, RankpackError
from rankpack.render.table import Table


@dataclass(frozen=True, repr=False)
class Scores:
    """Ranking measures of one run or many."""

    means: Table
    """run_id, measure, value, topics."""
    topics: Table
    """run_id, topic_id, measure, value."""
    measures: Table
    """measure, family, summary, trec_name, convention."""

    def __getitem__(self, key: str | tuple[str, str]) -> float:
        """A mean: `scores[measure]` with one run, or `scores[run_id, measure]`."""
        found = [
            float(value)
            for run_id, measure, value, _ in self.means.rows
            if key in (measure, (run_id, measure))
        ]
        if len(found) != 1:
            known = f"the measures, as typed, are {', '.join(self.measures['measure'])}"
            raise KeyError(f"{key}: {'name the run too' if found else known}")
        return found[0]

    def wide(self, per_topic: bool = False) -> Table:
        """One row for each run, or each run and topic, and one column for each measure."""
        table, keys = (self.topics, 2) if per_topic else (self.means, 1)
        rows: dict[Sequence[Any], list[float]] = {}
        for row in table.rows:
            rows.setdefault(row[:keys], []).append(row[keys + 1])
        columns = [*table.columns[:keys], *self.measures["measure"]]
        return Table(columns, [(*key, *values) for key, values in rows.items()])

    def __repr__(self) -> str:
        return repr(self.wide())

    def _repr_html_(self) -> str:
        return self.wide()._repr_html_()


@dataclass(frozen=True, repr=False)
class Results:
    """A finished analysis, in its output folder."""

    folder: Path
    status: int
    """The exit status: 0 done, 1 a proof or an expectation failed, 3 a gate is not met."""
    summary: str
    manifest: dict[str, Any]

    def __getitem__(self, table: str) -> Table:
        return self.sql(f"from {identifier(table)} order by all")

    def sql(self, query: str, parameters: Sequence[object] = ()) -> Table:
        """Ask results.duckdb. The file is opened read-only, and only for this call."""
        import duckdb

        database = self._home() / "results.duckdb"
        settings: dict[str, Any] = {"autoinstall_known_extensions": False}
        try:
            with duckdb.connect(config=settings) as connection:
                connection.execute(
                    f"attach {literal(database)} as results (read_only); use results"
                )
                return Table.fetch(connection, query, parameters)
        except duckdb.Error as error:
            remedy = "docs/results.md lists the tables and their columns."
            raise RankpackError(Problem(str(database), str(error), remedy)) from None

    def _home(self) -> Path:
        """A later analysis into the same folder moves this one to its history."""
        from rankpack.output import manifest
        from rankpack.output.folder import HISTORY

        for folder in (self.folder, *sorted((self.folder / HISTORY).glob("*"), reverse=True)):
            if (record := manifest.read(folder)) and manifest.same_analysis(self.manifest, record):
                return folder
        cause = "it no longer holds these results"
        raise RankpackError(Problem(str(self.folder), cause, "Run the analysis again."))

    def __repr__(self) -> str:
        return self.summary
