"""What the report opens with: the study's answer, what to ship, and the order of the arms."""

from duckdb import DuckDBPyConnection as Connection

from rankpack.render.report.rows import fetch, grouped

MOST_PLACES = 100
MOST_POINTS = 1000
MOST_SWEEPS = 20


class Answer:
    def __init__(self, connection: Connection) -> None:
        answer = fetch(connection, "from study_answer order by sentence_no")
        self.sentences = [row.sentence for row in answer]
        self._read_sweeps(connection)
        self._read_boards(connection)

    def _read_sweeps(self, connection: Connection) -> None:
        self.choices = fetch(
            connection,
            f"""select coalesce(if(valid, headline, null), sentence) as sentence,
                count(*) over () as total
            from sweep_choices
            left join (from comparison_verdicts join conclusions using (comparison_id))
                using (sweep)
            order by sweep_no limit {MOST_SWEEPS}""",
        )
        self.budgets = fetch(
            connection,
            f"""select sweep_budgets.*, baseline, count(*) over () as total
            from sweep_budgets join sweep_choices using (sweep)
            order by sweep_no, run_id limit {MOST_SWEEPS}""",
        )
        points = fetch(
            connection,
            f"""select sweep_scores.*, count(*) over (partition by sweep_scores.measure) as total,
                arm_id = baseline as is_baseline, arm_id = recommended as is_recommended,
                on_frontier or reads_labels or is_baseline or is_recommended as is_named,
                case when is_recommended then 1 when is_baseline then 2 when reads_labels then 3
                    else 4 end as standing
            from sweep_scores join sweep_choices using (sweep) where sweep_scores.cost is not null
            qualify {MOST_POINTS} >= row_number() over (
                partition by sweep_scores.measure order by is_named desc, value desc, arm_id)
            order by sweep_scores.measure, sweep_scores.cost, value desc, arm_id""",
        )
        self.points = grouped(points, "measure")
        ceilings = fetch(
            connection,
            f"""select distinct on (measure, budget) measure, budget, run_id, ceiling as value
            from sweep_scores where ceiling is not null and measure = 'Coverage'
            order by measure, budget, ceiling desc, run_id limit {MOST_SWEEPS}""",
        )
        self.ceilings = grouped(ceilings, "measure")

    def _read_boards(self, connection: Connection) -> None:
        # On a ranking measure, arms that differ only in packing stand once, unless it tests them.
        # An arm that is only in a sweep stands if it is the best, which the others are set against.
        places = fetch(
            connection,
            f"""with led as (
                select distinct lead_measure as measure, unnest([baseline, treatment]) as arm_id
                from conclusions join comparison_verdicts using (comparison_id)
            ), best as (
                select measure, min_by(arm_id, arm_no) from leaderboard
                join study_arms using (arm_id) where place = 1 group by measure
            ), entries as (
                select leaderboard.*, arm_no, measure_no, kind, summary, better
                from leaderboard join study_arms using (arm_id) join study_measures using (measure)
                left join (select *, true as is_led from led) using (measure, arm_id)
                where (arm_id in (from detailed_arms) or (measure, arm_id) in (from best))
                    and (measure in (select measure from led) or measure_no = 1)
                qualify kind = 'context' or is_led or 1 = row_number() over (
                    partition by measure, scoring_id order by is_led nulls last, arm_no)
            )
            select entries.* replace (rank() over (board order by place) as place),
                ci_low, ci_high, cost, count(*) over board as total,
                first(arm_id) over (board order by entries.place, arm_no) in beats as beats_best
            from entries join arm_scores using (arm_id, measure)
            left join (select arm_id, value as cost from arm_scores where measure = 'Cost')
                using (arm_id)
            window board as (partition by measure)
            qualify total > {2 if self.sentences or self.choices else 1}
                and row_number() over (board order by entries.place, arm_no) <= {MOST_PLACES}
            order by measure_no, entries.place, arm_no""",
        )
        self.boards = grouped(places, "measure")
