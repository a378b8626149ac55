"""Figures that other people's tools gave on public data."""

import pytest
from support import shared

import rankpack


@pytest.mark.parametrize(
    ("study", "figures"),
    [
        (
            "trec-dl19",
            {
                "bm25": {"nDCG@10": 0.5058, "R@100": 0.4531, "nDCG(dcg='exp-log2')@10": 0.4364},
                "rankvicuna": {
                    "nDCG@10": 0.6682,
                    "AP(rel=2)@100": 0.3316,
                    "R@20": 0.2617,
                    "R@100": 0.4531,
                },
                "rankvicuna-top20": {"nDCG@10": 0.6164, "AP(rel=2)@100": 0.2867, "R@20": 0.2012},
                "gpt35": {"nDCG@10": 0.6799, "R@100": 0.4531},
            },
        ),
        (
            "summhay",
            {
                "rerank3": {"Coverage": 0.7975, "BestCoverage": 0.9966},
                "rerank3-coverage": {"Coverage": 0.9815},
            },
        ),
    ],
)
def test_figures(study, figures, tmp_path):
    results = rankpack.run(shared(f"studies/{study}"), tmp_path, threads=1)
    found = {
        (row["arm_id"], row["measure"]): round(row["value"], 4) for row in results["arm_scores"]
    }
    assert {arm: {m: found[arm, m] for m in values} for arm, values in figures.items()} == figures
    assert results.status == 0
    assert all(results["comparison_verdicts"]["valid"])
