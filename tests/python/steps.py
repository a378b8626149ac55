"""Builds single models of a study that is given as plain rows."""

from rankpack.api.session import start
from rankpack.inputs import Loader
from rankpack.jobs.checks import refuse_problems


def built(study, *models):
    """Each model's rows. `study` is a folder, or {table: rows}."""
    with start(None, None, len, len) as engine:
        loader = Loader(engine)
        if isinstance(study, dict):
            for table, rows in study.items():
                loader.add_rows(table, rows)
        else:
            loader.add_study(study)
        loader.finish()
        refuse_problems(engine, loader, "input_problems")
        engine.build(*models)
        return [list(engine.query(f"from {model} order by all")) for model in models]


def run_rows(runs):
    """{run: {topic: {candidate: score}}} as rows."""
    return [
        {"run_id": run_id, "topic_id": topic_id, "candidate_id": candidate_id, "score": score}
        for run_id, run in runs.items()
        for topic_id, scores in run.items()
        for candidate_id, score in scores.items()
    ]


def gain_rows(qrels, version=None):
    return [
        {"version": version, "topic_id": topic_id, "candidate_id": candidate_id, "gain": gain}
        for topic_id, gains in qrels.items()
        for candidate_id, gain in gains.items()
    ]


def best_first(scores):
    return sorted(scores, key=lambda candidate: (scores[candidate], candidate), reverse=True)


def pools_by_arm(study):
    """{arm: {topic: [(candidate, merit), best first]}}."""
    arms, pools = built(study, "study_arms", "pools")
    found = {arm["arm_id"]: {} for arm in arms}
    for row in sorted(pools, key=lambda row: row["rank"]):
        for arm in arms:
            if arm["ranking_id"] == row["ranking_id"]:
                pool = found[arm["arm_id"]].setdefault(row["topic_id"], [])
                pool.append((row["candidate_id"], row["merit"]))
                assert len(pool) == row["rank"]
    return found
