"""The leaderboard as a paper's table: the best in bold, and superscripts for who beats whom."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from rankpack.render.escaping import latex, markdown
from rankpack.results import Results


class Style(NamedTuple):
    text: Callable[[str], str]
    bold: str
    raised: str
    dash: str


MARKDOWN = Style(markdown, "**{}**", "<sup>{}</sup>", "–")
LATEX = Style(latex, r"\textbf{{{}}}", r"\textsuperscript{{{}}}", "--")


def spans(numbers: list[int], dash: str) -> Iterator[str]:
    """1, 2, 3, 5 as 1-3 and 5."""
    for _, group in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in group]
        yield from run if len(run) < 3 else [run[0] + dash + run[-1]]


def cells(results: Results, style: Style) -> list[list[str]]:
    """A header, then a numbered row for each arm, best first on the primary measure."""
    board = results.sql(
        """select arm_id, measure, place, value, beats, summary from leaderboard
        join study_measures using (measure) join study_arms using (arm_id)
        order by measure_no, place, arm_no"""
    )
    numbers = {arm: no for no, arm in enumerate(dict.fromkeys(board["arm_id"]), 1)}
    found = {}
    for arm, measure, place, value, beats, summary in board.rows:
        number = f"{value:.{0 if summary == 'sum' else 4}f}"
        beaten = ",".join(spans([numbers[rival] for rival in beats], style.dash))
        found[arm, measure] = style.bold.format(number) if place == 1 else number
        found[arm, measure] += style.raised.format(beaten) if beaten else ""
    measures = list(dict.fromkeys(board["measure"]))
    return [
        list(map(style.text, ["#", "Run", *measures])),
        *(
            [str(no), style.text(arm), *(found.get((arm, each), style.dash) for each in measures)]
            for arm, no in numbers.items()
        ),
    ]


def caption(results: Results) -> str:
    [(test, topics, tested, audited)] = results.sql(
        """select reading, (select count(*) from topic_set),
            (select count(distinct list_sort([baseline, treatment])) from comparison_verdicts
                where valid and branch is null),
            exists (from findings where test like 'audit %')
        from study_tests where decides"""
    ).rows
    [(pairs,)] = results.sql(
        "select count(distinct arm_id) * (count(distinct arm_id) - 1) // 2 from leaderboard"
    ).rows
    lacking = results.sql(
        """select arm_id || ' (' || missing_from_run || ')' as arm
        from study_arms join topic_counts using (run_id) semi join leaderboard using (arm_id)
        where missing_from_run > 0 order by arm_no"""
    )["arm"]
    return (
        f"Means over {topics:,} topics, with the best in bold. A superscript lists the rows that "
        f"a run beats, by {test} at p = 0.05{', on audited differences' * audited}. "
        + (
            "Every pair was tested."
            if tested >= pairs
            else f"{tested} of {pairs} pairs were tested."
        )
        + (f" Runs that lack topics, and how many: {', '.join(lacking)}." if lacking else "")
    )


def as_markdown(results: Results) -> Iterator[str]:
    header, *rows = cells(results, MARKDOWN)
    for row in [header, ["--:", ":--", *[":--"] * (len(header) - 2)], *rows]:
        yield f"| {' | '.join(row)} |"
    yield from ("", MARKDOWN.text(caption(results)))


def as_latex(results: Results) -> Iterator[str]:
    table = cells(results, LATEX)
    header, *rows = (" & ".join(row) + r" \\" for row in table)
    yield from (r"\begin{table*}", r"\centering", rf"\caption{{{latex(caption(results))}}}")
    yield rf"\begin{{tabular}}{{r{'l' * (len(table[0]) - 1)}}}"
    yield from (r"\toprule", header, r"\midrule", *rows, r"\bottomrule")
    yield from (r"\end{tabular}", r"\end{table*}")


FORMATS = {"markdown": as_markdown, "latex": as_latex}
