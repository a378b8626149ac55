"""The layouts in which `eval` prints scores."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from rankpack.render.escaping import latex, markdown, spreadsheet
from rankpack.render.table import Table, cell_text
from rankpack.results import Scores

TREC_ORDER = (
    "num_q num_ret num_rel num_rel_ret map gm_map Rprec bpref recip_rank iprec_at_recall P recall"
    " infAP utility ndcg ndcg_cut map_cut relative_P success set_P set_relative_P set_recall"
    " set_map set_F rbp rbp_resid"
)
Row = tuple[str, str | None, str, float]
"""A run, a topic (None for the mean), a measure and its value."""


def long_rows(scores: Scores, means: bool) -> list[Row]:
    """Each run's topics, then its means."""
    runs: dict[str, list[Row]] = {run_id: [] for run_id in scores.means["run_id"]}
    for run_id, topic_id, measure, value in scores.topics.rows:
        runs[run_id].append((run_id, topic_id, measure, value))
    for run_id, measure, value, _ in scores.means.rows if means else ():
        runs[run_id].append((run_id, None, measure, value))
    return [row for rows in runs.values() for row in rows]


def digits(scores: Scores) -> dict[str, int]:
    return {row["measure"]: 0 if row["summary"] == "sum" else 4 for row in scores.measures}


def wide_cells(scores: Scores, rows: list[Row]) -> tuple[list[list[str]], int]:
    """A header and a line for each run and topic, and how many columns are names."""
    places = digits(scores)
    names = 2 if scores.topics else 1
    lines: dict[tuple[str, Any], list[str]] = {}
    for run_id, topic_id, measure, value in rows:
        start = [run_id, "all" if topic_id is None else topic_id][:names]
        lines.setdefault((run_id, topic_id), start).append(f"{value:.{places[measure]}f}")
    return [[*["run", "topic"][:names], *places], *lines.values()], names


def as_table(scores: Scores, rows: list[Row]) -> Iterator[str]:
    cells, names = wide_cells(scores, rows)
    if len(cells) == 2 and names == 1:
        # One run reads better downward, where each value has room for its convention.
        conventions = scores.measures["convention"]
        lines = list(zip(cells[0][1:], cells[1][1:], conventions, strict=True))
        yield Table(["measure", cells[1][0], "convention"], lines).to_text(right=[1])
    else:
        yield Table(cells[0], cells[1:]).to_text(right=range(names, len(cells[0])))


def as_tsv(_: Scores, rows: list[Row]) -> Iterator[str]:
    yield "run_id\ttopic_id\tmeasure\tvalue"
    for run_id, topic_id, measure, value in rows:
        names = (run_id, "all" if topic_id is None else topic_id, measure)
        yield "\t".join([*(spreadsheet(cell_text(name)) for name in names), repr(value)])


def as_jsonl(_: Scores, rows: list[Row]) -> Iterator[str]:
    for run_id, topic_id, measure, value in rows:
        yield json.dumps(
            {"run_id": run_id, "topic_id": topic_id, "measure": measure, "value": value}
        )


def trec_place(name: str) -> tuple[int, float]:
    """trec_eval prints its measures in one order, however they were asked for. Others follow."""
    root, number = re.findall(r"(?s)^(.*?)(?:_(\d+(?:\.\d+)?)|_[-\dp][-\d.,=]*)?\Z", name)[0]
    roots = TREC_ORDER.split()
    return (roots.index(root), float(number or 0)) if root in roots else (len(roots), 0)


def as_trec(scores: Scores, rows: list[Row], name_run: bool = False) -> Iterator[str]:
    places = digits(scores)
    names = dict(zip(places, scores.measures["trec_name"], strict=True))
    order = {name: trec_place(name) for name in names.values()}
    for (run_id, topic_id), group in groupby(rows, lambda row: row[:2]):
        if topic_id is None and (name_run or len(scores.means) > len(places)):
            yield f"{'runid':<22}\tall\t{cell_text(run_id)}"
        values = {names[measure]: f"{value:.{places[measure]}f}" for *_, measure, value in group}
        topic = "all" if topic_id is None else cell_text(topic_id)
        for name in sorted(values, key=order.__getitem__):
            if topic_id is None or name not in ("num_q", "gm_map"):
                yield f"{name:<22}\t{topic}\t{values[name]}"


def as_markdown(scores: Scores, rows: list[Row]) -> Iterator[str]:
    cells, names = wide_cells(scores, rows)
    for place, line in enumerate(cells):
        words = names if place else len(line)
        yield f"| {' | '.join([*map(markdown, line[:words]), *line[words:]])} |"
        if not place:
            yield "|" + ":---|" * names + "---:|" * (len(line) - names)


def as_latex(scores: Scores, rows: list[Row]) -> Iterator[str]:
    cells, names = wide_cells(scores, rows)
    header, *body = (" & ".join(map(latex, line)) + r" \\" for line in cells)
    yield rf"\begin{{tabular}}{{{'l' * names}{'r' * (len(cells[0]) - names)}}}"
    yield from (r"\hline", header, r"\hline", *body, r"\hline", r"\end{tabular}")


FORMATS: dict[str, Callable[[Scores, list[Row]], Iterator[str]]] = {
    "table": as_table,
    "tsv": as_tsv,
    "jsonl": as_jsonl,
    "trec": as_trec,
    "markdown": as_markdown,
    "latex": as_latex,
}
