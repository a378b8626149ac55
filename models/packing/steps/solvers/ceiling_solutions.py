"""One row per market, budget and topic with a supported claim: the best passages that were found,
the `weight` that they cover, and a `high` that nothing exceeds. They are equal where it is proven.
"""

import functools
import json
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

# A table with one cell per set of claims is quickest while it is small.
TABLE_CLAIMS = 16
TINY_CLAIMS = 11
# Nothing can interrupt the integer solver, so it gets more time than this only in another process.
BRIEF_SECONDS = 0.25
SOLVER = """import pickle, sys, scipy.optimize
pickle.dump(scipy.optimize.milp(**pickle.load(sys.stdin.buffer)), sys.stdout.buffer)"""
SHAPE = {"market_id": "text", "topic_id": "text", "budget": "bigint"}
SHAPE |= {"candidates": "text[]", "weight": "double", "high": "double"}


@functools.lru_cache(maxsize=16)
def worth_of_sets(weights: tuple[float, ...]) -> Any:
    import numpy as np

    worth = np.zeros(1)
    for weight in weights:
        worth = np.concatenate([worth, worth + weight])
    return worth


class Search:
    """One topic's choices, each a cost and a bit mask of claims, and the best for each budget."""

    def __init__(self, weights: list[float], passages: list[Any], budgets: list[int]) -> None:
        """`passages` come cheapest first. One with no cost has the cost -1."""
        fitting = [passage for passage in passages if 0 <= passage["cost"] <= budgets[-1]]
        claims = sorted({no for one in fitting for no in one["claim_nos"] if weights[no - 1]})
        bits = {no: 1 << place for place, no in enumerate(claims)}
        self.weights: list[float] = [weights[no - 1] for no in claims]
        self.choices: list[tuple[int, int]] = []
        self.ids: list[str] = []
        for passage in fitting:
            mask = sum(bits.get(no, 0) for no in passage["claim_nos"])
            if mask and all(mask & ~cheaper for _, cheaper in self.choices):
                self.choices.append((passage["cost"], mask))
                self.ids.append(passage["candidate_id"])
        self.taken: dict[int, list[int]] = {budget: [] for budget in budgets}
        self.high = dict.fromkeys(budgets, sum(self.weights))
        """An upper bound for each budget that is not proven yet."""

    def worth(self, mask: int) -> float:
        return sum(sorted(w for place, w in enumerate(self.weights) if mask >> place & 1))

    def covered(self, taken: list[int]) -> float:
        return self.worth(functools.reduce(int.__or__, (self.choices[at][1] for at in taken), 0))

    def offer(self, budget: int, taken: list[int], high: float) -> None:
        self.taken[budget] = max(self.taken[budget], taken, key=self.covered)
        self.high[budget] = min(self.high[budget], high)
        if self.covered(self.taken[budget]) >= self.high[budget] * (1 - 1e-11):
            del self.high[budget]

    def by_greed(self) -> None:
        """A first answer, and the bound of a knapsack in which no two passages overlap."""
        for budget in list(self.high):
            bids = sorted(
                (-self.worth(mask) / (cost or 1e-100), place)
                for place, (cost, mask) in enumerate(self.choices)
                if cost <= budget
            )
            room, high = budget, 0.0
            for _, place in bids:
                cost, mask = self.choices[place]
                high += self.worth(mask) * (room / cost if cost > room else 1)
                room = max(room - cost, 0)
            high = min(high, self.covered([place for _, place in bids]))
            room, have = budget, 0
            taken: list[int] = []
            while bids:
                cost, mask = self.choices[place := bids.pop(0)[1]]
                if cost <= room and mask & ~have:
                    # What a passage adds only falls, so only the leading bid need be renewed.
                    bid = (-self.worth(mask & ~have) / (cost or 1e-100), place)
                    if bids and bid > bids[0]:
                        bids = sorted([*bids, bid])
                    else:
                        room, have, taken = room - cost, have | mask, [*taken, place]
            self.offer(budget, taken, high)

    def by_table(self) -> None:
        """Find the least cost of covering each set of claims, then read off every budget's best."""
        import numpy as np

        worth = worth_of_sets(tuple(self.weights))
        sets = np.arange(len(worth))
        least = np.where(sets == 0, 0.0, np.inf)
        for cost, mask in self.choices:
            np.minimum(least, least.take(sets & ~mask) + cost, out=least)
        for budget in self.high:
            wanted = int((worth * (least <= budget)).argmax())
            taken = self.taken[budget] = []
            while wanted:
                goal = least.item(wanted)
                for place, (cost, mask) in enumerate(self.choices):
                    if mask & wanted and least.item(wanted & ~mask) + cost == goal:
                        taken.append(place)
                        wanted &= ~mask
                        break
        self.high.clear()

    def by_program(self, budget: int, seconds: float, milp: Callable[..., Any]) -> None:
        import numpy as np
        from scipy.optimize import Bounds, LinearConstraint
        from scipy.sparse import csr_array, eye_array, hstack

        end = time.monotonic() + seconds
        costs, claims = np.array([cost for cost, _ in self.choices]), len(self.weights)
        supports = csr_array([[mask >> no & 1 for _, mask in self.choices] for no in range(claims)])
        # The solver's absolute gap is 1e-6, which this scale makes 1e-12 of the topic's weight.
        scale = -1e6 / sum(self.weights)
        loss = np.r_[np.zeros(len(costs)), np.array(self.weights) * scale]
        constraints = [
            LinearConstraint(hstack([-supports, eye_array(claims)]), ub=0),
            LinearConstraint(np.r_[costs, np.zeros(claims)], ub=budget),
        ]
        while (left := end - time.monotonic()) > 0:
            found = milp(
                c=loss,
                constraints=constraints,
                integrality=np.ones(len(loss)),
                bounds=Bounds(0, 1),
                options={"mip_rel_gap": 0, "time_limit": left},
            )
            if found is None or found.x is None:
                return
            chosen = found.x[: len(costs)] > 0.5
            if costs[chosen].sum() <= budget:
                taken = np.flatnonzero(chosen).tolist()
                high = self.covered(taken) if found.status == 0 else found.mip_dual_bound / scale
                return self.offer(budget, taken, high)
            # The solver's tolerance let this set pass the budget: rule it out, and solve again.
            cut = LinearConstraint(np.r_[chosen, np.zeros(claims)], ub=chosen.sum() - 1)
            constraints.append(cut)


def milp_apart(waiting: Callable[[], object], **problem: Any) -> Any:
    """scipy's milp in a process that ends with its time, or as soon as `waiting` raises."""
    end = time.monotonic() + problem["options"]["time_limit"]
    # It takes a moment to start, and must stop in time to say what it has found.
    problem["options"]["time_limit"] = max(problem["options"]["time_limit"] - 2, BRIEF_SECONDS)
    given: bytes | None = pickle.dumps(problem)
    pipes: Any = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-P", "-c", SOLVER], **pipes) as solver:
        try:
            while time.monotonic() < end:
                try:
                    answer, _ = solver.communicate(given, timeout=0.2)
                    return None if solver.returncode else pickle.loads(answer)
                except subprocess.TimeoutExpired:
                    given = None
                    waiting()
            return None
        finally:
            solver.kill()


def solve(searches: list[Search], left: Callable[[], float]) -> None:
    """Easy searches go first, and the hard ones share the seconds that are `left`."""
    for search in sorted(searches, key=lambda search: len(search.weights)):
        in_time = left() > 0
        if len(search.weights) > TINY_CLAIMS or not in_time:
            search.by_greed()
        if search.high and len(search.weights) <= TABLE_CLAIMS and in_time:
            search.by_table()
    for search, budget in unproven(searches):
        if (brief := min(left(), BRIEF_SECONDS)) > 0:
            from scipy.optimize import milp

            search.by_program(budget, brief, milp)
    hard = unproven(searches)
    for place, (search, budget) in enumerate(hard):
        share = min(left(), max(left() / (len(hard) - place), 5))
        search.by_program(budget, share, functools.partial(milp_apart, left))


def unproven(searches: list[Search]) -> list[tuple[Search, int]]:
    return [(search, budget) for search in searches for budget in search.high]


def model(dbt: Any, session: Any) -> Any:
    asked = dbt.ref("rankpack", "ceiling_searches").order("topic_id, askers").fetchall()
    [(seconds,)] = dbt.ref("rankpack", "stg_settings").select("ceiling_seconds").fetchall()
    end: float = time.monotonic() + seconds
    # dbt itself has nowhere to show progress.
    progress = getattr(dbt, "progress", len)

    def left() -> float:
        progress(f"the coverage ceiling: at most {max(end - time.monotonic(), 0):.0f} s more")
        return end - time.monotonic()

    searches = []
    for _, weights, passages, askers in asked:
        left()
        searches.append(Search(weights, passages, sorted({asker["budget"] for asker in askers})))
    solve(searches, left)
    rows = []
    for (topic_id, weights, passages, askers), search in zip(asked, searches, strict=True):
        answers = {}
        for budget, taken in search.taken.items():
            weight = search.covered(taken)
            high = sum(weights) if passages[0]["cost"] < 0 else search.high.get(budget, weight)
            ids = sorted({search.ids[place] for place in taken})
            answers[budget] = {"candidates": ids, "weight": weight, "high": high}
        rows += [asker | answers[asker["budget"]] | {"topic_id": topic_id} for asker in askers]
    return session.sql(
        f"select unnest(from_json(?, '[{json.dumps(SHAPE)}]'), max_depth := 2)",
        params=[json.dumps(rows)],
    )
