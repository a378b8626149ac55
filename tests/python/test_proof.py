"""The proof: each check fails when it should, says where, and says why."""

import itertools

import duckdb
import pytest
from steps import Tables
from support import WORKED_CASE, read_study, run_study, shared
from tampering import TOPIC, VIOLATIONS, tampered

import rankpack
from rankpack.engine.sql import literal
from rankpack.validate.files import read_suites
from rankpack.validate.suites import validate


@pytest.fixture(scope="module")
def spoilt(tmp_path_factory):
    return run_study(tmp_path_factory.mktemp("spoilt"), tampered(*VIOLATIONS))


@pytest.fixture(scope="module")
def suite_status(spoilt):
    """A suite's status on those results, less the rows of every tampering but one."""
    suites = {suite["name"]: suite for suite in read_suites(None)}
    owners = {"run_keys": "run_id"} | dict.fromkeys(
        ["comparison_verdicts", "proof_checks", "proof_violations", "topic_proofs"], "comparison_id"
    )

    def status(suite, kept):
        others = ", ".join(literal(name) for name in VIOLATIONS if name != kept)
        for table, owner in owners.items():
            connection.execute(
                f"""create or replace table results.{table} as from spoilt.{table}
                where split_part({owner}, '@', 1) not in ({others})"""
            )
        return validate(connection, [suites[suite]])[0]["status"]

    with duckdb.connect() as connection:
        database = literal(spoilt.folder / "results.duckdb")
        connection.execute(f"attach {database} as spoilt (read_only); attach ':memory:' as results")
        yield status


@pytest.mark.parametrize("name", VIOLATIONS)
def test_a_tampering_trips_its_check_and_its_suite(name, spoilt, suite_status):
    *violation, suite = VIOLATIONS[name]
    found = spoilt.sql(
        """select check_name, candidate_id, baseline_value, treatment_value from proof_violations
        where comparison_id = ? and topic_id = ?""",
        [name, TOPIC],
    )
    assert tuple(violation) in found.rows
    assert suite_status(suite, name) == "fail"


def test_only_what_was_tampered_with_fails_and_it_gets_no_deltas(spoilt, suite_status):
    tripped = {suite for *_, suite in VIOLATIONS.values()}
    outcomes = {each["suite"]: each["status"] for each in spoilt.manifest["expectations"]}
    assert spoilt.status == 1
    assert outcomes == dict.fromkeys(tripped, "fail") | {"budgets_kept": "pass"}
    assert {suite_status(suite, None) for suite in tripped} == {"pass"}
    invalid = spoilt.sql("from comparison_verdicts where not valid")
    assert set(invalid["declared_id"]) == set(VIOLATIONS)
    for table in (
        "topic_deltas",
        "comparison_scores",
        "significance",
        "rank_changes",
        "sensitivity",
    ):
        assert VIOLATIONS.keys().isdisjoint(spoilt[table]["comparison_id"])


def test_a_run_with_a_repeat_gets_no_scores_and_no_ledger_even_uncompared(tmp_path):
    tables = tampered("doubled")
    del tables["comparisons"]
    results = run_study(tmp_path, tables)
    assert results.status == 1
    for table in ("topic_scores", "arm_scores", "packing_ledger", "topic_diagnoses", "stage_trace"):
        assert "doubled" not in results[table]["arm_id"]
        assert "reranked" in results[table]["arm_id"]


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    return run_study(tmp_path_factory.mktemp("edited"), tampered("edited"))


def test_an_edited_label_is_told_as_an_edit(edited):
    said = "candidate C4: gain as recorded by the treatment run, and now: 0 and 2."
    assert said in " ".join(edited.summary.split())
    assert said in (edited.folder / "report.md").read_text("utf-8")


def test_a_branch_of_an_invalid_comparison_is_invalid(edited):
    branches = edited.sql("from comparison_verdicts where declared_id = 'edited'")
    assert (len(branches), any(branches["valid"])) == (5, False)
    assert not edited.sql("from findings where comparison_id like 'edited%'")


def statuses(results, comparison):
    query = "select check_name, status from proof_checks where comparison_id = ?"
    return dict(results.sql(query, [comparison]).rows)


def test_a_check_that_could_not_have_failed_says_so(worked):
    same = dict.fromkeys(["gain", "claims", "cost", "cluster"], "shared")
    agree = dict.fromkeys(["unique", "ids", "count", "hash", "rule", "budget"], "pass")
    assert statuses(worked, "rerank") == same | agree
    one_run = dict.fromkeys(["ids", "count", "hash", "order"], "shared")
    assert statuses(worked, "pack") == same | one_run | {"unique": "pass", "budget": "pass"}


def test_a_sensitivity_branch_is_not_an_edit():
    tables = read_study(WORKED_CASE)
    gains = {row["candidate_id"]: row["gain"] for row in tables["gains"]}
    tables["runs"] = [row | {"gain": gains[row["candidate_id"]]} for row in tables["runs"]]
    tables["gains"].append(
        {"version": "second", "topic_id": TOPIC, "candidate_id": "C2", "gain": ""}
    )
    results = Tables(tables)
    assert statuses(results, "rerank")["gain"] == "pass"
    assert all(results["comparison_verdicts"]["valid"])
    query = (
        "select gain from packing_ledger where arm_id = 'baseline@second' and candidate_id = 'C2'"
    )
    assert results.sql(query).rows == [(None,)]


def compared(tmp_path, treatments, **options):
    """The order abcde against these: each is one order for both topics, or an order by topic."""

    def run(order):
        orders = order if isinstance(order, dict) else {"1": order, "2": order}
        return {t: {id: -place for place, id in enumerate(ids)} for t, ids in orders.items()}

    qrels = {"1": {"a": 1, "c": 2}, "2": {"b": 1}}
    runs = {name: run(order) for name, order in ({"baseline": "abcde"} | treatments).items()}
    return rankpack.compare(qrels, runs, out=tmp_path / "out", threads=1, notify=len, **options)


CAUSES = {
    "shorter": ("cba", "other_depth", 3),
    "longer": ("edcbaxy", "other_depth", 5),
    "top": ("eca", "lists_top_only", None),
    "other": ("abcdx", "other_pool", None),
    "partial": ({"1": "abcde"}, "missing_topic", None),
}


@pytest.fixture(scope="module")
def drifted(tmp_path_factory):
    orders = {name: order for name, (order, *_) in CAUSES.items()}
    orders |= {"uneven": {"1": "ba", "2": "cba"}, "same": "abcde"}
    return compared(tmp_path_factory.mktemp("drifted"), orders)


@pytest.mark.parametrize("name", CAUSES)
def test_the_likely_cause_is_named(drifted, name):
    query = "select cause, depth from proof_causes where comparison_id = ?"
    assert drifted.sql(query, [name]).rows == [CAUSES[name][1:]]


def test_the_depth_that_is_named_mends_it(tmp_path):
    results = compared(tmp_path, {"treatment": "cba"}, depth=3)
    assert (results.status, results["comparison_verdicts"]["evidence"]) == (0, ["partial"])


def test_the_side_and_depth_that_are_named_mend_every_topic(tmp_path):
    runs = {"x": ("abc", "abc"), "y": ("bac", "acb"), "z": ("acb", "bac")}
    cases = list(itertools.product("yz", [(3, 2), (2, 3)]))
    arms = {
        (no, side): {"arm_id": f"{side}{no}", "run_id": run, "depth": depth}
        for no, (treatment, depths) in enumerate(cases)
        for side, run, depth in zip("bt", ["x", treatment], depths, strict=True)
    }
    tables = {
        "gains": [{"topic_id": topic, "candidate_id": "a", "gain": 1} for topic in (0, 1)],
        "runs": [
            {"run_id": run, "topic_id": topic, "candidate_id": id, "rank": rank}
            for run, lists in runs.items()
            for topic, ids in enumerate(lists)
            for rank, id in enumerate(ids, 1)
        ],
        "arms": list(arms.values()),
        "comparisons": [
            {"comparison_id": no, "baseline": f"b{no}", "treatment": f"t{no}"}
            for no in range(len(cases))
        ],
    }
    causes = Tables(tables)["proof_causes"]
    assert causes["comparison_id"] == list("0123")
    for no, cause in enumerate(causes):
        arms[no, "bt"["on the treatment" in cause["remedy"]]]["depth"] = cause["depth"]
    assert run_study(tmp_path, tables).status == 0


def test_no_depth_is_named_for_a_topic_that_it_would_not_mend(drifted):
    query = """select cause, depth, examples from proof_causes where comparison_id = 'uneven'
        order by examples"""
    assert drifted.sql(query).rows == [("lists_top_only", None, "1"), ("other_depth", 3, "2")]


def test_a_gate_on_a_count_reads_its_mean(tmp_path):
    topics = range(4)
    tables = {
        "gains": [{"topic_id": topic, "candidate_id": "a", "gain": 1} for topic in topics],
        "runs": [
            {"run_id": run, "topic_id": topic, "candidate_id": "ab"[topic >= hits], "rank": 1}
            for run, hits in {"x": 1, "y": 2}.items()
            for topic in topics
        ],
        "measures": [{"measure": "NumRelRet"}],
        "comparisons": [
            {"comparison_id": "c", "baseline": "x", "treatment": "y", "design": "system"}
        ],
        "gates": [{"comparison_id": "c", "measure": "NumRelRet", "min_gain": 0.5}],
    }
    results = run_study(tmp_path, tables)
    assert (results.status, results["gate_results"]["observed"]) == (3, [0.25])


def test_a_run_that_lists_its_top_n_gets_deltas_to_n_only(tmp_path):
    measures = ["nDCG@3", "P@2", "R@4", "AP", "P(judged_only=True)@2"]
    results = compared(tmp_path, {"treatment": "eca"}, listed_top=3, measures=measures)
    found = statuses(results, "treatment")
    assert (results.status, found["ids"], found["count"]) == (0, "not_observed", "not_observed")
    assert sorted(results["comparison_scores"]["measure"]) == ["P@2", "nDCG@3"]
    assert "count the rest of the pool as missed" in results["conclusions"]["result"][0]
    assert compared(tmp_path, {"treatment": "ecx"}, listed_top=3).status == 1


def test_a_system_comparison_allows_other_pools_and_says_what_it_is(tmp_path):
    results = compared(tmp_path, {"treatment": "xyc"}, design="system")
    assert set(statuses(results, "treatment")) == {"unique", "gain", "claims"}
    assert results["conclusions"]["changed"][0].startswith("The whole system (pool")


def test_two_arms_that_do_not_differ_are_said_not_to(drifted):
    (said,) = drifted.sql("from conclusions where comparison_id = 'same'")
    assert "do not differ" in said["headline"]


def test_public_runs_that_drifted(tmp_path):
    results = rankpack.run(shared("studies/trec-dl19-drift"), tmp_path)
    query = """select comparison_id, valid, failing_topics from comparison_verdicts
        order by comparison_no"""
    assert results.sql(query).rows == [
        ("honest", True, 0),
        ("one-swap", False, 1),
        ("wrong-baseline", False, 30),
        ("two-systems", True, 0),
    ]
    query = "select cause, examples from proof_causes where comparison_id = 'one-swap'"
    assert results.sql(query).rows == [("tie_at_cut", "855410")]
    assert results.status == 1
