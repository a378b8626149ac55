"""What every job says of its inputs before it starts: problems, then notices."""

from itertools import groupby

from rankpack.engine.runner import Engine
from rankpack.errors import Problem, RankpackError
from rankpack.inputs import Loader

PROBLEMS_OF_A_KIND = 5


def refuse_problems(engine: Engine, loader: Loader, model: str) -> None:
    """Raise what the guards found, a few of each kind, naming the files behind each table."""
    engine.build(model)
    found = engine.query(
        f"""select input_table, remedy, row_key, cause, count(*) over kind from {model}
        window kind as (partition by input_table, remedy)
        qualify row_number() over (kind order by row_key, cause) <= {PROBLEMS_OF_A_KIND}
        order by all limit 50"""
    )
    problems = []
    for (table, remedy), group in groupby(found.rows, lambda row: row[:2]):
        for place, (*_, key, cause, count) in enumerate(group, 1):
            more = f" (and {count - place:,} more)" if count > place == PROBLEMS_OF_A_KIND else ""
            where = ", ".join(filter(None, [loader.origin(table, key), key]))
            problems.append(Problem(where, cause + more, remedy))
    if problems:
        raise RankpackError(*problems)


def tell_topic_counts(engine: Engine) -> None:
    kinds = {
        "missing_from_run": "judged but not in the run",
        "nothing_relevant": "with nothing relevant (scored 0)",
        "run_left_out": "in the run but outside the topic set (left out)",
        "judged_left_out": "judged but not listed in topics (left out)",
    }
    shared = engine.query("from stg_settings where average_over = 'shared'")
    kinds["missing_from_run"] += " (left out)" if shared else " (scored 0)"
    for run in engine.query("from topic_counts order by run_id"):
        if counts := [f"{run[kind]:,} {words}" for kind, words in kinds.items() if run[kind]]:
            engine.notify(f"{run['run_id']}: topics: {'; '.join(counts)}")
        if run["against_rank"] * 2 > run["topics"]:
            engine.notify(
                f"{run['run_id']}: in {run['against_rank']:,} of its topics the scores all tie or "
                "contradict the ranks, and the scores decide; --tie-policy rank (in a study, "
                "run_cards.tie_policy) orders ties by rank"
            )
        if run["with_own_id"]:
            engine.notify(
                f"{run['run_id']}: in {run['with_own_id']:,} of its topics it returns the topic's "
                "own id; BEIR drops such hits, as --exclude-own-id (in a study, "
                "settings.exclude_own_id) does"
            )


def tell_unmatched_runs(engine: Engine) -> None:
    for run_id in engine.query("from unmatched_runs order by all")["run_id"]:
        engine.notify(f"{run_id}: no candidate in it is judged; are the ids spelt alike?")
    if "unmatched_rows" in engine.built:
        for row in engine.query("from unmatched_rows where near_misses > 0 order by all"):
            engine.notify(row["sentence"])
