import argparse
from pathlib import Path

from rankpack.cli import options
from rankpack.cli.terminal import TERMINAL

HELP = "validate and report on result tables that dbt built"
EXAMPLES = [
    "dbt build; rankpack report",
    "rankpack report warehouse.duckdb --schema main_rankpack",
    "rankpack report exported-results/ --out results",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        nargs="?",
        type=Path,
        default="target/rankpack.duckdb",
        metavar="SOURCE",
        help="a DuckDB file, or a folder of Parquet tables (default: %(default)s)",
    )
    parser.add_argument(
        "--schema", help="in a DuckDB file (default: the one that holds rankpack's tables)"
    )
    parser.add_argument(
        "--study", type=Path, metavar="DIR", help="also run the suites in DIR/expectations"
    )
    options.add_out(parser)
    options.add_resources(parser)


def main(arguments: argparse.Namespace) -> int:
    from rankpack.validate.suites import VALIDATOR

    VALIDATOR.start()
    from rankpack.jobs.from_dbt import report

    results = report(
        arguments.source,
        arguments.schema,
        Path(arguments.out),
        arguments.study,
        **options.resources(arguments),
    )
    TERMINAL.show(results.summary)
    return results.status
