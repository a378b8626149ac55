"""What the report opens with: the study's answer, what to ship, and the order of the arms."""

from duckdb import DuckDBPyConnection as Connection

from rankpack.render.report.rows import fetch, grouped

MOST_PLACES = 100


class Answer:
    def __init__(self, connection: Connection) -> None:
        answer = fetch(connection, "from study_answer order by sentence_no")
        self.sentences = [row.sentence for row in answer]
        # On a ranking measure, arms that differ only in packing stand once, unless it tests them.
        places = fetch(
            connection,
            f"""with led as (
                select distinct lead_measure as measure, unnest([baseline, treatment]) as arm_id
                from conclusions join comparison_verdicts using (comparison_id)
            ), entries as (
                select leaderboard.*, arm_no, measure_no, kind, summary
                from leaderboard join study_arms using (arm_id) join study_measures using (measure)
                left join (select *, true as is_led from led) using (measure, arm_id)
                where measure_no = 1 or measure in (select measure from led)
                qualify kind = 'context' or is_led or 1 = row_number() over (
                    partition by measure, scoring_id order by is_led nulls last, arm_no)
            )
            select entries.* replace (rank() over (board order by place) as place),
                ci_low, ci_high, cost, count(*) over board as total
            from entries join arm_scores using (arm_id, measure)
            left join (select arm_id, value as cost from arm_scores where measure = 'Cost')
                using (arm_id)
            window board as (partition by measure)
            qualify total > {2 if answer else 1}
                and row_number() over (board order by entries.place, arm_no) <= {MOST_PLACES}
            order by measure_no, entries.place, arm_no""",
        )
        self.boards = grouped(places, "measure")
