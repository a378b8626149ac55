"""The arms' means as a table for the terminal: as declared, or past three runs as a leaderboard."""

from duckdb import DuckDBPyConnection as Connection

from rankpack.render.table import Table

MOST_RUNS = 3
MOST_ROWS = 50
TOP = 10
STANDINGS = {
    True: "could be the best",
    False: "behind the best",
    None: "not tested against the best",
}


def is_crowded(connection: Connection) -> bool:
    found = Table.fetch(connection, "select distinct run_id from study_arms where sweep is null")
    return len(found) > MOST_RUNS


def scores(connection: Connection, most: int) -> tuple[list[str], dict[str, list[float | None]]]:
    """The first ranking measures and the main context measures, and each arm's values of them.
    Of a sweep's arms, only its baseline and its best are there."""
    found = connection.execute(
        """select arm_id, measure, value from arm_scores
        join study_arms using (arm_id) join study_measures using (measure)
        where arm_scores.branch is null and in_brief and (kind = 'context' or measure_no <= ?)
            and arm_id in (select arm_id from detailed_arms)
        order by kind = 'context', measure not in ('Coverage', 'Cost') and kind = 'context',
            measure_no, arm_no""",
        [most],
    ).fetchall()
    values = {(arm, measure): value for arm, measure, value in found}
    arms, measures = (list(dict.fromkeys(row[place] for row in found)) for place in (0, 1))
    return measures, {arm: [values.get((arm, measure)) for measure in measures] for arm in arms}


def cut(connection: Connection, table: Table, measures: list[str], arms: int) -> str:
    ranking = Table.fetch(connection, "select measure from study_measures where kind = 'ranking'")
    more = {
        "arm": arms - min(len(table), MOST_ROWS),
        "ranking measure": len({*ranking["measure"]} - {*measures}),
    }
    rest = " and ".join(f"{n:,} more {noun}{'s' * (n > 1)}" for noun, n in more.items() if n > 0)
    text = Table(table.columns, table.rows[:MOST_ROWS]).to_text()
    return text + f"\nThe report has {rest}." * bool(rest) if table else ""


def means(connection: Connection) -> str:
    measures, values = scores(connection, 8)
    rows = [(arm, *cells) for arm, cells in values.items()]
    return cut(connection, Table(["arm", *measures], rows), measures, len(rows))


def standing(place: int, tied: bool | None, beats_best: bool) -> str:
    if beats_best:
        return "ahead of the best, by the audit"
    return "best" if place == 1 else STANDINGS[tied]


def leaderboard(connection: Connection) -> str:
    """The first arms, and below them those that some comparison names."""
    measures, values = scores(connection, 3)
    board = Table.fetch(
        connection,
        f"""select measure, arm_id, place, len(beats) as beats, tied_with_best,
            first(arm_id) over (order by place, arm_no) in leaderboard.beats as beats_best,
            row_number() over (order by place, arm_no) <= {TOP} or arm_id in (
                select unnest([baseline, treatment]) from comparison_verdicts) as is_shown
        from leaderboard join study_arms using (arm_id)
        where measure = coalesce(
            (select arg_min(lead_measure, comparison_no)
                from conclusions join comparison_verdicts using (comparison_id)),
            (select measure from primary_measure))
        order by place, arm_no""",
    )
    rows = [
        (place, arm, *values[arm], beats, standing(place, tied, beats_best))
        for _, arm, place, beats, tied, beats_best, is_shown in board.rows
        if is_shown and arm in values
    ]
    heads = ["place", "arm", *measures, "beats", f"on {board['measure'][0]}" if board else ""]
    return cut(connection, Table(heads, rows), measures, len(board))
