import contextlib
import itertools
import random
import shutil

import pytest
from support import WORKED_CASE, read_study, run_study

MARKUP = "</script><img src=x onerror=alert(1)> *a* [b](c) | `d` @e f@example.org &lt; \"'"
QUIET = "background-networking", "component-update", "sync"


@pytest.fixture(scope="module")
def browser():
    # The headless shell opens a page in a third of the time.
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    chromium = next(filter(None, map(shutil.which, names)), None)
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = [*(f"--disable-{name}" for name in QUIET), "--no-first-run"]
        with contextlib.closing(
            playwright.chromium.launch(executable_path=chromium, args=flags)
        ) as launched:
            yield launched


@pytest.fixture
def visit(browser):
    """Opens a folder's report. Any request or complaint of the page fails the test."""
    trouble = []
    context = browser.new_context(offline=True)

    def opened(folder, width=1280, view=""):
        address = (folder / "report.html").as_uri()
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        page.on(
            "request",
            lambda request: request.url.startswith(address) or trouble.append(request.url),
        )
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda complaint: trouble.append(complaint))
        page.goto(address + view)
        return page

    yield opened
    context.close()
    assert trouble == []


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="session")
def troubled(tmp_path_factory):
    """The worked case with markup in its names, an invalid comparison, an unscored arm, an unmet
    gate, inferred clusters, citations, and a second topic that has no claims."""
    tables = read_study(WORKED_CASE)
    for name in ("runs", "gains"):
        tables[name] += [row | {"topic_id": "plain"} for row in tables[name]]
    for name in ("costs", "clusters"):
        tables[name] = [row | {"topic_id": ""} for row in tables[name]]
    tables["clusters"] = [row | {"method": "minhash"} for row in tables["clusters"]]
    tables["runs"] += [tables["runs"][0] | {"run_id": "twice"}] * 2
    tables["arms"].append({"arm_id": "repeats", "run_id": "twice"})
    tables["comparisons"].append(
        {"comparison_id": "two", "baseline": "baseline", "treatment": "deduplicated"}
    )
    tables["gates"] = [{"comparison_id": "rerank", "measure": "Coverage", "min_gain": 0}]
    topic = {"topic_id": "five-candidates"}
    tables["topics"] = [
        topic | {"query": "query " + MARKUP, "slice": MARKUP},
        {"topic_id": "plain", "query": "Causes of closing a Café", "slice": "other"},
    ]
    tables["candidates"] = [{"candidate_id": "C1", "text": "passage " + MARKUP}]
    tables["citations"] = [
        topic | {"arm_id": "baseline", "claim_id": "A", "candidate_id": "C2", "support": "full"}
    ]
    renamed = {name: name + MARKUP for name in ("five-candidates", "C1", "smaller", "rerank")}
    tables = {
        name: [{key: renamed.get(value, value) for key, value in row.items()} for row in rows]
        for name, rows in tables.items()
    }
    return run_study(tmp_path_factory.mktemp("troubled"), tables)


@pytest.fixture(scope="session")
def wide(tmp_path_factory):
    """Bare runs on more topics than get detail. Topic t777 regresses most."""
    topics = [f"t{number}" for number in range(1200)]

    def order(run, topic):
        if run == "old":
            return "abc"
        return "cba" if topic == "t777" else "bac" if topic.endswith("1") else "abc"

    tables = {
        "gains": [{"topic_id": topic, "candidate_id": "a", "gain": 1} for topic in topics],
        "runs": [
            {"run_id": run, "topic_id": topic, "candidate_id": candidate, "rank": rank}
            for run in ("old", "new")
            for topic in topics
            for rank, candidate in enumerate(order(run, topic), 1)
        ],
        "comparisons": [{"comparison_id": "new", "baseline": "old", "treatment": "new"}],
    }
    return run_study(tmp_path_factory.mktemp("wide"), tables)


@pytest.fixture(scope="session")
def crowded(tmp_path_factory):
    """Every pair of 24 runs with 45-character names. Topics have more evidence than fits."""
    runs = [f"cross_encoder_ms_marco_MiniLM_L6_v2_seed_{number:04}" for number in range(24)]
    topics, pool = ["t1", "t2", "t3"], [f"d{number}" for number in range(120)]
    draw = random.Random(0)
    tables = {
        "gains": [
            {"topic_id": topic, "candidate_id": candidate, "gain": draw.randint(1, 3)}
            for topic in topics
            for candidate in pool
        ],
        "runs": [
            {"run_id": run, "topic_id": topic, "candidate_id": candidate, "rank": rank}
            for run in runs
            for topic in topics
            for rank, candidate in enumerate(draw.sample(pool, 12), 1)
        ],
        "measures": [{"measure": "nDCG@10"}],
        "comparisons": [
            {"comparison_id": f"{b}-{a}", "baseline": a, "treatment": b, "design": "system"}
            for a, b in itertools.combinations(runs, 2)
        ],
    }
    return run_study(tmp_path_factory.mktemp("crowded"), tables)


@pytest.fixture(scope="session")
def swept(tmp_path_factory):
    """The worked case as a sweep with an oracle, two rerank depths and a log beyond its pool."""
    tables = read_study(WORKED_CASE) | {"comparisons": []}
    packer = {"run_id": "reranked", "rule": "greedy", "budget": 180}
    tables["arms"] = [
        packer | {"arm_id": "plain", "sweep": "s"},
        packer | {"arm_id": "top-1", "sweep": "s", "max_passages": 1},
        packer | {"arm_id": "top-3", "sweep": "s", "max_passages": 3},
        packer | {"arm_id": "oracle", "sweep": "s", "rule": "coverage"},
        packer | {"arm_id": "logged", "rule": "observed", "depth": 2},
        *(
            {"arm_id": f"at-{n}", "run_id": "reranked", "first_stage": "baseline", "depth": n}
            for n in (2, 5)
        ),
    ]
    tables["contexts"] = [
        {"arm_id": "logged", "topic_id": "five-candidates", "candidate_id": "C1", "position": 1}
    ]
    return run_study(tmp_path_factory.mktemp("swept"), tables)
