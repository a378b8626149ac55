import argparse

from rankpack.api.studies import run
from rankpack.cli import options
from rankpack.cli.terminal import TERMINAL

HELP = "load a study, then prove, score, pack, validate and report"
EXAMPLES = ["rankpack run", "rankpack run my-study --out results"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", nargs="?", metavar="STUDY", help="default: the bundled study")
    options.add_out(parser)
    options.add_resources(parser)


def main(arguments: argparse.Namespace) -> int:
    results = run(arguments.study, arguments.out, **options.resources(arguments))
    TERMINAL.show(results.summary)
    return results.status
