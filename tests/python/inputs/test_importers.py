"""Other tools' files become a study that runs as it is. The samples are made up."""

import json
from pathlib import Path

import pandas
import pytest
from support import cli

import rankpack
from rankpack import RankpackError

YES, NO = "Entailment", "Neutral"


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def checked(id, texts, claims, verdicts):
    context = [{"doc_id": "0", "text": text} for text in texts]
    record = {"query_id": id, "query": "why", "retrieved_context": context}
    return record | {"gt_answer_claims": claims, "retrieved2answer": verdicts}


def reranked(qid, *hits):
    candidates = [
        {"docid": id, "score": score, "doc": {"segment": f"={id}\0"}} for id, score in hits
    ]
    return {"query": {"qid": qid, "text": "why"}, "candidates": candidates}


def assigned(docid, *assignments):
    nuggets = zip(("sky", "sea"), ("vital", "okay"), assignments, strict=False)
    keys = "text", "importance", "assignment"
    return {"qid": 1, "docid": docid, "nuggets": [dict(zip(keys, n, strict=True)) for n in nuggets]}


def means(study):
    results = rankpack.run(study, "out", notify=lambda _: None)
    assert results.status == 0
    return {(row["arm_id"], row["measure"]): row["value"] for row in results["arm_scores"]}


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def test_ragchecker_gives_its_claim_recall_and_context_precision(write):
    claims = [["sky", "is", "blue"], ["sea", "is", "wet"], ["ice", "is", "cold"]]
    results = [
        checked(
            "1", ["a", "b", "a", "c"], claims, [[YES, NO, YES, NO], [YES, NO, YES, YES], [NO] * 4]
        ),
        checked("2", ["d"], claims[:1], [[YES]]),
        checked("3", [], claims[:1], [[]]),
    ]
    done = cli(
        "import", "ragchecker", write("rag.json", json.dumps({"results": results})), "--to=s"
    )
    assert done.out.endswith("Next: rankpack run s\n")
    found = means("s")
    assert found["rag", "Coverage"] == pytest.approx((2 / 3 + 1 + 0) / 3)
    assert found["rag", "SetP"] == pytest.approx((3 / 4 + 1 + 0) / 3)
    other = write("other.json", json.dumps([checked("2", ["d"], claims[1:2], [[YES]])]))
    with pytest.raises(RankpackError, match="topic 2 has other claims"):
        rankpack.import_study("ragchecker", other, "s")


def test_beir_and_rank_llm_make_one_study_without_own_ids(write, load):
    write("tiny/corpus.jsonl", lines(*({"_id": id, "title": "T", "text": id} for id in "qab")))
    write("tiny/queries.jsonl", lines({"_id": "q", "text": "why"}, {"_id": "r", "text": "how"}))
    for split, row in {"test": "q\ta\t1", "train": "r\tb\t1"}.items():
        write(f"tiny/qrels/{split}.tsv", f"query-id\tcorpus-id\tscore\n{row}\n")
    assert "Add runs, then" in cli("import", "beir", "tiny", "--to=s").out
    assert (
        "--split as one of: test, train"
        in cli("import", "beir", "tiny", "--to=s", "--split=dev").err
    )
    write("tied.jsonl", lines(reranked("q", ("q", 2), ("a", 1), ("b", 1))))
    write("stale.json", json.dumps([reranked("q", ("b", 1), ("a", 2), ("q", 3))]))
    notices = []
    rankpack.import_study("rank_llm", ["tied.jsonl", "stale.json"], "s", notify=notices.append)
    assert notices == ["stale.json: scores are left out: they are not falling numbers"]
    found, loaded = means("s"), load(Path("s"))
    assert (found["tied", "RR"], found["stale", "RR"]) == (1, 0.5)
    assert [row["text"] for row in loaded.candidates] == ["T q", "T a", "T b"]
    assert loaded.topics == [{"topic_id": "q", "query": "why"}]
    with pytest.raises(RankpackError, match="has a run tied already"):
        rankpack.import_study("rank_llm", "tied.jsonl", "s")


@pytest.mark.parametrize("form", ["jsonl", "csv", "numpy", "parquet"])
def test_ragas_matches_by_id_or_else_by_text(form, write, load):
    texts = {"retrieved_contexts": ["it's, b", "a", "a"], "reference_contexts": ["a"]}
    ids = {"retrieved_context_ids": [7, 8, 9], "reference_context_ids": ["9"]}
    records = [{"user_input": "why", **texts}, {"user_input": "how", **texts, **ids}]
    frame = pandas.DataFrame(records)
    saved = {"jsonl": lines(*records), "csv": frame.to_csv(), "parquet": frame.to_parquet()}
    saved["numpy"] = pandas.read_parquet(write("p", saved["parquet"])).to_csv(sep=";")
    rankpack.import_study("ragas", write("data", saved[form]), "s")
    loaded = load(Path("s"))
    ranks = {(row["topic_id"], row["candidate_id"]): row["rank"] for row in loaded.runs}
    assert [ranks[row["topic_id"], row["candidate_id"]] for row in loaded.gains] == [2, 3]
    assert len(ranks) == len(loaded.candidates) == 5


def test_nuggets_and_subtopics_give_claims_supports_and_gains(write, load):
    records = assigned("a", "support", "support"), assigned("b", "partial_support", "not_support")
    rankpack.import_study("nuggets", write("n.jsonl", lines(*records)), "s")
    rankpack.import_study("subtopics", write("div.txt", "2 1 c 3\n2 2 c 1\n2 2 d 0\n"), "s")
    write("s/runs/a", "1 Q0 a 1 1 x\n")
    loaded = load(Path("s"))
    assert [row.get("mandatory") for row in loaded.claims] == [True, False, None, None]
    assert [row.get("supported") for row in loaded.supports[1:5]] == [
        "true",
        "unknown",
        "false",
        None,
    ]
    assert [row["gain"] for row in loaded.gains] == [2, 0, 3, 0]
    assert "number of claims" in loaded.label_cards[0]["scale"]


def test_an_import_narrows_neither_the_topics_nor_the_arms(write, load):
    write("s/qrels.txt", "1 0 a 1\n2 0 a 1\n"), write("s/runs/bm25", "1 Q0 a 1 1 x\n")
    record = checked("1", ["a"], ["sky"], [[YES]])
    rankpack.import_study("ragchecker", write("rag.json", json.dumps([record])), "s")
    loaded = load(Path("s"))
    assert [row["topic_id"] for row in loaded.topics] == ["1", "2"]
    assert [row["arm_id"] for row in loaded.arms] == ["rag", "bm25"]


GOOD = lines(reranked(1, ("a", 1)), reranked(2, ("a", 1)))


@pytest.mark.parametrize(
    ("format", "content", "message"),
    [
        ("rank_llm", GOOD + GOOD[:30], "bad, line 3: it is not valid JSON"),
        ("rank_llm", GOOD * 2, "bad, line 3: the query 1 comes a second time"),
        ("rank_llm", GOOD + lines(reranked(3, (None, 1))), "bad, line 3: docid is missing"),
        ("rank_llm", "[]", "bad: it has no records"),
        ("ragas", GOOD, "bad, line 1: it has no user_input"),
        ("ragas", "user_input,retrieved_contexts\nwhy,\"['a", "bad, line 2"),
        (
            "ragchecker",
            json.dumps([checked(1, "ab", ["c"], [[YES]])]),
            "record 1: .* 1 claims by 2",
        ),
        ("ragchecker", json.dumps([checked(1, "a", None, None)]), "Give RAGChecker's output"),
        (
            "nuggets",
            lines(assigned("a", "support"), assigned("a", "failed")),
            "line 2: supports gets",
        ),
        ("beir", GOOD, "it has no corpus.jsonl"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_is_refused_with_its_place_and_nothing_is_written(
    format, content, message, write
):
    write("bad", content), write("old/qrels.txt", "1 0 a 1\n")
    before = contents()
    for study in ("old", "new/study"):
        with pytest.raises(RankpackError, match=message):
            rankpack.import_study(format, "bad", study)
    assert contents() == before
