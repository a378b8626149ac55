"""Importing other tools' files, and refusing a small gzip of endless blank lines."""

import gzip
from functools import partial
from pathlib import Path

import duckdb
import generate
from jobs import OUT, PYTHON, RANKPACK, Side

TEXT = """array_to_string(list_transform(
    range(56), lambda w: 'w' || floor(pow(share(n, w, 'word'), 3) * 30000)::int), ' ')"""


@generate.kept
def beir(connection: duckdb.DuckDBPyConnection, folder: Path, count: int) -> None:
    """Passages of 56 words, as in MS MARCO, and a judged query for every hundredth."""
    (folder / "qrels").mkdir()
    judged = f"from range(0, {count}, 100) as passages (n)"
    connection.execute(
        f"""copy (
            select 'p' || n as _id, 'Title ' || n as title, {TEXT} as text
            from range({count}) as passages (n)
        ) to '{folder}/corpus.jsonl';
        copy (select 'q' || n as _id, 'query ' || n as text {judged}) to '{folder}/queries.jsonl';
        copy (select 'q' || n as "query-id", 'p' || n as "corpus-id", 1 as score {judged})
        to '{folder}/qrels/test.tsv' (sep '\t')"""
    )


@generate.kept
def reranked(connection: duckdb.DuckDBPyConnection, folder: Path, topics: int) -> None:
    hit = f"{{docid: n, score: -n, doc: {{segment: {TEXT}}}}}"
    connection.execute(
        f"""copy (
            select {{qid: n // 100, text: 'query'}} as query, list({hit} order by n) as candidates
            from range({topics * 100}) as passages (n) group by n // 100
        ) to '{folder}/results.jsonl'"""
    )


@generate.kept
def blank_lines(_: duckdb.DuckDBPyConnection, folder: Path, gigabytes: int) -> None:
    (folder / "run.gz").write_bytes(gzip.compress(b"\n" * 2**20) * 1024 * gigabytes)
    (folder / "qrels.txt").write_text("1 0 a 1\n")


def import_beir(count: int) -> list[Side]:
    return [Side("import", f"{RANKPACK} import beir {beir(count=count)} --to {OUT}")]


def import_rank_llm(topics: int) -> list[Side]:
    file = reranked(topics=topics) / "results.jsonl"
    return [Side("import", f"{RANKPACK} import rank_llm {file} --to {OUT}")]


def python_import(count: int) -> list[Side]:
    call = 'import sys, rankpack; rankpack.import_study("beir", *sys.argv[1:])'
    return [Side("import", f"{PYTHON} -c '{call}' {beir(count=count)} {OUT}")]


def refuse_blank_lines(gigabytes: int) -> list[Side]:
    folder = blank_lines(gigabytes=gigabytes)
    command = f"{RANKPACK} eval {folder}/qrels.txt {folder}/run.gz"
    return [Side("eval", f"{command} 2>&1 | grep 'times its size'")]


JOBS = {
    "import-beir": partial(import_beir, 100_000),
    "import-beir-tenfold": partial(import_beir, 1_000_000),
    "import-rank-llm": partial(import_rank_llm, 100),
    "import-rank-llm-tenfold": partial(import_rank_llm, 1000),
    "python-import-small": partial(python_import, 1000),
    "refuse-blank-lines": partial(refuse_blank_lines, 2),
    "refuse-blank-lines-tenfold": partial(refuse_blank_lines, 20),
}
