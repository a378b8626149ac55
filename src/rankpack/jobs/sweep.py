"""Adds to a loaded study one sweep for each budget, of every rule that needs no labels."""

from collections.abc import Iterator, Sequence
from numbers import Integral
from typing import Any

from rankpack.engine.runner import Engine
from rankpack.errors import Problem, RankpackError

Arm = dict[str, Any]
MOST_BUDGET = 10**12

# The study's runs in its own order. Each keeps the pool that the study's first arm on it has.
RUNS = """
with listed as (
    select run_id, min(rowid) as place, count(score) > 0 as has_scores,
        quantile_disc(score, [0.1, 0.25, 0.75, 0.9]) filter (isfinite(score)) as cuts,
        bool_and(
            candidate_id in (select candidate_id from inputs.embeddings)
            or topic_id not in (select topic_id from inputs.gains)
        ) as is_embedded
    from inputs.runs group by run_id
),
fused as (
    select fusions.run_id, min(fusions.rowid) as place, bool_and(is_embedded) as is_embedded
    from inputs.fusions left join listed on source = listed.run_id group by all
),
armed as (
    select run_id, min(row_no) as row_no, arg_min_null(depth, row_no) as depth,
        arg_min_null(first_stage, row_no) as first_stage
    from inputs.arms group by run_id
)
select run_id, depth, first_stage, has_scores, is_embedded,
    if(lower(score_direction) = 'asc', cuts[1:2], cuts[3:4]) as thresholds
from (from listed union all by name select *, true as is_fused from fused)
left join armed using (run_id)
left join (select distinct run_id, score_direction from inputs.run_cards) using (run_id)
order by row_no, is_fused nulls first, place
"""


def settings(run: Arm, clusters: bool, embeddings: bool) -> Iterator[Arm]:
    """The default grid for one run. Of arms that do equally well the first wins: simplest first."""
    yield {"rule": "greedy"}
    yield {"rule": "prefix"}
    for count in (3, 5, 10):
        yield {"rule": "greedy", "max_passages": count}
    for threshold in sorted({float(f"{cut:.4g}") for cut in run["thresholds"] or ()}):
        yield {"rule": "greedy", "min_score": threshold}
    yield {"rule": "density"}
    if clusters:
        yield {"rule": "distinct"}
    if embeddings:
        for similarity in (0.95, 0.9, 0.8, 0.7):
            yield {"rule": "distinct", "max_similarity": similarity}
        for weight in (0.7, 0.5, 0.3):
            yield {"rule": "mmr", "mmr_lambda": weight}
            if run["has_scores"]:
                yield {"rule": "mmr", "mmr_lambda": weight, "score_scale": "raw"}
        yield {"rule": "facility"}


def add_sweeps(engine: Engine, runs: Sequence[str], budgets: Sequence[int]) -> dict[str, Any]:
    """Returns the arguments that add the same arms again."""

    def has(table: str) -> bool:
        return bool(
            engine.query(f"from inputs.{table} where coalesce(version, 'base') = 'base' limit 1")
        )

    known = {run["run_id"]: run for run in engine.query(RUNS)}
    declared = list(engine.query("from inputs.arms order by row_no"))
    usable = (arm["budget"] for arm in declared if 1 <= (arm["budget"] or 0) <= MOST_BUDGET)
    budgets = budgets or sorted(set(map(int, usable)))
    refuse_unusable(known, runs, budgets, declared)
    chosen = [known[run_id] for run_id in dict.fromkeys(runs or known)]
    clusters, embeddings = has("clusters"), has("embeddings")
    for run in chosen:
        # Only the pool needs embeddings, and where it is cut, the guards say if it lacks one.
        run["is_embedded"] = embeddings and (run["is_embedded"] or run["depth"])
    if bare := [run["run_id"] for run in chosen if not run["is_embedded"]]:
        engine.notify(
            f"mmr and facility are not tried on {', '.join(bare)}, since not every candidate has"
            " an embedding; rankpack annotate derives them from text"
        )
    if len(chosen) > 1 and not runs:
        first = chosen[0]["run_id"]
        engine.notify(f"the baseline is the first run, {first}; name your own first with --run")
    # A study with no arms has one for each run, which its comparisons may name.
    arms = [] if declared else [{"arm_id": run_id, "run_id": run_id} for run_id in sorted(known)]
    for budget in dict.fromkeys(budgets):
        for run in chosen:
            shared = {name: run[name] for name in ("run_id", "depth", "first_stage")}
            shared |= {"budget": int(budget), "sweep": f"budget-{budget}"}
            for setting in settings(run, clusters, run["is_embedded"]):
                name = "-".join(map(str, setting.values()))
                name = name.replace("greedy-", "top-" if "max_passages" in setting else "score-")
                arms.append({"arm_id": f"{run['run_id']}/{name}/{budget}"} | shared | setting)
    columns = list(dict.fromkeys(name for arm in arms for name in arm))
    lists = ", ".join(f"unnest(?) as {name}" for name in [*columns, "row_no"])
    values = [[arm.get(name) for arm in arms] for name in columns]
    values.append(list(range(len(declared) + 1, len(declared) + len(arms) + 1)))
    engine.connection.execute(f"insert into inputs.arms by name select {lists}", values)
    return {"runs": [run["run_id"] for run in chosen], "budgets": list(map(int, budgets))}


def refuse_unusable(
    runs: dict[str, Arm], run_ids: Sequence[str], budgets: Sequence[int], declared: list[Arm]
) -> None:
    problems = [
        Problem(f"--run {id}", "the study has no such run", f"Use one of: {', '.join(runs)}.")
        for id in run_ids
        if id not in runs
    ]
    if not budgets:
        remedy = "Give one or more, in the unit of the study's costs, as in --budget 2000."
        problems.append(Problem("--budget", "none is given, and no arm has one", remedy))
    for budget in budgets:
        if not isinstance(budget, Integral) or not 0 < int(budget) <= MOST_BUDGET:
            remedy = "Give a whole number from 1 up to 10^12."
            problems.append(Problem(f"--budget {budget}", "it is not a budget", remedy))
        elif any(arm["sweep"] == f"budget-{budget}" for arm in declared):
            cause = f"arms already has a sweep named budget-{budget}"
            problems.append(Problem(f"--budget {budget}", cause, "Rename that sweep."))
    if problems:
        raise RankpackError(*problems)
