"""One row per hash of run, topic and candidate that the runs hold twice: where to look for repeats.

On long runs, sorting the hashes in numpy takes a third of the time of any search in SQL.
"""

from typing import Any

HASH = "hash(run_id, pair) as hashed"
WORTH_IMPORTING = 300_000
ROWS_AT_ONCE, MOST_PASSES = 16_000_000, 16


def model(dbt: Any, session: Any) -> Any:
    runs = dbt.ref("rankpack", "stg_runs")
    rows = len(runs)
    if rows < WORTH_IMPORTING:
        counted = runs.select(HASH).aggregate("hashed, count(*) as times")
        return counted.filter("times > 1").select("hashed")

    import numpy as np

    passes, found = min(rows // ROWS_AT_ONCE + 1, MOST_PASSES), []
    for part in range(passes):
        some = runs.filter(f"pair % {passes} = {part}") if passes > 1 else runs
        hashes = some.select(HASH).fetchnumpy()["hashed"]
        hashes.sort()
        found.append(np.unique(hashes[1:][hashes[1:] == hashes[:-1]]))
        del hashes
    session.register("hashes_found_twice", {"hashed": np.concatenate(found)})
    return session.table("hashes_found_twice")
