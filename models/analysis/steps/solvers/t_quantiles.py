"""One row per degree of freedom that these topics allow and share: Student's t at that share."""

from typing import Any


def model(dbt: Any, session: Any) -> Any:
    import numpy as np
    from scipy.special import stdtrit

    topics = len(dbt.ref("rankpack", "topic_set"))
    freedom, share = (grid.ravel() for grid in np.meshgrid(np.arange(1, topics), [0.975, 0.8]))
    columns = {"freedom": freedom, "share": share, "quantile": stdtrit(freedom, share)}
    session.register("student_quantiles", columns)
    return session.table("student_quantiles")
