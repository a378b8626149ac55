"""The rows that the report shows: columns of result tables, or counts and selections of them."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from types import SimpleNamespace as Row
from typing import Any

import duckdb

from rankpack.render.table import Table

MOST_BARS = 60
MOST_SLICES = 20
MOST_FAULTS = 8


def grouped(rows: Iterable[Row], *key: str) -> dict[Any, list[Row]]:
    """The rows under each key, in their order. Any other key has none."""
    groups = defaultdict(list)
    for row in rows:
        groups[attrgetter(*key)(row)].append(row)
    return groups


def indexed(rows: Iterable[Row], *key: str) -> dict[Any, Row]:
    return {attrgetter(*key)(row): row for row in rows}


class Study:
    """Sensitivity branches are left out of everything but `sensitivity`."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, manifest: dict[str, Any]) -> None:
        self._connection = connection
        self._read_manifest(manifest)
        self._read_scores()
        self._read_proof()
        self._read_differences()
        self._read_packing()
        self._read_stages()

    def rows(self, sql: str) -> list[Row]:
        return [Row(**row) for row in Table.fetch(self._connection, sql)]

    def _read_manifest(self, manifest: dict[str, Any]) -> None:
        def listed(key: str, *fields: str) -> list[Row]:
            items = manifest.get(key) or []
            return [Row(**{name: item.get(name) or "" for name in fields}) for item in items]

        told = ("suite", "about", "status", "detail", "from_study")
        self.expectations = listed("expectations", *told)
        self.failed_expectations = grouped(self.expectations, "status")["fail"]
        self.files = grouped(listed("files", "table", "name"), "table")
        self.tables = manifest.get("tables") or {}
        self.software = manifest.get("versions") or {}
        last = Row(
            result=manifest.get("earlier_result"),
            changed_tables=manifest.get("changed_tables") or [],
        )
        self.history = listed("history", "result", "changed_tables") or [last]

    def _read_scores(self) -> None:
        self.arms = self.rows(
            """select study_arms.*, unit, claimless_topics, methods as cluster_methods
            from study_arms left join packing_cards using (arm_id)
            left join cluster_methods on clusters_version = cluster_methods.version
            where branch is null order by arm_no"""
        )
        self.arm = indexed(self.arms, "arm_id")
        self.scored = [arm for arm in self.arms if arm.scored]
        self.packers = [arm for arm in self.arms if arm.packs]
        self.measures = self.rows(
            f"""from study_measures where kind = 'ranking' or {bool(self.packers)}
            order by measure_no"""
        )
        self.measure = indexed(self.measures, "measure")
        self.primary = self.measures[0]
        (size,) = self.rows("select k, (select count(*) from topic_set) n from primary_measure")
        self.k, self.topics = size.k, size.n
        scores = self.rows("from arm_scores where branch is null")
        self.score = indexed(scores, "arm_id", "measure")
        self.observed = {score.measure for score in scores}
        self.runs = self.rows("from study_runs join topic_counts using (run_id) order by run_id")
        self.unmatched = [run.run_id for run in self.rows("from unmatched_runs order by all")]
        self.labels = self.rows("from study_labels order by version != 'base', version")

    def _read_proof(self) -> None:
        self.comparisons = self.rows(
            """select comparison_verdicts.*, conclusions as memo from comparison_verdicts
            join conclusions using (comparison_id) order by comparison_no"""
        )
        self.valid = [each for each in self.comparisons if each.valid]
        self.invalid = [each for each in self.comparisons if not each.valid]
        checks = self.rows("from proof_summary where branch is null order by check_no")
        self.checks = list(indexed(checks, "check_name").values())
        self.check = indexed(checks, "comparison_id", "check_name")
        causes = self.rows("from proof_causes order by topics desc, cause")
        self.causes = grouped(causes, "comparison_id")
        violations = self.rows(
            f"""select *, count(*) over (partition by comparison_id) as total, row_number() over (
                partition by comparison_id order by turn, check_name) as nth
            from (select *, row_number() over (partition by comparison_id, check_name
                    order by topic_id, candidate_id, field, baseline_value, treatment_value) as turn
                from proof_violations where branch is null)
            qualify nth <= {MOST_FAULTS} order by nth"""
        )
        self.violations = grouped(violations, "comparison_id")
        self.repeats = self.rows(f"from duplicate_candidates order by all limit {MOST_FAULTS}")

    def _read_differences(self) -> None:
        self.gates = self.rows("from gate_results order by met, comparison_id, measure, criterion")
        self.unmet_gates = grouped(self.gates, "met")[False]
        deltas = self.rows(
            """from comparison_scores join study_measures using (measure)
            left join (select * exclude (branch) from significance where decides)
                using (comparison_id, measure)
            left join key_findings using (comparison_id, measure)
            where branch is null order by measure_no"""
        )
        self.deltas = grouped(deltas, "comparison_id")
        key = sorted((row for row in deltas if row.result_no), key=attrgetter("result_no"))
        self.findings = grouped(key, "comparison_id")
        self.limits = grouped(self.rows("from finding_limits order by all"), "comparison_id")
        tests = self.rows("from significance where branch is null and not decides order by test")
        self.other_tests = grouped(tests, "comparison_id", "measure")
        # Of many topics, those at even steps through the order, with both ends.
        self.bars = self._by_finding(
            f"""select comparison_id, measure, topic_id, baseline, treatment, delta, outcome,
                row_number() over (finding order by delta, topic_id) - 1 as nth,
                greatest(count(*) over finding - 1, 1) as last
            from topic_deltas semi join key_findings using (comparison_id, measure)
            window finding as (partition by comparison_id, measure)
            qualify nth = 0 or nth * {MOST_BARS - 1} // last > (nth - 1) * {MOST_BARS - 1} // last
            order by nth"""
        )
        self.slices = self._by_finding(
            f"""select *, count(*) over finding as total
            from slice_deltas semi join key_findings using (comparison_id, measure)
            window finding as (partition by comparison_id, measure)
            qualify row_number() over (finding order by delta, slice) <= {MOST_SLICES}
            order by delta, slice"""
        )
        slice_scores = self.rows(
            f"""select *, count(*) over (partition by arm_id) as total
            from slice_scores semi join primary_measure using (measure) where branch is null
            qualify dense_rank() over (order by slice) <= {MOST_SLICES} order by slice"""
        )
        self.slice_score = indexed(slice_scores, "slice", "arm_id")
        self.slice_rows = list(indexed(slice_scores, "slice").values())
        shifts = self.rows(
            """from sensitivity join study_measures using (measure)
            left join key_findings using (comparison_id, measure)
            order by result_no, measure_no, version"""
        )
        self.shifts = grouped(shifts, "comparison_id")
        self.shift = indexed(shifts, "comparison_id", "measure", "version")

    def _by_finding(self, sql: str) -> dict[Any, list[Row]]:
        return grouped(self.rows(sql), "comparison_id", "measure")

    def _read_packing(self) -> None:
        self.rules = self.rows(
            "from rule_cards semi join study_arms using (rule) order by rule != 'greedy', rule"
        )
        self.split = indexed(self.rows("from ceiling_splits"), "arm_id")
        decisions = self.rows(
            """select arm_id, coalesce(reason, 'packed') as decision, count(*) as n
            from packing_ledger where branch is null group by arm_id, reason
            order by reason nulls first"""
        )
        self.decisions = list(indexed(decisions, "decision"))
        self.decision = indexed(decisions, "arm_id", "decision")
        self.breaches = self.rows(
            f"""select *, count(*) over () as total from context_findings
            order by all limit {MOST_FAULTS}"""
        )
        points = self.rows(
            """from budget_curves where branch is null
            qualify row_number() over (partition by series, budget, measure order by arm_id) = 1
            order by series, budget"""
        )
        self.curves = {
            name: grouped(rows, "measure") for name, rows in grouped(points, "series").items()
        }
        self.grids = [
            Row(like=arms[0], runs=runs, rules=rules, arm=indexed(arms, "run_id", "rule"))
            for arms in grouped(self.packers, "depth", "version", "budget").values()
            if len(runs := list(grouped(arms, "run_id"))) > 1
            and len(rules := list(grouped(arms, "rule"))) > 1
        ]

    def _read_stages(self) -> None:
        self.stages = self.rows("from trace_stages order by stage_no")
        self.losses = self._counts("stage_trace", "evidence_kind", "first_loss")
        self.diagnoses = self._counts("topic_diagnoses", "diagnosis", "status")
        self.citations = self._counts("citation_checks", "question", "answer", declared="true")

    def _counts(
        self, table: str, subject: str, state: str, declared: str = "branch is null"
    ) -> dict[str, dict[str, dict[str, int]]]:
        """How many of the table's rows each subject, arm and state has."""
        counts: dict[str, dict[str, dict[str, int]]] = {}
        for row in self.rows(
            f"""select {subject} as subject, arm_id, {state} as state, count(*) as n
            from {table} where {declared} group by all"""
        ):
            counts.setdefault(row.subject, {}).setdefault(row.arm_id, {})[row.state] = row.n
        return counts
