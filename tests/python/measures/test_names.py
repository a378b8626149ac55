"""How measures are spelled."""

import pytest

import rankpack

QRELS = {"t": {"a": 2, "b": 0, "c": 1, "z": 3}}
RUN = {"t": {"b": 4, "a": 3, "x": 2, "c": 1}}


def test_other_tools_names_are_the_same_measures():
    spellings = {
        "AP": ["map", "MAP"],
        "AP@2": ["map_cut.2", "map@2", "AP(cutoff=2)"],
        "AP(rel=2)": ["map-l2", "AP( rel = 2 )"],
        "nDCG@2": ["ndcg_cut.2", "ndcg_cut_2", "ndcg@2", "NDCG@2", "nDCG(dcg='log2')@2"],
        "nDCG(dcg='exp-log2')@2": ["ndcg_burges@2", 'nDCG(dcg="exp-log2")@2'],
        "RR": ["recip_rank", "mrr", "MRR"],
        "IPrec@0.2": ["iprec_at_recall_0.20", "iprec_at_recall.0.2"],
        "Success@2": ["hit_rate@2", "success_2", "Accuracy@2", "Hit@2"],
        "Rprec": ["r-precision"],
        "RBP(p=0.95)": ["rbp.95", "rbp.p=0.95", "rbp@95", "rbp@0.95"],
        "nDCG(gains={1:1,2:10})": ["ndcg.1=1,2=10", "ndcg_1=1,2=10"],
        "nDCG(gains={1:0})@4": ["ndcg@4-l2"],
        "R_cap@2": ["recall_cap@2", "relative_P.2"],
        "SetF(beta=0.5)": ["set_F.0.5"],
        "F1@3": ["f1@3"],
    }
    scores = rankpack.evaluate(QRELS, RUN, [n for k, v in spellings.items() for n in (k, *v)])
    for name, others in spellings.items():
        assert [scores[other] for other in others] == [scores[name]] * len(others)
    assert len({scores[name] for name in spellings}) >= 9


def test_measures_that_no_installed_peer_has():
    scores = rankpack.evaluate(
        QRELS, RUN, ["F1@2", "Hits@4", "RBP(p=0.5,rel=2)", "ERR(max_rel=3)@4"]
    )
    assert scores.means["value"] == pytest.approx([0.4, 2, 0.25, 3 / 8 / 2 + 5 / 8 / 8 / 4])


def test_capped_recall_and_holes():
    scores = rankpack.evaluate(QRELS, RUN, ["R_cap@2", "R_cap@4", "Hole@3", "Hole@10"])
    assert scores.means["value"] == pytest.approx([1 / 2, 2 / 3, 1 / 3, 1 / 10])
    elsewhere = {**QRELS, "u": {"x": 0}}
    assert (
        rankpack.evaluate(elsewhere, {**RUN, "u": {"y": 1}}, "Hole@4")["Hole@4"] == (0 + 1 / 4) / 2
    )


def test_a_list_of_cutoffs_keeps_its_order_and_a_repeat_counts_once():
    scores = rankpack.evaluate(QRELS, RUN, ["RR", "P.10,5", "RR"])
    assert scores.means["measure"] == ["RR", "P_10", "P_5"]


UNUSABLE = {
    "nDGC@10": "Did you mean nDCG@10?",
    "recip_rnk": "Did you mean recip_rank?",
    "ap": "Did you mean AP?",
    "nDCG@0": "whole number from 1 up",
    "nDCG@1.5": "whole number from 1 up",
    "nDCG@": "unknown measure",
    "nDCG(p=0.5)@10": "nDCG takes no p",
    "all_trec": "trec_eval has this, but it is absent from rankpack. Use official",
    "11pt_avg": "absent from rankpack",
    "MAR@3": "unknown measure. docs/measures.md lists",
    "nDCG(dcg='exp')": "'log2' or 'exp-log2'",
    "nDCG(gains={1:2,1:3})": "one gain two values",
    "P(cutoff=3)@5": "given twice",
    "Bpref@10": "takes no cutoff",
    "IPrec": "no recall level",
    "RBP(p=1)": "below 1",
    "ERR(max_rel=2)": "above the top grade",
    "StRecall@5": "needs claims",
    "'; drop table x --": "unknown measure",
}


def test_an_unusable_name_says_what_to_do():
    def refusal(names):
        with pytest.raises(rankpack.RankpackError) as raised:
            rankpack.evaluate(QRELS, RUN, names)
        return str(raised.value).splitlines()

    lines = refusal(list(UNUSABLE))
    for name, said in UNUSABLE.items():
        (line,) = (line for line in lines if f" {name}: " in line)
        assert said in line
    assert "it is no measure" in refusal("runid")[0]
