"""Frames, dicts and rows, as the Python API takes them."""

import subprocess
import sys
from decimal import Decimal

import ir_measures
import numpy
import pandas
import polars
import pyarrow
import pytest
from support import WORKED_CASE, read_study

import rankpack

NESTED = {1: {7: 2.5, 8: 1}, 2: {7: -1.0}}
COLUMNS = {"qid": [1, 1, 2], "docno": [7.0, 8.0, 7.0], "score": [2.5, 1, -1]}
DECIMALS = [Decimal("7.00"), Decimal("8.00"), Decimal("7.00")]
ROWS = [dict(zip(COLUMNS, row, strict=True)) for row in zip(*COLUMNS.values(), strict=True)]
EXPECTED = [("1", "7", 2.5), ("1", "8", 1), ("2", "7", -1)]
FORMS = {
    "nested": lambda: NESTED,
    "nested numpy": lambda: {
        numpy.int64(topic): {f" {id}": numpy.float32(score) for id, score in scores.items()}
        for topic, scores in NESTED.items()
    },
    "columns": lambda: COLUMNS,
    "columns by label": lambda: pandas.DataFrame(COLUMNS).to_dict(),
    "rows": lambda: ROWS,
    "named tuples": lambda: (ir_measures.ScoredDoc(*row) for row in EXPECTED),
    "pandas": lambda: pandas.DataFrame(COLUMNS),
    "pyterrier": lambda: pandas.DataFrame(COLUMNS).assign(docid=0, query=[object()] * 3),
    "pandas index": lambda: pandas.DataFrame(COLUMNS).set_index(["qid", "docno"]),
    "pandas objects": lambda: pandas.DataFrame(COLUMNS | {"docno": ["7", 8.0, 7]}),
    "pandas extensions": lambda: pandas.DataFrame(COLUMNS).astype(
        {"qid": "category", "docno": "Int64", "score": "double[pyarrow]"}
    ),
    "decimals": lambda: pandas.DataFrame(COLUMNS).assign(docno=DECIMALS),
    "arrow decimals": lambda: pyarrow.table(COLUMNS | {"docno": DECIMALS}),
    "polars": lambda: polars.DataFrame(COLUMNS, strict=False),
    "polars lazy": lambda: polars.LazyFrame(COLUMNS, strict=False),
    "arrow": lambda: pyarrow.table(COLUMNS),
    "arrow stream": lambda: pyarrow.table(COLUMNS).to_reader(),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_one_run_or_one_of_many(form, load):
    make = FORMS[form]
    for runs, run_ids in (
        (make(), ["run"]),
        ([make(), make()], ["run1", "run2"]),
        ({"b": make(), "a": make()}, ["b", "a"]),
    ):
        loaded = load(runs=runs, gains=make())
        assert (loaded.run_ids, loaded.notices) == (run_ids, [])
        rows = [tuple(row.values()) for row in loaded.runs]
        assert rows == [(run_id, *row) for run_id in run_ids for row in EXPECTED]
        assert [tuple(row.values()) for row in loaded.gains] == EXPECTED
        assert {source.path for source in loaded.sources} == {None}


def test_a_frame_may_hold_several_runs_and_a_given_name_wins(load):
    frame = pandas.DataFrame(COLUMNS)
    assert load(runs=frame.assign(run_id=["b", "a", "b"])).run_ids == ["b", "a"]
    assert {r["run_id"] for r in load(runs={"mine": frame.assign(run_id="x")}).runs} == {"mine"}


def test_a_topic_with_no_results_does_not_make_a_run_many(load):
    assert load(runs={"0": {}} | NESTED).run_ids == ["run"]
    assert load(runs=[{"0": {}} | NESTED]).run_ids == ["run"]


def test_a_single_precision_gain_is_the_number_that_it_shows(load):
    gain = numpy.float32(0.7)
    for gains in (pandas.DataFrame({"qid": 1, "docno": 7, "label": [gain]}), {1: {7: gain}}):
        assert load(gains=gains).gains[0]["gain"] == 0.7


@pytest.mark.parametrize("option", [{"score_direction": "ascending"}, {"tie_policy": "ranks"}])
def test_scores_alone_refuse_an_unknown_word(option):
    with pytest.raises(rankpack.RankpackError, match=r"unknown .* Use one of"):
        rankpack.evaluate(NESTED, NESTED, **option)


def test_a_late_fraction_among_python_integers_is_kept(load):
    gains = pandas.Series([1] * 5000 + [0.5, 1], dtype=object)
    frame = pandas.DataFrame({"qid": 1, "docno": gains.index, "label": gains})
    assert load(gains=frame).gains[-2]["gain"] == 0.5


@pytest.mark.parametrize(
    ("run", "message"),
    [
        (None, "None is not a table"),
        ({}, "it has no rows"),
        ({"1": {"a": 1}, "2": ["a", "b"]}, "topic_id 2: it holds"),
        ({"1": {"a", "b"}}, "topic_id 1: it holds a set, not a list of ids in order"),
        ([("1", "a", 1.0)], "row 1: .* has no named columns"),
        ({"1": {"a": float("nan")}}, "candidate_id a: score is 'nan'"),
        ({"1": {"\ud800": 1}}, "cannot be written as text"),
        ({"1": {1e17: 1}}, "too large to be exact"),
        ("a\0b", "no such file"),
        ({"\ud800": "absent"}, "no such file"),
        (COLUMNS | {"score": [1]}, "differ in length"),
        (pyarrow.table(COLUMNS | {"docno": [1.0, 1e17, 2.0]}), "row 2: .* too large to be exact"),
        (pyarrow.table(COLUMNS | {"score": [1.0, 2.0, float("nan")]}), "row 3: score is 'nan'"),
        (pyarrow.table(COLUMNS | {"score": [[1], [2], [3]]}), "score holds lists"),
        (pandas.DataFrame(COLUMNS | {"qid": [1, None, 2]}), "row 2: topic_id is blank"),
        (pandas.DataFrame(COLUMNS).assign(rank=1, score=numpy.nan), "score is NaN in every row"),
        (pandas.DataFrame(COLUMNS | {"score": [1j, 2, 3]}), "run"),
        (pandas.DataFrame(COLUMNS).drop(columns="qid"), "no column topic_id"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isprintable() else "",
)
def test_unusable_objects_raise_the_one_exception(run, message, load):
    with pytest.raises(rankpack.RankpackError, match=message):
        load(runs=run)


def test_a_study_may_be_frames(tmp_path, worked):
    tables = {
        name: pandas.read_csv(WORKED_CASE / f"{name}.csv") for name in read_study(WORKED_CASE)
    }
    sql = "from topic_scores order by all"
    assert rankpack.run(tables, tmp_path / "out").sql(sql).rows == worked.sql(sql).rows


def test_reading_files_imports_no_frame_library(plan):
    script = """import sys, rankpack
rankpack.evaluate(*sys.argv[1:], notify=len)
print({"pandas", "numpy", "pyarrow", "openpyxl"} & set(sys.modules))"""
    files = [WORKED_CASE / "gains.csv", WORKED_CASE / "runs.csv"]
    assert subprocess.check_output([sys.executable, "-c", script, *files]).strip() == b"set()"
