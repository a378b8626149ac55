"""A study's own suites really run, and nothing passes by default."""

import errno
import http.server
import json
import os
import threading
from pathlib import Path

import duckdb
import numpy
import pytest
from support import WORKED_CASE, bare_case, cli, write_study

from rankpack import RankpackError
from rankpack.validate import suites
from rankpack.validate.files import read_suites

COVERAGE = "select arm_id, value from arm_scores where measure = 'Coverage' and branch is null"
BETWEEN = "expect_column_values_to_be_between"
# The one expectation that needs scipy.stats, which is imported on first use.
DIVERGENCE = "expect_column_kl_divergence_to_be_less_than"
HALVES = "column: n, threshold: 0.1, partition_object: {values: [0, 1], weights: [0.5, 0.5]}"


SCHEMA = "expect_column_values_to_match_json_schema"


def suite(query, kind=BETWEEN, arguments="column: value, min_value: 0"):
    return f"query: |\n  {query}\nexpectations:\n  - type: {kind}\n    kwargs: {{{arguments}}}\n"


def write(study, name, text):
    (study / name).parent.mkdir(parents=True, exist_ok=True)
    (study / name).write_text(text)
    return study


@pytest.fixture
def outcome(worked, tmp_path):
    """One suite's outcome on the worked case's results, with no run of its own."""
    with duckdb.connect() as connection:
        connection.execute(f"attach '{worked.folder}/results.duckdb' as results (read_only)")
        yield lambda text: suites.validate(
            connection, read_suites(write(tmp_path, "expectations/mine.yml", text))[-1:]
        )[0]


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        (suite(COVERAGE, BETWEEN, "column: value, min_value: 0.5"), "pass", ""),
        (suite(COVERAGE, BETWEEN, "column: value, min_value: 0.6"), "fail", "reranked"),
        (suite(COVERAGE + " and false"), "fail", "no rows"),
        (suite("select 'nan'::double as value"), "fail", "no values"),
        (suite("select null::int as value"), "fail", "no values"),
        (suite("select unnest([0.5, null, -2]) as value, ['a'] as ids"), "fail", "ids ['a']"),
        (suite("select -1 as value, unnest(['a', null]) as id"), "fail", "id a"),
        (suite(COVERAGE, BETWEEN, "column: valeu, min_value: 0"), "fail", "could not be evaluated"),
        (suite("select range % 2 as n from range(8)", DIVERGENCE, HALVES), "pass", ""),
        (suite("select range // 7 as n from range(8)", DIVERGENCE, HALVES), "fail", "saw 0.316"),
        (suite(COVERAGE) + "observed_if: select 1", "pass", ""),
        (suite(COVERAGE) + "observed_if: select 1 limit 0", "not_observed", ""),
        (suite("x") + "observed_if: x\napplies_if: select 1 limit 0", "not_applicable", ""),
    ],
)
def test_a_suites_outcome(outcome, text, status, said):
    found = outcome(text)
    assert (found["status"], said in found["detail"]) == (status, True), found


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (suite(COVERAGE, BETWEEN + "n"), "betweenn"),
        (suite(COVERAGE, BETWEEN, "column: value, min_value: 0, max_valeu: 0"), "max_valeu"),
        (suite("select * from nowhere"), "nowhere"),
        (suite("drop view arm_scores"), "one select"),
        (suite(COVERAGE) + suite(COVERAGE), "query is given twice"),
        (suite("select range as value from range(1_000_001)"), "more than 1,000,000 rows"),
    ],
)
def test_an_unusable_suite(outcome, text, said):
    with pytest.raises(RankpackError, match=said):
        outcome(text)


def test_rankpacks_own_suites_have_no_limit_of_rows(outcome, monkeypatch):
    monkeypatch.setattr(suites, "MOST_ROWS", 5)
    monkeypatch.setattr(suites, "is_from_study", lambda _: False)
    assert outcome(suite("select 8 - range as value from range(10)"))["detail"] == "value -1"


@pytest.mark.parametrize(
    ("query", "status", "said"),
    [
        ("select value from arm_scores", 0, ""),
        ("select -1 as value", 1, "FAILED mine"),
        (f"select gain as value from '{WORKED_CASE}/gains.csv'", 2, "mine.yml"),
        ("select gain as value from inputs.gains", 2, "mine.yml"),
    ],
)
def test_a_studys_suite_sets_the_status_and_sees_only_results(tmp_path, query, status, said):
    study = write_study(tmp_path / "study", bare_case())
    done = cli(
        "run", write(study, "expectations/mine.yml", suite(query)), "--out", tmp_path / "out"
    )
    assert (done.status, said in done.out + done.err) == (status, True)
    assert (tmp_path / "out" / "report.html").exists() == (status != 2)


@pytest.mark.parametrize(
    "name",
    ["Expectations/a.yml", "expectation/a.YAML", "expectations/b/a.yml", "expectations/a.yml.txt"],
)
def test_a_suite_is_found_where_users_put_it(tmp_path, name):
    write(tmp_path, "expectations/notes.txt", "Ask about these.")
    write(tmp_path, "expectations/.ipynb_checkpoints/a.yml", "old")
    found = read_suites(write(tmp_path, name, suite(COVERAGE)))[len(read_suites(None)) :]
    assert [each["file"] for each in found] == [str(tmp_path / name)]


@pytest.mark.parametrize("name", ["expectations.yml", "mine.yaml", "expecations/a.yml"])
def test_a_suite_elsewhere_is_refused(tmp_path, name):
    with pytest.raises(RankpackError, match="not run from here"):
        read_suites(write(tmp_path, name, suite(COVERAGE)))


def test_a_schema_reaches_no_file_and_no_server(outcome, tmp_path):
    calls = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            calls.append(self.path)
            self.send_error(404)

    def matching(schema):
        return suite(
            "select '1' as cell", SCHEMA, f"column: cell, json_schema: {json.dumps(schema)}"
        )

    assert outcome(matching({"$ref": "#/$defs/a", "$defs": {"a": {}}}))["status"] == "pass"
    (tmp_path / "any.json").write_text("{}")
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for address in ((tmp_path / "any.json").as_uri(), f"http://127.0.0.1:{server.server_port}"):
            with pytest.raises(RankpackError, match="sees only the result tables"):
                outcome(matching({"allOf": [{"$ref": address}]}))
            # The validator does not rely on that reading of the suite.
            entry = {"type": SCHEMA, "kwargs": {"column": "cell", "json_schema": {"$ref": address}}}
            columns = {"cell": numpy.array(["1"], object)}
            answer = suites.VALIDATOR.ask({"columns": columns, "expectations": [entry]})
            assert not answer["results"][0]["success"]
        server.shutdown()
    assert calls == []


def test_a_folder_of_suites_that_cannot_be_read_is_refused(tmp_path, monkeypatch):
    write(tmp_path, "expectations/private/mine.yml", suite(COVERAGE))
    scan = os.scandir

    # Permissions do not stop root, which runs these tests in CI.
    def refusing(path):
        if Path(path).name.endswith("private"):
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return scan(path)

    monkeypatch.setattr(os, "scandir", refusing)
    with pytest.raises(RankpackError, match="private: Permission denied"):
        read_suites(tmp_path)
    (tmp_path / "expectations/private").rename(tmp_path / "expectations/.private")
    assert read_suites(tmp_path) == read_suites(None)


def test_a_broken_link_to_the_suites_is_refused(tmp_path):
    (tmp_path / "expectations").symlink_to(tmp_path / "moved")
    with pytest.raises(RankpackError, match="expectations: No such file"):
        read_suites(tmp_path)
