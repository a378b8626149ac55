import argparse

from rankpack.api.comparing import compare
from rankpack.cli import options
from rankpack.cli.terminal import TERMINAL

HELP = "the same job on loose files: compare each run with a baseline"
EXAMPLES = [
    "rankpack compare qrels.txt bm25.run reranked.run",
    "rankpack compare qrels.txt bm25.run a.run b.run --depth 100 -m nDCG@10 --test randomization",
    "rankpack compare qrels.txt bm25.run dense.run --design system",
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
        "--listed-top", type=int, metavar="N", help="each RUN lists only its best N"
    )
    parser.add_argument(
        "--test",
        action="append",
        choices=["t", "randomization", "bootstrap", "wilcoxon"],
        help="a significance test beside the paired t; the first one given is reported",
    )
    parser.add_argument("--resamples", type=int, metavar="N", help="default: 10000")
    parser.add_argument("--seed", type=int, metavar="N", help="for resampling (default: 0)")
    options.add_out(parser)
    options.add_resources(parser)


def main(arguments: argparse.Namespace) -> int:
    results = compare(
        arguments.qrels,
        [arguments.baseline, *arguments.runs],
        out=arguments.out,
        design=arguments.design,
        listed_top=arguments.listed_top,
        tests=arguments.test or (),
        resamples=arguments.resamples,
        seed=arguments.seed,
        **options.scoring(arguments),
        **options.resources(arguments),
    )
    TERMINAL.show(results.summary)
    return results.status
