"""A BEIR folder: corpus.jsonl, queries.jsonl, and a file of judgments for each split."""

from collections.abc import Iterator
from pathlib import Path

from rankpack.inputs.importers.export import Export, Row, titled
from rankpack.inputs.names import stem


def member(export: Export, name: str) -> Path:
    for path in (export.path / name, export.path / f"{name}.gz"):
        if path.exists():
            return path
    export.place = str(export.path)
    remedy = "Give the folder that holds corpus.jsonl, queries.jsonl and qrels/."
    splits = sorted(stem(path.name) for path in export.path.glob("qrels/*.tsv*"))
    if splits and name.startswith("qrels"):
        remedy = f"Give --split as one of: {', '.join(splits)}."
    raise export.refusal(f"it has no {name}", remedy)


def read(export: Export) -> Iterator[Row]:
    corpus, queries = member(export, "corpus.jsonl"), member(export, "queries.jsonl")
    with export.loaded("gains", member(export, f"qrels/{export.split}.tsv")) as engine:
        gains = engine.query("select topic_id, candidate_id, gain from inputs.gains")
    if not gains:
        raise export.refusal("it has no judgments")
    yield from (("gains", row) for row in gains)

    judged, asked = set(gains["topic_id"]), set()
    for record in export.records(queries):
        if (id := export.id(record.get("_id"), "_id")) in judged:
            asked.add(id)
            yield "topics", {"topic_id": id, "query": export.field(record, "text", str)}
    if missing := judged - asked:
        raise export.refusal(f"the file ends without the judged query {min(missing)}")

    for record in export.records(corpus):
        text = titled(record.get("title"), export.field(record, "text", str))
        yield "candidates", {"candidate_id": export.id(record.get("_id"), "_id"), "text": text}
    # BEIR's evaluator removes a query's own id from its hits.
    yield "settings", {"exclude_own_id": True}
