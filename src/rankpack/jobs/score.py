"""Scores alone, on an engine whose inputs are loaded."""

from rankpack.engine.runner import Engine
from rankpack.errors import Problem, RankpackError
from rankpack.inputs import Loader
from rankpack.jobs.checks import (
    PROBLEMS_OF_A_KIND,
    refuse_problems,
    tell_topic_counts,
    tell_unmatched_runs,
)
from rankpack.results import Scores


def score(engine: Engine, loader: Loader, *, per_topic: bool) -> Scores:
    refuse_problems(engine, loader, "scoring_problems")
    if repeats := engine.query(
        f"from duplicate_candidates order by all limit {PROBLEMS_OF_A_KIND}"
    ):
        raise RankpackError(
            *(
                Problem(
                    f"{loader.origin('runs', f'run_id {run_id}')}, topic_id {topic_id}",
                    f"candidate {candidate_id} is listed {times} times",
                    "List each candidate once in a topic.",
                )
                for run_id, topic_id, candidate_id, times in repeats.rows
            )
        )
    tell_topic_counts(engine)
    engine.build("ranking_means", "unmatched_runs")
    tell_unmatched_runs(engine)
    return Scores(
        means=engine.query(
            """select run_id, measure, value, topics from ranking_means
            join study_arms using (scoring_id) join ranking_measures using (measure)
            order by arm_no, measure_no"""
        ),
        topics=engine.query(
            f"""select run_id, topic_id, measure, value from task_scores
            join study_arms using (scoring_id) join ranking_measures using (measure_no)
            where ordering = 'ranked' and {per_topic} order by arm_no, topic_id, measure_no"""
        ),
        measures=engine.query(
            """select measure, family, summary, trec_name,
                concat(convention, (select '; pool depth ' || max(depth) from study_arms))
                    as convention
            from ranking_measures order by measure_no"""
        ),
    )
