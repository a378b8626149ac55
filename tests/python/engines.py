"""What the tests of other engines share: one study with every feature, and how to compare rows."""

import random

import pytest
from random_study import random_study

from rankpack.engine.plan import load_plan
from rankpack.engine.runner import Engine
from rankpack.engine.sql import literal
from rankpack.inputs import Loader

MEASURES = """Bpref infAP Rprec IPrec@0.3 gm_map NumRet F1@2 ERR@5 RBP RBP_resid DCG(gains={1:4})
    P(judged_only=True,rel=2)@3 alpha_nDCG@4 ERR_IA@4 StRecall@2 P.1,2"""
PACKERS = {
    "few": {"rule": "greedy", "max_passages": 2, "min_score": -0.5},
    "distinct": {"rule": "distinct"},
    "density": {"rule": "density"},
    "guessing": {"rule": "coverage", "select_version": "guess"},
}


def every_feature():
    """Ties and odd ids, and all that needs no solver: so no vectors, and no test but the t."""
    tables, chance = random_study(seed=7, topics=25), random.Random(7)
    gains, topics = tables["gains"][:], sorted({row["topic_id"] for row in tables["gains"]})
    tables["measures"] += [{"measure": name} for name in MEASURES.split()]
    tables["settings"] = [{"correction": "bh", "exclude_own_id": True}]
    tables["topics"] = [{"topic_id": id, "weight": chance.randint(1, 9)} for id in topics]
    tables["slices"] = [
        {"topic_id": id, "dimension": "parity", "value": int(id) % 2} for id in topics
    ]
    tables["exclusions"] = [{"topic_id": id, "candidate_id": "NA"} for id in topics[1::6]]

    tables["label_cards"] = [{"version": role, "role": role} for role in ("replacement", "audit")]
    for version, rows in {
        "it's": gains[::7],
        "replacement": gains[::2],
        "audit": [row for row in gains if row["topic_id"] < "012"],
    }.items():
        tables["gains"] += [
            row | {"version": version, "gain": chance.randint(0, 2)} for row in rows
        ]
    for table, step in (("claims", 1), ("supports", 2)):
        tables[table] += [row | {"version": "guess"} for row in tables[table][::step]]

    tables["fusions"] = [
        {"run_id": method, "source": source, "method": method, "weight": weight}
        for method in ("rrf", "sum", "mnz")
        for source, weight in (("first", 1), ("second", 2))
    ]
    packs = {"run_id": "first", "budget": 9}
    tables["arms"] += [
        *({"arm_id": method, "run_id": method} for method in ("rrf", "sum", "mnz")),
        {"arm_id": "staged", "run_id": "second", "first_stage": "first", "depth": 4},
        *({"arm_id": name, **packs, **settings} for name, settings in PACKERS.items()),
        *(
            {"arm_id": f"swept-{rule}", **packs, "rule": rule, "sweep": "rules"}
            for rule in ("greedy", "prefix", "density", "distinct")
        ),
    ]
    tables["comparisons"] += [
        {"comparison_id": "fused", "baseline": "first", "treatment": "rrf", "design": "system"},
        {"comparison_id": "guessing", "baseline": "greedy-9", "treatment": "guessing"},
    ]
    tables["gates"] = [
        {"comparison_id": "second", "measure": "nDCG@3", "not_worse": True, "margin": 1}
    ]
    return tables


def as_parquet(study, folder):
    """Write the study's tables as Parquet, and return each one's file."""
    folder.mkdir(parents=True)
    files = {}
    with Engine(load_plan()) as engine:
        loader = Loader(engine)
        loader.add_study(study)
        loader.finish()
        for table in engine.plan["inputs"]:
            if engine.query(f"from inputs.{table} limit 1"):
                files[table] = folder / f"{table}.parquet"
                engine.connection.execute(f"copy (from inputs.{table}) to {literal(files[table])}")
    return files


def difference(found, wanted):
    """The first two rows that differ, whatever their order and with numbers to 1e-9; or None."""

    def ordered(rows):
        return sorted(
            map(list, rows),
            key=lambda row: repr([round(v, 6) + 0 if type(v) is float else v for v in row]),
        )

    for one, other in zip(ordered(found), ordered(wanted), strict=False):
        if one != [pytest.approx(v, abs=1e-9) if type(v) is float else v for v in other]:
            return one, other
    return None if len(found) == len(wanted) else (len(found), len(wanted))
