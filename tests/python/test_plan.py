"""The compiled plan: the one that is shipped, and the one that an edited project gets."""

import importlib.util
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import cli

from rankpack.engine import plan


@pytest.fixture
def good(tmp_path, monkeypatch):
    """The right plan, while the shipped one is of no use and the cache is empty."""
    loaded = plan.load_plan()
    monkeypatch.setenv("RANKPACK_CACHE", str(tmp_path))
    monkeypatch.setattr(plan, "SHIPPED", tmp_path / "absent.json")
    return loaded


def test_the_shipped_plan_is_what_dbt_compiles():
    assert plan.read(plan.SHIPPED), "run `make plan`"
    assert plan.read(plan.SHIPPED) == json.loads(plan.compiled())


@pytest.mark.parametrize("content", ["{}", "null", "[]", "7", "", '{"models": {}}'])
def test_a_spoilt_plan_is_compiled_again(good, tmp_path, monkeypatch, content):
    monkeypatch.setattr(plan, "compiled", lambda: json.dumps(good).encode())
    plan.cached().write_text(content)
    notices = []
    assert [plan.load_plan(notices.append) for _ in range(2)] == [good, good]
    assert (len(notices), len(list(tmp_path.iterdir()))) == (1, 1)


def test_two_first_commands_can_fill_the_cache_at_once(good, tmp_path, monkeypatch):
    both = threading.Barrier(2, timeout=60)
    monkeypatch.setattr(plan, "compiled", lambda: (both.wait(), json.dumps(good).encode())[1])
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(plan.load_plan, [len, len])) == [good, good]
    assert [json.loads(file.read_bytes()) for file in tmp_path.iterdir()] == [good]


def test_an_edited_project_asks_for_dbt(good, tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "compiled", plan.compiled.__wrapped__)
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)
    done = cli("run", "--out", tmp_path / "out")
    assert (done.status, "pip install '.[dbt]'" in done.err) == (2, True)
