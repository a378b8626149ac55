"""Subtopic judgments, restated as claims and supports."""

from collections.abc import Callable

from rankpack.errors import Problem
from rankpack.inputs.reading import SHOWN_PROBLEMS
from rankpack.inputs.store import Store


def restate(store: Store, notify: Callable[[str], None]) -> list[Problem]:
    """Returns the judgments that contradict each other."""
    names = ", ".join(store.holders(["subtopics"], None))
    if not names:
        return []
    supporting = "from inputs.subtopics where gain >= 1"
    # A claim that `claims` declares keeps its weight and its text.
    store.add(
        "claims",
        names,
        f"""select version, topic_id, claim_id {supporting} and not exists (
            from inputs.claims
            where (claims.topic_id, claims.claim_id) = (subtopics.topic_id, subtopics.claim_id)
                and coalesce(claims.version, 'base') in ('base', subtopics.version))
        group by all""",
    )
    supports = f"select distinct version, topic_id, candidate_id, claim_id {supporting}"
    if not store.add("supports", names, supports).size:
        notify(f"{names}: no grade is 1 or more, so it gives no claims")
    conflicts = store.execute(
        f"""select
            concat('topic_id ', topic_id, ', claim_id ', claim_id, ', candidate_id ', candidate_id),
            min(gain), max(gain)
        from inputs.subtopics group by version, topic_id, claim_id, candidate_id
        having min(gain) < max(gain) order by all limit {SHOWN_PROBLEMS}"""
    ).fetchall()
    return [
        Problem(
            ", ".join([*store.holders(["subtopics"], key), key]),
            f"conflicting rows: one key has the grades {low:g} and {high:g}",
            "Keep one row.",
        )
        for key, low, high in conflicts
    ]
