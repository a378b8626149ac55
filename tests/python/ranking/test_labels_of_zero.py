"""Labels of 0 are ranked only where a measure reads them, and that changes no result."""

import pytest
from random_study import random_study
from steps import built, gain_rows, run_rows

from rankpack.engine.plan import load_plan

FAMILIES = load_plan()["measures"]["families"]
MEASURES = [
    *(name + {"IPrec": "@0.3", "P": "@4", "ERR_IA": "@5"}.get(name, "") for name in FAMILIES),
    *("Judged@3", "P(rel=0)@3", "AP(judged_only=True)", "nDCG(gains={0:2,-1:1})"),
]
READS_ALL = "Bpref(rel=7)"


def results(study, measures, *models):
    return built(study | {"measures": [{"measure": name} for name in measures]}, *models)


@pytest.fixture(scope="module")
def study():
    tables = random_study(3, topics=12)
    return {name: tables[name] for name in ("runs", "gains", "claims", "supports")}


def test_each_measure_scores_alike_beside_any_that_reads_further(study):
    expected, measures = results(study, [*MEASURES, READS_ALL], "topic_scores", "ranking_measures")
    depths = {row["last_zero_read"] for row in measures}
    assert len(depths) > 2
    for depth in depths - {max(depths)}:
        names = {row["measure"] for row in measures if row["last_zero_read"] <= depth}
        (scores,) = results(study, [name for name in MEASURES if name in names], "topic_scores")
        assert scores == [row for row in expected if row["measure"] in names]


@pytest.mark.parametrize("primary", ["nDCG@3", "AP", "Judged@3", "alpha_nDCG@3"])
def test_the_diagnoses_and_the_trace_are_alike(study, primary):
    models = "topic_diagnoses", "stage_trace"
    assert results(study, [primary], *models) == results(study, [primary, READS_ALL], *models)


def test_a_run_that_finds_only_labels_of_0_is_still_judged():
    runs = {"zeros": {"t": {"a": 1}}, "strangers": {"t": {"x": 1}}}
    study = {"runs": run_rows(runs), "gains": gain_rows({"t": {"a": 0, "b": 1}})}
    ranked, unmatched = results(study, ["AP"], "labelled_ranks", "unmatched_runs")
    assert (ranked, unmatched) == ([], [{"run_id": "strangers"}])
