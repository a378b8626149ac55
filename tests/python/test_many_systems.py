"""All pairs, their corrections, the leaderboard and a paper's table."""

import functools
import itertools
import random
import shutil
import subprocess

import numpy as np
import pytest
from scipy import stats
from steps import Tables, gain_rows, run_rows
from support import cli, shared

import rankpack
from rankpack.render import paper

NAMES = ["weak", "fair_&_100%", "good", "best"]
compare = functools.partial(rankpack.compare, threads=1)


def systems(topics, names=NAMES, seed=3):
    chance = random.Random(seed)
    qrels = {str(t): {f"p{c}": max(0, 2 - c) for c in range(8)} for t in range(topics)}
    return qrels, {
        name: {t: {f"p{c}": chance.random() + 0.16 * no * (c < 2) for c in range(8)} for t in qrels}
        for no, name in enumerate(names)
    }


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    out = tmp_path_factory.mktemp("pairs")
    return compare(*systems(25), ["nDCG@5", "RR"], out, all_pairs=True, correction="bh")


def test_all_pairs_are_systems_with_the_later_run_as_treatment(pairs):
    query = "select baseline, treatment, design from comparison_verdicts order by comparison_no"
    assert pairs.sql(query).rows == [(*two, "system") for two in itertools.combinations(NAMES, 2)]


def test_benjamini_hochberg_against_scipy(pairs):
    rows = pairs.sql("from significance where measure = 'nDCG@5'")
    assert rows["p_adjusted"] == pytest.approx(stats.false_discovery_control(rows["p_value"]))


def test_the_leaderboard_follows_the_findings(pairs):
    wins = pairs.sql(
        """select
            if(finding = 'rose', treatment, baseline), if(finding = 'rose', baseline, treatment)
        from findings join comparison_verdicts using (comparison_id)
        where measure = 'nDCG@5' and finding != 'unclear'"""
    ).rows
    board = pairs.sql("from leaderboard where measure = 'nDCG@5' order by place")
    best = board["arm_id"][0]
    assert 0 < len(wins) < 6
    assert {(row["arm_id"], rival) for row in board for rival in row["beats"]} == set(wins)
    assert board["value"] == sorted(board["value"], reverse=True)
    assert board["tied_with_best"] == [(best, arm) not in wins for arm in board["arm_id"]]
    assert pairs.summary.startswith(f"On nDCG@5, {best} scores highest of the 4 arms")
    assert "\nplace  arm " in pairs.summary


def test_the_answer_names_what_was_not_tested(tmp_path):
    results = compare(*systems(25), "nDCG@5", tmp_path, design="system")
    (sentence,) = results["study_answer"]["sentence"]
    assert "It is clearly ahead of weak (by 0." in sentence
    assert sentence.endswith("It was not tested against good or fair_&_100%.")
    query = "select tied_with_best from leaderboard order by place"
    assert results.sql(query)["tied_with_best"] == [True, None, None, False]


def test_a_papers_table(pairs, tmp_path):
    text = "\n".join(paper.as_markdown(pairs))
    assert "| 1 | best | **" in text
    assert "<sup>" in text
    assert "paired t test with the Benjamini-Hochberg correction" in text
    assert list(paper.spans([5, 1, 3, 2, 7, 8], "-")) == ["1-3", "5", "7", "8"]
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not on the PATH")
    opening = [r"\documentclass{article}\usepackage{booktabs}\begin{document}"]
    (tmp_path / "t.tex").write_text(
        "\n".join([*opening, *paper.as_latex(pairs), r"\end{document}"])
    )
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "t.tex"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0, done.stdout


def test_its_caption_names_a_run_that_lacks_topics(tmp_path):
    qrels, runs = systems(4, NAMES[:2])
    del runs[NAMES[1]]["0"]
    *_, caption = paper.as_markdown(
        compare(qrels, runs, "RR", tmp_path, all_pairs=True, notify=len)
    )
    assert caption.endswith(r"Runs that lack topics, and how many: fair\_\&\_100% (1).")


def test_tukey_against_every_shuffle(tmp_path):
    qrels, runs = systems(5, NAMES[1:])
    options = {"all_pairs": True, "tests": ["tukey"], "resamples": 40_000}
    results = compare(qrels, runs, "nDCG@5", tmp_path, **options)
    scores = results.sql("select list(value order by arm_id) from topic_scores group by topic_id")
    shuffles = itertools.product(*(itertools.permutations(row) for (row,) in scores.rows))
    ranges = np.ptp(np.mean(list(shuffles), 1), axis=1)
    for row in results.sql("from significance join findings using (comparison_id, test)"):
        exact = np.mean(ranges >= abs(row["delta"]) - 1e-12)
        assert row["p_adjusted"] == row["p_value"] == pytest.approx(exact, abs=0.01)
    assert results["findings"]["test"] == ["tukey"] * 3


def test_resampling_draws_enough_for_its_correction(tmp_path):
    qrels, runs = systems(30, [f"r{no}" for no in range(8)])
    options = {"all_pairs": True, "tests": ["randomization"], "resamples": 100}
    results = compare(qrels, runs, "nDCG@5", tmp_path, **options)
    assert min(filter(None, results["findings"]["p_adjusted"])) <= 0.005
    assert "28 of 28 comparisons are valid" in results.summary


def test_or_refuses_and_names_the_number(tmp_path):
    qrels, runs = systems(2, [f"r{no}" for no in range(2)])
    tables = {
        "gains": qrels,
        "runs": runs,
        "settings": [{"tests": "bootstrap"}],
        "comparisons": [
            {"comparison_id": no, "baseline": "r0", "treatment": "r1"} for no in range(5001)
        ],
    }
    with pytest.raises(rankpack.RankpackError, match="1000200 resamples"):
        rankpack.run(tables, tmp_path)


def test_compares_gates_and_table_on_the_command_line(tmp_path):
    qrels, runs = systems(25, ["weak", "unused", "good"])
    (tmp_path / "qrels").write_text("".join(f"{t} 0 p0 2\n{t} 0 p1 1\n" for t in qrels))
    for name, run in runs.items():
        lines = (f"{t} Q0 {c} 0 {score} x\n" for t in run for c, score in run[t].items())
        (tmp_path / name).write_text("".join(lines))
    files = [tmp_path / name for name in ("qrels", "good", "weak")]
    gates = ["--not-worse", "--min-gain", "-1", "--margin", "0.01", "--out", tmp_path / "out"]
    done = cli("compare", *files, "-m", "RR", "-l", "2", "--format", "latex", *gates)
    assert (done.status, done.out.startswith(r"\begin{table*}")) == (3, True)
    assert done.err.count("Gate NOT MET") == 2


def test_slices_in_several_dimensions_and_weights():
    qrels, runs = systems(12, NAMES[:2])
    results = Tables(
        {
            "gains": gain_rows(qrels),
            "runs": run_rows(runs),
            "measures": [{"measure": "nDCG@5"}],
            "topics": [{"topic_id": t, "slice": t % 2, "weight": t} for t in range(12)],
            "slices": [{"topic_id": t, "dimension": "third", "value": t // 4} for t in range(12)],
            "comparisons": [{"comparison_id": "c", "baseline": "weak", "treatment": NAMES[1]}],
        }
    )
    topics = results.sql("from topic_deltas order by topic_id::int")
    deltas = np.array(topics["delta"])
    slices = {(row["dimension"], row["slice"]): row for row in results["slice_deltas"]}
    assert len(slices) == 5
    for key, some in {("slice", "1"): deltas[1::2], ("third", "1"): deltas[4:8]}.items():
        interval = stats.ttest_1samp(some, 0).confidence_interval()
        assert (slices[key]["ci_low"], slices[key]["ci_high"]) == pytest.approx(interval)
    (scores,) = results["comparison_scores"]
    assert scores["delta"] == pytest.approx(deltas.mean())
    assert scores["weighted_delta"] == pytest.approx(np.average(deltas, weights=range(12)))
    (weak,) = results.sql("from arm_scores where arm_id = 'weak'")
    assert weak["weighted_value"] == pytest.approx(
        np.average(topics["baseline"], weights=range(12))
    )


def test_forty_runs_of_trec_dl_2019(tmp_path):
    study = shared("studies/trec-dl19-systems")
    runs = sorted((study / "runs").iterdir())
    results = compare(study / "qrels.txt.gz", runs, "nDCG@10", tmp_path, all_pairs=True)
    p = np.array(results["significance"]["p_value"])
    clear = results.sql("from findings where finding in ('rose', 'fell')")
    assert (len(p), sum(p <= 0.05), len(clear)) == (780, 544, 300)
    assert sum(stats.false_discovery_control(p) <= 0.05) == 526
    (best,) = results.sql("from leaderboard where place = 1")
    assert (best["arm_id"], round(best["value"], 4)) == ("idst_bert_p1", 0.7645)
    assert len(results.summary.splitlines()) < 60
