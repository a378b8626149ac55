"""Which of a header's names stand for which of a table's columns."""

import functools
import re
from collections.abc import Collection, Sequence

from rankpack.engine.plan import InputTable

# In order of preference: PyTerrier's frames have both docno and an internal docid.
OTHER_NAMES = {
    "topic_id": "qid query_id topic",
    "candidate_id": "docno doc_id corpus_id document_id passage_id pid candidate doc",
    "claim_id": "claim subtopic_id subtopic",
    "run_id": "run",
    "arm_id": "arm",
    "comparison_id": "comparison",
    "origin_cluster": "cluster_id cluster",
    "gains.gain": "relevance rel label grade score",
    "subtopics.gain": "relevance rel label grade score",
    "subtopics.claim_id": "iteration",
    "candidates.candidate_id": "id",
    "candidates.text": "contents",
    "embeddings.candidate_id": "id",
    "embeddings.embedding": "vector",
    "topics.topic_id": "id",
    "topics.query": "text",
}
# What other tools write beside every run or judgment. Nobody needs telling that it is unused.
CUSTOMARY = {"", "q0", "iter", "iteration", "tag", "docid", "query", "text", "claim"}
# A file must have these, though a cell of theirs may be blank.
NEEDED = {
    "gains": "gain",
    "judging_sheets": "gain",
    "clusters": "origin_cluster",
    "answers": "claim_id",
}
SUBTOPICS: InputTable = {
    "key": ["version", "topic_id", "claim_id", "candidate_id"],
    "required": ["topic_id", "claim_id", "candidate_id", "gain"],
    "columns": dict.fromkeys(("version", "topic_id", "claim_id", "candidate_id"), "id")
    | {"gain": "number"},
}
SHEETS: InputTable = {
    "key": ["version", "topic_id", "candidate_id", "claim_id"],
    "required": ["topic_id", "candidate_id"],
    "columns": dict.fromkeys(["version", "topic_id", "candidate_id", "claim_id"], "id")
    | {"gain": "number", "supported": "verdict"},
}
RESTATED = {"subtopics": SUBTOPICS, "judging_sheets": SHEETS}
"""Tables that only the loader knows. It restates their rows in the contract's."""


@functools.lru_cache(1024)
def plain(name: str) -> str:
    """`Topic ID`, `topic-id` and `topicId` are one name; so are `cost` and `Cost (tokens)`."""
    return re.sub(r"\([^()]*\)\s*$|[\W_]", "", name).casefold()


def one_slip(typed: str, name: str) -> bool:
    """Whether one letter was added, dropped or changed, or two changed places."""
    while typed and name and typed[0] == name[0]:
        typed, name = typed[1:], name[1:]
    swapped = typed[1::-1] + typed[2:]
    return typed != name and (name[1:] in (typed, typed[1:]) or name in (typed[1:], swapped))


class Columns:
    def __init__(self, table: str, spec: InputTable) -> None:
        self.table = table
        self.kinds = spec["columns"]
        self.required = spec["required"]
        self.names = {
            column: [
                plain(name)
                for names in (column, *map(OTHER_NAMES.get, (column, f"{table}.{column}")))
                for name in (names or "").split()
            ]
            for column, kind in self.kinds.items()
            if kind != "order"
        }
        self.listed = ", ".join(self.names)

    def find(self, header: Sequence[str]) -> dict[str, int]:
        places = {plain(name): place for place, name in enumerate(header)}
        return {
            column: places[given[0]]
            for column, names in self.names.items()
            if (given := [name for name in names if name in places])
        }

    def missing(self, found: Collection[str]) -> list[str]:
        needed = [*self.required, *NEEDED.get(self.table, "").split()]
        missing = [column for column in needed if column not in found]
        if self.table == "runs":
            missing = [column for column in missing if column != "run_id"]
            if "score" not in found and "rank" not in found:
                missing.append("score or rank")
        return missing if missing or found else [f"of {self.table}"]

    def fits(self, header: Sequence[str]) -> bool:
        return not self.missing(self.find(header))

    def belongs_to_the_other(self, header: Sequence[str]) -> bool:
        """Whether a run was given as the judgments, or the reverse."""
        names = set(map(plain, header))
        labelled = not names.isdisjoint(("gain", "relevance", "rel", "label", "grade"))
        if self.table == "gains":
            return "rank" in names and not labelled
        return self.table == "runs" and labelled and names.isdisjoint(("score", "rank"))

    def repeated(self, header: Sequence[str], found: dict[str, int]) -> str | None:
        names = list(map(plain, header))
        return next((header[at] for at in found.values() if names.count(names[at]) > 1), None)

    def ignored(self, header: Sequence[str], found: dict[str, int]) -> list[str]:
        """The header's unused names, each with the column that it nearly spells, if any."""
        ignored = []
        for place, name in enumerate(header):
            if place not in found.values() and plain(name) not in CUSTOMARY:
                near = [c for c in self.names if c not in found and one_slip(plain(name), plain(c))]
                ignored.append(name.strip()[:40] + (f" (is it {near[0]}?)" if near else ""))
        return ignored
