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
            report.write(connection, manifest, tmp_path)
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
        assert "4 arms, with no comparison declared" in text
    assert results.summary.startswith("Nothing is compared.")


def test_the_heading_of_the_comment_names_an_unmet_gate(troubled):
    heading = texts(troubled.folder)[1].partition("\n")[0]
    assert heading.endswith("is invalid; 1 of 1 gate not met")


def test_a_change_of_labels_comes_first_and_is_not_buried(worked, rewrite):
    manifest = {"changed_tables": ["arms", "gains"], "earlier_result": "history/1"}
    for text in rewrite(worked, manifest):
        assert text.index("Labels changed after results were seen") < text.index("✓ Valid")
        assert "Changed: arms and gains. The result before that was moved to history/1." in text
    steps = [
        {"result": "history/1", "changed_tables": ["claims"]},
        {"result": "history/2", "changed_tables": ["arms"]},
    ]
    for text in rewrite(worked, {"history": steps}):
        assert re.search("Labels changed.*claims.*Tables changed.*arms", text, re.S)
    assert not any("Changed: " in text.partition("Valid")[0] for text in texts(worked.folder))


def test_an_engine_without_solvers_has_no_ceiling_and_no_p_values(troubled, rewrite):
    page, comment = rewrite(
        troubled,
        {},
        """delete from coverage_ceilings; delete from ceiling_splits;
        delete from arm_scores where measure = 'BestCoverage';
        delete from budget_curves where measure = 'BestCoverage';
        update significance set p_value = null, p_adjusted = null, ci_low = null, ci_high = null""",
    )
    assert "The coverage ceiling is not observed" in page
    assert "no p-value" in page
    assert "| 0.7500 (1 topic) | not observed |" in comment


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
        for table in ("comparison_verdicts", "conclusions", "comparison_scores", "finding_limits")
    )
    _, comment = rewrite(
        troubled, {}, "update finding_limits set sentence = repeat('<', 900);" + edits
    )
    assert len(comment.encode()) < 65_536
    assert comment.index("✕ Invalid: two") < comment.index("✓ Valid")
    assert "Each list is cut to its first 10" in comment
