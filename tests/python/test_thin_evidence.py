"""No gate is met and nothing is shipped on missing rows, or against better labels."""

from statistics import mean

import pytest
from scipy import stats
from steps import Tables
from support import run_study

import rankpack

TOPICS = range(30)


def listed(run_id, order, topics=TOPICS):
    """`order` is the ids, best first, or a function from a topic to them."""
    return [
        {"run_id": run_id, "topic_id": topic, "candidate_id": id, "rank": rank}
        for topic in topics
        for rank, id in enumerate(order(topic) if callable(order) else order, 1)
    ]


def judged(gains, topics=TOPICS, **more):
    return [
        {"topic_id": topic, "candidate_id": id, "gain": gain, **more}
        for topic in topics
        for id, gain in (gains(topic) if callable(gains) else gains).items()
    ]


def compared(design=None, **pairs):
    return [
        {"comparison_id": id, "baseline": old, "treatment": new, "design": design, "family": id}
        for id, (old, new) in pairs.items()
    ]


def gates(results, comparison):
    query = "from gate_results where comparison_id = ?"
    return {row["criterion"]: row for row in results.sql(query, [comparison])}


def headline(results, comparison):
    (said,) = results.sql("from conclusions where comparison_id = ?", [comparison])["headline"]
    return said


LIMITS = {"min_gain": 0.05, "max_p": 0.05, "not_worse": True, "margin": 0.01}


@pytest.fixture(scope="module")
def gapped():
    """`half` lacks 15 topics and `most` one. `same` orders the others as they do."""
    runs = [
        *listed("half", "ba", TOPICS[15:]),
        *listed("most", "ba", TOPICS[1:]),
        *listed("same", "ba"),
        *listed("better", "ab"),
        *listed("worse", "bca"),
    ]
    pairs = {"same": ("half", "same"), "worse": ("half", "worse"), "better": ("most", "better")}
    swept = {"s": ("half", "same"), "t": ("most", "better")}
    return Tables(
        {
            "runs": runs,
            "gains": judged({"a": 1, "b": 0, "c": 0}),
            "measures": [{"measure": "RR"}, {"measure": "P(rel=2)@2"}],
            "arms": [{"arm_id": run, "run_id": run} for run in {row["run_id"] for row in runs}]
            + [{"arm_id": s + run, "run_id": run, "sweep": s} for s in swept for run in swept[s]],
            "comparisons": compared("system", **pairs, back=("same", "half")),
            "gates": [{"comparison_id": id} | LIMITS for id in pairs]
            + [{"comparison_id": "back", "measure": "P(rel=2)@2", "margin": 0.01}],
        }
    )


def test_no_limit_is_met_by_the_topics_that_the_baseline_lacks(gapped):
    def met(comparison):
        return {limit for limit, row in gates(gapped, comparison).items() if row["met"]}

    assert (met("same"), met("worse"), met("better")) == ({"not_worse"}, set(), set(LIMITS))
    row = gates(gapped, "same")["min_gain"]
    assert row["observed"] == 0.25
    assert "only because half lacks results for 15 topics" in row["detail"]


def test_the_headline_gives_their_part_of_the_change_where_it_matters(gapped):
    said = "Arm half lacks results for 15 topics in which the other scores more: that makes"
    assert f"{said} +0.2500 of the change." in headline(gapped, "same")
    assert f"{said} -0.2500 of the change." in headline(gapped, "back")
    assert f"{said} +0.1667 of the change." in headline(gapped, "worse")
    assert "lacks" not in headline(gapped, "better")
    (limit,) = gapped.sql("from finding_limits where comparison_id = 'better'")["sentence"]
    assert limit.startswith("Arm most lacks results for 1 topic")


def test_nor_is_one_met_by_them_in_a_fusion_or_a_geometric_mean():
    """Where `part` has results, its fusion with `other` is as good as `whole`."""
    results = Tables(
        {
            "runs": listed("part", "ab", TOPICS[10:])
            + listed("other", "ba")
            + listed("whole", "ab"),
            "fusions": [
                {"run_id": "fused", "source": source, "method": "rrf", "weight": weight}
                for source, weight in (("part", 9), ("other", 1))
            ],
            "gains": judged({"a": 1, "b": 0}),
            "measures": [{"measure": "GMAP"}],
            "comparisons": compared("system", fused=("fused", "whole"), back=("whole", "part")),
            "gates": [{"comparison_id": "fused", "min_gain": 0.01}],
        }
    )
    assert results["gate_results"]["met"] == [False]
    assert f"makes {1 - 0.5 ** (1 / 3):+.4f} of the change" in headline(results, "fused")
    assert f"makes {1e-5 ** (1 / 3) - 1:+.4f} of the change" in headline(results, "back")


def test_a_sweep_does_not_ship_on_them(gapped):
    held, shipped = gapped["sweep_choices"]
    assert (held["finding"], held["recommended"]) == ("rose", "shalf")
    assert "only because the baseline lacks results for 15 topics" in held["sentence"]
    assert shipped["recommended"] == "tbetter"


def test_no_gate_is_met_where_nothing_is_relevant(gapped):
    (row,) = gates(gapped, "back").values()
    assert (row["met"], row["detail"]) == (
        False,
        "both arms score 0 in every topic, so nothing was tested",
    )


@pytest.fixture(scope="module")
def packing():
    """Each passage costs 1, and only the second supports the claim."""
    claimed = [{"topic_id": topic, "claim_id": "x"} for topic in TOPICS]
    return {
        "runs": listed("r", "abc"),
        "gains": judged({"a": 0, "b": 1, "c": 0}),
        "costs": [{"candidate_id": id, "cost": 1} for id in "abc"],
        "claims": claimed,
        "supports": [claim | {"candidate_id": "b"} for claim in claimed],
    }


@pytest.fixture(scope="module")
def packed(packing):
    """Two passages fit in `full`. The logs are of that packer, in a third of the topics."""
    packer = {"run_id": "r", "rule": "greedy", "budget": 2}
    lenient = packing["supports"][0] | {"candidate_id": "a", "version": "lenient"}
    return Tables(
        packing
        | {
            "gains": packing["gains"] + judged({"b": 0}, version="second"),
            "supports": [*packing["supports"], lenient],
            "arms": [
                packer | {"arm_id": "log", "rule": "observed", "sweep": "logged"},
                packer | {"arm_id": "full", "sweep": "logged"},
                packer | {"arm_id": "one", "max_passages": 1, "sweep": "rules"},
                packer | {"arm_id": "two", "sweep": "rules"},
                packer | {"arm_id": "small", "budget": 1},
                packer | {"arm_id": "shallow", "budget": 1, "depth": 2},
            ],
            "contexts": [
                {"arm_id": "log", "topic_id": topic, "candidate_id": id, "position": place}
                for topic in TOPICS[:10]
                for place, id in enumerate("ab")
            ],
            "comparisons": compared(cut=("full", "small"), new=("log", "full"), old=("full", "log"))
            + compared("system", both=("full", "shallow")),
            "gates": [
                *({"comparison_id": id, "not_worse": True} for id in ("cut", "both")),
                {"comparison_id": "cut", "measure": "Coverage", "not_worse": True},
                {"comparison_id": "new", "min_gain": 0.1},
                {"comparison_id": "old", "measure": "Cost", "min_gain": 0.1},
            ],
        }
    )


def test_a_gate_with_no_measure_reads_what_the_packers_change(packed):
    query = "select comparison_id, measure, met from gate_results where criterion = 'not_worse'"
    assert sorted(packed.sql(query).rows) == [
        ("both", "Coverage", False),
        ("cut", "Coverage", False),
    ]


def test_what_a_log_lacks_is_no_gain_and_no_saving(packed):
    for comparison in ("new", "old"):
        (row,) = gates(packed, comparison).values()
        assert (row["observed"] > 0.1, row["met"]) == (True, False)
        assert "only because log lacks results for 20 topics" in row["detail"]
    assert packed["sweep_choices"]["recommended"] == ["log", "two"]


def test_a_log_that_breaks_its_budget_is_not_shipped_and_meets_no_gate(packing):
    packer = {"run_id": "r", "budget": 1, "sweep": "s"}
    results = Tables(
        packing
        | {
            "arms": [packer | {"arm_id": rule, "rule": rule} for rule in ("greedy", "observed")],
            "contexts": [
                {"arm_id": "observed", "topic_id": topic, "candidate_id": id, "position": place}
                for topic in TOPICS
                for place, id in enumerate("ab")
            ],
            "comparisons": compared(c=("greedy", "observed")),
            "gates": [{"comparison_id": "c", "min_gain": 0.1}],
        }
    )
    (choice,), (gate,) = results["sweep_choices"], results["gate_results"]
    assert (choice["finding"], choice["recommended"]) == ("rose", "greedy")
    assert (gate["observed"], gate["met"]) == (1, False)


def test_the_answer_admits_a_test_that_leads_with_another_measure(packing):
    packer = {"run_id": "r", "rule": "greedy", "budget": 1}
    results = Tables(
        packing
        | {
            "runs": packing["runs"] + listed("other", "bca"),
            "arms": [
                packer | {"arm_id": "a"},
                packer | {"arm_id": "b", "rule": "prefix"},
                packer | {"arm_id": "c", "run_id": "other"},
            ],
            "comparisons": compared(rule=("a", "b"), order=("a", "c")),
        }
    )
    said = (
        "The arm c scores better still (1.0000, at a mean Cost of 1.0), and the test puts it ahead."
    )
    assert said in " ".join(results["study_answer"]["sentence"])


def test_a_sweep_names_the_labels_that_it_was_not_tested_under(packed):
    sentence = packed["sweep_choices"]["sentence"][1]
    assert sentence.endswith("That rests on the base labels, and was not tested under lenient.")


def test_two_unchanged_topics_with_claims_meet_no_margin():
    claimed = [{"topic_id": topic, "claim_id": "x"} for topic in TOPICS[:2]]
    results = Tables(
        {
            "runs": listed("r", "ab"),
            "gains": judged({"a": 1, "b": 0}),
            "costs": [{"candidate_id": id, "cost": 1} for id in "ab"],
            "claims": claimed,
            "supports": [claim | {"candidate_id": "a"} for claim in claimed],
            "arms": [{"arm_id": n, "run_id": "r", "rule": "greedy", "budget": n} for n in (1, 2)],
            "comparisons": compared(c=(2, 1)),
            "gates": [{"comparison_id": "c", "margin": 0.02}],
        }
    )
    assert results["gate_results"]["met"] == [False]
    assert "Coverage counts only the topics that have claims: 2 of 30." in headline(results, "c")


def people(topic):
    """What they gain from b over a differs by topic, and is mostly a loss."""
    return {"a": 1, "b": [0, 0.25, 0.5, 1.25][topic % 4]}


@pytest.fixture(scope="module")
def relabelled():
    """By the base labels, `new` gains 0.5 in all but the last topic, where it loses 0.1."""
    return {
        "runs": listed("old", "ab") + listed("new", "ba"),
        "gains": judged(lambda topic: {"a": 1, "b": 1.5 if topic < 29 else 0.9})
        + judged(people, TOPICS[:12], version="people"),
        "measures": [{"measure": "DCG@1"}],
        "arms": [{"arm_id": run, "run_id": run, "sweep": "s"} for run in ("old", "new")],
        "comparisons": compared(c=("old", "new")),
        "gates": [{"comparison_id": "c", "max_topic_loss": 0.2}],
    }


DELTAS = [people(topic)["b"] - 1 for topic in TOPICS[:12]]


def test_an_audit_decides_a_topics_loss_a_sweep_and_the_comments_words(relabelled, tmp_path):
    tables = relabelled | {
        "label_cards": [{"version": "people", "role": "audit"}],
        "runs": relabelled["runs"] + listed("third", "ab"),
        "arms": [*relabelled["arms"], {"arm_id": "third", "run_id": "third"}],
    }
    results = run_study(tmp_path, tables)
    assert (results.status, results["gate_results"]["observed"]) == (3, [1])
    (choice,) = results["sweep_choices"]
    low, high = stats.ttest_1samp(DELTAS, 0).confidence_interval()
    assert (choice["finding"], choice["recommended"]) == ("rose", "old")
    assert f"{mean(DELTAS):+.4f} (95% interval {low:+.4f} to {high:+.4f})" in choice["sentence"]
    comment = (results.folder / "report.md").read_text("utf-8")
    assert "| Fell, by the audit |" in comment
    assert "| old | 1.0000 | clearly better, by the audit |" in comment
    assert "change places" not in comment
    page = (results.folder / "report.html").read_text("utf-8")
    assert "Fell, by the audit. The bars and slices are by the base labels." in page


def test_a_sweep_whose_baseline_is_best_says_that_it_did_not_ask_the_audit(relabelled):
    cards = [{"version": "people", "role": "audit"}]
    results = Tables(relabelled | {"label_cards": cards, "arms": relabelled["arms"][::-1]})
    assert results["sweep_choices"]["sentence"][0].endswith("was not tested under people.")


@pytest.mark.parametrize(
    ("card", "said"),
    [
        ({"version": "People", "role": "audit"}, "unknown version People. The nearest.* people"),
        ({"version": "people", "type": "audit"}, "type would be ignored, but it may be role"),
    ],
)
def test_a_slip_in_its_card_does_not_switch_an_audit_off(relabelled, card, said):
    with pytest.raises(rankpack.RankpackError, match=said):
        Tables(relabelled | {"label_cards": [card]})


def test_an_assessor_of_some_topics_and_the_weights_are_heard_when_they_disagree(relabelled):
    cards = [{"version": "people", "role": "replacement"}]
    weights = [{"topic_id": topic, "weight": 1000 if topic == 29 else 1} for topic in TOPICS]
    results = Tables(relabelled | {"label_cards": cards, "topics": weights})
    said = headline(results, "c")
    assert (
        f"In the 12 topics that people judged, the change goes the other way ({mean(DELTAS):+.4f})."
        in said
    )
    assert (
        f"weights of the topics, the change goes the other way ({(14.5 - 100) / 1029:+.4f})."
        in said
    )
    assert (
        "in its 12 topics and the base labels in the other 18"
        in results["system_agreement"]["sentence"][0]
    )


def test_an_assessor_who_sees_no_gain_and_an_audit_that_cannot_correct_are_told(relabelled):
    gains = relabelled["gains"] + judged({"a": 1, "b": 1}, TOPICS[:10], version="even")
    roles = {"even": "replacement", "people": "audit"}
    results = Tables(
        relabelled
        | {
            "gains": gains,
            "arms": [],
            "label_cards": [{"version": name, "role": role} for name, role in roles.items()],
            "measures": [{"measure": "GMAP(rel=1.2)"}],
        }
    )
    said = headline(results, "c")
    assert "In the 10 topics that even judged, the change vanishes." in said
    assert "so this rests on the base labels alone." in said
    assert results["gate_results"]["detail"][0].endswith(", by the base labels alone")


def test_a_measure_that_passes_over_the_unjudged_claims_no_range():
    results = Tables(
        {
            "runs": listed("old", "ba") + listed("new", "xya"),
            "gains": judged({"a": 1, "b": 0}),
            "measures": [{"measure": "RR(judged_only=True)"}],
            "comparisons": compared("system", c=("old", "new")),
        }
    )
    assert results["unjudged_ranges"]["is_bounded"] == [False]
    assert "60 missing labels near the top could move the change either way" in headline(
        results, "c"
    )


def test_ranks_that_the_scores_overrule_are_told():
    scores = {"agree": [2, 1], "tied": [0, 0], "stale": [1, 2, 0]}
    runs = [
        row | {"score": values[row["rank"] - 1]}
        for run, values in scores.items()
        for row in listed(run, "abc"[: len(values)], [0])
    ]
    gains = judged({"a": 1, "b": 0, "c": 0}, [0])

    def told(**options):
        notices = []
        rankpack.evaluate(gains, runs, "RR", notify=notices.append, **options)
        return [notice.partition(":")[0] for notice in notices if "the scores decide" in notice]

    assert (told(), told(tie_policy="rank")) == (["stale", "tied"], ["stale"])
    results = Tables({"runs": runs, "gains": gains, "comparisons": compared(c=("agree", "tied"))})
    assert "The scores of run tied tie or contradict its ranks" in headline(results, "c")


def swept(runs, gains, **more):
    """A sweep whose baseline is the first run."""
    ids = dict.fromkeys(row["run_id"] for row in runs)
    arms = [{"arm_id": id, "run_id": id, "sweep": "s"} for id in ids]
    return {"runs": runs, "gains": gains, "arms": arms, "measures": [{"measure": "RR"}]} | more


@pytest.mark.parametrize(
    ("runs", "settings", "said"),
    [
        (listed("old", "AB") + listed("new", "ab"), [], "no candidate of run old is judged"),
        (
            listed("old", "ba") + listed("new", "ab", TOPICS[:8]),
            [{"average_over": "shared"}],
            "leaves out 22 topics",
        ),
    ],
)
def test_a_sweep_ships_nothing_on_what_would_meet_no_gate(runs, settings, said):
    (choice,) = Tables(swept(runs, judged({"a": 1, "b": 0}), settings=settings))["sweep_choices"]
    assert (choice["finding"], choice["recommended"]) == ("rose", "old")
    assert said in choice["sentence"]


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"measures": [{"measure": "Hole@2"}]}, "does not suit the primary measure"),
        ({"measures": [{"measure": "GMAP"}]}, "does not suit the primary measure"),
        ({"run_cards": [{"run_id": "old", "listed_top": 2}]}, "lists fewer candidates"),
    ],
)
def test_a_sweep_refuses_an_objective_that_would_mislead(more, said):
    with pytest.raises(rankpack.RankpackError, match=said):
        Tables(swept(listed("old", "ba") + listed("new", "ab"), judged({"a": 1}), **more))


def test_advice_to_ship_carries_the_doubts_of_a_comparison():
    """By their ranks, both runs put b first. The scores of `new` tie, and so order it by id."""
    new = listed("new", lambda topic: "bzx" if topic else "bz0")
    runs = [row | {"run_id": "old"} for row in new] + [row | {"score": 0} for row in new]
    gains = judged({"z": 1, "b": 0}, TOPICS[1:]) + judged({"z": 0, "b": 1, "0": 0}, [0])
    tables = swept(runs, gains, measures=[{"measure": "RR(judged_only=True)"}])
    tables["topics"] = [{"topic_id": topic, "weight": 1 if topic else 71} for topic in TOPICS]
    (said,) = Tables(tables)["conclusions"]["headline"]
    assert said.startswith("In the sweep s, ship new. ")
    assert "The scores of run new tie or contradict its ranks" in said
    assert "the change goes the other way (-0.2100)" in said
    assert "in 29 topics such passages are near the top" in said
