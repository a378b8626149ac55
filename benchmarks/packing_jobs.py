"""Sweeps, and contexts as long as a model's window."""

import json
from functools import partial
from pathlib import Path

import duckdb
import generate
from jobs import HERE, OUT, PYTHON, RANKPACK, Side


def write_pools(
    connection: duckdb.DuckDBPyConnection, folder: Path, topics: int, depth: int, cost: str
) -> None:
    """The table `pool`, and one run of it with costs, judgments and ten claims a topic."""
    connection.execute(
        f"""create table pool as select
            t, n, 't' || t as topic_id, 'p' || (t * {depth} + n) as candidate_id,
            case when share(t, n, 'judged') < 0.28 or n = 0
                then greatest(0, (draw(t, n, 'gain') % 6)::int - 2) end as gain
        from range({topics}) as topics (t), range({depth}) as places (n) order by t, n"""
    )
    key = "topic_id, candidate_id"
    tables = {
        "runs": f"""select 'dense' as run_id, {key},
            round(0.3 + 0.4 * share(t, n, 'score') + coalesce(gain, 0) * 0.05, 6) as score
            from pool order by t, score desc""",
        "gains": f"select {key}, gain from pool where gain is not null",
        "costs": f"select candidate_id, {cost} as cost from pool",
        "claims": f"""select 't' || t as topic_id, 'c' || c as claim_id
            from range({topics}) as topics (t), range(10) as claims (c)""",
        "supports": f"""select {key}, 'c' || c as claim_id from pool, range(10) as claims (c)
            where share(t, n, c) < gain * 0.08""",
    }
    for table, query in tables.items():
        connection.execute(f"copy ({query}) to '{folder / table}.csv'")


@generate.kept
def embedded(connection: duckdb.DuckDBPyConnection, folder: Path, topics: int, arms: int) -> None:
    """100 candidates a topic with 384 numbers each, and three sweeps of MMR's lambda.

    Costs are equal and cosines positive, since pyversity has no budget and clips at 0.
    """
    write_pools(connection, folder, topics, 100, "100")
    number = "0.5 + hash(t, n % 12, d) % 1000 / 500 - 1 + hash(t, n, d, 0) % 1000 / 1000 - 0.5"
    connection.execute(
        f"""copy (
            select candidate_id, list_transform(range(384), lambda d: ({number})::float)
                as embedding
            from pool
        ) to '{folder / "embeddings.parquet"}' (row_group_size 10000);
        copy (
            select 'mmr-' || n || '-' || budget as arm_id, budget,
                round(1 - 0.9 * n / {arms // 3}, 6) as mmr_lambda, 'dense' as run_id, 'mmr' as rule,
                'raw' as score_scale, 'budget-' || budget as sweep
            from (values (500), (1000), (2000)) as budgets (budget), range({arms // 3}) as arms (n)
            order by budget, n
        ) to '{folder / "arms.csv"}'"""
    )


@generate.kept
def long(
    connection: duckdb.DuckDBPyConnection, folder: Path, topics: int, depth: int, budget: int
) -> None:
    """Nine tenths of each pool fit the budget. A cluster has one or two passages, as a rule."""
    write_pools(connection, folder, topics, depth, "40 + draw(t, n, 'cost') % 200")
    cluster = f"t || '-' || draw(t, n, 'o') % {depth * 2} as origin_cluster"
    connection.execute(
        f"copy (select candidate_id, {cluster} from pool) to '{folder}/clusters.csv'"
    )
    rules = ["greedy", "redundancy"]
    arms = "".join(f"{rule},dense,{rule},{budget}\n" for rule in rules)
    (folder / "arms.csv").write_text("arm_id,run_id,rule,budget\n" + arms)
    (folder / "comparisons.csv").write_text(
        "comparison_id,baseline,treatment\nrule,greedy,redundancy\n"
    )


def swept(_: str) -> list[float]:
    with duckdb.connect(OUT / "results.duckdb", read_only=True) as connection:
        found = connection.execute("select value from sweep_scores order by arm_id").fetchall()
    return [value for (value,) in found]


def declared_sweep(peer: bool = True, **shape: int) -> list[Side]:
    study = embedded(**shape)
    script = Side("pyversity", f"{PYTHON} {HERE / 'plain_sweep.py'} {study}", json.loads)
    return [Side("run", f"{RANKPACK} run {study} --out {OUT}", swept), *[script] * peer]


def default_sweep(python: bool = False, **shape: int) -> list[Side]:
    study = embedded(**shape)
    call = f"import rankpack; rankpack.sweep('{study}', '{OUT}', budgets=[400, 800])"
    command = f"{RANKPACK} sweep {study} --budget 400 --budget 800 --out {OUT}"
    return [Side("sweep", f'{PYTHON} -c "{call}"' if python else command)]


def long_contexts(**shape: int) -> list[Side]:
    return [Side("run", f"{RANKPACK} run {long(**shape)} --out {OUT}")]


JOBS = {
    "sweep-small": partial(declared_sweep, topics=50, arms=90),
    "sweep-usual": partial(declared_sweep, topics=1000, arms=90),
    "sweep-tenfold-arms": partial(declared_sweep, peer=False, topics=1000, arms=900),
    "sweep-grid-small": partial(default_sweep, topics=50, arms=3),
    "sweep-grid-usual": partial(default_sweep, topics=1000, arms=3),
    "python-sweep-small": partial(default_sweep, python=True, topics=50, arms=3),
    "python-sweep-usual": partial(default_sweep, python=True, topics=1000, arms=3),
    "long-contexts": partial(long_contexts, topics=200, depth=1000, budget=128_000),
    "long-contexts-tenfold": partial(long_contexts, topics=200, depth=10_000, budget=1_280_000),
}
