"""Annotating many passages and long texts; embeddings; and the judging sheet."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb
import generate
from jobs import OUT, PYTHON, RANKPACK, Side

MODEL = "Xenova/all-MiniLM-L6-v2"


@generate.kept
def documents(connection: duckdb.DuckDBPyConnection, folder: Path, count: int) -> None:
    """Texts of 200 KB. One in ten repeats the one before it, but for two words."""
    word = "'w' || floor(pow(share(if(n % 10 = 9 and w > 2, n - 1, n), w, 'word'), 3) * 30000)::int"
    generate.passages.__wrapped__(connection, folder, count)
    with (folder / "candidates.csv").open("w") as file:
        file.write("candidate_id,text\n")
        for n in range(count):
            words = f"select string_agg({word}, ' ' order by w) from range(35500) as words (w)"
            [(text,)] = connection.execute(f"{words}, (select {n} as n)").fetchall()
            file.write(f"{n},{text}\n")


def annotate(make: Callable[..., Path], options: str = "", **shape: object) -> list[Side]:
    links = f"mkdir {OUT} && ln {make(**shape)}/*.csv {OUT}"
    return [Side("annotate", f"{links} && {RANKPACK} annotate {OUT} {options}")]


def python_annotate(**shape: object) -> list[Side]:
    links = f"mkdir {OUT} && ln {generate.passages(**shape)}/*.csv {OUT}"
    call = "import sys, rankpack; rankpack.annotate(sys.argv[1])"
    return [Side("annotate", f"{links} && {PYTHON} -c '{call}' {OUT}")]


LEXICAL = partial(annotate, generate.passages, "--only embeddings")
MODELLED = partial(annotate, generate.passages, f"--only embeddings --embed {MODEL}")

JOBS = {
    "annotate-usual": partial(annotate, generate.passages, count=100_000),
    "annotate-long": partial(annotate, documents, count=500),
    "annotate-long-tenfold": partial(annotate, documents, count=5000),
    "annotate-lexical": partial(LEXICAL, count=10_000),
    "annotate-lexical-tenfold": partial(LEXICAL, count=100_000),
    "annotate-model": partial(MODELLED, count=100),
    "annotate-model-tenfold": partial(MODELLED, count=1000),
    "annotate-sheet": partial(annotate, generate.study, "--only sheet", topics=200),
    "python-annotate": partial(python_annotate, count=10_000),
}
