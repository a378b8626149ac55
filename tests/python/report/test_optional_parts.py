"""The parts of the page that only some studies have."""

import html
import random
import re

import pytest
from support import run_study

from rankpack.render.report import wording


def read(results):
    """The page's words and numbers, in their order."""
    page = (results.folder / "report.html").read_text("utf-8")
    main = page[page.index("<nav") : page.index("<footer")]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", main)).split())


@pytest.fixture(scope="module")
def doubted(tmp_path_factory):
    """Weighted topics in two dimensions, with missing labels, an audit and a second assessor."""
    draw = random.Random(1)
    topics = [f"t{number}" for number in range(24)]
    judged = {"base": topics, "second": topics, "audit": topics[:12]}
    tables = {
        "topics": [
            {"topic_id": topic, "weight": place + 1, "slice": f"s{place % 2}"}
            for place, topic in enumerate(topics)
        ],
        "slices": [
            {"topic_id": topic, "dimension": "length", "value": len(topic)} for topic in topics
        ],
        "gains": [
            {"version": version, "topic_id": topic, "candidate_id": id, "gain": draw.randint(0, 2)}
            for version, some in judged.items()
            for topic in some
            for id in "abcd"
        ],
        "label_cards": [
            {"version": "second", "role": "replacement"},
            {"version": "audit", "role": "audit"},
        ],
        "runs": [
            {"run_id": run, "topic_id": topic, "candidate_id": id, "rank": rank}
            for run, listed in {"old": 5, "new": 5, "short": 3}.items()
            for topic in topics
            for rank, id in enumerate(draw.sample("abcde", listed), 1)
        ],
        "run_cards": [{"run_id": "short", "listed_top": 3}],
        "measures": [{"measure": "nDCG@3"}, {"measure": "AP"}],
        "comparisons": [{"comparison_id": "new", "baseline": "old", "treatment": "new"}],
        "settings": [{"correction": "bh"}],
    }
    return run_study(tmp_path_factory.mktemp("doubted"), tables)


def lead(results, table, where="true"):
    return results.sql(f"from {table} where measure = 'nDCG@3' and {where}")


def test_the_page_says_how_far_the_labels_carry(doubted):
    text, signed = read(doubted), wording.signed
    (audit,) = lead(doubted, "audited_deltas")
    assert f"12 {signed(audit['model_delta'])} {signed(audit['delta'])}" in text
    assert f"by the audit {signed(audit['delta'])}" in text
    (gap,) = lead(doubted, "unjudged_ranges")
    assert f"{signed(gap['low'])} to {signed(gap['high'])}" in text
    (first,) = doubted.sql("from judging_queue order by influence desc, topic_id limit 1")
    assert f"Can move a mean by {first['topic_id']} e {first['influence']:.4f}" in text
    for table in (
        doubted["label_agreement"],
        lead(doubted, "system_agreement", "version = 'second'"),
    ):
        assert table
        assert all(sentence in text for sentence in table["sentence"])
    pairs = doubted.sql(
        "from label_confusion where version = 'second' and base_gain = 0 order by all"
    )
    assert f"in second 0 1 2 0 {' '.join(map(str, pairs['pairs']))} 1" in text


def test_slices_have_their_dimension_and_interval_and_weights_stand_beside_means(doubted):
    text, signed = read(doubted), wording.signed
    (row,) = lead(doubted, "slice_deltas", "slice = '3' and branch is null")
    ends = f"{signed(row['ci_low'])} to {signed(row['ci_high'])}"
    assert f"length: 3 {row['regressions']} of 14 {signed(row['delta'])} {ends}" in text
    (row,) = lead(doubted, "arm_scores", "arm_id = 'old'")
    assert f"{row['ci_high']:.4f} weighted {row['weighted_value']:.4f}" in text
    (row,) = lead(doubted, "comparison_scores", "branch is null")
    assert f"By topic weight: {signed(row['weighted_delta'])}" in text


def test_a_measure_below_the_listed_top_is_not_observed_and_the_correction_is_named(doubted):
    text = read(doubted)
    assert re.search(r" AP divided by [^A-Z]* not observed [^A-Z]*Only the top of short is", text)
    assert "Benjamini-Hochberg" in text
    assert "Holm" not in text


def test_a_study_shows_nothing_for_what_it_lacks(crowded):
    text = read(crowded)
    for part in ("How far the labels", "against cost", "How deep", "weighted", "by slice"):
        assert part not in text
