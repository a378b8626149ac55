"""A small result table that reads well in a terminal and in a notebook."""

import html
from collections.abc import Container, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    import duckdb
    import pandas

SHOWN_ROWS = 60


def cell_text(value: object) -> str:
    """A value for people to read: four decimals, and no characters that a terminal would obey."""
    if isinstance(value, float):
        return f"{value:.4f}"
    if value is None:
        return ""
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


class Table:
    """Rows under named columns. Iterate for dicts, or index by a column's name for its values."""

    def __init__(self, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
        self.columns = list(columns)
        self.rows = rows

    @classmethod
    def fetch(
        cls, connection: duckdb.DuckDBPyConnection, sql: str, parameters: Sequence[object] = ()
    ) -> Self:
        cursor = connection.execute(sql, parameters)
        return cls([column[0] for column in cursor.description], cursor.fetchall())

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def __getitem__(self, column: str) -> list[Any]:
        place = {name: place for place, name in enumerate(self.columns)}[column]
        return [row[place] for row in self.rows]

    def to_pandas(self) -> "pandas.DataFrame":  # noqa: UP037 - inspect.signature would look it up
        import pandas

        return pandas.DataFrame(self.rows, columns=self.columns)

    def to_text(self, right: Container[int] = ()) -> str:
        """Every row, aligned. Numbers go right, as do the columns at the places in `right`."""
        cells = [[cell_text(value) for value in row] for row in [self.columns, *self.rows]]
        lines = [""] * len(cells)
        for place, column in enumerate(zip(*cells, strict=True)):
            width = max(map(len, column))
            numeric = any(isinstance(row[place], int | float) for row in self.rows)
            pad = str.rjust if numeric or place in right else str.ljust
            lines = [
                f"{line}{pad(cell, width)}  " for line, cell in zip(lines, column, strict=True)
            ]
        return "\n".join(line.rstrip() for line in lines)

    def _remark(self) -> str:
        return f"{SHOWN_ROWS} of {len(self):,} rows" if len(self) > SHOWN_ROWS else ""

    def __repr__(self) -> str:
        return f"{Table(self.columns, self.rows[:SHOWN_ROWS]).to_text()}\n{self._remark()}".rstrip()

    def _repr_html_(self) -> str:
        def row(tag: str, values: Sequence[object]) -> str:
            cells = "".join(f"<{tag}>{html.escape(cell_text(value))}</{tag}>" for value in values)
            return f"<tr>{cells}</tr>"

        body = "".join(row("td", values) for values in self.rows[:SHOWN_ROWS])
        head = row("th", self.columns)
        return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>{self._remark()}"
