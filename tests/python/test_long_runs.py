"""Long runs take their own ways to find repeats and to prove order."""

import runpy
from types import SimpleNamespace

import duckdb
import pytest
from support import ROOT, cli

from rankpack.engine.plan import load_plan
from rankpack.engine.runner import Engine
from rankpack.inputs import Loader, records


@pytest.mark.parametrize(("least", "at_once"), [(10**6, 10**6), (0, 10**6), (0, 300)])
def test_every_way_finds_the_same_repeats(least, at_once):
    model = runpy.run_path(str(ROOT / "models/study/steps/solvers/repeated_hashes.py"))["model"]
    model.__globals__.update(WORTH_IMPORTING=least, ROWS_AT_ONCE=at_once)
    session = duckdb.connect()
    runs = session.sql(
        """select (n % 2)::text as run_id, (n % 21)::text as topic_id,
            (hash(n) % 200)::text as candidate_id, hash(topic_id, candidate_id) as pair
        from range(2000) as rows (n)"""
    )
    repeats = "select hash(run_id, pair) from runs group by all having count() > 1"
    wanted = session.sql(repeats).fetchall()
    assert wanted
    assert sorted(model(SimpleNamespace(ref=lambda *_: runs), session).fetchall()) == sorted(wanted)


def test_one_repeat_in_a_long_run_is_named(tmp_path):
    lines = [f"{n // 1000} Q0 d{n} {n % 1000} {-n} long\n" for n in range(310_000)]
    (tmp_path / "long.run").write_text("".join([*lines, lines[7]]))
    (tmp_path / "qrels.txt").write_text("0 0 d1 1\n")
    done = cli("eval", tmp_path / "qrels.txt", tmp_path / "long.run")
    assert done.status == 2
    assert "candidate d7 is listed 2 times" in done.err


def test_the_proof_of_order_holds_no_copy_of_the_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "LARGE_FILE", 0)
    for name in "ab":
        (tmp_path / name).write_text("1 Q0 x 1 2 t\n1 Q0 y 2 1 t\n")
    with Engine(load_plan()) as engine:
        loader = Loader(engine)
        loader.add_runs([tmp_path / "a", tmp_path / "b"])
        loader.finish()
        engine.build("run_topics")
        assert engine.query("from run_topics")["descends"] == [True, True]
        code = engine.plan["models"]["run_topics"]["code"]
        ((_, plan),) = engine.query(f"explain (format json) {code}").rows
    assert "STREAMING_WINDOW" in plan
    assert '"WINDOW"' not in plan
    assert "delim" not in plan.lower()
