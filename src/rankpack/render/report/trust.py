"""How far the labels carry: what they leave open, and what other labels say."""

from duckdb import DuckDBPyConnection as Connection

from rankpack.render.report.rows import fetch, grouped, indexed

MOST_GRADES = 8
MOST_QUEUED = 10


class Trust:
    def __init__(self, connection: Connection) -> None:
        self.ranges = fetch(
            connection,
            """select unjudged_ranges.*, summary, delta from unjudged_ranges
            join shown_comparisons using (comparison_id) join study_measures using (measure)
            left join comparison_scores using (comparison_id, measure)
            where open > 0 order by place, measure_no""",
        )
        self.queue = fetch(
            connection,
            f"""select *, count(*) over () as total from judging_queue
            order by influence desc, topic_id, candidate_id, claim_id limit {MOST_QUEUED}""",
        )
        self.audits = fetch(
            connection,
            """from audited_deltas join shown_comparisons using (comparison_id)
            semi join shown_findings using (comparison_id, measure)
            join study_measures using (measure) order by place, measure_no, version""",
        )
        self.agreements = fetch(
            connection,
            "from label_agreement join study_labels using (version) order by version",
        )
        # Beyond its few topics an audit has the labels that it doubts, so their order says little.
        self.orders = fetch(
            connection,
            """from system_agreement semi join primary_measure using (measure)
            anti join audited_deltas using (version) where arms > 2 order by version""",
        )
        cells = fetch(
            connection,
            f"""from label_confusion qualify {MOST_GRADES} >= greatest(
                count(distinct gain) over (partition by version),
                count(distinct base_gain) over (partition by version))""",
        )
        self.confusion = grouped(cells, "version")
        self.pairs = indexed(cells, "version", "base_gain", "gain")

    def __bool__(self) -> bool:
        return any([self.ranges, self.queue, self.audits, self.agreements, self.orders])
