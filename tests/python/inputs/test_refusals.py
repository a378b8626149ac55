"""What cannot be read gets status 2, and a message with the file, the line and the cause."""

import gzip
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from support import WORKED_CASE, cli, read_study, write_study

from rankpack import RankpackError
from rankpack.inputs.reading import LONGEST_ROW

QRELS = "1 0 a 1\n1 0 b 0\n"
RUN = "1 Q0 a 1 2.5 x\n1 Q0 b 2 1.5 x\n"
HEADER = "qid,docno,score\n"
BAD_RUNS = {
    "word": (RUN + "1 Q0 c 3 high x\n", "line 3: score is 'high', not a number"),
    "nan": ("# made today\n\n" + RUN + "\n1 Q0 c 3 nan x\n", "line 6: score is 'nan'"),
    "underscore": (RUN + "1 Q0 c 3 1_0 x\n", "line 3: score is '1_0'"),
    "two signs": (RUN + "1 Q0 c +-3 1 x\n", "line 3: rank is '+-3'"),
    "crlf": (RUN.replace("\n", "\r\n\r\n") + "1 Q0 c 3 ? x", "line 5: score is '?'"),
    "cut in a line": (RUN + "1 Q0 c 3 1.", "line 3: it has 5 of the 6 fields"),
    "a field lost": (RUN + "1 Q0  3 1 x\n", "line 3: it has 5 of the 6 fields"),
    "joined": (RUN.strip() + RUN, "line 2: two rows have run together"),
    "space in an id": (RUN + "1 Q0 Apollo 11 3 0.5 x\n", "line 3: an id may hold a space"),
    "empty": ("", "it is empty"),
    "only comments": ("# nothing yet\n", "it has no rows"),
    "only a header": (HEADER, "it has no rows"),
    "cut gzip": (gzip.compress(RUN.encode())[:-6], "cut short"),
    "latin-1": (RUN.encode() + b"1 Q0 caf\xe9 3 1 x\n", "line 3: it is not UTF-8"),
    "utf-16": (RUN.encode("utf-16"), "it is not UTF-8"),
    "scores for ranks": ("1\ta\t9\n1\tb\t8\n", "does not count up"),
    "no score column": ("qid,docno,sim\n1,a,1\n", "line 1: no column score or rank"),
    "two score columns": ("qid,docno,score,Score\n1,a,1,2\n", "two columns are called"),
    "blank id": (HEADER + "1,a,1\n1, ,2\n", "line 3: candidate_id is blank"),
    "after a long cell": (HEADER + '1,"a\nb",1\n\n1,c,x\n', "line 5: score is 'x'"),
    "short row": (HEADER + "1,a,1\n1,b", "line 3: the header has 3 cells, and this row has 2"),
    "long row": (HEADER + "1,a,1,5\n", "line 2: the header has 3 cells, and this row has 4"),
    "open quote": (HEADER + '1,"a,1\n1,b,2\n', "line 2: a quoted cell is not closed"),
    "both marks": ("qid;docno;score\n1;a;1.200\n1;b;0,5\n", "line 2: score is '1.200', which"),
    "cut json": ('{"1": {"a": 1,\n"b": ', "line 2: it is not valid JSON"),
    "repeated key": ('{"1": {"a": 1, "a": 2}}', "the key a twice"),
    "json null": ('{"1": {"a": null}}', "topic_id 1, candidate_id a: score is blank"),
    "json list": ('{"qid": 1, "docno": ["a"], "score": 1}\n' * 2, "line 1: candidate_id is ['a']"),
    "deep json": ("[" * 100_000, "nests too deeply"),
    "cut parquet": (b"PAR1\x15\x04" + bytes(40), "it cannot be read"),
    "cut xlsx": (b"PK\x03\x04" + bytes(40), "not a readable xlsx"),
    "xls": (b"\xd0\xcf\x11\xe0" + bytes(40), "an old or a locked Excel workbook"),
}


def refusal(*arguments):
    done = cli(*arguments)
    assert (done.status, done.out) == (2, ""), done.err
    assert not Path("rankpack-out").exists()
    return done.err


@pytest.mark.parametrize("command", ["eval", "compare", "run"])
def test_a_bad_run_is_named_with_its_line(command, write):
    bad = {write(f"runs/{case}.x", content): said for case, (content, said) in BAD_RUNS.items()}
    files = write("qrels.txt", QRELS), write("runs/good", RUN), *bad
    said = refusal(command, *(["."] if command == "run" else files))
    assert "runs/good" not in said
    for file, message in bad.items():
        assert message in "".join(line for line in said.splitlines() if file in line)


def test_a_number_in_a_judged_id_is_not_taken_for_its_gain(write):
    said = refusal("eval", write("qrels", QRELS + "1 0 Apollo 11 2\n"), write("run", RUN))
    assert "qrels, line 3: an id may hold a space" in said


def test_one_id_in_two_unicode_forms(write):
    judged, run = "1 0 caf\u00e9 1\n", write("run", "1 Q0 cafe\u0301 1 2.5 x\n")
    assert "other Unicode code points" in refusal("eval", write("qrels", judged), run)
    both = write("both", judged + "1 0 cafe\u0301 1\n")
    assert "0.5000" in cli("eval", "-m", "R@1", both, run).out


def test_a_misspelt_limit_is_not_ignored(write):
    write("qrels.txt", QRELS), write("runs/a", RUN)
    write("gates.csv", "comparison_id,measure,min_gain,max_pval,note\nc,RR,0,0.05,mine\n")
    assert "max_pval would be ignored, but it is no limit" in refusal("run", ".")


def test_problems_of_several_files_and_rows_come_together(write):
    qrels = write("q.csv", "qid,docno,label\n1,a,\n1,b\n1,c,NaN\n")
    said = refusal("eval", qrels, write("r", RUN + "1 Q0 c 3 ? x\n" * 1000), "absent")
    for part in ("q.csv, line 2: gain is blank", "q.csv, line 3", "q.csv, line 4", "r, line 7"):
        assert part in said
    assert "absent: there is no such file" in said
    assert "9 problems" in said


@pytest.mark.parametrize("command", ["eval", "compare"])
@pytest.mark.parametrize(
    ("qrels", "run"),
    [(QRELS, RUN), ("qid,docno,label\n1,a,1\n", "qid,docno,rank,score\n1,a,1,2\n")],
)
def test_swapped_arguments_are_called_that(command, qrels, run, write):
    said = refusal(command, write("run", run), write("qrels", qrels), "qrels")
    assert said.count("Give the judgments first") == 2


@pytest.mark.parametrize(
    "faults",
    [
        [
            ("costs", 0, {"cost": ""}, "costs.csv, line 2: cost is blank"),
            (
                "claims",
                0,
                {"mandatory": "maybe"},
                "line 2: mandatory is 'maybe', neither true nor false",
            ),
        ],
        [
            ("costs", 0, {"cost": "-1"}, "costs.csv, candidate_id C1: cost is -1"),
            ("costs", 3, {"cost": "2.5"}, "costs.csv, candidate_id C4: cost is 2.5"),
            ("costs", 2, {"candidate_id": "C2"}, "costs.csv, candidate_id C2: conflicting rows"),
            ("arms", 0, {"run_id": "basline"}, "unknown run basline"),
            ("arms", 1, {"rule": "gready"}, "unknown rule gready"),
            ("arms", 2, {"version": "v9"}, "unknown version v9"),
            ("comparisons", 0, {"baseline": "nobody"}, "unknown arm nobody"),
            ("measures", 0, {"measure": "nDGC@3"}, "nDGC@3"),
        ],
    ],
    ids=["as it is read", "by a guard"],
)
def test_a_bad_row_of_a_study_is_named(faults, write, tmp_path):
    tables = read_study(WORKED_CASE)
    for table, row, change, _ in faults:
        tables[table][row] |= change
    lines = refusal("run", write_study(tmp_path / "study", tables)).splitlines()
    for table, *_, message in faults:
        assert any(f"{table}.csv" in line and message in line for line in lines), message


def test_a_guard_names_only_the_files_that_hold_the_key(write):
    write("runs/a.run", RUN)
    for name, rows in (("one", "1,a,1"), ("two", "1,b,1"), ("three", "1,a,2")):
        write(f"gains/{name}.csv", f"qid,docno,gain\n{rows}\n")
    assert "gains/one.csv, gains/three.csv, topic_id 1, candidate_id a" in refusal("run", ".")


def test_a_repeated_candidate_names_its_own_run(write):
    said = refusal("eval", write("q", QRELS), write("a.run", RUN), write("b.run", RUN * 2))
    assert "b.run, topic_id 1" in said and "a.run" not in said


@pytest.mark.parametrize("name", ["cost.csv", "cotss.csv", "Costz.tsv.gz", "ccosts/a.csv"])
def test_a_name_one_slip_from_a_table_is_refused(name, write):
    write("qrels.txt", QRELS), write("runs/a.run", RUN), write(name, "candidate_id,cost\n")
    assert "one slip from costs" in refusal("run", ".")


@pytest.mark.parametrize(
    "name", ["gates (1).csv", "gates - Sheet1.csv", "My study - Gates.csv", "gates.csv.txt"]
)
def test_a_table_under_a_downloads_name_is_not_lost(name, write, load, tmp_path):
    gates = "comparison_id,min_gain\nc,0\n"
    write("qrels.txt", QRELS), write("runs/a.run", RUN), write(name, gates)
    with pytest.raises(RankpackError, match="no file is named gates"):
        load(tmp_path)
    write("gates.csv", gates)
    assert len(load(tmp_path).gates) == 1


def workbook(name, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(name)
    return name


def test_a_sheet_of_gates_in_another_tables_workbook_is_not_lost(write, load, tmp_path):
    write("qrels.txt", QRELS), write("runs/a.run", RUN)
    sheets = {"arms": [["arm", "run"], ["a", "a"]], "Gates": [["comparison", "margin"], ["c", 0]]}
    workbook("arms.xlsx", **sheets)
    with pytest.raises(RankpackError, match=r"arms\.xlsx: its sheet gates would be ignored"):
        load(tmp_path)
    workbook("gates.xlsx", **sheets)
    assert len(load(tmp_path).gates) == 1


def test_a_formula_with_no_value_is_no_blank(write, load):
    rows = [["comparison_id", "min_gain", "max_p", "note"], ["c", 0, None, "=1+1"]]
    assert load(gates=workbook("g.xlsx", gates=rows)).gates == [
        {"comparison_id": "c", "min_gain": 0}
    ]
    rows[1][2] = "=0.05/5"
    with pytest.raises(RankpackError, match="the formula in C2 has no saved value"):
        load(gates=workbook("g.xlsx", gates=rows))
    # As a spreadsheet program saves one that gives a number, and one that gives no text.
    for cell, value in {"><f>x</f><v>0.01</v>": 0.01, ' t="str"><f>x</f><v></v>': None}.items():
        with zipfile.ZipFile("g.xlsx") as old, zipfile.ZipFile("saved.xlsx", "w") as new:
            for part in old.namelist():
                new.writestr(
                    part, re.sub('(?<=<c r="C2").*?(?=</c>)', cell, old.read(part).decode())
                )
        assert load(gates="saved.xlsx").gates[0].get("max_p") == value


def test_a_missing_study_or_table_is_named(write):
    assert "nowhere: there is no such folder" in refusal("run", "nowhere")
    assert "it is not a folder" in refusal("run", write("qrels.txt", QRELS))
    assert "it has no runs" in refusal("run", ".")


def test_a_count_with_a_thousands_mark_is_not_guessed(write, load):
    with pytest.raises(RankpackError, match=r"line 2: cost is '1\.000', which could be"):
        load(costs=write("costs.csv", "candidate_id;cost\na;1.000\n"))


def test_a_row_may_be_long_but_not_endless(write, load):
    text = "x" * (LONGEST_ROW - 100)
    assert load(topics=write("t.csv", f"qid,query\n1,{text}\n")).topics[0]["query"] == text
    for data in (
        write("long.csv", f"qid,query\n1,{text * 2}\n"),
        write("long.gz", gzip.compress(text.encode(), 1) * 500),
        write("lines.csv", 'qid,query\n1,"' + (text[:999] + "\n") * 20_000 + '"\n'),
        [{"qid": 1, "query": text * 2}],
        [{"qid": 1, "query": text * 5}],
    ):
        with pytest.raises(RankpackError, match="16 MB"):
            load(topics=data)
