"""Files as teams have them: other names, words for labels, other layouts. None is misread."""

import gzip
import io
import json
import tarfile
import zipfile

import numpy
import pandas
import polars
import pytest
from steps import Tables
from support import DATA, ROOT, cli, read_study, write_study

import rankpack
from rankpack import RankpackError

QRELS = "1 0 a 1\n1 0 b 0\n"
RUN = "1 Q0 b 1 2.5 x\n1 Q0 a 2 1.5 x\n"
SCORES = "nDCG@10\t0.6503", "AP\t0.5416"
FAULTS = {
    "archive-called-bad-encoding": (2, ["compressed with lz4"]),
    "beir-splits-merged": (2, ["qrels/test.tsv, qrels/train.tsv", "rankpack import beir"]),
    "common-column-names-refused": (0, SCORES),
    "csv-with-spaces-taken-for-trec": (0, SCORES),
    "diversity-qrels-called-conflicting": (0, ["StRecall@2  0.7500"]),
    "headerless-run-refused": (0, SCORES),
    "headerless-topics-refused": (0, ["0.6503"]),
    "model-score-taken-as-label": (0, SCORES),
    "nested-results-refused": (0, [*SCORES, "under /default/test"]),
    "other-layout-read-as-qrels": (2, ["of its 5 fields"]),
    "peer-measure-name-refused": (0, ["0.6357"]),
    "run-accepted-as-judgments": (2, ["Give the judgments first"]),
    "suggestion-is-another-measure": (0, ["Accuracy@2  1.0000"]),
    "word-labels-refused": (2, ["words, not numbers: L0, L1, L2", "--grades L0=N,L1=N,L2=N"]),
}


@pytest.mark.parametrize("case", FAULTS)
def test_a_reported_fault_gives_its_right_result(case, monkeypatch, tmp_path):
    monkeypatch.chdir(DATA / "faults/inputs" / case)
    command = json.loads((DATA / "faults/inputs" / case / "case.json").read_text())["command"]
    done = cli(*(tmp_path if part == "out" else part for part in command))
    status, parts = FAULTS[case]
    assert done.status == status, done.err
    assert [part for part in parts if part not in done.out + done.err] == []


def test_a_no_in_a_label_column_is_no_support():
    results = Tables(DATA / "faults/negative-label-supports")
    assert results.sql("from arm_scores where measure = 'Coverage'")["value"] == [0]


def test_lists_of_ids_are_judgments_and_runs(write):
    relevant = {"1": {"101", "103"}, "2": numpy.array([104])}
    run = {"3": [], "1": ("102", "101", "103"), "2": [105, 104]}
    runs = {"listed": run, "saved": write("run.json", json.dumps(run))}
    scores = rankpack.evaluate(relevant, runs, ["RR", "AP"], notify=lambda _: None)
    assert scores.means["value"] == pytest.approx([0.5, 0.5417] * 2, abs=1e-4)
    assert rankpack.evaluate(write("q.json", '{"1": ["a"]}'), {"1": ["b", "a"]}, "RR")["RR"] == 0.5


def test_column_and_grades_read_an_export_as_it_is(write):
    rated = write("r.csv", "Question,asin,esci,label,score\nred lamp,a,E,0,1\nred lamp,b,i,1,2\n")
    said = cli("eval", rated, rated).err
    assert "no column topic_id" in said and "--column NAME=THEIRS" in said
    named = ["-mRR", "--column=topic_id=question", "--column=candidate_id=asin"]
    assert (
        "0.5000" in cli("eval", rated, rated, *named, "--column=gain=esci", "--grades=E=3,I=0").out
    )
    assert "0.5000" in cli("eval", rated, rated, *named, "--grades=0=1,1=0").out
    assert "1.0000" in cli("eval", rated, rated, *named, "--column=gain=score").out
    for wrong, message in {
        "--column=gain=escj": "--column: no file has a column escj",
        "--column=esci=gain": "no table has a column esci",
        "--grades=E=1,e=2": "e has two gains",
        "--grades=E": "argument --grades",
    }.items():
        assert message in cli("eval", rated, rated, *named, wrong).err
    with pytest.raises(RankpackError, match="--grades, row 1: gain is 'high', not a number"):
        rankpack.evaluate({"1": ["a"]}, {"1": ["a"]}, grades={"E": "high"})


def test_a_study_names_its_columns_and_grades_for_every_file(write, load, tmp_path):
    write("column_names.csv", "name,theirs\nclaim_id,nugget\ngain,stars\n")
    write("grades.csv", "word,gain\nGood,2\n"), write("runs/a", RUN)
    (
        write("claims.csv", "qid,nugget\n1,n\n"),
        write("gains.csv", "qid,docno,stars\n1,a,good\n1,b,1\n"),
    )
    loaded = load(tmp_path)
    assert [row["gain"] for row in loaded.gains] == [2, 1]
    assert loaded.claims == [{"topic_id": "1", "claim_id": "n"}]


def test_chunks_and_exclusions_are_options(write):
    qrels, run = {"q": {"d1": 1}}, {"q": ["q", "x#1", "d2#1", "d2#2", "d1#1"]}
    sources = {chunk: chunk.partition("#")[0] for chunk in run["q"]}
    options = {"measures": "RR", "sources": sources, "notify": lambda _: None}
    assert rankpack.evaluate(qrels, run, **options)["RR"] == 1 / 4
    rows = "".join(f"{chunk},{source}\n" for chunk, source in sources.items())
    files = write("q", json.dumps(qrels)), write("r", json.dumps(run))
    flags = "--sources", write("s", "chunk_id,doc_id\n" + rows), "--exclude-own-id"
    assert (
        "0.5000"
        in cli("eval", *files, "-mRR", *flags, "--exclude", write("x", '{"q": ["x#1"]}')).out
    )
    with pytest.raises(RankpackError, match="source_id is both d1 and d2"):
        rankpack.evaluate(qrels, run, sources={"id": ["c", "c"], "source": ["d1", "d2"]})


@pytest.mark.parametrize(
    ("table", "header", "message"),
    [
        ("gains", "qid,docno,score,stars", "stars would be ignored, but it may be the gain"),
        ("supports", "qid,docno,claim,isRelevant", "it may be supported"),
        ("supports", "qid,docno,claim,start", "it may be start_offset"),
        ("claims", "qid,claim,importance,text", "it may be mandatory"),
        ("claims", "qid,claim,wieght,text", "one slip from weight"),
        ("answers", "arm,qid,claim,label", "it may say which rows count"),
        ("arms", "arm,run,top_k,note", "top_k would be ignored, but it may be depth"),
        ("gains", "question,document,stars,why", "no column topic_id"),
    ],
)
@pytest.mark.parametrize("separator", ",\t")
def test_a_column_that_could_change_the_answer_is_not_ignored(
    table, header, message, separator, write, load
):
    content = f"{header}\nred desk lamp,2,1,0\n".replace(",", separator)
    with pytest.raises(RankpackError, match=message):
        load(**{table: write("t", content)})


def test_a_harmless_column_in_any_table_gets_only_a_notice(load, tmp_path):
    harmless = dict.fromkeys(["description", "owner", "date", "Created By", "ticket", "team"], "x")
    plain = read_study(ROOT / "seeds") | {"settings": [{"seed": 1}]}
    noted = {table: [row | harmless for row in rows] for table, rows in plain.items()}
    expected, found = (
        load(write_study(tmp_path / str(n), t)) for n, t in enumerate((plain, noted))
    )
    assert len(found.notices) == len(plain)
    assert all(getattr(found, table) == getattr(expected, table) for table in plain)


def test_a_label_in_supports_is_read(write, load):
    words = "0", "yes", "Unknown", "not_support", "partial_support", "Entailment"
    rows = "".join(f"1,a,{word},{word},me\n" for word in words)
    loaded = load(supports=write("s", "qid,docno,claim,label,labelled_by\n" + rows))
    verdicts = " ".join(row["supported"] for row in loaded.supports)
    assert verdicts == "false true unknown false unknown true"
    with pytest.raises(RankpackError, match="line 2: supported is blank"):
        load(supports=write("s", "qid,docno,claim,label\n1,a,b,\n"))


@pytest.mark.parametrize("line", ["7\tit is\n", '"7"\t"it is"\n', "7\tit is\t\r\n"])
def test_two_fields_with_no_header_are_an_id_and_a_text(line, write, load):
    assert load(topics=write("t", line)).topics == [{"topic_id": "7", "query": "it is"}]


def packed(kind):
    data = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(data, "w") as archive:
            archive.writestr("run", RUN)
    else:
        with tarfile.open(fileobj=data, mode="w:gz") as archive:
            archive.addfile(tarfile.TarInfo("run"))
    return data.getvalue()


@pytest.mark.parametrize(
    ("table", "content", "message"),
    [
        ("runs", packed("zip"), "a zip archive"),
        ("runs", packed("tar"), "a tar archive"),
        ("runs", "1 doc1 1 0.9 7\n1 doc2 2 0.8 7\n", "second of its 5 fields"),
        ("runs", "1\t101\t0\n1\t102\t1\n1\t103\t1\n", "Give the judgments first"),
        ("gains", "1 doc1 1 0.9\n1 doc2 2 0.8\n", "Give the judgments first"),
        (
            "runs",
            '{"a": {"1": {"d": 1}}, "b": {"1": {"d": 1}}}',
            "several sets of runs, under /a, /b",
        ),
        ("runs", '{"query": {"qid": 1}, "candidates": []}', "rankpack import rank_llm"),
        ("gains", '{"qid": 1, "docid": 2, "nuggets": []}\n' * 2, "rankpack import nuggets"),
        ("gains", "user_input,retrieved_contexts\nwhy,[]\n", "rankpack import ragas"),
        ("runs", '{"results": [], "metrics": {}}', "rankpack import ragchecker"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_another_layout_is_named(table, content, message, write, load):
    with pytest.raises(RankpackError, match=message):
        load(**{table: write("file", content)})


def test_endless_blank_lines_are_refused_early(write, load):
    with pytest.raises(RankpackError, match="over 200 times its size"):
        load(runs=write("run.gz", gzip.compress(b"\n" * 2**20) * 2000))


@pytest.mark.parametrize("flag", ["-M0", "-M1.5", "-l-1", "-lnan"])
def test_a_bad_number_names_its_flag(flag):
    done = cli("eval", "qrels", "run", flag)
    assert done.status == 2 and f"argument {flag[:2]}/" in done.err


@pytest.mark.parametrize(
    "frame",
    [
        pandas.DataFrame({"qid": [1], "docno": ["a"], "score": [1j]}),
        pandas.DataFrame({"qid": [1], "docno": ["a"], "score": pandas.interval_range(0, 1)}),
        pandas.DataFrame({"qid": [1], "docno": ["a"], "score": [pandas.Timestamp(0)]}),
        polars.DataFrame({"qid": [1], "docno": ["a"], "score": [object()]}),
        polars.DataFrame({"qid": [1], "docno": ["a"], "score": [b"\xff"]}),
    ],
)
def test_an_odd_type_names_its_column(frame, load):
    with pytest.raises(RankpackError, match="row 1: score is"):
        load(runs=frame)


def test_embeddings_are_the_same_in_every_form(write, load):
    vectors = numpy.array([[0.5, -2, 1e-7], [1, 0, 3]])
    listed = {"candidate_id": ["a", "b"], "embedding": vectors.tolist()}
    frame = pandas.DataFrame({**listed, "embedding": list(vectors)})
    rows = pandas.DataFrame(listed).to_dict("records")
    for form in (
        listed,
        rows,
        frame,
        polars.DataFrame(listed),
        {**listed, "embedding": vectors},
        write("numpy.csv", frame.to_csv(index=False)),
        write("lists.csv", pandas.DataFrame(listed).to_csv(index=False)),
        write("e.jsonl", "\n".join(map(json.dumps, rows))),
        write("e.parquet", frame.to_parquet()),
    ):
        assert load(embeddings=form).embeddings == rows
    for bad in ("0.5", "[1, x]", "[1 ... 2]", [1, None], [[1], [2]]):
        with pytest.raises(RankpackError, match=r"row 1: embedding is .*not a list of numbers"):
            load(embeddings=[{"id": "a", "embedding": bad}])
