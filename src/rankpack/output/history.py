"""What the terminal and the reports say of a folder's earlier results."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from rankpack.output.manifest import Manifest, changed_labels

RISK = "Later labels can favour the hoped-for result; a named version leaves base as is."


class Notice(NamedTuple):
    heading: str
    sentence: str
    of_labels: bool

    def __str__(self) -> str:
        """For plain text, where only capitals stand out."""
        return f"{self.heading.replace('Labels changed', 'LABELS CHANGED')}. {self.sentence}"


def notices(record: Manifest, out: PurePath | None = None) -> Iterator[Notice]:
    """Every change of labels, since later runs must not bury one, and the last other change."""
    out = out or PurePath()
    steps = record.get("history", [])
    for step in steps:
        for result, labels in changed_labels(step).items():
            yield Notice(
                f"Labels changed after results were seen: {', '.join(labels)}",
                f"The result before that was moved to {out / result}. {RISK}",
                of_labels=True,
            )
    for step in steps[-1:]:
        versions = (f"the version of {name}" for name in step["changed_versions"])
        changed = [*step["changed_tables"], *versions] or ["how it is made"]
        if not {*changed} <= {*changed_labels(step).get(step["result"], [])}:
            yield Notice(
                f"Changed since the earlier result: {', '.join(changed)}",
                f"That result was moved to {out / step['result']}.",
                of_labels=False,
            )
