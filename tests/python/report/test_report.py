"""What the report reads and says, without a browser."""

import html
import re

import cmarkgfm
import duckdb
import pytest
from cmarkgfm.cmark import Options
from support import WORKED_CASE, read_study, run_study

from rankpack.engine.sql import literal
from rankpack.render import report


@pytest.fixture
def rewrite(tmp_path):
    """Both files, from a copy of the results with its rows reversed and these edits made."""

    def written(results, manifest, edits=""):
        with duckdb.connect() as connection:
            connection.execute(f"attach {literal(results.folder / 'results.duckdb')} (read_only)")
            for name in results.sql("show tables")["name"]:
                connection.execute(f"create table {name} as from results.{name} order by all desc")
            connection.execute(f"detach results; {edits}")
            report.Report(connection).write(manifest, tmp_path)
        return texts(tmp_path)

    return written


def texts(folder):
    return [(folder / name).read_text(encoding="utf-8") for name in ("report.html", "report.md")]


def test_the_order_of_rows_changes_no_byte(troubled, rewrite):
    assert rewrite(troubled, troubled.manifest) == texts(troubled.folder)


def test_dcg_steps_end_at_the_measure(tmp_path):
    measure = "DCG(dcg='exp-log2')@3"
    tables = read_study(WORKED_CASE) | {"measures": [{"measure": measure}], "comparisons": []}
    results = run_study(tmp_path, tables)
    steps = dict(results.sql("select arm_id, dcg from dcg_steps where rank = 3").rows)
    scores = results.sql("select arm_id, value from topic_scores where measure = ?", [measure])
    assert steps == pytest.approx(dict(scores.rows))
    assert steps["reranked"] == pytest.approx(9.392789)
    for text in texts(results.folder):
        assert "No comparison is declared" in text
    assert results.summary.startswith("Nothing is compared.")


def test_a_tiny_difference_keeps_two_digits():
    values = (1.93e-5, -6.1e-6, 1e-12, 0.25)
    printed = ["+0.000019", "−0.0000061", "+0.0000", "+0.2500"]
    assert [report.wording.signed(value) for value in values] == printed


def test_the_heading_of_the_comment_names_an_unmet_gate(troubled):
    heading = texts(troubled.folder)[1].splitlines()[2]
    assert heading.startswith("**1 of 4 comparisons is invalid; 1 of 1 gate not met.**")


def test_a_change_of_labels_comes_first_and_is_not_buried(worked, rewrite):
    steps = [
        {"result": f"history/{number}", "changed_tables": [table], "changed_versions": []}
        for number, table in enumerate(["claims", "arms"])
    ]
    for text in rewrite(worked, {"history": steps}):
        assert re.search("Labels changed.*claims.*Changed since.*arms.*✓ Valid", text, re.S)
    assert not any("was moved to" in text for text in texts(worked.folder))


def test_an_engine_without_solvers_has_no_ceiling_and_no_p_values(troubled, rewrite):
    page, comment = rewrite(
        troubled,
        {},
        """delete from coverage_ceilings; delete from ceiling_splits;
        delete from arm_scores where measure = 'BestCoverage';
        delete from budget_curves where measure = 'BestCoverage';
        update findings set p_adjusted = null, ci_low = null, ci_high = null""",
    )
    assert "The coverage ceiling is not observed" in page
    assert "no p-value" in page
    assert "| 0.7500 (1 topic) | not observed |" in comment


def test_an_unproven_ceiling_is_a_range(worked, rewrite):
    page, comment = rewrite(
        worked,
        {},
        """delete from arm_scores where measure = 'BestCoverage';
        update ceiling_splits set unproven = 1, best_low = 0.75, best_high = 1,
            sentence = 'Open.'""",
    )
    assert "0.7500 to 1.0000<small>not proven" in page
    assert "Open." in page
    assert "| 0.7500 to 1.0000 |" in comment


def test_markup_stays_text_in_the_comment(troubled, markup):
    rendered = cmarkgfm.github_flavored_markdown_to_html(
        texts(troubled.folder)[1], Options.CMARK_OPT_UNSAFE
    )
    assert not re.search(r"<(a|img|em|script)\b|<code>d| @e|\)@3", rendered)
    plain = html.unescape(rendered).replace("\u2060", "")
    for name in ("rerank", "smaller", "five-candidates"):
        assert name + markup in plain


def test_many_comparisons_fit_a_comment_with_the_invalid_first(troubled, rewrite):
    edits = "".join(
        f"""insert into {table}
        select {table}.* replace ('copy' || n || repeat('<', 500) as comparison_id)
        from {table}, range(40) copies(n) where comparison_id = 'pack';"""
        for table in ("comparison_verdicts", "conclusions", "report_comparisons", "finding_limits")
    )
    _, comment = rewrite(
        troubled, {}, "update finding_limits set sentence = repeat('<', 900);" + edits
    )
    assert len(comment.encode()) < 65_536
    assert comment.index("✕ Invalid: two") < comment.index("✓ Valid")
    assert "Each list is cut to its first " in comment


def test_of_many_comparisons_all_are_listed_and_the_best_arms_are_detailed(crowded):
    page, comment = texts(crowded.folder)
    assert page.count('<article class="finding') == 20
    assert all(f"<td>{name}<" in page for name in crowded["report_comparisons"]["comparison_id"])
    (best,) = crowded.sql("from leaderboard where place = 1")["arm_id"]
    for row in crowded.sql("from report_comparisons where detailed"):
        assert best in (row["baseline"], row["treatment"])
    assert "| 1 of 24 |" in comment


def test_the_topics_get_only_the_room_that_the_page_has_left(wide, rewrite, monkeypatch):
    monkeypatch.setattr(report, "PAGE_BYTES", 150_000)
    page, _ = rewrite(wide, {})
    assert 140_000 < len(page.encode()) <= 150_000
    assert '"details":[["t777"' in page


def test_a_suite_is_neither_quoted_in_the_comment_nor_passed_on_nothing(worked, rewrite):
    suites = [
        {"suite": "own", "status": "fail", "detail": "secret", "from_study": True},
        {"suite": "unseen", "status": "not_observed"},
        {"suite": "seen", "status": "pass"},
    ]
    assert "secret" not in rewrite(worked, {"expectations": suites})[1]
    page, _ = rewrite(worked, {"expectations": suites[1:]})
    assert "1 expectation suite passed; 1 had nothing to check" in page
