"""Rows of the result tables, and ways to look them up."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from types import SimpleNamespace as Row
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from rankpack.render.table import Table


def fetch(connection: Connection, sql: str) -> list[Row]:
    return [Row(**row) for row in Table.fetch(connection, sql)]


def grouped(rows: Iterable[Row], *key: str) -> dict[Any, list[Row]]:
    """The rows under each key, in their order. Any other key has none."""
    groups = defaultdict(list)
    for row in rows:
        groups[attrgetter(*key)(row)].append(row)
    return groups


def indexed(rows: Iterable[Row], *key: str) -> dict[Any, Row]:
    return {attrgetter(*key)(row): row for row in rows}
