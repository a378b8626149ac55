"""Filled-in judging sheets, restated as gains and supports. A blank leaves its label open."""

from rankpack.errors import Problem
from rankpack.inputs.reading import SHOWN_PROBLEMS
from rankpack.inputs.store import Store

BASE = "coalesce(version, 'base') = 'base'"
PASSAGE = "topic_id, candidate_id"


def restate(store: Store) -> list[Problem]:
    """Returns the answers that belong to no claim. The guards find those that conflict."""
    parts = [part for part in store.parts if part.table == "judging_sheets"]
    if not parts:
        return []
    # A first label on a passage would otherwise make a no of each claim that was left blank.
    store.add(
        "supports",
        parts[0].name,
        f"""select {PASSAGE}, claim_id, 'unknown' as supported
        from (
            select {PASSAGE} from inputs.judging_sheets
            where {BASE} and (gain is not null or supported != 'unknown')
            except select {PASSAGE} from inputs.gains where {BASE}
            except select {PASSAGE} from inputs.supports where {BASE}
        )
        join (from inputs.claims where {BASE}) using (topic_id)""",
    )
    problems = []
    for part in parts:
        gains = f"gain is not null or claim_id is null and not {BASE}"
        store.add(
            "gains", part.name, f"select version, {PASSAGE}, gain from {part.rows} and ({gains})"
        )
        answered = f"from {part.rows} and supported != 'unknown'"
        store.add("supports", part.name, f"select * exclude (gain) {answered}")
        stray = store.execute(
            f"select {PASSAGE} {answered} and claim_id is null order by all limit {SHOWN_PROBLEMS}"
        )
        problems += [
            Problem(
                f"{part.name}, topic_id {topic}, candidate_id {candidate}",
                "supported is filled in, but the row names no claim",
                "On this row, fill in gain.",
            )
            for topic, candidate in stray.fetchall()
        ]
    store.execute(
        f"""delete from inputs.supports
        where {BASE} and supported = 'unknown' and ({PASSAGE}, claim_id) in (
            select {PASSAGE}, claim_id from inputs.judging_sheets
            where {BASE} and supported != 'unknown'
        )"""
    )
    return problems
