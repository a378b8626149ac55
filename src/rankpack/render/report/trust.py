"""How far the labels carry: what they leave open, and what other labels say."""

from duckdb import DuckDBPyConnection as Connection

from rankpack.render.report.rows import fetch, grouped, indexed

MOST_GRADES = 8


class Trust:
    def __init__(self, connection: Connection) -> None:
        self.agreements = fetch(
            connection,
            """from label_agreement join study_labels using (version)
            where role != 'overlay' order by version""",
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
        return bool(self.agreements)
