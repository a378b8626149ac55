"""The pages' commands, SQL and Python run, in order, and give the output that the pages show."""

import contextlib
import io
import re
import shlex
import subprocess
from pathlib import Path
from types import SimpleNamespace

import duckdb
import pytest
from support import ROOT, cli, read_study

from rankpack.render.table import Table, cell_text

SEEDS = read_study(ROOT / "seeds")
TEXTS = {row["candidate_id"]: row["text"] for row in SEEDS["candidates"] if not row["version"]}
EXAMPLE = re.compile(
    r"^```(?P<language>sql|python|console)\n(?P<code>.*?)^```\n"
    r"(?:\n(?P<table>(?:\|[^\n]*\n)+)|\n```text\n(?P<printed>.*?)^```\n)?",
    re.MULTILINE | re.DOTALL,
)


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def examples(name, language=None):
    return [
        found for found in EXAMPLE.finditer(page(name)) if language in (None, found["language"])
    ]


def check_sql(example, out=Path("rankpack-out")):
    with duckdb.connect(out / "results.duckdb", read_only=True) as connection:
        found = Table.fetch(connection, example["code"])
    header, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in example["table"].splitlines()
    )
    assert [found.columns, *(list(map(cell_text, row)) for row in found.rows)] == [header, *rows]


def check_python(example, names=None):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(example["code"], names or {})
    assert printed.getvalue() == (example["printed"] or "")


def check_console(example):
    """A command must end with status 0, unless the page goes on to show its status."""
    status = 0
    for step in re.split(r"^\$ ", example["code"], flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        if command == "echo $?":
            assert shown == f"{status}\n"
            status = 0
            continue
        assert status == 0
        if command.startswith("rankpack "):
            done = cli(*shlex.split(command)[1:])
            assert done.out.startswith(shown.removesuffix("...\n")), done.err
            status = done.status
        else:
            status = subprocess.run(command, shell=True).returncode
    assert status == 0


def test_the_tutorial_runs_from_top_to_bottom(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    checks = {"sql": check_sql, "python": check_python, "console": check_console}
    assert {example["language"] for example in examples("tutorial")} == set(checks)
    for example in examples("tutorial"):
        checks[example["language"]](example)


def test_the_tutorial_quotes_the_passages():
    quoted = re.findall(r"^\| (C\d) \| \d \| (\d+) \|[^|]*\| (.*\.) \|$", page("tutorial"), re.M)
    ids = ["C1", "C2", "C3", "C4", "C5"]
    assert quoted == [(id, str(len(TEXTS[id])), TEXTS[id]) for id in ids]


@pytest.mark.parametrize(
    "example",
    [
        pytest.param(example, id=f"{name}-{no}")
        for name in ("questions", "packing")
        for no, example in enumerate(examples(name, "sql"), 1)
    ],
)
def test_a_query_gives_the_table_under_it(bundled, example):
    check_sql(example, bundled.folder)


def test_the_recipe_logs_whole_clipped_and_rewritten_passages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sent = {"C2": TEXTS["C2"][:50], "C5": TEXTS["C5"], "C1": "Freeze them."}
    define, write = examples("packing", "python")
    langchain, llamaindex, haystack = re.findall(r"\| `(\[\(.*?)` \|", page("packing"))
    nodes = [SimpleNamespace(node_id=id, get_content=lambda id=id: sent[id]) for id in sent]
    names = {"texts": TEXTS, "count": len, "response": SimpleNamespace(source_nodes=nodes)}
    for example, field in [(langchain, "page_content"), (llamaindex, ""), (haystack, "content")]:
        names["documents"] = [SimpleNamespace(id=id, **{field: sent[id]}) for id in sent]
        assert eval(example, names) == list(sent.items())

    assert cli("init", "my-study").status == 0
    names["packed_by_topic"] = {"five-candidates": list(sent.items())}
    check_python(define, names)
    check_python(write, names)
    check_console(*examples("packing", "console"))
    with duckdb.connect("rankpack-out/results.duckdb", read_only=True) as results:
        ledger = results.sql(
            """select candidate_id, cost, claims, clip_start, clip_end from packing_ledger
            where arm_id = 'production' and selected order by position"""
        ).fetchall()
    assert ledger == [("C2", 50, ["A"], 0, 50), ("C5", 55, ["D"], None, None), ("C1", 12, [], 0, 0)]
