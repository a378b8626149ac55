"""The way from the queue to a sheet, and back into the study's labels."""

import random
import shutil

import openpyxl
import pytest
from annotate.judging import fill, hand_in, read
from steps import built
from support import cli, shared, write_study

import rankpack
from rankpack.api.session import start
from rankpack.inputs import Loader


def table(columns, *rows):
    return [dict(zip(columns.split(), row, strict=True)) for row in rows]


def ranges(study):
    [rows] = built(study, "unjudged_ranges")
    return {row["measure"]: (row["open"], row["low"], row["high"]) for row in rows}


@pytest.fixture
def packing_study(tmp_path):
    """Both arms pack 1. One also packs 2, whose claim y is unknown, and 3, never assessed."""
    tables = {
        "runs": table("run_id topic_id candidate_id rank", *(("r", "t", id, id) for id in "123")),
        "gains": table("topic_id candidate_id gain", ("t", "1", 1), ("t", "2", 0)),
        "candidates": table("candidate_id text", *((id, f"text {id}") for id in "123")),
        "claims": table(
            "topic_id claim_id weight text",
            ("t", "x", 1, "X"),
            ("t", "y", 2, "Y"),
            ("t", "z", 5, "Z"),
        ),
        "supports": table(
            "topic_id candidate_id claim_id supported",
            ("t", "1", "x", "true"),
            ("t", "2", "y", "unknown"),
        ),
        "arms": table(
            "arm_id run_id rule budget", ("one", "r", "greedy", 2), ("all", "r", "greedy", 6)
        ),
        "comparisons": table("comparison_id baseline treatment", ("c", "one", "all")),
        "measures": table("measure", ["P@1"]),
    }
    return write_study(tmp_path / "study", tables)


def test_pairs_come_in_the_queues_order_and_blanks_stay_open(packing_study):
    study, sheet = packing_study, packing_study / "unjudged.xlsx"
    assert cli("annotate", study).err == ""
    assert [(row[2], row[5], row[6], row[8]) for row in read(sheet)[1:]] == [
        ("3", "text 3", "Z", "z"),
        ("2", "text 2", "Y", "y"),
        ("3", "text 3", "Y", "y"),
        ("3", "text 3", None, None),
    ]
    cells = [cell for row in openpyxl.load_workbook(sheet).active.rows for cell in row]
    assert [cell.coordinate for cell in cells if cell.fill.fill_type] == ["H2", "H3", "H4", "D5"]
    answers = {("2", "y"): "yes", ("3", None): 1}
    fill(sheet, lambda row: answers.get((row["candidate_id"], row["claim_id"])))
    hand_in(sheet)
    assert ranges(study)["Coverage"] == (1, 2 / 8, 7 / 8)

    again = cli("annotate", study, "--only", "sheet")
    assert again.err == ""
    assert [(row[2], row[8]) for row in read(study / "unjudged-2.xlsx")[1:]] == [("3", "z")]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("t,1,0,,", "conflicting rows"),
        ("t,1,,x,no", "conflicting rows"),
        ("t,3,,,yes", "the row names no claim"),
        ("t,3,,z,maybe", "neither true nor false"),
    ],
)
def test_an_answer_never_replaces_a_label_and_is_never_lost(packing_study, row, message):
    (packing_study / "gains").mkdir()
    header = "topic_id,candidate_id,gain,claim_id,supported"
    (packing_study / "gains" / "unjudged.csv").write_text(f"{header}\n{row}\n")
    done = cli("annotate", packing_study, "--only", "sheet")
    assert done.status == 2
    assert "unjudged.csv" in done.err and message in done.err


def test_a_sheet_that_names_a_version_leaves_base_alone(packing_study):
    (packing_study / "gains").mkdir()
    rows = "version,topic_id,candidate_id,gain,query,text\nv,t,3,2,,\nv,t,4,,,\n"
    (packing_study / "gains" / "unjudged.csv").write_text(rows)
    with start(None, None, print, lambda _: None) as engine:
        loader = Loader(engine)
        loader.add_study(packing_study)
        loader.finish()
        added = engine.query("from inputs.gains where candidate_id > '2' order by all").rows
        assert added == [("v", "t", "3", 2), ("v", "t", "4", None)]
        assert len(engine.query("from inputs.supports")) == 2


def test_compare_writes_the_sheet_and_reads_it_back(tmp_path):
    runs = {"old": {"t": {"a": 2, "007": 1}}, "new": {"t": {"a": 1, "007": 2}}}
    sheet = tmp_path / "sheet.xlsx"

    def compare(**options):
        out = tmp_path / "out"
        return rankpack.compare({"t": {"a": 1}}, runs, "P@1", out, notify=len, **options)

    compare(sheet=sheet)
    assert read(sheet) == [["topic_id", "candidate_id", "gain"], ["t", "007", None]]
    fill(sheet, lambda _: 1)
    with pytest.raises(rankpack.RankpackError, match="it exists already"):
        compare(sheet=sheet)
    assert compare(judged=sheet).sql("select open, low, high from unjudged_ranges").rows == [
        (0, 0, 0)
    ]


def test_an_audit_is_a_blind_seeded_draw_that_corrects_the_delta(tmp_path):
    topics = [f"t{no}" for no in range(30)]
    listed = [("old", "a", 1), ("old", "b", 2), ("new", "b", 1), ("new", "a", 2)]
    tables = {
        "runs": table(
            "topic_id run_id candidate_id rank", *((t, *row) for t in topics for row in listed)
        ),
        "gains": table("topic_id candidate_id gain", *((t, id, 1) for t in topics for id in "bz")),
        "comparisons": table("comparison_id baseline treatment", ("c", "old", "new")),
        "measures": table("measure", ["P@1"]),
    }

    def draw(name, *seed):
        study = write_study(tmp_path / name, tables)
        assert cli("annotate", study, "--audit", 11, "--sheet", "csv", *seed).status == 0
        return study, read(study / "unjudged-audit.csv")[1:]

    study, rows = draw("study")
    drawn = list(dict.fromkeys(row[1] for row in rows))
    assert len(drawn) == 11 and drawn != sorted(drawn)
    assert [row[:4] for row in rows] == [["audit", t, id, ""] for t in drawn for id in "abz"]
    assert draw("same", "--seed", 0)[1] == rows != draw("other", "--seed", 1)[1]
    assert "already has the version audit" in cli("annotate", study, "--audit", 10).err
    assert built(study, "audited_deltas") == [[]]

    # People prefer b in three of the topics, and a in seven. The last is left unfinished.
    def answer(row):
        if (row["topic_id"], row["candidate_id"]) != (drawn[-1], "a"):
            return int((row["candidate_id"] == "b") == (row["topic_id"] in drawn[:3]))

    fill(study / "unjudged-audit.csv", answer)
    hand_in(study / "unjudged-audit.csv")
    [[found]] = built(study, "audited_deltas")
    assert (found["audited"], found["model_delta"], found["delta"]) == pytest.approx((10, 1, -0.4))


def test_the_head_of_the_sheet_narrows_the_range_more_than_a_random_part(tmp_path):
    given, study, chance = shared("studies/trec-dl19"), tmp_path / "study", random.Random(0)
    judgments = map(str.split, (given / "qrels.txt").read_text().splitlines())
    truth = {(topic, id): gain for topic, _, id, gain in judgments}
    kept = chance.sample(sorted(truth), len(truth) * 2 // 3)
    tables = {
        "gains": table("topic_id candidate_id gain", *((*key, truth[key]) for key in kept)),
        "comparisons": table("comparison_id baseline treatment", ("c", "bm25", "rankvicuna")),
        "measures": table("measure", ["nDCG@10"]),
    }
    (write_study(study, tables) / "runs").mkdir()
    for run in ("bm25", "rankvicuna"):
        shutil.copyfile(given / "runs" / f"{run}.run", study / "runs" / f"{run}.run")
    assert cli("annotate", study, "--only", "sheet", "--sheet", "csv").status == 0
    hand_in(study / "unjudged.csv")
    sheet = study / "gains" / "unjudged.csv"

    def judged(keys):
        def answer(row):
            key = row["topic_id"], row["candidate_id"]
            return truth.get(key, 0) if key in keys else None

        fill(sheet, answer)
        count, low, high = ranges(study)["nDCG@10"]
        return count, high - low

    count, width = judged([])
    queue = [tuple(row[1:3]) for row in read(sheet)[1 : count + 1]]
    head, scattered = judged(queue[: count // 4]), judged(chance.sample(queue, count // 4))
    assert head[0] == scattered[0] == count - count // 4
    assert head[1] < scattered[1] < width
