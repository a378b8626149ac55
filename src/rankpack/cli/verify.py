import argparse
from pathlib import Path

from rankpack.cli import options
from rankpack.cli.terminal import TERMINAL
from rankpack.engine.plan import PROJECT

HELP = "tell whether a study produced the results in a folder (status 0) or not (status 1)"
EXAMPLES = ["rankpack verify my-study", "rankpack verify my-study --out results/history/001"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "study",
        nargs="?",
        type=Path,
        default=PROJECT / "seeds",
        metavar="STUDY",
        help="default: the bundled study",
    )
    options.add_out(parser)
    options.add_resources(parser)


def main(arguments: argparse.Namespace) -> int:
    from rankpack.jobs.verify import differences

    found = differences(arguments.study, Path(arguments.out), **options.resources(arguments))
    if found:
        study = " the bundled study" if arguments.study == PROJECT / "seeds" else ""
        heading = f"The results in {arguments.out} do not match{study}:"
        TERMINAL.show("\n  ".join([heading, *found]))
    else:
        TERMINAL.show(f"This study produced the results in {arguments.out}, and they are unedited.")
    return 1 if found else 0
