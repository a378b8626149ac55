"""RAGChecker's output: for each query, which retrieved passage entails which reference claim."""

from collections.abc import Iterator
from typing import Any

from rankpack.inputs.importers.export import Export, Ids, Row, assessed, label_card

VERDICTS = {"Entailment": "true", "Neutral": "false", "Contradiction": "false"}
NOTHING = "(nothing retrieved)"


def verdicts(export: Export, record: dict[str, Any], claims: int, passages: int) -> list[list[str]]:
    """For each passage, on each claim."""
    if not claims or not passages:
        return [[]] * passages
    rows = export.field(record, "retrieved2answer", list)
    if len(rows) != claims or any(not isinstance(r, list) or len(r) != passages for r in rows):
        raise export.refusal(f"retrieved2answer is not {claims} claims by {passages} passages")
    if others := {str(word) for row in rows for word in row} - VERDICTS.keys():
        raise export.refusal(f"retrieved2answer holds {min(others)[:40]!r}")
    return [[VERDICTS[word] for word in column] for column in zip(*rows, strict=True)]


def read(export: Export) -> Iterator[Row]:
    for record in export.records(export.path, under="results"):
        topic = export.id(record.get("query_id"), "query_id")
        yield export.topic(topic, export.field(record, "query", str))
        if record.get("gt_answer_claims") is None:
            remedy = "Give RAGChecker's output, made with its retriever metrics."
            raise export.refusal("it has no gt_answer_claims", remedy)

        ids, claims = Ids("c"), []
        for claim in export.field(record, "gt_answer_claims", list):
            parts = claim if isinstance(claim, list) else [claim]
            text = " ".join(export.texts(parts, "gt_answer_claims"))
            claims.append(ids.next(text))
            yield "claims", {"topic_id": topic, "claim_id": claims[-1], "text": text}

        # A doc_id may be absent, a place in the list, or shared by a document's chunks.
        ids, context = Ids("p"), export.field(record, "retrieved_context", list)
        found = verdicts(export, record, len(claims), len(context))
        for rank, (passage, own) in enumerate(zip(context, found, strict=True), 1):
            text, source = export.field(passage, "text", str), passage.get("doc_id")
            source = None if source in (None, "") else export.id(source, "doc_id")
            keys = {"topic_id": topic, "candidate_id": (id := ids.next(text))}
            yield "runs", export.listed(topic, id, rank, text)
            yield "candidates", {**keys, "text": text, "source_id": source}
            yield "costs", {**keys, "cost": len(text.split()), "unit": "words"}
            yield "contexts", {"arm_id": export.name, **keys, "position": rank}
            yield from assessed(topic, id, dict(zip(claims, own, strict=True)))
        if not context:
            # Only a judged topic is scored, and this one must count as a miss.
            yield from assessed(topic, NOTHING, {})
    yield "arms", {"arm_id": export.name, "run_id": export.name, "rule": "observed"}
    yield from (("measures", {"measure": name}) for name in ("SetP", "nDCG@10", "RR"))
    yield label_card("RAGChecker")
