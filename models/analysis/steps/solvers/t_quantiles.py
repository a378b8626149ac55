"""One row per number of topics: the t quantile that bounds a 95% interval."""

from typing import Any


def model(dbt: Any, session: Any) -> Any:
    from scipy.special import stdtrit

    spreads = dbt.ref("rankpack", "arm_spreads")
    sizes = [
        size for (size,) in spreads.filter("topics > 1").select("topics").distinct().fetchall()
    ]
    return session.sql(
        "select unnest(?::bigint[]) as topics, unnest(?::double[]) as quantile",
        params=[sizes, [float(stdtrit(size - 1, 0.975)) for size in sizes]],
    )
