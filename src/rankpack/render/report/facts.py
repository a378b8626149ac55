"""The rows that the report shows: columns of result tables, or counts and selections of them."""

from functools import partial
from operator import attrgetter
from types import SimpleNamespace as Row
from typing import Any

import duckdb

from rankpack.output.history import notices
from rankpack.render.report.answer import Answer
from rankpack.render.report.rows import fetch, grouped, indexed
from rankpack.render.report.trust import Trust

MOST_ARMS = 64
MOST_BARS = 60
MOST_CURVES = 12
MOST_FAULTS = 8
MOST_GATES = 100
MOST_LISTED = 2000
MOST_SLICES = 20

# However large the study, the report details only these comparisons and arms.
SHOWN = f"""
create or replace temp table shown_comparisons as from report_comparisons where detailed;
create or replace temp table shown_arms as
from study_arms semi join detailed_arms using (arm_id) where branch is null
order by arm_id not in (select unnest([baseline, treatment]) from shown_comparisons), arm_no
limit {MOST_ARMS};
create or replace temp table shown_findings as
from key_findings semi join shown_comparisons using (comparison_id)"""


class Study:
    """Sensitivity branches are left out of everything but `sensitivity`."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        connection.execute(SHOWN)
        self.rows = partial(fetch, connection)
        (self.count,) = self.rows(
            """select (select count(*) from topic_set) as topics,
                (select count(*) from study_arms where branch is null) as arms,
                (select count(*) from gate_results) as gates,
                (select count(*) from gate_results where not met) as unmet_gates,
                (select count(distinct series) from budget_curves where branch is null) as curves,
                count(*) as comparisons, count(*) filter (not valid) as invalid
            from comparison_verdicts where branch is null"""
        )
        self.answer = Answer(connection)
        self.trust = Trust(connection)
        self._read_scores()
        self._read_proof()
        self._read_differences()
        self._read_slices()
        self._read_packing()
        self._read_stages()

    def read_manifest(self, manifest: dict[str, Any]) -> None:
        def listed(key: str, *fields: str) -> list[Row]:
            items = manifest.get(key) or []
            return [Row(**{name: item.get(name) or "" for name in fields}) for item in items]

        self.name = manifest.get("name") or "Evaluation"
        told = ("suite", "about", "status", "detail", "from_study")
        self.expectations = listed("expectations", *told)
        self.suites = grouped(self.expectations, "status")
        self.files = grouped(listed("files", "table", "name"), "table")
        self.tables = manifest.get("tables") or {}
        self.software = manifest.get("versions") or {}
        self.notices = list(notices(manifest))

    def _read_scores(self) -> None:
        self.arms = self.rows(
            """select shown_arms.*, unit, claimless_topics, methods as cluster_methods
            from shown_arms left join packing_cards using (arm_id)
            left join cluster_methods on clusters_version = cluster_methods.version
            order by arm_no"""
        )
        self.arm = indexed(self.arms, "arm_id")
        self.scored = [arm for arm in self.arms if arm.scored]
        self.unscored = self.rows(
            "from study_arms where branch is null and not scored order by arm_no"
        )
        self.packers = [arm for arm in self.arms if arm.packs]
        self.measures = self.rows(
            f"""from study_measures where kind = 'ranking' or {bool(self.packers)}
            order by measure_no"""
        )
        self.measure = indexed(self.measures, "measure")
        self.primary = self.measures[0]
        self.k = self.rows("from primary_measure")[0].k
        scores = self.rows("from arm_scores semi join shown_arms using (arm_id)")
        self.score = indexed(scores, "arm_id", "measure")
        self.observed = {score.measure for score in scores}
        self.all_runs = self.rows(
            """from study_runs join topic_counts using (run_id)
            order by run_id not in (select run_id from shown_arms), run_id"""
        )
        self.runs = self.all_runs[:MOST_ARMS]
        self.depth_curves = self._curves(
            """from (select depth_curves.*, concat_ws(', ', depth_curves.run_id || ' reranking '
                    || depth_curves.first_stage, nullif(version, 'base') || ' labels') as series
                from depth_curves join study_arms using (arm_id))
            semi join primary_measure using (measure) where depth is not null""",
            along="depth",
        )
        self.unmatched = [run.run_id for run in self.rows("from unmatched_runs order by all")]
        self.unmatched_rows = self.rows("from unmatched_rows order by input_table")
        self.labels = self.rows("from study_labels order by version != 'base', version")

    def _read_proof(self) -> None:
        self.comparisons = self.rows(
            """select comparison_verdicts.*, place, conclusions as memo from comparison_verdicts
            join conclusions using (comparison_id) join shown_comparisons using (comparison_id)
            order by place"""
        )
        self.valid = [each for each in self.comparisons if each.valid]
        self.invalid = [each for each in self.comparisons if not each.valid]
        checks = self.rows(
            "from proof_summary semi join shown_comparisons using (comparison_id) order by check_no"
        )
        self.factor = {check.check_name: check.factor for check in checks}
        self.check = indexed(checks, "comparison_id", "check_name")
        causes = self.rows("from proof_causes order by topics desc, cause")
        self.causes = grouped(causes, "comparison_id")
        violations = self.rows(
            f"""select *, count(*) over (partition by comparison_id) as total, row_number() over (
                partition by comparison_id order by turn, check_name) as nth
            from (select *, row_number() over (partition by comparison_id, check_name
                    order by topic_id, candidate_id, field, baseline_value, treatment_value) as turn
                from proof_violations semi join shown_comparisons using (comparison_id))
            qualify nth <= {MOST_FAULTS} order by nth"""
        )
        self.violations = grouped(violations, "comparison_id")
        self.repeats = self.rows(f"from duplicate_candidates order by all limit {MOST_FAULTS}")

    def _read_differences(self) -> None:
        self.gates = self.rows(
            f"from gate_results order by met, comparison_id, measure, criterion limit {MOST_GATES}"
        )
        (self.test,) = self.rows("from study_tests where decides")
        self.listed = self.rows(
            f"""select comparison_id, baseline, treatment, valid, findings.* exclude (comparison_id)
            from comparison_verdicts join (select comparison_id, place from report_comparisons)
                using (comparison_id)
            left join (
                select comparison_id, measure, better, summary, finding, delta, ci_low, ci_high,
                    p_adjusted
                from findings join study_measures using (measure)
                semi join (from key_findings where result_no = 1) using (comparison_id, measure)
            ) as findings using (comparison_id)
            where {self.count.comparisons > len(self.comparisons)}
            order by place limit {MOST_LISTED}"""
        )
        deltas = self.rows(
            """from findings semi join shown_comparisons using (comparison_id)
            join (select * exclude (delta, branch) from comparison_scores)
                using (comparison_id, measure)
            join study_measures using (measure)
            left join (select comparison_id, measure, p_value from significance where decides)
                using (comparison_id, measure)
            left join shown_findings using (comparison_id, measure)
            order by measure_no"""
        )
        self.deltas = grouped(deltas, "comparison_id")
        self.delta = indexed(deltas, "comparison_id", "measure")
        key = sorted((row for row in deltas if row.result_no), key=attrgetter("result_no"))
        self.findings = grouped(key, "comparison_id")
        # The headline has those numbered 1.
        limits = self.rows("from finding_limits where limit_no != 1 order by all")
        self.limits = grouped(limits, "comparison_id")
        self.other_tests = self._by_finding(
            """from significance semi join shown_comparisons using (comparison_id)
            where not decides order by test"""
        )
        # Of many topics, those at even steps through the order, with both ends.
        self.bars = self._by_finding(
            f"""select comparison_id, measure, topic_id, baseline, treatment, delta, outcome,
                if(better < 0, -delta, delta) as gain,
                row_number() over (finding order by gain, topic_id) - 1 as nth,
                greatest(count(*) over finding - 1, 1) as last
            from topic_deltas semi join shown_findings using (comparison_id, measure)
            join (select measure, better from study_measures) using (measure)
            window finding as (partition by comparison_id, measure)
            qualify nth = 0 or nth * {MOST_BARS - 1} // last > (nth - 1) * {MOST_BARS - 1} // last
            order by nth"""
        )
        shifts = self.rows(
            """from sensitivity semi join shown_comparisons using (comparison_id)
            join (select * exclude (kind) from study_measures) using (measure)
            left join shown_findings using (comparison_id, measure)
            order by result_no, measure_no, version"""
        )
        self.shifts = grouped(shifts, "comparison_id")
        self.shift = indexed(shifts, "comparison_id", "measure", "version")

    def stated(self, comparison: Row) -> list[Row]:
        """The findings that a comparison's conclusion states, and what its contexts cost."""
        cost = self.delta.get((comparison.comparison_id, "Cost"))
        return self.findings[comparison.comparison_id] + ([cost] if cost else [])

    def _read_slices(self) -> None:
        self.slices = self._by_finding(
            f"""select *, count(*) over finding as total, if(better < 0, -delta, delta) as gain
            from slice_deltas semi join shown_findings using (comparison_id, measure)
            join (select measure, better from study_measures) using (measure)
            window finding as (partition by comparison_id, measure)
            qualify row_number() over (finding order by gain, dimension, slice) <= {MOST_SLICES}
            order by dimension, gain, slice"""
        )
        # The dimensions take turns, so that one with many slices cannot crowd out the rest.
        scores = self.rows(
            f"""select *, count(*) over (partition by arm_id) as total
            from (select *, dense_rank() over (partition by dimension order by slice) as turn
                from slice_scores semi join primary_measure using (measure)
                semi join shown_arms using (arm_id))
            qualify dense_rank() over (order by turn, dimension) <= {MOST_SLICES}
            order by dimension, slice, topics"""
        )
        self.slice_score = indexed(scores, "dimension", "slice", "arm_id")
        self.slice_rows = list(indexed(scores, "dimension", "slice").values())

    def _by_finding(self, sql: str) -> dict[Any, list[Row]]:
        return grouped(self.rows(sql), "comparison_id", "measure")

    def _read_packing(self) -> None:
        self.rules = self.rows(
            "from rule_cards semi join study_arms using (rule) order by rule != 'greedy', rule"
        )
        self.split = indexed(self.rows("from ceiling_splits where branch is null"), "arm_id")
        self.observed |= {"BestCoverage"} if self.split else set()
        decisions = self.rows(
            """select arm_id, coalesce(reason, 'packed') as decision, count(*) as n
            from packing_ledger semi join shown_arms using (arm_id) where branch is null
            group by arm_id, reason order by reason nulls first"""
        )
        self.decisions = list(indexed(decisions, "decision"))
        self.decision = indexed(decisions, "arm_id", "decision")
        self.breaches = self.rows(
            f"""select *, count(*) over () as total from context_findings
            order by all limit {MOST_FAULTS}"""
        )
        self.curves = self._curves(
            """from budget_curves left join packing_cards using (arm_id)
            where branch is null and measure in ('Coverage', 'BestCoverage', 'PackedGain')""",
            along="budget",
        )
        self.grids = [
            Row(like=arms[0], runs=runs, rules=rules, arm=indexed(arms, "run_id", "rule"))
            for arms in grouped(self.packers, "depth", "first_stage", "version", "budget").values()
            if len(runs := list(grouped(arms, "run_id"))) > 1
            and len(rules := list(grouped(arms, "rule"))) > 1
            and len(indexed(arms, "run_id", "rule")) == len(arms)
        ]

    def _curves(self, sql: str, along: str) -> dict[str, dict[str, list[Row]]]:
        """The points of each series and measure."""
        points = self.rows(
            f"""{sql}
            qualify row_number() over (partition by series, {along}, measure order by arm_id) = 1
                and dense_rank() over (order by series) <= {MOST_CURVES}
                and dense_rank() over (partition by series order by {along}) <= {MOST_BARS}
            order by series, measure, {along}"""
        )
        return {name: grouped(rows, "measure") for name, rows in grouped(points, "series").items()}

    def _read_stages(self) -> None:
        self.stages = self.rows("from trace_stages order by stage_no")
        self.losses = self._counts("stage_trace", "evidence_kind", "coalesce(lost_by, first_loss)")
        self.diagnoses = self._counts("topic_diagnoses", "diagnosis", "status")
        self.citations = self._counts("citation_checks", "question", "answer")

    def _counts(self, table: str, subject: str, state: str) -> dict[str, dict[str, dict[str, int]]]:
        """How many of the table's rows each subject, arm and state has."""
        counts: dict[str, dict[str, dict[str, int]]] = {}
        for row in self.rows(
            f"""select {subject} as subject, arm_id, {state} as state, count(*) as n
            from {table} semi join shown_arms using (arm_id) group by all"""
        ):
            counts.setdefault(row.subject, {}).setdefault(row.arm_id, {})[row.state] = row.n
        return counts
