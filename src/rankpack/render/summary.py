"""The terminal summary: what to ship, the answer, each comparison, the means and what failed.
It prints what the result tables say, and judges nothing."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace as Row
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from rankpack.output.history import notices
from rankpack.output.manifest import Manifest
from rankpack.render import standings
from rankpack.render.report import wording
from rankpack.render.table import Table, cell_text

WIDTH = 100
SHOWN = 3
MOST_COMPARISONS = 8
MOST_GATES = 12
NO_COMPARISON = "Nothing is compared. To compare two arms, name them in comparisons.csv."


def paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(
        cell_text(text),
        WIDTH,
        initial_indent=indent,
        subsequent_indent="  ",
        break_on_hyphens=False,
        break_long_words=False,
    )


def sentences(connection: Connection, query: str, *parameters: object) -> list[str]:
    return Table.fetch(connection, query, parameters)["sentence"]


def violations(connection: Connection, verdict: dict[str, Any]) -> Iterator[str]:
    for row in Table.fetch(
        connection,
        f"""select check_name, topic_id, candidate_id, field, baseline_value, treatment_value
        from proof_violations where comparison_id = ?
        order by
            row_number() over (partition by check_name order by topic_id, candidate_id, field),
            candidate_id is null, check_name
        limit {SHOWN}""",
        [verdict["comparison_id"]],
    ):
        yield wording.violation(Row(**row), Row(**verdict))


def comparison(connection: Connection, row: dict[str, Any]) -> Iterator[str]:
    id, arms = row["comparison_id"], f"{row['treatment']} against {row['baseline']}"
    yield paragraph(f"{id}: {'valid' if row['valid'] else 'INVALID'} ({arms}: {row['proof']})")
    said = [row["headline"]] if row["valid"] else [row["result"], *violations(connection, row)]
    limits = """from finding_limits
        where comparison_id = ? and limit_no != 1 and limit_no < 8 order by all"""
    yield from (paragraph(each, "  ") for each in [*said, *sentences(connection, limits, id)])


def leads(connection: Connection) -> str:
    """The numbers behind each headline, and what an unclear one would take."""
    found = Table.fetch(
        connection,
        """select comparison_id as comparison, measure, finding, delta, ci_low, ci_high, p_adjusted,
            if(finding = 'unclear', detectable, null) as detectable,
            if(finding = 'unclear', topics_needed, null) as needed
        from findings join comparison_verdicts using (comparison_id)
        semi join (from key_findings where result_no = 1) using (comparison_id, measure)
        where finding in ('rose', 'fell', 'unclear') order by comparison_no""",
    )
    rows = [
        (
            *names,
            wording.signed(delta),
            None if low is None else f"{wording.signed(low)} to {wording.signed(high)}",
            None if p is None else wording.p_value(p),
            None if detectable is None else wording.number(detectable),
            needed,
        )
        for *names, _, delta, low, high, p, detectable, needed in found.rows
    ]
    heads = ["comparison", "measure", "change", "95% interval", "adjusted p"]
    heads += ["could show", "topics needed"] * any(found["detectable"])
    table = Table(heads, [row[: len(heads)] for row in rows])
    return table.to_text(right=range(2, len(heads))).replace("−", "-") if rows else ""


def comparisons(connection: Connection) -> Iterator[str]:
    """Each one, or of many only the first invalid ones."""
    verdicts = list(
        Table.fetch(
            connection,
            """from comparison_verdicts join (select * exclude (changed) from conclusions)
            using (comparison_id) where sweep is null or not valid order by comparison_no""",
        )
    )
    if len(verdicts) <= MOST_COMPARISONS:
        yield "\n".join(line for row in verdicts for line in comparison(connection, row))
        yield leads(connection)
        return
    invalid = [row for row in verdicts if not row["valid"]]
    lines = [line for row in invalid[:SHOWN] for line in comparison(connection, row)]
    count = f"{len(verdicts) - len(invalid):,} of {len(verdicts):,} comparisons are valid."
    yield "\n".join([*lines, f"{count} Each is in the table conclusions."])


def sweeps(connection: Connection) -> Iterator[str]:
    """Each recommendation, with what the proof says sets the best arm apart."""
    for row in Table.fetch(
        connection,
        """select sweep_choices.*, proof, coalesce(if(valid, headline, null), sentence) as said
        from sweep_choices
        left join (from comparison_verdicts join conclusions using (comparison_id)) using (sweep)
        order by sweep_no""",
    ):
        yield paragraph(row["said"])
        if row["proof"]:
            yield paragraph(f"{row['chosen']} against {row['baseline']}: {row['proof']}.", "  ")


def breaches(connection: Connection) -> Iterator[str]:
    forms = {
        "duplicate_candidates": "Run {run_id} is not scored: topic {topic_id} lists candidate "
        "{candidate_id} {times} times.",
        "context_findings": "Arm {arm_id}, topic {topic_id}: {about}{detail}.",
    }
    for table, form in forms.items():
        rows = Table.fetch(
            connection,
            f"select *, count(*) over () as found from {table} order by all limit {SHOWN}",
        )
        for row in rows:
            about = f"candidate {row['candidate_id']} is " if row["candidate_id"] else ""
            yield form.format(about=about, **row)
        if rows and rows["found"][0] > SHOWN:
            yield f"The table {table} has {rows['found'][0] - SHOWN:,} more."


def gates(connection: Connection) -> Iterator[str]:
    found = list(Table.fetch(connection, "from gate_results order by met, columns(*)"))
    for gate in found[:MOST_GATES]:
        size = "" if gate["criterion"] == "not_worse" else f" {gate['threshold']:g}"
        limit = f"{gate['comparison_id']}, {gate['criterion']}{size} on {gate['measure']}"
        yield f"Gate {'met' if gate['met'] else 'NOT MET'}: {limit}: {gate['detail']}."
    if rest := found[MOST_GATES:]:
        unmet = sum(not gate["met"] for gate in rest)
        yield f"The table gate_results has {len(rest):,} more, {unmet:,} of them not met."


def suites(manifest: Manifest) -> Iterator[str]:
    by_status: dict[str, list[Any]] = {"pass": [], "fail": [], "not_observed": []}
    for outcome in manifest["expectations"]:
        by_status.get(outcome["status"], []).append(outcome)
    passed, failed, unseen = by_status.values()
    names = wording.series(outcome["suite"] for outcome in unseen)
    rest = f"; {names} had nothing to check" if unseen else ""
    yield f"Expectations: {len(passed)} of {len(passed + failed + unseen)} suites passed{rest}."
    for outcome in failed:
        expected = f" Expected: {outcome['about']}" if outcome["about"] else ""
        # What rankpack's own suites found has been told above, in better words.
        found = f" Found: {outcome['detail']}." if outcome["from_study"] else ""
        yield f"FAILED {outcome['suite']}.{expected}{found}"


def summarise(connection: Connection, manifest: Manifest, out: Path) -> str:
    is_crowded = standings.is_crowded(connection)
    answer = """from study_answer
        where ? and (select count(lead_measure) from conclusions) > 1 order by all"""
    opening = sentences(connection, answer, is_crowded)
    verdicts = ["\n".join(sweeps(connection)), "\n".join(map(paragraph, opening))]
    verdicts += comparisons(connection)
    unproven = "from ceiling_splits where unproven > 0 and branch is null order by arm_id"
    notes = [
        *sentences(connection, unproven)[:SHOWN],
        *breaches(connection),
        *gates(connection),
        *suites(manifest),
    ]
    notes += map(str, notices(manifest, out))
    parts = [
        *(verdicts if any(verdicts) else [NO_COMPARISON]),
        standings.leaderboard(connection) if is_crowded else standings.means(connection),
        "\n".join([*map(paragraph, notes), cell_text(f"Report: {out / 'report.html'}")]),
    ]
    return "\n\n".join(filter(None, parts))
