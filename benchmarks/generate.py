"""Seeded inputs. Each is made once, into a folder that is kept between runs."""

import functools
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
from programs import SIX

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / ".bench"
SEED = 2027


def kept(make: Callable[..., None]) -> Callable[..., Path]:
    """Call `make(connection, folder, ...)` unless its folder exists, and return the folder."""

    @functools.wraps(make)
    def cached(**shape: Any) -> Path:
        folder = FOLDER / "-".join([make.__name__, *(f"{k}{v}" for k, v in shape.items())])
        if not folder.exists():
            draft = folder.with_suffix(".draft")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir(parents=True)
            with duckdb.connect(config={"temp_directory": str(draft / "spill")}) as connection:
                connection.execute(
                    f"""set enable_progress_bar = false;
                    create macro draw(a, b, c) as hash(concat_ws('/', {SEED}, a, b, c));
                    create macro share(a, b, c) as (draw(a, b, c) % 1000000) / 1e6"""
                )
                make(connection, draft, **shape)
            draft.rename(folder)
        return folder

    return cached


@kept
def trec(
    connection: duckdb.DuckDBPyConnection,
    folder: Path,
    topics: int,
    depth: int,
    judged: int = 2,
    runs: int = 1,
    form: str = "plain",
) -> None:
    """qrels.txt, and runs 0.run, 1.run ... that order one pool in different ways.

    Ids are random seven-digit numbers, as in MS MARCO. Judgments favour the first run's early
    ranks, and some lie outside the pool. `form` is plain, shuffled, or rounded (scores, to
    two decimals).
    """
    width = 9_000_000 // (depth * 2)
    candidate = (
        f"(1000000 + draw(t, n, 'id') % {width} + (n * 7919 + t) % {depth * 2} * {width})::text"
    )
    topic = "(1000 + t * 37)::text"
    decimals = 2 if form == "rounded" else 6
    for run in range(runs):
        noise = 31 if run else 1
        connection.execute(
            f"""copy (
                select {topic}, 'Q0', {candidate}, rank, printf('%.{decimals}f', score), 'run{run}'
                from (
                    select t, n, 30 - 3 * ln(n + share(t, n, {run}) * {noise}) as score,
                        row_number() over (partition by t order by score desc, n) as rank
                    from range({topics}) as topics (t), range(1, {depth + 1}) as places (n)
                )
                order by {"draw(t, n, 'line')" if form == "shuffled" else "t, rank"}
            ) to '{folder}/{run}.run' (header false, sep ' ', format csv)"""
        )
    gain = "1" if judged <= 2 else "greatest(0, (draw(t, n, 'gain') % 7)::int - 3)"
    connection.execute(
        f"""copy (
            select {topic}, 0, {candidate}, {gain}
            from (
                select distinct
                    t, 1 + floor(pow(share(t, j, 'judged'), 3) * {depth} * 1.3)::bigint as n
                from range({topics}) as topics (t), range({judged}) as judgments (j)
            )
            order by t, n
        ) to '{folder / "qrels.txt"}' (header false, sep ' ', format csv)"""
    )


@kept
def remade(
    connection: duckdb.DuckDBPyConnection, folder: Path, topics: int, depth: int, first_stage: bool
) -> None:
    """Two runs and their fusion: scored as it is, or reranked by the second at five depths."""
    given = trec(runs=2, judged=8, topics=topics, depth=depth)
    fields = "sep = ' ', header = false, all_varchar = true"
    ids = "column0 as topic_id, column2 as candidate_id"
    tables = {
        "runs": f"""select column5 as run_id, {ids}, column4 as score
            from read_csv('{given}/*.run', {fields})""",
        "gains": f"select {ids}, column3 as gain from read_csv('{given}/qrels.txt', {fields})",
        "measures": f"select unnest({SIX}) as measure",
        "fusions": "select 'fused' as run_id, unnest(['run0', 'run1']) as source, 'sum' as method",
        "arms": f"""select 'top-' || depth as arm_id, 'run1' as run_id, depth,
                'fused' as first_stage
            from unnest([5, 10, 20, 50, {depth}]) as depths (depth)"""
        if first_stage
        else "select 'fused' as arm_id, 'fused' as run_id",
    }
    for table, query in tables.items():
        connection.execute(f"copy ({query}) to '{folder / table}.csv'")


ARMS = """arm_id,run_id,rule,budget
first,first,greedy,1000
reranked,reranked,greedy,1000
prefix,reranked,prefix,1000
redundancy,reranked,redundancy,1000
coverage,reranked,coverage,1000
small,reranked,greedy,400
small-coverage,reranked,coverage,400
large,reranked,greedy,2000
"""
COMPARISONS = """comparison_id,baseline,treatment
rerank,first,reranked
prefix,reranked,prefix
redundancy,reranked,redundancy
coverage,reranked,coverage
small,reranked,small
small-coverage,small,small-coverage
large,reranked,large
"""


@kept
def study(
    connection: duckdb.DuckDBPyConnection, folder: Path, topics: int, versions: int = 0
) -> None:
    """Two runs of 100 candidates, 30 judgments and 10 claims a topic, and eight packing arms."""
    connection.execute(
        f"""create table pool as select
            t, n, 't' || t as topic_id, 'p' || (t * 110 + n) as candidate_id,
            case when share(t, n, 'judged') < 0.28 or n = 0
                then greatest(0, (draw(t, n, 'gain') % 6)::int - 2) end as gain
        from range({topics}) as topics (t), range(110) as places (n) order by t, n"""
    )
    key = "topic_id, candidate_id"
    tables = {
        "runs": f"""select run_id, {key},
                round(share(t, n, run_id) + coalesce(gain, 0) * lift, 4) as score
            from pool, (values ('first', 0.1), ('reranked', 0.3)) as runs (run_id, lift)
            where n < 100 order by run_id, t, score desc""",
        "gains": f"""select null as version, {key}, gain from pool where gain is not null
            union all
            select 'v' || v, {key}, 3 - gain from pool, range({versions}) as versions (v)
            where gain is not null and share(t, n, v) < 0.1""",
        "costs": "select candidate_id, 40 + draw(t, n, 'cost') % 200 as cost from pool",
        "clusters": """select candidate_id, t || '-' || draw(t, n, 'o') % 60 as origin_cluster
            from pool""",
        "claims": f"""select 't' || t as topic_id, 'c' || c as claim_id
            from range({topics}) as topics (t), range(10) as claims (c)""",
        "supports": f"""select {key}, 'c' || c as claim_id from pool, range(10) as claims (c)
            where share(t, n, c) < gain * 0.08""",
    }
    for table, query in tables.items():
        connection.execute(f"copy ({query}) to '{folder / table}.csv'")
    (folder / "arms.csv").write_text(ARMS)
    (folder / "comparisons.csv").write_text(COMPARISONS)


@kept
def passages(connection: duckdb.DuckDBPyConnection, folder: Path, count: int) -> None:
    """Passages of 60 words. One in ten repeats the one before it, but for two words."""
    word = "'w' || floor(pow(share(if(n % 10 = 9 and w > 2, n - 1, n), w, 'word'), 3) * 30000)::int"
    rows = f"from range({count}) as passages (n)"
    key = "n // 100 as topic_id, n as candidate_id"
    tables = {
        "candidates": f"""select n as candidate_id,
            array_to_string(list_transform(range(1, 61), lambda w: {word}), ' ') as text {rows}""",
        "runs": f"select 'r' as run_id, {key}, n % 100 as rank {rows}",
        "gains": f"select {key}, 1 as gain {rows} where n % 10 = 0",
    }
    for table, query in tables.items():
        connection.execute(f"copy ({query}) to '{folder / table}.csv'")
