from types import SimpleNamespace

import pytest

from rankpack.engine.plan import load_plan
from rankpack.engine.runner import Engine
from rankpack.inputs import Loader


@pytest.fixture(scope="session")
def plan():
    return load_plan()


@pytest.fixture(scope="session")
def load(plan):
    """The loader alone: load(study) or load(table=data, ...). Gives each table's filled cells."""

    def load(study=None, **given):
        notices = []
        engine.notify = notices.append
        engine.connection.execute("drop schema if exists inputs cascade")
        loader = Loader(engine)
        if study:
            loader.add_study(study)
        run_ids = loader.add_runs(given.pop("runs")) if "runs" in given else []
        for table, data in given.items():
            loader.add(table, data)
        loader.finish()
        tables = {
            table: [
                {
                    column: value
                    for column, value in row.items()
                    if value is not None and column != "pair"
                }
                for row in engine.query(f"from inputs.{table}")
            ]
            for table in plan["inputs"]
            if study or table in given or table in ("runs", "claims", "supports")
        }
        return SimpleNamespace(**tables, notices=notices, run_ids=run_ids, sources=loader.sources)

    # To open an engine takes longer than to load a small table.
    with Engine(plan) as engine:
        yield load


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files into the working folder, so that messages name them briefly."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(name)

    return write
