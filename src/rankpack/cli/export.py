import argparse
import sys
from pathlib import Path

from rankpack.cli import options
from rankpack.cli.terminal import TERMINAL
from rankpack.errors import Problem, RankpackError

HELP = "write a result table as CSV or Parquet, or list the tables"
EXAMPLES = [
    "rankpack export",
    "rankpack export topic_deltas deltas.csv",
    "rankpack export packing_ledger ledger.parquet --out results",
    "rankpack export arm_scores | head",
]
FORMATS = ["csv", "parquet"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", nargs="?", metavar="TABLE", help="default: list the tables")
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a new file (default: standard output)"
    )
    parser.add_argument(
        "--format", choices=FORMATS, help="default: by FILE's extension; csv on standard output"
    )
    options.add_out(parser)


def main(arguments: argparse.Namespace) -> int:
    from rankpack.output import export

    out = Path(arguments.out)
    if arguments.table is None:
        TERMINAL.show(export.listing(out).to_text())
        return 0
    target = None if arguments.file in (None, "-") else Path(arguments.file)
    format = arguments.format or (target.suffix[1:].lower() if target else "csv")
    if format not in FORMATS:
        remedy = "End it in .csv or .parquet, or give --format."
        raise RankpackError(Problem(str(target), "the name shows no format", remedy))
    if format == "parquet" and not target and sys.stdout.isatty():
        remedy = "Name a FILE, or redirect the output."
        raise RankpackError(Problem("--format parquet", "a terminal cannot show it", remedy))
    export.export(out, arguments.table, format, target)
    return 0
