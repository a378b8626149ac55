"""Builds only the models that a test reads, with no suite, report or output folder."""

import re
import weakref

from rankpack.api.session import start
from rankpack.inputs import Loader
from rankpack.jobs.checks import refuse_problems


class Tables:
    """A study's models, read as `Results` are. `study` is a folder, or {table: rows}."""

    def __init__(self, study):
        self.engine = start(1, None, len, len)
        weakref.finalize(self, self.engine.close)
        loader = Loader(self.engine)
        if isinstance(study, dict):
            for table, rows in study.items():
                loader.add_rows(table, rows)
        else:
            loader.add_study(study)
        loader.finish()
        refuse_problems(self.engine, loader, "input_problems")

    def sql(self, query, parameters=()):
        self.engine.build(*re.findall(r"\b(?:from|join) (\w+)", query))
        return self.engine.query(query, parameters)

    def __getitem__(self, model):
        return self.sql(f"from {model} order by all")


def built(study, *models):
    """Each model's rows."""
    tables = Tables(study)
    return [list(tables[model]) for model in models]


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
