"""A RAGAS dataset: each question with its retrieved and its reference contexts."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from rankpack.inputs.importers.export import Export, Ids, Row

EARLIER_NAMES = {"question": "user_input", "contexts": "retrieved_contexts"}


def passages(export: Export, record: dict[str, Any], side: str, by_id: bool) -> dict[str, Any]:
    """Each id's text, in order. As in RAGAS's recall, a context that comes twice counts once."""
    key = f"{side}_contexts"
    texts = [] if by_id and not record.get(key) else export.field(record, key, list)
    texts = export.texts(texts, key)
    if not by_id:
        return {Ids("p").of(text): text for text in texts}
    key = f"{side}_context_ids"
    ids = [export.id(id, f"one of {key}") for id in export.field(record, key, list)]
    if texts and len(texts) != len(ids):
        raise export.refusal(f"it has {len(ids)} {key} for {len(texts)} contexts")
    found: dict[str, Any] = {}
    for id, text in zip_longest(ids, texts):
        found.setdefault(id, text)
    return found


def read(export: Export) -> Iterator[Row]:
    topics, unjudged = Ids("q"), 0
    for given in export.records(export.path):
        record = {EARLIER_NAMES.get(key, key): value for key, value in given.items()}
        question = export.field(record, "user_input", str)
        topic = topics.next(question)
        yield export.topic(topic, question)
        ids = (record.get(f"{side}_context_ids") for side in ("retrieved", "reference"))
        by_id = None not in ids
        retrieved = passages(export, record, "retrieved", by_id)
        reference = passages(export, record, "reference", by_id)
        unjudged += not reference
        for rank, (id, text) in enumerate(retrieved.items(), 1):
            yield "runs", export.listed(topic, id, rank, text)
        for id in reference:
            yield "gains", {"topic_id": topic, "candidate_id": id, "gain": 1}
        for id in reference | retrieved:
            if text := retrieved.get(id) or reference.get(id):
                yield "candidates", {"topic_id": topic, "candidate_id": id, "text": text}
    if unjudged:
        export.engine.notify(f"{export.path}: with no reference context, so not scored: {unjudged}")
