"""Agreement with pytrec_eval, ir_measures and pyndeval on random runs."""

import ir_measures
import pytest
import pytrec_eval
from hypothesis import given, settings
from hypothesis import strategies as st

import rankpack

IDS = st.sampled_from([f"d{number}" for number in range(14)])


def topics(values, most=None):
    """A topic is the unit of every measure, and a call costs the same for 30 as for one."""
    rows = st.lists(
        st.dictionaries(IDS, values, min_size=1, max_size=most), min_size=30, max_size=30
    )
    return rows.map(lambda rows: {str(topic): row for topic, row in enumerate(rows)})


# These peers hold scores in single precision, so the scores here are exact in it.
TIED_RUNS = topics(st.integers(-2, 3).map(lambda score: score / 4))
# ir_measures and pyndeval have tie rules of their own.
UNTIED_RUNS = topics(st.just(0)).flatmap(
    lambda run: st.fixed_dictionaries(
        {
            topic: st.permutations(sorted(ids)).map(
                lambda ids: {id: -float(n) for n, id in enumerate(ids)}
            )
            for topic, ids in run.items()
        }
    )
)


def ours(qrels, run, measures, **options):
    scores = rankpack.evaluate(qrels, run, measures, threads=1, notify=lambda _: None, **options)
    return {(topic, measure): value for _, topic, measure, value in scores.topics.rows}


@settings(max_examples=7)
@given(topics(st.integers(-1, 3)), TIED_RUNS, st.integers(1, 3), st.booleans())
def test_pytrec_eval(qrels, run, level, judged_only):
    # pytrec_eval crashes on a topic whose only judgments are negative.
    qrels = {topic: {**gains, "never-retrieved": 0} for topic, gains in qrels.items()}
    names = [
        *("map", "map_cut_3", "ndcg", "ndcg_cut_3", "recip_rank", "P_3", "P_20", "recall_3"),
        *("Rprec", "bpref", "infAP", "success_2", "set_P", "set_recall", "set_F"),
        *("num_ret", "num_rel_ret"),
    ]
    peer = pytrec_eval.RelevanceEvaluator(qrels, names, level, judged_only).evaluate(run)
    expected = {(topic, name): row[name] for topic, row in peer.items() for name in names}
    assert ours(qrels, run, names, rel=level, judged_only=judged_only) == pytest.approx(expected)


@settings(max_examples=6)
@given(topics(st.integers(0, 2), most=4), topics(st.integers(0, 9).map(float)), st.integers(1, 8))
def test_few_judgments_under_a_depth_cut(qrels, run, depth):
    """Where few are judged, a rank may lie on either side of the cut."""
    top = {
        topic: dict(sorted(scores.items(), key=lambda row: row[::-1], reverse=True)[:depth])
        for topic, scores in run.items()
    }
    names = ["map", "ndcg", "recip_rank", "num_rel_ret"]
    peer = pytrec_eval.RelevanceEvaluator(qrels, names).evaluate(top)
    expected = {(topic, name): row[name] for topic, row in peer.items() for name in names}
    assert ours(qrels, run, names, depth=depth) == pytest.approx(expected)


def theirs(name):
    """A measure's name is Python. ir_measures' own parser fails on Python 3.14."""
    return eval(name, dict(vars(ir_measures)))


@settings(max_examples=4)
@given(topics(st.integers(0, 4)), UNTIED_RUNS)
def test_ir_measures(qrels, run):
    names = [
        *("nDCG@5", "nDCG(gains={0:0,1:1,2:3,3:7,4:15})@5", "nDCG(gains={0:2,4:1})"),
        *(
            "nDCG(judged_only=True)@5",
            "AP(rel=2)@5",
            "RR@3",
            "RR(rel=3)",
            "P(rel=2)@4",
            "R(rel=2)@4",
        ),
        *("P(judged_only=True)@4", "Rprec(rel=2)", "Success(rel=4)@3", "Judged@5", "Judged@20"),
        *("SetF(beta=2.0)", "SetP(rel=2)", "SetR", "NumRet", "NumRet(rel=2)", "NumRel"),
        *("IPrec@0.0", "IPrec@0.5", "IPrec@1.0"),
    ]
    expected = {
        (metric.query_id, name): metric.value
        for name in names
        for metric in ir_measures.iter_calc([theirs(name)], qrels, run)
    }
    assert ours(qrels, run, names) == pytest.approx(expected)


@settings(max_examples=4)
@given(topics(st.sets(st.sampled_from("1234"), min_size=1, max_size=3)), UNTIED_RUNS)
def test_pyndeval(tmp_path_factory, supports, run):
    rows = [
        ir_measures.Qrel(topic, id, 1, claim)
        for topic, ids in supports.items()
        for id, claims in ids.items()
        for claim in sorted(claims)
    ]
    subtopics = tmp_path_factory.mktemp("diverse") / "subtopics.txt"
    subtopics.write_text("".join(f"{topic} {claim} {id} 1\n" for topic, id, _, claim in rows))
    names = ["alpha_nDCG@5", "alpha_nDCG(alpha=0.75)@10", "ERR_IA@5", "StRecall@3"]
    expected = {
        (metric.query_id, name): metric.value
        for name in names
        for metric in ir_measures.iter_calc([theirs(name)], rows, run)
    }
    qrels = {topic: {"d0": 1} for topic in supports}
    assert ours(qrels, run, names, subtopics=subtopics) == pytest.approx(expected)
