"""TREC's subtopic judgments, as the loader restates them."""

from collections.abc import Iterator

from rankpack.inputs.importers.export import Export, Row

COLUMNS = {
    "claims": "topic_id, claim_id",
    "supports": "topic_id, candidate_id, claim_id",
    "gains": "topic_id, candidate_id, gain",
}


def read(export: Export) -> Iterator[Row]:
    with export.loaded("subtopics", export.path) as engine:
        for table, columns in COLUMNS.items():
            rows = engine.query(f"select {columns} from inputs.{table} order by all")
            yield from ((table, row) for row in rows)
