"""nuggetizer's assignments to passages: a record for each query and passage."""

from collections.abc import Iterator

from rankpack.inputs.importers.export import Export, Ids, Row, assessed, label_card

VERDICTS = {
    "support": "true",
    "not_support": "false",
    "partial_support": "unknown",
    "failed": "unknown",
}


def read(export: Export) -> Iterator[Row]:
    claims: dict[str, set[str]] = {}
    for record in export.records(export.path):
        topic = export.id(record.get("qid"), "qid")
        nuggets = export.field(record, "nuggets", list)
        if "docid" not in record:
            remedy = "Give assignments to passages: nuggetizer assign --input-kind retrieval."
            raise export.refusal("it has no docid", remedy)
        ids, verdicts = Ids("n"), {}
        for nugget in nuggets:
            text = export.field(nugget, "text", str)
            assignment = export.field(nugget, "assignment", str).lower()
            if assignment not in VERDICTS:
                raise export.refusal(f"an assignment is {assignment[:40]!r}")
            verdicts[id := ids.next(text)] = VERDICTS[assignment]
            vital = export.field(nugget, "importance", str).lower() == "vital"
            yield "claims", {"topic_id": topic, "claim_id": id, "text": text, "mandatory": vital}
        if claims.setdefault(topic, set(verdicts)) != verdicts.keys():
            raise export.refusal(f"an earlier record has other nuggets for the query {topic}")
        yield from assessed(topic, export.id(record["docid"], "docid"), verdicts)
    yield label_card("nuggetizer")
