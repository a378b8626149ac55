"""Which of a header's names stand for which of a table's columns."""

import functools
import re
from collections.abc import Collection, Sequence

from rankpack.engine.plan import InputTable

LABELS = "relevance rel label grade rating target judgment"
# In order of preference: PyTerrier's frames have both docno and an internal docid.
OTHER_NAMES = {
    "topic_id": "qid query_id topic",
    "candidate_id": "docno doc_id corpus_id document_id passage_id pid candidate doc chunk_id",
    "claim_id": "claim subtopic_id subtopic",
    "run_id": "run",
    "arm_id": "arm",
    "comparison_id": "comparison",
    "origin_cluster": "cluster_id cluster",
    "runs.topic_id": "query query_text",
    "gains.topic_id": "query query_text",
    "gains.gain": f"{LABELS} score",
    "supports.supported": "label assignment support",
    "sources.source_id": "source parent_id doc_id document_id docno",
    "sources.candidate_id": "id",
    "subtopics.gain": f"{LABELS} score",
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
# Their columns are choices, so one whose name starts with min or max is meant to limit something.
DECLARATIONS = ("arms", "comparisons", "fusions", "gates", "settings")
LABEL_LIKE = (
    f"{LABELS} relevant judgement gain stars gold truth human class level click clicks clicked y"
    " annotation assessment verdict correct positive"
)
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
SOURCES: InputTable = {
    "key": ["topic_id", "candidate_id"],
    "required": ["candidate_id", "source_id"],
    "columns": dict.fromkeys(("source_id", "topic_id", "candidate_id"), "id"),
}
RESTATED = {"subtopics": SUBTOPICS, "judging_sheets": SHEETS, "sources": SOURCES}
"""Tables that only the loader knows. It restates their rows in the contract's."""


@functools.lru_cache(1024)
def letters(name: str) -> str:
    """`Topic ID`, `topic-id` and `topicId` are one name."""
    return re.sub(r"[\W_]", "", name).casefold()


@functools.lru_cache(1024)
def plain(name: str) -> str:
    """So are `cost` and `Cost (tokens)`."""
    return letters(re.sub(r"\([^()]*\)\s*$", "", name))


def one_slip(typed: str, name: str) -> bool:
    """Whether one letter was added, dropped or changed, or two changed places."""
    while typed and name and typed[0] == name[0]:
        typed, name = typed[1:], name[1:]
    swapped = typed[1::-1] + typed[2:]
    return typed != name and (name[1:] in (typed, typed[1:]) or name in (typed[1:], swapped))


class Glossary:
    """What the tables column_names and grades say of the others."""

    def __init__(self) -> None:
        self.names: list[tuple[str, str]] = []
        """Ours, and theirs."""
        self.grades: dict[str, float] = {}
        self.seen: set[str] = set()
        """The names in every header so far."""
        self.sheets: dict[str, str] = {}
        """The title of every workbook's every sheet so far, and its file."""


class Columns:
    def __init__(self, table: str, spec: InputTable, glossary: Glossary) -> None:
        self.glossary = glossary
        self.rivals = spec.get("rivals", {})
        # Where the judgments call their gain score, a run's score is still its score.
        self._renames = {
            letters(theirs): name
            for name, theirs in glossary.names
            if name in spec["columns"] and (table, name) != ("runs", "gain")
        }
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

    def translate(self, header: Sequence[str]) -> list[str]:
        """Our names in place of the user's. A column that is so displaced loses its name."""
        ours = [self._renames.get(letters(name)) for name in header]
        displaced = {plain(name) for name in ours if name}
        return [
            new or ("" if plain(old) in displaced else old)
            for new, old in zip(ours, header, strict=True)
        ]

    def find(self, header: Sequence[str]) -> dict[str, int]:
        places = {plain(name): place for place, name in enumerate(self.translate(header))}
        return {
            column: places.pop(given[0])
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
        labelled = not names.isdisjoint(("gain", *LABELS.split()))
        if self.table == "gains":
            return "rank" in names and not labelled
        return self.table == "runs" and labelled and names.isdisjoint(("score", "rank"))

    def repeated(self, header: Sequence[str], found: dict[str, int]) -> str | None:
        names = list(map(plain, header))
        return next((header[at] for at in found.values() if names.count(names[at]) > 1), None)

    def doubt(self, name: str, header: Sequence[str], found: dict[str, int]) -> str | None:
        """Why to ignore the column of this name could change the answer."""
        absent = [c for c in self.names if c not in found and self.kinds[c] != "text"]
        if near := [column for column in absent if one_slip(plain(name), plain(column))]:
            return f"its name is one slip from {near[0]}"
        words = "_".join(re.findall("[A-Z]?[a-z]+|[A-Z]+", re.sub(r"\(.*", "", name))).lower()
        for column, rivals in self.rivals.items():
            if column not in found and ends_in(words, rivals):
                return "it may say which rows count" if column == "row" else f"it may be {column}"
        if self.table in DECLARATIONS and re.match("(min|max)(imum)?(_|$)", words):
            return "it is no limit that rankpack knows"
        is_scored = "gain" in found and plain(header[found["gain"]]) == "score"
        if is_scored and ends_in(words, LABEL_LIKE):
            return "it may be the gain, and score a system's"
        return None


def ends_in(words: str, endings: str) -> bool:
    return f"_{words}".endswith(tuple(f"_{ending}" for ending in endings.split()))
