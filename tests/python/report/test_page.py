"""report.html, in Chromium."""

import re

import pytest
from support import ROOT, run_study

import rankpack
from rankpack.render.report import wording

AXE = ROOT / ".tools/node_modules/axe-core/axe.min.js"
OPEN_ALL = "document.querySelectorAll('details').forEach((each) => each.open = true)"
TOO_WIDE = """[...document.querySelectorAll('.scroll')]
    .filter((frame) => frame.scrollWidth > frame.clientWidth + 1)"""
A4_WIDTH = 703


def cells(page, table, start):
    """The cells of the row that starts so."""
    rows = page.locator(f"[aria-label='{table}'] tbody tr").all_inner_texts()
    (row,) = (row for row in rows if row.startswith(start))
    return [" ".join(cell.split()) for cell in row.split("\t")]


def test_the_first_screen_has_the_labels_and_the_answer(bundled, visit):
    page = visit(bundled.folder)
    assert "Model-labelled" in page.inner_text("header")
    assert "Illustrative" in page.inner_text("header")
    answer = bundled.sql("select sentence from study_answer order by sentence_no")["sentence"]
    assert page.locator(".answer").all_inner_texts() == [
        *bundled["sweep_choices"]["sentence"],
        *answer,
    ]
    assert page.locator(".answer").last.bounding_box()["y"] < 900


def test_a_card_prints_the_findings_and_marks_only_clear_ones(bundled, visit):
    page = visit(bundled.folder)
    cards = page.locator(".finding:has(.tile)").evaluate_all(
        """(cards) => cards.map((card) => [
            card.querySelector('strong').innerText, card.querySelector('h3').innerText,
            [...card.querySelectorAll('.tile')].map((tile) => [
                tile.querySelector('h4').innerText, !tile.querySelector('.delta.unchanged')])])"""
    )
    headlines = dict(bundled.sql("select comparison_id, headline from conclusions").rows)
    found = {(row["comparison_id"], row["measure"]): row["finding"] for row in bundled["findings"]}
    seen = set()
    for name, headline, tiles in cards:
        assert headline == headlines[name]
        for heading, is_marked in tiles:
            measure, _, said = heading.partition(" ")
            finding = found[name, measure]
            assert said == wording.words(finding).lower()
            assert is_marked == (finding in ("rose", "fell") and measure != "Cost")
            seen.add(finding)
    assert seen >= {"rose", "unclear", "oracle"}


def test_the_proof_names_each_check_in_one_way(worked, visit):
    page = visit(worked.folder)
    checks = page.locator("[aria-label=Checks] thead th").all_inner_texts()
    assert {*page.locator("[aria-label=Factors] .tag").all_inner_texts()} < {*checks}
    assert "fail" not in page.inner_text("[aria-label=Checks]")
    assert cells(page, "Checks", "rerank").count("changed as allowed") == 1


def test_a_topic_shows_where_its_evidence_was_lost(worked, visit):
    page = visit(worked.folder)
    assert cells(page, "Passages", "C4")[1] == (
        "✕ Did not fit the budget, behind a passage of lower gain rank 4; does not fit"
    )
    assert cells(page, "Claims", "C")[2] == (
        "✕ Did not fit the budget, though a better choice would hold it "
        "in C1 (rank 3; does not fit)"
    )
    assert cells(page, "Rank movement", "C4")[-1] == "up 2, into the top 3"
    assert cells(page, "Claim weight", "reranked")[2:] == ["0.5000", "0.2500", "0.2500", "0.0000"]
    page.select_option("#view", index=1)
    assert cells(page, "Claims", "A")[2].endswith(" in C2 (rank 1)")
    assert "Redundant" in page.locator("[aria-label=Ledger]").last.inner_text()


def test_a_lost_claim_names_the_clip_and_blames_no_order_that_did_not_change(bundled, visit):
    page = visit(bundled.folder, view="#topic?comparison=audit&topic=fresh-eggs")
    clipped = "✕ Clipped out in fresh-eggs-2 (rank 3; clipped to characters 0 to 31)"
    assert cells(page, "Claims", "B")[2] == clipped
    assert "lower gain" not in page.inner_text("#topic")


def test_a_sweep_leads_with_its_choice_and_draws_oracles_as_limits(swept, visit):
    page = visit(swept.folder)
    assert page.inner_text(".choice").startswith(swept["sweep_choices"]["sentence"][0])
    assert "only the rule changed" in page.inner_text(".finding")
    assert page.locator("#findings .delta").count() == 0
    marks = ("circle.reached", "circle.beaten", "circle.ceiling", "line.ceiling")
    assert [page.locator(f"#answer figure {mark}").count() for mark in marks] == [1, 2, 1, 1]
    assert cells(page, "Frontier", "reranked, greedy, max_passages 1")[1:3] == ["0.5000", "95.00"]
    assert cells(page, "Frontier", "reranked, coverage")[-1] == "limit: reads the labels"
    assert cells(page, "Least budgets", "reranked")[1] == "plain"
    assert "top-3" not in page.inner_text("#metrics")


def test_a_rerank_depth_curve_has_values_and_is_dashed_where_inferred(swept, visit):
    figure = visit(swept.folder).locator("#metrics figure")
    values = swept.sql("from depth_curves semi join primary_measure using (measure)")["value"]
    assert {*figure.locator(".value").all_text_contents()} == {f"{each:.2f}" for each in values}
    assert figure.locator("line.inferred").count() == 1


def test_where_less_is_better_the_answer_and_the_plot_point_that_way(tmp_path, visit):
    orders = {"few": lambda _: "ab", "many": lambda topic: "xy" if topic % 3 else "ax"}
    orders["same"] = orders["few"]
    runs = {name: {str(t): list(order(t)) for t in range(12)} for name, order in orders.items()}
    qrels = {str(topic): {"a": 1, "b": 0} for topic in range(12)}
    options = {"design": "system", "min_gain": 0, "threads": 1, "notify": len}
    page = visit(rankpack.compare(qrels, runs, "Hole@2", tmp_path, **options).folder)
    assert page.inner_text(".answer") == (
        "On Hole@2, few scores lowest, and so best, of the 3 arms compared: 0.0000. "
        "It is clearly ahead of many (by 0.8333). "
        "In every topic it ties with same."
    )
    assert page.inner_text(".finding h3").startswith("Hole@2 rose by 0.8333 (less is better).")
    assert page.inner_text(".ends").startswith("▼ 12 worse, to +1.0000")
    assert cells(page, "Gates", "✕")[-1] == "the mean rises by 0.8333, and less is better"


def test_a_long_context_is_cut_to_its_first_passages_and_says_so(tmp_path, visit):
    pool = [{"topic_id": "t", "candidate_id": f"d{rank}", "rank": rank} for rank in range(1, 151)]
    tables = {
        "runs": [row | {"run_id": "run"} for row in pool],
        "gains": [{"topic_id": "t", "candidate_id": "d120", "gain": 1}],
        "costs": [{"candidate_id": row["candidate_id"], "cost": 2} for row in pool],
        "arms": [{"arm_id": "long", "run_id": "run", "rule": "greedy", "budget": 260}],
    }
    page = visit(run_study(tmp_path, tables).folder)
    said = page.inner_text("#topic figure p")
    assert said.startswith("260 of 260")
    assert "101 of its 130 passages are shown" in said


def test_a_logged_passage_from_outside_the_pool_is_in_the_ledger(swept, visit):
    page = visit(swept.folder, view="#topic?arm=logged&topic=five-candidates")
    assert cells(page, "Ledger", "–")[-1] == "Packed (1) from outside the pool"


def test_failures_and_unknowns_are_named(troubled, visit):
    page = visit(troubled.folder)
    assert "1 of 4 comparisons is invalid" in page.inner_text("header")
    assert "1 of 1 gate not met" in page.inner_text("header")
    assert cells(page, "Checks", "two").count("✕ fail 2 topics") == 1
    assert "To mend it" in page.inner_text(".finding.invalid")
    assert page.locator(".finding.invalid .delta").count() == 0
    assert cells(page, "Macro averages", "RR")[-1] == "not scored"
    assert cells(page, "Topic counts", "twice")[1:3] == ["2", "1"]
    assert cells(page, "Use and citation", "Does each")[1:3] == [
        "yes in 1 topic no in 0, unknown in 1",
        "unknown",
    ]
    ledger = page.inner_text("#ledger")
    assert "inferred clusters Method: minhash" in ledger
    assert "in 1 topic with no claims, redundancy goes by cluster alone" in ledger
    assert re.search(
        "invalid.*Likely cause.*To mend it.*fails here", page.inner_text("#topic"), re.S
    )
    assert page.locator("#topics .delta").count() == 0
    page.select_option("#view", index=1)
    assert "not observed → not observed" in cells(page, "Topics", "plain")
    page.select_option("#view", "repeats alone")
    assert "not scored" in page.inner_text("#topic")


def test_markup_stays_text(troubled, visit, markup):
    page = visit(troubled.folder)
    page.locator(".finding a[href*=five]").first.click()
    text = page.inner_text("#topic")
    for start in ("Topic five-candidates", "query ", "passage ", "C1", "rerank"):
        assert start + markup in text
    assert "passage " + markup in page.inner_text("[aria-label='Rank movement']")
    assert "smaller" + markup in page.inner_text("#metrics")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


def test_the_keyboard_searches_sorts_and_opens(wide, visit):
    page = visit(wide.folder)
    page.focus("#view")
    page.keyboard.press("Tab")
    page.keyboard.type("t119")
    assert page.inner_text("#count").startswith("Topics 1 to 10 of 11")
    for key in ("Tab", "Tab", "Enter", "Enter"):
        page.keyboard.press(key)
    assert page.get_attribute("#table th >> nth=0", "aria-sort") == "descending"
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.inner_text(":focus h3").startswith("Topic t1199 ")


def test_partial_detail_keeps_the_worst_and_gives_sql_for_the_rest(wide, visit):
    page = visit(wide.folder)
    ((detailed, other),) = wide.sql(
        "select count(*) filter (detailed), max_by(topic_id, place) from report_topics"
    ).rows
    assert detailed < 1200
    assert f"for the {detailed} marked" in page.inner_text("#scope")
    assert page.inner_text("#topic h3").startswith("Topic t777 ")
    assert cells(page, "Rank movement", "a")[-1] == "down 2"
    assert cells(page, "Passages", "b")[1] == "Unjudged rank 2"
    assert "the content of the passages was not seen" in page.inner_text(".finding")
    assert page.text_content("#differences a >> nth=0") == "t777"
    page.fill("#search", other)
    page.get_by_role("link", name=other, exact=True).click()
    assert wide.sql(page.inner_text("#topic pre").splitlines()[0])["topic_id"][0] == other


def test_search_takes_words_in_any_order_and_without_accents(troubled, visit):
    page = visit(troubled.folder)
    for search, found in {"cafe causes": ["plain"], "cafe query": []}.items():
        page.fill("#search", search)
        assert page.locator("#table a").all_inner_texts() == found


def test_the_address_holds_the_view_through_reload_copy_and_back(bundled, visit):
    def view(page):
        return page.input_value("#view"), page.input_value("#search"), page.inner_text("#topics")

    page = visit(bundled.folder)
    page.fill("#search", "kitchen")
    steps = [view(page)]
    page.select_option("#view", index=2)
    page.click("#table th >> nth=0 >> button")
    steps.append(view(page))
    page.click("#table a >> text=onions")
    last = view(page)
    assert len({*steps, last}) == 3
    assert page.inner_text(":focus h3").startswith("Topic onions")
    page.click("nav >> text=Metric card")
    assert 0 <= page.locator("#metrics").bounding_box()["y"] < 100
    page.reload()
    assert view(page) == last
    assert view(visit(bundled.folder, view="#" + page.url.partition("#")[2])) == last
    page.goto("about:blank")
    for step in (last, last, *reversed(steps)):
        page.go_back()
        assert view(page) == step


def test_an_address_that_names_nothing_shows_the_first_view(worked, visit):
    page = visit(worked.folder, view="#topic?comparison=gone&sort=length&page=-3&down=%")
    assert page.inner_text("#topic h3").startswith("Topic five-candidates rerank")


def test_the_row_limit_leaves_both_arms_the_same_evidence(crowded, visit):
    page = visit(crowded.folder)
    page.click("[aria-label=Passages] + button")
    assert "more passages than fit" in page.inner_text("#topic")
    stages = page.locator("[aria-label=Passages] td:not(:first-child)").all_inner_texts()
    assert all(stage.startswith(("✕", "In the top")) for stage in stages)
    assert sum(stage.startswith("In the top") for stage in stages) == 20


@pytest.mark.parametrize("study", ["bundled", "troubled", "crowded"])
def test_a_phone_scrolls_only_tables_which_say_so_and_keep_their_first_column(
    study, request, visit
):
    page = visit(request.getfixturevalue(study).folder, width=360)
    page.evaluate(OPEN_ALL)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.wait_for_function(f"() => {TOO_WIDE}.every((frame) => frame.matches('.wide'))")
    frame = page.locator("[aria-label='Macro averages']").first
    frame.evaluate("(frame) => frame.scrollLeft = 200")
    box = frame.locator("tbody th").first.bounding_box()
    assert box["x"] == frame.bounding_box()["x"]
    assert box["width"] < 180


def test_a_printout_has_every_column_despite_long_names(crowded, visit):
    page = visit(crowded.folder, width=A4_WIDTH)
    page.emulate_media(media="print")
    page.evaluate(OPEN_ALL)
    assert page.evaluate(f"{TOO_WIDE}.map((frame) => frame.ariaLabel)") == []
    assert page.evaluate("document.documentElement.scrollWidth") == A4_WIDTH


def test_axe_finds_nothing_serious(troubled, visit):
    if not AXE.exists():
        pytest.skip("run: npm install --no-save --no-package-lock --prefix .tools axe-core")
    page = visit(troubled.folder)
    page.evaluate(OPEN_ALL)
    page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
