"""Tables that only the loader knows, restated in the contract's. Each returns its problems."""

from collections.abc import Callable

from rankpack.errors import Problem
from rankpack.inputs.reading import SHOWN_PROBLEMS
from rankpack.inputs.store import Store


def subtopics(store: Store, notify: Callable[[str], None]) -> list[Problem]:
    """As claims and supports. Where there are no gains, a passage's highest grade is one."""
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
    if not store.execute(
        "from inputs.gains where coalesce(version, 'base') = 'base' limit 1"
    ).fetchall():
        best = "select version, topic_id, candidate_id, max(gain) as gain from inputs.subtopics"
        store.add("gains", names, f"{best} group by all")
    return conflicts(store, "subtopics", "gain")


def sources(store: Store) -> list[Problem]:
    """Each chunk's document, as candidates."""
    names = ", ".join(store.holders(["sources"], None))
    if not names:
        return []
    store.add("candidates", names, "from inputs.sources")
    return conflicts(store, "sources", "source_id")


def conflicts(store: Store, table: str, value: str) -> list[Problem]:
    keys = store.tables[table]["key"]
    shown = ", ".join(f"'{key} ' || {key}" for key in keys)
    found = store.execute(
        f"""select concat_ws(', ', {shown}), min({value}), max({value})
        from inputs.{table} group by {", ".join(keys)}
        having min({value}) < max({value}) order by all limit {SHOWN_PROBLEMS}"""
    ).fetchall()
    return [
        Problem(
            ", ".join([*store.holders([table], key), key]),
            f"conflicting rows: {value} is both {low} and {high}",
            "Keep one row.",
        )
        for key, low, high in found
    ]
