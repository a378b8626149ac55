"""One row per arm and topic that needed a search: passages that reach the highest coverage."""

import json
from collections.abc import Iterator
from typing import Any

# A table with one cell per set of claims is quickest while it is small.
TABLE_CLAIMS = 16
SOLVER_SECONDS = 120

Choices = list[tuple[int, int]]
"""A cost and a bit mask of claims for each passage."""


def by_table(weights: list[float], choices: Choices, budgets: list[int]) -> Iterator[list[int]]:
    """Find the least cost of covering each set of claims, then read off every budget's best."""
    import numpy as np

    sets = np.arange(1 << len(weights))
    worth = np.zeros(1)
    for weight in weights:
        worth = np.concatenate([worth, worth + weight])
    least = np.where(sets == 0, 0.0, np.inf)
    for cost, mask in choices:
        np.minimum(least, least[sets & ~mask] + cost, out=least)
    for budget in budgets:
        wanted = int(np.where(least <= budget, worth, -1).argmax())
        taken = []
        while wanted:
            taken.append(
                next(
                    place
                    for place, (cost, mask) in enumerate(choices)
                    if mask & wanted and least[wanted & ~mask] + cost == least[wanted]
                )
            )
            wanted &= ~choices[taken[-1]][1]
        yield taken


def by_program(
    weights: list[float], choices: Choices, budgets: list[int]
) -> Iterator[list[int] | None]:
    """Solve an integer program for each budget. None where no optimum was proven."""
    import numpy as np
    from scipy.optimize import Bounds, LinearConstraint, milp

    costs = np.array([cost for cost, _ in choices])
    claims = len(weights)
    supports = np.array([[mask >> claim & 1 for _, mask in choices] for claim in range(claims)])
    # The solver's absolute gap is 1e-6, which this scale makes 1e-12 of the topic's weight.
    loss = np.r_[np.zeros(len(costs)), np.array(weights) * -1e6 / sum(weights)]
    for budget in budgets:
        found = milp(
            loss,
            constraints=[
                LinearConstraint(np.c_[-supports, np.eye(claims)], ub=0),
                LinearConstraint(np.r_[costs, np.zeros(claims)], ub=budget),
            ],
            integrality=np.ones(len(loss)),
            bounds=Bounds(0, 1),
            options={"mip_rel_gap": 0, "time_limit": SOLVER_SECONDS},
        )
        taken = np.flatnonzero(found.x[: len(costs)] > 0.5) if found.status == 0 else None
        yield taken.tolist() if taken is not None and costs[taken].sum() <= budget else None


def solve(
    weights: list[float], passages: list[dict[str, Any]], budgets: list[int]
) -> dict[int, list[dict[str, Any]]]:
    """The best passages for each budget that was solved. `passages` come cheapest first."""
    fitting = [passage for passage in passages if passage["cost"] <= max(budgets)]
    claims = sorted({no for passage in fitting for no in passage["claim_nos"] if weights[no - 1]})
    bits = {no: 1 << place for place, no in enumerate(claims)}
    choices: Choices = []
    useful = []
    for passage in fitting:
        mask = sum(bits.get(no, 0) for no in passage["claim_nos"])
        if mask and all(mask & ~cheaper for _, cheaper in choices):
            choices.append((passage["cost"], mask))
            useful.append(passage)
    search = by_table if len(claims) <= TABLE_CLAIMS else by_program
    found = search([weights[no - 1] for no in claims], choices, budgets)
    return {
        budget: [useful[place] for place in taken]
        for budget, taken in zip(budgets, found, strict=True)
        if taken is not None
    }


def model(dbt: Any, session: Any) -> Any:
    rows = []
    for topic_id, weights, passages, askers in dbt.ref("rankpack", "ceiling_searches").fetchall():
        best = solve(weights, passages, sorted({asker["budget"] for asker in askers}))
        rows += [
            {
                "arm_id": asker["arm_id"],
                "topic_id": topic_id,
                "candidates": sorted({passage["candidate_id"] for passage in taken}),
                "claim_nos": sorted({no for passage in taken for no in passage["claim_nos"]}),
            }
            for asker in askers
            if (taken := best.get(asker["budget"])) is not None
        ]
    shape = {"arm_id": "text", "topic_id": "text", "candidates": "text[]", "claim_nos": "bigint[]"}
    return session.sql(
        f"select unnest(from_json(?, '[{json.dumps(shape)}]'), max_depth := 2)",
        params=[json.dumps(rows)],
    )
