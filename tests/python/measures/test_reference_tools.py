"""Agreement, to the printed digits, with trec_eval 10, gdeval and ndeval."""

import csv
import json
import re

import pytest
from support import DATA, cli, shared

import rankpack

TREC_MEASURES = (
    "official recall infAP ndcg ndcg_cut map_cut success set_P set_recall set_F rbp rbp_resid"
    " utility relative_P set_relative_P set_map"
)
# Lines of trec_eval's output for measures that rankpack does not have.
NOT_OURS = (
    r"relstring|gm_bpref|Rprec_mult|11pt_avg|binG|G\b|ndcg_rel|Rndcg|num_nonrel_judged_ret|unj_"
)


def values(text):
    lines = (line.split() for line in text.splitlines() if not re.match(NOT_OURS + "|runid", line))
    return {(measure, topic): value for measure, topic, value in lines}


@pytest.mark.parametrize("qrels", ["qrels.test", "qrels.test.with-comments"])
def test_trec_evals_default_output(qrels):
    folder = shared("trec_eval-tests")
    done = cli(
        "eval", folder / qrels, folder / "results.test", "-m", "official", "--format", "trec"
    )
    expected = (folder / "out.test").read_text()
    # The run is named after its file here, and after its last column there.
    assert done.out == expected.replace("STANDARD", "results")


@pytest.mark.parametrize(
    ("expected", "flags", "qrels", "run"),
    [
        ("out.test.aq", [], "qrels.test", "results.test"),
        ("out.test.aqc", ["-c"], "qrels.test", "results.trunc"),
        ("out.test.aqcM", ["-c", "-M100"], "qrels.test", "results.trunc"),
        ("out.test.aql", ["-l2"], "qrels.rel_level", "results.test"),
    ],
)
def test_trec_evals_output_by_topic(expected, flags, qrels, run):
    folder = shared("trec_eval-tests")
    measures = [f"-m{name}" for name in TREC_MEASURES.split()]
    done = cli("eval", "-q", *flags, *measures, "--format", "trec", folder / qrels, folder / run)
    assert values(done.out) == values((folder / expected).read_text())


@pytest.mark.parametrize("run", ["cata", "catb"])
@pytest.mark.parametrize(
    ("tool", "digits", "names"),
    [
        ("gdeval", 5, {"ndcg@20": "nDCG(dcg='exp-log2')@20", "err@20": "ERR@20"}),
        (
            "ndeval",
            6,
            {
                f"{theirs}@{k}": f"{ours}@{k}"
                for theirs, ours in [
                    ("alpha-nDCG", "alpha_nDCG"),
                    ("ERR-IA", "ERR_IA"),
                    ("strec", "StRecall"),
                ]
                for k in (5, 10, 20)
            },
        ),
    ],
)
def test_the_web_tracks_tools(run, tool, digits, names):
    study = shared("studies/trec-web-2013")
    scores = rankpack.evaluate(
        study / "qrels.txt.gz",
        study / "runs" / f"{run}.run.gz",
        list(names.values()),
        subtopics=study / "subtopics.txt.gz",
    )
    found = {(topic, measure): value for _, topic, measure, value in scores.topics.rows}
    rows = csv.DictReader(
        shared(f"expected/trec-web-2013/{run}.{tool}.csv").read_text().splitlines()
    )
    expected = {
        (row["topic"], ours): float(row[theirs])
        for row in rows
        for theirs, ours in names.items()
        if row["topic"] != "amean"
    }
    assert found == pytest.approx(expected, abs=0.5001 * 10**-digits)


@pytest.mark.parametrize("case", sorted((DATA / "cases").iterdir()), ids=lambda case: case.name)
def test_faults_reported_in_other_tools(case):
    wanted = json.loads((case / "expected.json").read_text())
    measures = [f"-m{name}" for name in wanted.get("expect", ())]
    done = cli("eval", case / "qrels.txt", case / "run.txt", *measures, "--format", "jsonl")
    if "refuse" in wanted:
        assert (done.status, done.out) == (2, "")
        assert wanted["refuse"] in done.err.replace(str(case), "")
    else:
        found = {row["measure"]: row["value"] for row in map(json.loads, done.out.splitlines())}
        assert found == pytest.approx(wanted["expect"], abs=1e-6)
