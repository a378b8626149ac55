"""A study's layout, the names of runs, and the ways in that are not plain files."""

import gzip
import io
import os
import re
import sys
import threading
from pathlib import Path

import pytest
from support import ROOT, cli

from rankpack import RankpackError
from rankpack.engine.runner import Engine
from rankpack.inputs import Loader, records
from rankpack.inputs.columns import OTHER_NAMES

QRELS = "1 0 a 1\n1 0 b 0\n"
RUN = "1 Q0 b 1 2.5 x\n1 Q0 a 2 1.5 x\n"
NAMED_RUNS = "run_id,qid,docno,rank\nz,1,a,1\ny,1,a,1\n"


@pytest.fixture
def study(write, tmp_path):
    write("qrels.txt", QRELS), write("runs/a.run", RUN)
    return tmp_path


@pytest.mark.parametrize(
    ("paths", "run_ids"),
    [
        (["bm25.v2.run.gz", "x/dense", "b.CSV.GZ"], ["bm25.v2", "dense", "b"]),
        (["a/run.txt", "b/run.txt", "b/other.txt"], ["a/run", "b/run", "other"]),
        (["a/x/run.txt", "b/x/run.txt"], ["a/x/run", "b/x/run"]),
        (["run.bm25", "run.rm3"], ["run.bm25", "run.rm3"]),
        (["a.run", "./a.run", "a.run"], ["a", "a (2)", "a (3)"]),
        (["it's [1].run", "it's 1.run", "back\\slash"], ["it's [1]", "it's 1", "back\\slash"]),
    ],
)
def test_a_run_is_named_after_its_file(paths, run_ids, write, load):
    loaded = load(runs=[write(path, RUN) for path in paths])
    assert loaded.run_ids == run_ids
    assert [row["run_id"] for row in loaded.runs[::2]] == run_ids


@pytest.mark.parametrize("large", [False, True])
def test_a_run_id_column_names_runs_that_are_never_merged(large, write, load, monkeypatch):
    monkeypatch.setattr(records, "LARGE_FILE", 0 if large else records.LARGE_FILE)
    loaded = load(runs=[write("many.csv", NAMED_RUNS), write("y.run", RUN), "many.csv"])
    assert loaded.run_ids == ["z", "y", "y (2)", "z (2)", "y (3)"]
    assert list(dict.fromkeys(row["run_id"] for row in loaded.runs)) == loaded.run_ids
    with pytest.raises(RankpackError, match="its run_id column names 2"):
        load(runs={"mine": "many.csv"})


def test_large_and_small_runs_score_and_are_traced_alike(write, monkeypatch):
    monkeypatch.setattr(records, "LARGE_FILE", len(RUN))
    files = write("q", QRELS), write("small", RUN), write("large", RUN + "1 Q0 c 0 9 x\n")
    done = cli("eval", *files, "-m", "RR", "--format", "tsv")
    assert "0.5" in done.out and "0.333" in done.out
    said = cli("eval", *files, write("twice", RUN * 2)).err
    assert "twice, topic_id 1" in said and "large" not in said


def test_a_table_is_its_file_and_its_folder_in_order(study, write, load):
    write("measures/b.json", '[{"measure": "AP"}]'), write("measures/a.csv", "measure\nP.5,10\nRR")
    write("Measures.csv", "measure\nBpref\n"), write("runs/deep/a.run", RUN)
    loaded = load(study)
    assert [tuple(row.values()) for row in loaded.measures] == [
        ("Bpref", 1),
        ("P.5,10", 2),
        ("RR", 3),
        ("AP", 4),
    ]
    assert {row["run_id"] for row in loaded.runs} == {"runs/a", "deep/a"}
    assert [source.name for source in loaded.sources if source.table != "measures"] == [
        "qrels.txt",
        "runs/a.run",
        "runs/deep/a.run",
    ]
    assert all(source.path == study / source.name for source in loaded.sources)


def test_what_is_ignored_gets_a_notice_unless_it_is_litter(study, write, load):
    write("arms.csv", "arm_id,run_id,note,row_no\na,a,5,9\n"), write("gains.old.csv", "x")
    write("settings.csv", "seed,scope\n1,scores\n"), write("costs.csv", "docno,cost\n7.0,1\n")
    write("unjudged.xlsx", "x")
    for quiet in ("expectations/mine.yml", "README", "notes/a.csv", "make.py", "runs/.hidden"):
        write(quiet, "x")
    loaded = load(study)
    assert loaded.notices == [
        "gains.old.csv: ignored, since no table has this name",
        "unjudged.xlsx: not loaded yet: fill it in, then move it into gains/",
        "arms.csv: ignored unknown columns note, row_no",
        "costs.csv: candidate_id is text, so 7.0 does not match 7",
        "settings.csv: ignored unknown column scope",
    ]
    assert loaded.arms == [{"arm_id": "a", "run_id": "a", "row_no": 1}]
    assert loaded.settings == [{"seed": 1}]


def test_an_optional_table_with_no_rows_is_absent(study, write, load):
    write("arms.csv", "arm_id,run_id\n"), write("topics.json", "[]")
    loaded = load(study)
    assert (loaded.arms, loaded.topics) == ([], [])


def test_a_blank_gain_is_kept_only_in_a_named_version(write, load):
    withdrawn = "version,qid,docno,gain\nv2,1,a,\n"
    assert "gain" not in load(gains=write("g.csv", withdrawn)).gains[0]
    with pytest.raises(RankpackError, match="line 3: gain is blank"):
        load(gains=write("g.csv", withdrawn + "base,1,a,\n"))


def test_a_subtopic_is_a_claim_when_something_supports_it(write, load):
    subtopics = write("s.txt", "1 1 a 2\n1 1 a 2\n1 1 b 0\n1 2 a 0\n1 3 b 1\n")
    loaded = load(subtopics=subtopics, claims=[{"topic_id": 1, "claim_id": 3, "weight": 2}])
    assert [tuple(row.values()) for row in loaded.claims] == [("1", "3", 2), ("1", "1")]
    assert {tuple(row.values()) for row in loaded.supports} == {("1", "a", "1"), ("1", "b", "3")}
    nothing = load(subtopics=write("zero.txt", "1 1 a 0\n"))
    assert nothing.claims == [] and "gives no claims" in nothing.notices[0]
    with pytest.raises(RankpackError, match="claim_id 1, candidate_id a: conflicting rows"):
        load(subtopics=write("both.txt", "1 1 a 0\n1 1 a 1\n"))


def test_a_tsv_that_is_not_quoted_keeps_its_quotation_marks(write, load):
    for texts in (['"Yes," he said', '"No"'], ['"Yes', 'it is 5"'], ['"Yes', "no"]):
        lines = "".join(f"{id}\t{text}\n" for id, text in enumerate(texts))
        loaded = load(candidates=write("c.tsv", "pid\ttext\n" + lines))
        assert [row["text"] for row in loaded.candidates] == texts


def test_an_id_between_tabs_may_hold_spaces(write, load):
    loaded = load(
        runs=write("r", "1\tQ0\tApollo 11\t1\t 2.5\tx\n"),
        gains=write("q", "1\t0\tApollo 11\t1\n"),
    )
    assert [*loaded.runs[0].values()] == ["r", "1", "Apollo 11", 2.5, 1]
    assert [*loaded.gains[0].values()] == ["1", "Apollo 11", 1]


def test_judgments_may_have_a_further_number(write, load):
    assert load(gains=write("q", "1 0 a 2 0.9\n")).gains[0]["gain"] == 2


def test_standard_input_is_a_run_whose_bytes_are_kept(write, plan, monkeypatch):
    def pipe():
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(packed)))

    packed = gzip.compress(RUN.encode())
    pipe()
    assert "stdin\tall\tRR\t0.5" in cli("eval", write("q", QRELS), "-", "-mRR", "--format=tsv").out
    pipe()
    assert "given twice" in cli("eval", "q", "-", "-").err
    pipe()
    with Engine(plan) as engine:
        loader = Loader(engine)
        loader.add_runs("-")
        assert loader.sources[0].path.read_bytes() == packed


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_read_once(write, load):
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_text, args=[RUN + "bad\n"], daemon=True).start()
    with pytest.raises(RankpackError, match="pipe, line 3"):
        load(runs="pipe")


def test_the_reference_names_every_table_column_and_other_name(plan):
    page = (ROOT / "docs/inputs.md").read_text(encoding="utf-8")
    sections = dict(re.findall(r"(?ms)^### `(\w+)`$(.*?)(?=^##)", page))
    for table, spec in plan["inputs"].items():
        for name in spec["columns"]:
            assert f"`{name}`" in sections[table], (table, name)
    for name in " ".join(OTHER_NAMES.values()).split():
        assert f"`{name}`" in page


def test_a_folder_of_versions_names_its_rows(study, write, load):
    write("versions/second/qrels.txt", "1 0 a 0\n"), write("versions/second/subtopics", "1 7 a 1\n")
    write("versions/third/gains/a.csv", "qid,docno,gain,version\n1,a,,\n1,b,2,third\n")
    loaded = load(study)
    assert [(row.get("version"), row.get("gain")) for row in loaded.gains] == [
        *[(None, 1), (None, 0)],
        *[("second", 0), ("third", None), ("third", 2)],
    ]
    assert loaded.claims == [{"version": "second", "topic_id": "1", "claim_id": "7"}]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("versions/second.txt", QRELS, "not a folder that holds a table"),
        ("versions/second/judged.txt", QRELS, "not a folder that holds a table"),
        ("versions/second/runs/b", RUN, "runs has no versions"),
        ("versions/v/gains.csv", "version,qid,docno,gain\nw,1,a,1\n", "given as the version v"),
        ("version/second/qrels.txt", QRELS, "one slip from versions"),
        ("gates.yml", "- min_gain: 0", "Save it as gates.csv"),
        ("Gate.toml", "", "Save it as gates.csv"),
        ("gates/ci.yaml", "", "Save it as gates.csv"),
    ],
)
def test_a_file_that_would_be_missed_is_refused(name, content, message, study, write, load):
    write(name, content)
    with pytest.raises(RankpackError, match=message):
        load(study)


def test_a_folder_that_was_given_as_out_keeps_its_table(study, write, load):
    write("measures/mine.csv", "measure\nRR\n")
    for out in ("measures", "runs/out", "run"):
        for name in ("results.duckdb", "manifest.json", "report.md", "history/001/manifest.json"):
            write(f"{out}/{name}", "{}")
    loaded = load(study)
    assert (len(loaded.measures), len(loaded.runs), loaded.notices) == (1, 2, [])


def test_a_row_of_arms_may_end_early_unless_it_was_cut(write, load):
    arms = "arm_id,run_id,depth,rule\na,r,10"
    assert load(arms=write("arms.csv", arms + "\n")).arms[0]["depth"] == 10
    with pytest.raises(RankpackError, match="line 2: the header has 4 cells"):
        load(arms=write("arms.csv", arms))
