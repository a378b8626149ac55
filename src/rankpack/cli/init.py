import argparse
import shlex
from pathlib import Path

from rankpack.cli.terminal import TERMINAL
from rankpack.engine.plan import PROJECT
from rankpack.errors import Problem, RankpackError

HELP = "copy the bundled study, as a template"
EXAMPLES = ["rankpack init my-study"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")


def main(arguments: argparse.Namespace) -> int:
    from rankpack.output.new_files import new_files

    folder: Path = arguments.folder
    remedy = "Name a new or empty folder."
    with new_files(folder, remedy) as files:
        if any(folder.glob("[!.]*")):
            raise RankpackError(Problem(str(folder), "the folder is not empty", remedy))
        for seed in (PROJECT / "seeds").iterdir():
            if seed.suffix in (".csv", ".md"):
                files.draft(folder / seed.name).write_bytes(seed.read_bytes())
    TERMINAL.show(
        f"Copied the bundled study. Edit it, then: rankpack run {shlex.quote(str(folder))}"
    )
    return 0
