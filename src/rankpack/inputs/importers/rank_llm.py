"""rank_llm's requests or results: each query with its candidates, best first."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from rankpack.inputs.importers.export import Export, Row, titled

TEXT_KEYS = ("text", "segment", "contents", "content", "body", "passage")


def text_of(export: Export, hit: dict[str, Any]) -> str | None:
    doc = hit.get("doc", hit)
    if doc is None or isinstance(doc, str):
        return doc
    doc = export.field({"doc": doc}, "doc", dict)
    key = next((key for key in TEXT_KEYS if doc.get(key) is not None), None)
    return key and titled(doc.get("title"), export.field(doc, key, str))


def queries(export: Export) -> Iterator[tuple[object, str, list[dict[str, Any]]]]:
    """Each one's id, text and hits. Early versions kept the id in the hits."""
    for record in export.records(export.path):
        hits = export.field(record, "hits" if "hits" in record else "candidates", list)
        if not all(isinstance(hit, dict) for hit in hits):
            raise export.refusal("a candidate is not a record")
        if "hits" not in record:
            query = export.field(record, "query", dict)
            yield query.get("qid"), export.field(query, "text", str), hits
        elif hits:
            yield hits[0].get("qid"), export.field(record, "query", str), hits


def scores_fall(hits: list[dict[str, Any]]) -> bool:
    scores: list[Any] = [hit.get("score") for hit in hits]
    numbers = all(
        type(score) is int or (type(score) is float and math.isfinite(score)) for score in scores
    )
    return numbers and all(a >= b for a, b in pairwise(scores))


def read(export: Export) -> Iterator[Row]:
    # The list's order is the result. A reranker may leave stale or tied scores in it.
    has_scores = all(scores_fall(hits) for _, _, hits in queries(export))
    if not has_scores:
        export.engine.notify(f"{export.path}: scores are left out: they are not falling numbers")
    for qid, query, hits in queries(export):
        topic = export.id(qid, "qid")
        yield export.topic(topic, query)
        for rank, hit in enumerate(hits, 1):
            id, text = export.id(hit.get("docid"), "docid"), text_of(export, hit)
            score = {"score": hit["score"]} if has_scores else {}
            yield "runs", export.listed(topic, id, rank, text) | score
            if text:
                yield "candidates", {"topic_id": topic, "candidate_id": id, "text": text}
    yield "run_cards", {"run_id": export.name, "tie_policy": "rank"}
