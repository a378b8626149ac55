import argparse

from rankpack.api.studies import sweep
from rankpack.cli import options
from rankpack.cli.terminal import TERMINAL

HELP = "try every packing rule that needs no labels, and say which to ship"
EXAMPLES = ["rankpack sweep my-study", "rankpack sweep my-study --run dense --budget 2000"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", metavar="STUDY", help="the study's folder")
    parser.add_argument(
        "--run",
        action="append",
        default=[],
        metavar="RUN",
        help="a run to try; repeatable. The first, under greedy, is the baseline (default: all)",
    )
    parser.add_argument(
        "--budget",
        action="append",
        default=[],
        type=int,
        metavar="N",
        help="a budget to sweep at; repeatable (default: those of the study's arms)",
    )
    options.add_out(parser)
    options.add_resources(parser)


def main(arguments: argparse.Namespace) -> int:
    results = sweep(
        arguments.study,
        arguments.out,
        runs=arguments.run,
        budgets=arguments.budget,
        **options.resources(arguments),
    )
    TERMINAL.show(results.summary)
    return results.status
