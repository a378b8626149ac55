"""The terminal summary: each comparison's verdict, the means, what failed and what changed."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace as Row
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from rankpack.output.manifest import LABELS, Manifest
from rankpack.render.report import wording
from rankpack.render.table import Table, cell_text

WIDTH = 100
SHOWN = 3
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


def verdicts(connection: Connection) -> Iterator[str]:
    for row in Table.fetch(
        connection,
        "from comparison_verdicts join conclusions using (comparison_id) order by comparison_no",
    ):
        verdict = f"valid, {row['evidence']} evidence" if row["valid"] else "INVALID"
        arms = f"{row['design']}: {row['treatment']} against {row['baseline']}"
        yield paragraph(f"{row['comparison_id']}: {verdict} ({arms})")
        said = [row["headline"]] if row["valid"] else [row["result"], *violations(connection, row)]
        if Table.fetch(
            connection,
            "from key_findings where comparison_id = ? and measure = ? and movement = 'unclear'",
            [row["comparison_id"], row["lead_measure"]],
        ):
            said.append(f"No clear change in {row['lead_measure']}: it may be chance.")
        said += Table.fetch(
            connection,
            "from finding_limits where comparison_id = ? and limit_no < 10 order by all",
            [row["comparison_id"]],
        )["sentence"]
        yield from (paragraph(sentence, "  ") for sentence in said)


def means(connection: Connection) -> str:
    scores = connection.execute(
        """select arm_id, measure, value from arm_scores
        join study_arms using (arm_id) join study_measures using (measure)
        where arm_scores.branch is null and in_brief
        order by measure_no, arm_no"""
    ).fetchall()
    values = {(arm, measure): value for arm, measure, value in scores}
    arms, measures = (list(dict.fromkeys(row[place] for row in scores)) for place in (0, 1))
    rows = [(arm, *(values.get((arm, measure)) for measure in measures)) for arm in arms]
    more = connection.execute(
        "from study_measures where kind = 'ranking' and not in_brief"
    ).fetchall()
    rest = f"\nThe report has {len(more)} more ranking measures." if more else ""
    return Table(["arm", *measures], rows).to_text() + rest if rows else ""


def findings(connection: Connection) -> Iterator[str]:
    sentences = {
        "duplicate_candidates": "Run {run_id} is not scored: topic {topic_id} lists candidate "
        "{candidate_id} {times} times.",
        "context_findings": "Arm {arm_id}, topic {topic_id}: {about}{detail}.",
    }
    for table, sentence in sentences.items():
        rows = Table.fetch(
            connection,
            f"select *, count(*) over () as found from {table} order by all limit {SHOWN}",
        )
        for row in rows:
            about = f"candidate {row['candidate_id']} is " if row["candidate_id"] else ""
            yield sentence.format(about=about, **row)
        if rows and rows["found"][0] > SHOWN:
            yield f"The table {table} has {rows['found'][0] - SHOWN:,} more."
    for gate in Table.fetch(connection, "from gate_results order by met desc, columns(*)"):
        limit = f"{gate['criterion']} {gate['threshold']:g} on {gate['measure']}"
        state = "met" if gate["met"] else "NOT MET"
        yield f"Gate {state}: {gate['comparison_id']}, {limit}: {gate['detail']}."


def suites(manifest: Manifest) -> Iterator[str]:
    ran = [outcome for outcome in manifest["expectations"] if outcome["status"] != "not_applicable"]
    failed = [outcome for outcome in ran if outcome["status"] == "fail"]
    yield f"Expectations: {len(ran) - len(failed)} of {len(ran)} suites passed."
    for outcome in failed:
        expected = f" Expected: {outcome['about']}" if outcome["about"] else ""
        # What rankpack's own suites found has been told above, in better words.
        found = f" Found: {outcome['detail']}." if outcome["from_study"] else ""
        yield f"FAILED {outcome['suite']}.{expected}{found}"


def changes(manifest: Manifest, out: Path) -> Iterator[str]:
    """The last change, and every change of labels: later runs must not bury one."""
    for step in manifest["history"]:
        if labels := [table for table in step["changed_tables"] if table in LABELS]:
            yield (
                f"LABELS CHANGED after results were seen: {', '.join(labels)}. "
                f"The result before that was moved to {out / step['result']}."
            )
    for step in manifest["history"][-1:]:
        tables = step["changed_tables"]
        changed = [*tables, *(f"the version of {name}" for name in step["changed_versions"])]
        if not changed or not {*changed} <= {*LABELS}:
            yield (
                f"Changed since the earlier result: {', '.join(changed) or 'how it is made'}. "
                f"That result was moved to {out / step['result']}."
            )


def summarise(connection: Connection, manifest: Manifest, out: Path) -> str:
    notes = [*findings(connection), *suites(manifest), *changes(manifest, out)]
    parts = [
        "\n".join(verdicts(connection)) or NO_COMPARISON,
        means(connection),
        "\n".join([*map(paragraph, notes), cell_text(f"Report: {out / 'report.html'}")]),
    ]
    return "\n\n".join(filter(None, parts))
