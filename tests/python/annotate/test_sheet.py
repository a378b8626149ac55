import openpyxl
import pytest
from annotate.judging import fill, hand_in, read
from steps import built
from support import cli

import rankpack
from rankpack.jobs.annotate import sheet_files

IDS = ["007", "1.10", "12345678901234567890", "NA", "MAR1", 'a,"b"', "é#1"]
TEXTS = {"judged": "x"} | dict.fromkeys(IDS, "=1+1\nand\x07more")
TOPICS = [{"topic_id": "t", "query": "=HYPERLINK(1)"}]


@pytest.mark.parametrize("suffix", ["xlsx", "csv"])
def test_the_sheet_changes_nothing_until_it_is_handed_in(make_study, suffix):
    arms = [{"arm_id": "a", "run_id": "r"}, {"arm_id": "b", "run_id": "r"}]
    comparisons = [{"comparison_id": "c", "baseline": "a", "treatment": "b"}]
    study = make_study(TEXTS, topics=TOPICS, arms=arms, comparisons=comparisons)

    def run():
        names = ("topic_scores", "topic_diagnoses", "conclusions", "rank_changes")
        return dict(zip(names, built(study, *names), strict=True))

    before = run()
    assert cli("annotate", study, "--only", "sheet", "--sheet", suffix).status == 0
    sheet = study / f"unjudged.{suffix}"
    header, *rows = read(sheet)
    assert header == ["version", "topic_id", "candidate_id", "gain", "query", "text"]
    assert [row[2] for row in rows] == sorted(IDS)
    assert {(row[4], row[5][:6]) for row in rows} == {("'=HYPERLINK(1)", "'=1+1\n")}

    gains = {id: place % 3 for place, id in enumerate(IDS) if id != "MAR1"}
    fill(sheet, lambda row: gains.get(row["candidate_id"]))
    assert run() == before

    hand_in(sheet)
    after = run()
    loaded = {row["candidate_id"]: row["gain"] for row in after["rank_changes"]}
    assert loaded == gains | {"judged": 1, "MAR1": None}


def test_a_workbook_holds_only_text_whatever_the_ids(make_study):
    study = make_study({"judged": "x", "=1+1": "y", "007": "#N/A"})
    refused = cli("annotate", study, "--only", "sheet", "--sheet", "csv")
    assert refused.status == 2
    assert "would run the id =1+1 as a formula" in refused.err
    assert cli("annotate", study, "--only", "sheet").status == 0
    page = openpyxl.load_workbook(study / "unjudged.xlsx").active
    assert {cell.data_type for row in page.rows for cell in row if cell.value} == {"s"}
    assert [cell.value for cell in page["C"]] == ["candidate_id", "007", "=1+1"]


def test_each_passage_of_a_top_k_is_asked_for_once(make_study):
    texts = {id: f"text {id}" for id in "abcde"}
    own = {"topic_id": "t", "candidate_id": "b", "text": "this topic's b"}
    study = make_study(
        texts,
        candidates=[{"candidate_id": id, "text": text} for id, text in texts.items()] + [own],
        measures=[{"measure": "P@2"}],
    )
    options = ("annotate", study, "--only", "sheet", "--sheet", "csv")
    assert cli(*options).status == 0
    assert [row[2::3] for row in read(study / "unjudged.csv")[1:]] == [["b", "this topic's b"]]

    (study / "measures.csv").write_text("measure\nP@4\n")
    assert "unjudged.csv is still to be filled in" in cli(*options).err
    hand_in(study / "unjudged.csv")
    assert cli(*options).status == 0
    assert [row[2] for row in read(study / "unjudged-2.csv")[1:]] == ["b", "c", "d"]
    fill(study / "unjudged-2.csv", lambda _: 0)
    hand_in(study / "unjudged-2.csv")
    assert "no sheet" in cli(*options).err


def test_a_workbook_opens_whatever_the_text(make_study):
    texts = {"judged": "x", "a": "a\ufffeb\uffffc\x1bd", "b": "😀" * 20_000, "c": "_xD800_"}
    study = make_study(texts)
    assert cli("annotate", study, "--only", "sheet").status == 0
    shown = [row[5] for row in read(study / "unjudged.xlsx")[1:]]
    assert shown == ["a b c d", "😀" * 16_383, "_x005F_xD800_"]


@pytest.mark.parametrize("id", ["a\uffff", "a\x01b", "a_x0041_", "😀" * 16_384], ids=range(4))
def test_an_id_that_a_workbook_would_change_is_refused(id, tmp_path):
    sheet = rankpack.Table(["candidate_id"], [[id]])
    with pytest.raises(rankpack.RankpackError, match="a workbook cannot hold the id"):
        sheet_files.write(sheet, tmp_path / "sheet.xlsx")
    sheet_files.write(sheet, tmp_path / "sheet.csv")
    assert read(tmp_path / "sheet.csv")[1] == [id]
