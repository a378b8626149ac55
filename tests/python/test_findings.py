"""One judge: what a difference amounts to, what gates make of it, and that every surface agrees."""

import html
import random
import re

import pytest
from random_study import random_study
from scipy import stats
from steps import Tables
from support import DATA, WORKED_CASE, cli, read_study, run_study, write_study
from tampering import TOPIC

import rankpack

TOPICS = 20
# Each run's rank of the one relevant passage, topic by topic. The baseline has it second.
RANKS = {
    "base": [2] * 20,
    "same": [2] * 20,
    "up": [1] * 12 + [2] * 8,
    "down": [4] * 12 + [2] * 8,
    "alike": [1] * 20,
    "noise": [1, 4, 4, 2] * 5,
    "under": [1] * 4 + [2] * 16,  # p 0.042
    "over": [1] * 5 + [4] * 2 + [2] * 13,  # p 0.088
    "paired": [1] * 4 + [2] * 16,
    "other": [1] + [2] * 19,
}
GATES = {
    ("up", "min_gain", 0.3): True,
    ("up", "max_topic_loss", 0): True,
    ("up", "max_p", 0.05): True,
    ("up", "not_worse", 1): True,
    ("up", "margin", 0): True,
    ("down", "min_gain", -0.2): True,
    ("down", "max_topic_loss", 0.2): False,
    ("down", "max_p", 0.05): False,
    ("down", "not_worse", 1): False,
    ("down", "margin", 0.2): False,
    ("noise", "min_gain", 0.01): False,
    ("noise", "max_p", 1): False,
    ("noise", "not_worse", 1): True,
    ("noise", "margin", 0.15): True,
    ("same", "min_gain", 0): True,
    ("same", "max_p", 1): False,
    ("same", "not_worse", 1): True,
    ("same", "margin", 0): True,
}


def ranked(ranks):
    return {
        "gains": [{"topic_id": t, "candidate_id": "hit", "gain": 1} for t in range(TOPICS)],
        "runs": [
            {"run_id": run, "topic_id": topic, "candidate_id": id, "rank": rank}
            for run, places in ranks.items()
            for topic, place in enumerate(places)
            for rank, id in enumerate([*"abc"[: place - 1], "hit", *"abc"[place - 1 :]], 1)
        ],
        "measures": [{"measure": "RR"}],
    }


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    """Each comparison is corrected alone, but for `paired` and `other`."""
    tables = ranked(RANKS)
    tables["comparisons"] = [
        {"comparison_id": id, "baseline": "base", "treatment": id}
        | {"family": "two" if id in ("paired", "other") else id}
        for id in list(RANKS)[1:]
    ]
    gates = {}
    for id, limit, threshold in GATES:
        gates.setdefault(id, {"comparison_id": id, "measure": "RR"})[limit] = threshold
    tables["gates"] = list(gates.values())
    # Under `kind` the gains of `up` shrink to two topics; `elsewhere` touches no scored topic.
    tables["gains"] += [
        {"version": "kind", "topic_id": t, "candidate_id": "a", "gain": 1} for t in range(2, 12)
    ] + [{"version": "elsewhere", "topic_id": "unscored", "candidate_id": "a", "gain": 1}]
    return run_study(tmp_path_factory.mktemp("judged"), tables)


def found(results, measure="RR"):
    rows = results.sql("from findings where branch is null and measure = ?", [measure])
    return {row["comparison_id"]: row for row in rows}


def test_each_finding_and_its_threshold(judged):
    rows = found(judged)
    assert {id: row["finding"] for id, row in rows.items()} == {
        **{"same": "level", "up": "rose", "down": "fell", "alike": "rose", "noise": "unclear"},
        **{"under": "rose", "over": "unclear", "paired": "unclear", "other": "unclear"},
    }
    assert 0.04 < rows["under"]["p_adjusted"] < 0.05 < rows["over"]["p_adjusted"] < 0.09
    assert rows["alike"]["p_adjusted"] == 2 / 2**TOPICS


def test_an_interval_without_zero_beside_a_high_p_is_explained(judged):
    row = found(judged)["paired"]
    assert row["ci_low"] > 0
    assert "leaves out zero, but not after allowing for 2 comparisons" in row["sentence"]


def test_an_unclear_finding_says_what_these_topics_could_show(judged):
    row = found(judged)["over"]
    spread = stats.tstd([1 / rank for rank in RANKS["over"]])

    def detectable(topics):
        return stats.t.ppf([0.975, 0.8], topics - 1).sum() * spread / topics**0.5

    needed = next(n for n in range(2, 999) if detectable(n) <= row["delta"])
    assert row["detectable"] == pytest.approx(detectable(TOPICS))
    assert abs(row["topics_needed"] - needed) <= 1
    assert f"{row['detectable']:.4f}; one this size would take about {needed}" in row["sentence"]


def test_each_limit_of_a_gate(judged):
    gates = judged.sql("select comparison_id, criterion, threshold, met from gate_results").rows
    assert {tuple(key): met for *key, met in gates} == GATES
    assert judged.status == 3


def test_a_finding_that_weakens_is_in_the_headline(judged):
    query = "select version, verdict from sensitivity where comparison_id = 'up'"
    assert dict(judged.sql(query).rows) == {"kind": "weakens", "elsewhere": "untouched"}
    (said,) = judged.sql("from conclusions where comparison_id = 'up'")
    assert said["headline"].startswith("RR rose by 0.3000. ")
    assert "Under the version kind, the change is no longer clear." in said["headline"]
    assert "No score differs under elsewhere" in said["result"]


def test_the_bundled_studys_versions_and_summary(bundled):
    query = "select comparison_id, version, measure, verdict from sensitivity"
    verdicts = {tuple(key): verdict for *key, verdict in bundled.sql(query).rows}
    assert verdicts["rerank", "second-assessor", "nDCG(dcg='exp-log2')@3"] == "weakens"
    assert verdicts["budget", "d-mandatory", "Adequate"] == "appears"
    assert verdicts["pack", "short-c1", "Adequate"] == "untouched"
    limits = " ".join(bundled["finding_limits"]["sentence"])
    assert "a change in Adequate appears" in limits
    for headline in bundled.sql("from conclusions where lead_measure is not null")["headline"]:
        assert re.search(r"Coverage.* Mean Cost is \d", headline)
    assert not re.search("Coverage (rose|fell)", bundled.summary)
    assert_surfaces_agree(bundled)


def assert_surfaces_agree(results):
    """Whatever says that a measure rose or fell has a finding that says so."""
    page, comment = (
        html.unescape((results.folder / name).read_text("utf-8"))
        for name in ("report.html", "report.md")
    )
    surfaces = [" ".join(results.summary.split()), page, re.sub(r"\\|\u2060", "", comment)]
    findings = list(results.sql("from findings where branch is null"))
    tables = "conclusions", "finding_limits", "gate_results"
    said = [row for table in tables for row in results[table].rows]
    for measure in {row["measure"] for row in findings}:
        for way in ("rose", "fell"):
            claim = re.compile(rf"(?<!\w){re.escape(measure)} {way}")
            rows = [row for row in findings if row["measure"] == measure]
            ids = {row["comparison_id"] for row in rows if row["finding"] == way}
            assert {row["comparison_id"] for row in rows if claim.search(row["sentence"])} == ids
            assert {row[0] for row in said if claim.search(" ".join(map(str, row)))} <= ids
            assert ids or not any(map(claim.search, surfaces)), (measure, way)
    shown = results.sql(
        """from conclusions join comparison_verdicts using (comparison_id)
        where valid and sweep is null"""
    )
    assert shown
    for row in shown if len(shown) <= 8 else ():
        assert all(row["headline"] in surface for surface in surfaces), row["headline"]
    stated = results.sql("from key_findings join findings using (comparison_id, measure)")
    assert stated["movement"] == stated["finding"]


@pytest.mark.parametrize("seed", range(3))
def test_no_surface_contradicts_the_findings(seed, tmp_path):
    tables = random_study(seed, topics=random.Random(seed).choice([2, 9, 25]))
    assert_surfaces_agree(run_study(tmp_path, tables))


def test_nor_does_one_on_clear_findings(judged):
    assert_surfaces_agree(judged)


def fault(name, tmp_path):
    notices = []
    results = rankpack.run(DATA / "faults" / name, tmp_path, threads=1, notify=notices.append)
    return results, " ".join(notices)


def test_a_rule_that_reads_its_labels_meets_no_gate(tmp_path):
    results, _ = fault("oracle-passes-gate", tmp_path)
    rows = found(results, "Coverage")
    assert (rows["redundancy"]["finding"], rows["shipped"]["finding"]) == ("oracle", "unclear")
    assert rows["redundancy"]["sentence"].startswith("No packer without the labels can expect")
    assert (results.status, rows["redundancy"]["delta"]) == (3, pytest.approx(1 / 3))


def test_wilcoxon_against_the_mean_is_no_rise(tmp_path):
    results, _ = fault("wilcoxon-direction", tmp_path)
    row = found(results)["c"]
    assert (row["delta"] > 0, row["p_adjusted"] < 0.001) == (True, True)
    assert (row["finding"], results.status) == ("unclear", 3)


def test_wilcoxon_drops_zeros_before_it_chooses_a_method(tmp_path):
    results, _ = fault("wilcoxon-zeros", tmp_path)
    assert (found(results)["c"]["p_adjusted"], results.status) == (0.125, 3)


def test_no_gate_is_met_on_two_topics_of_twenty(tmp_path):
    results, _ = fault("topics-left-out", tmp_path)
    row = found(results)["c"]
    assert (row["finding"], row["p_adjusted"]) == ("unclear", 0.5)
    assert results["gate_results"]["met"] == [False, False]
    assert "leaves out 18 of 20 topics" in results["conclusions"]["headline"][0]
    assert results["comparison_verdicts"]["evidence"] == ["not_checked"]


def test_no_gate_is_met_where_no_id_is_judged(tmp_path):
    results, notices = fault("gains-ids-unmatched", tmp_path)
    assert (results.status, results["gate_results"]["met"]) == (3, [False, False])
    assert "no candidate in it is judged" in notices
    assert "7 where a run has 007" in notices


def test_a_tiny_delta_has_digits():
    sentence = found(Tables(DATA / "faults/tiny-delta"))["c"]["sentence"]
    before, after = re.search(r"from (\S+) to (\S+) \(\+0.000019;", sentence).groups()
    assert before != after


def test_a_failed_content_check_prints_no_text(tmp_path):
    results, _ = fault("comment-leaks-text", tmp_path)
    assert {"hash", "claims"} == set(results["proof_violations"]["check_name"])
    for name in ("report.md", "manifest.json"):
        assert "SECRET" not in results.summary + (tmp_path / name).read_text("utf-8")


def test_a_version_that_the_comparison_cannot_be_made_under_is_untested():
    tables = read_study(WORKED_CASE)
    tables["arms"].append(
        {"arm_id": "log", "run_id": "baseline", "rule": "observed", "budget": 180}
    )
    tables["contexts"] = [
        {"arm_id": "log", "topic_id": TOPIC, "candidate_id": "C1", "position": 1, "cost": 80}
    ]
    tables["comparisons"] = [{"comparison_id": "c", "baseline": "baseline", "treatment": "log"}]
    results = Tables(tables)
    query = "select distinct verdict from sensitivity where version = 'short-c1'"
    assert results.sql(query).rows == [("untested",)]
    assert "Not tested under short-c1" in results["conclusions"]["result"][0]


def test_in_a_gate_less_cost_is_better():
    gates = [
        {"comparison_id": "budget", "measure": "Cost", "min_gain": 20, "max_topic_loss": 0},
        {"comparison_id": "rerank", "measure": "Cost", "min_gain": 6},
    ]
    results = Tables(read_study(WORKED_CASE) | {"gates": gates})
    query = "select observed, met from gate_results order by comparison_id, criterion"
    assert results.sql(query).rows == [(0, True), (20, True), (5, False)]


@pytest.mark.parametrize(
    ("table", "column", "change"),
    [
        ("supports", "candidate_id", str.lower),
        ("clusters", "candidate_id", "x{}".format),
        ("candidates", "candidate_id", "0{}".format),
        ("citations", "topic_id", str.upper),
    ],
)
def test_a_table_that_matches_nothing_is_refused(tmp_path, table, column, change):
    tables = read_study(WORKED_CASE)
    tables["candidates"] = [{"candidate_id": "C1", "text": "One."}]
    tables["citations"] = [
        {"arm_id": "baseline", "topic_id": TOPIC, "claim_id": "A", "candidate_id": "C2"}
    ]
    tables[table] = [row | {column: change(row[column])} for row in tables[table]]
    done = cli("run", write_study(tmp_path / "study", tables), "--out", tmp_path / "out")
    assert done.status == 2
    assert re.search(rf"{table}\.csv.*no row of the table matches a run", done.err)
    assert ("where a run has" in done.err) == (table != "clusters")


def test_near_misses_are_named_and_other_strays_counted(tmp_path):
    tables = read_study(WORKED_CASE)
    for name in ("runs", "gains", "costs", "supports"):
        for row in tables[name]:
            row["candidate_id"] = row["candidate_id"].replace(
                "C5", "Ce\u0301" if name == "supports" else "Cé"
            )
    tables["clusters"] += [{"candidate_id": "gone", "origin_cluster": "o9"}]
    notices = []
    results = rankpack.run(tables, tmp_path, threads=1, notify=notices.append)
    query = "select input_table, unmatched, near_misses from unmatched_rows order by all"
    assert results.sql(query).rows == [("clusters", 2, 0), ("supports", 1, 1)]
    assert ["Unicode form" in notice for notice in notices] == [True]
