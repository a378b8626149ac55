import argparse

from rankpack.api.comparing import compare
from rankpack.cli import options
from rankpack.cli.terminal import TERMINAL
from rankpack.errors import Problem, RankpackError

HELP = "the same job on loose files: compare each run with a baseline"
EXAMPLES = [
    "rankpack compare qrels.txt bm25.run reranked.run",
    "rankpack compare qrels.txt bm25.run a.run b.run --depth 100 -m nDCG@10 --test randomization",
    "rankpack compare qrels.txt bm25.run dense.run --design system --not-worse",
    "rankpack compare qrels.txt runs/*.run --all-pairs -m nDCG@10 -m AP --format latex",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("qrels", metavar="QRELS", help="the judgments")
    parser.add_argument("baseline", metavar="BASELINE", help="the run to compare with")
    parser.add_argument("runs", nargs="+", metavar="RUN", help="each becomes a comparison")
    options.add_scoring(parser)
    parser.add_argument(
        "--design",
        choices=["reranking", "packing", "budget", "system"],
        help="what changed: the order (reranking, the default), or anything (system)",
    )
    parser.add_argument(
        "--listed-top", type=options.at_least(1), metavar="N", help="each RUN lists only its best N"
    )
    parser.add_argument(
        "--test",
        action="append",
        choices=["t", "randomization", "bootstrap", "wilcoxon", "tukey"],
        help="a significance test beside the paired t; the first one given decides",
    )
    parser.add_argument(
        "--resamples", type=options.at_least(100), metavar="N", help="at least (default: 10000)"
    )
    parser.add_argument(
        "--seed", type=options.at_least(0), metavar="N", help="for resampling (default: 0)"
    )
    parser.add_argument(
        "--correction", choices=["holm", "bh", "none"], help="for many comparisons (default: holm)"
    )
    parser.add_argument(
        "--all-pairs", action="store_true", help="compare every two runs, by default as systems"
    )
    parser.add_argument(
        "--format", choices=["markdown", "latex"], help="print the leaderboard as a paper's table"
    )
    gates = parser.add_argument_group("gates on the primary measure; status 3 if one is not met")
    gates.add_argument("--min-gain", type=float, metavar="X", help="the mean gains at least X")
    gates.add_argument("--not-worse", action="store_true", help="it did not clearly fall")
    gates.add_argument(
        "--margin",
        type=options.at_least(0, float),
        metavar="X",
        help="the 95%% interval rules out a loss of more than X",
    )
    labels = parser.add_argument_group("how far the labels carry")
    labels.add_argument(
        "--labels",
        action="append",
        default=[],
        type=options.pair,
        metavar="NAME=FILE",
        help="another assessor's judgments; repeat for more",
    )
    labels.add_argument(
        "--audit", metavar="FILE", help="trusted judgments for a random ten or more of the topics"
    )
    labels.add_argument(
        "--sheet", metavar="FILE", help="write the missing labels to judge, as .xlsx or .csv"
    )
    labels.add_argument(
        "--judged", action="append", default=[], metavar="FILE", help="such a sheet, filled in"
    )
    options.add_out(parser)
    options.add_resources(parser)


def main(arguments: argparse.Namespace) -> int:
    if len(dict(arguments.labels)) < len(arguments.labels):
        raise RankpackError(Problem("--labels", "a name is given twice", "Give each its own."))
    results = compare(
        arguments.qrels,
        [arguments.baseline, *arguments.runs],
        out=arguments.out,
        design=arguments.design,
        all_pairs=arguments.all_pairs,
        correction=arguments.correction,
        min_gain=arguments.min_gain,
        not_worse=arguments.not_worse,
        margin=arguments.margin,
        labels=dict(arguments.labels),
        audit=arguments.audit,
        sheet=arguments.sheet,
        judged=arguments.judged,
        listed_top=arguments.listed_top,
        tests=arguments.test or (),
        resamples=arguments.resamples,
        seed=arguments.seed,
        **options.scoring(arguments),
        **options.resources(arguments),
    )
    if arguments.format:
        from rankpack.render.paper import FORMATS

        TERMINAL.show("\n".join(FORMATS[arguments.format](results)))
        for line in results.summary.splitlines() if results.status else ():
            TERMINAL.notify(line, "")
    else:
        TERMINAL.show(results.summary)
    return results.status
