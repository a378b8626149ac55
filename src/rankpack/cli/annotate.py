import argparse
from pathlib import Path

from rankpack.api.session import start
from rankpack.cli import options
from rankpack.cli.terminal import TERMINAL
from rankpack.render.table import cell_text

HELP = "derive costs and near-duplicate clusters from text, and list unjudged passages"
EXAMPLES = [
    "rankpack annotate my-study",
    "rankpack annotate my-study --tokenizer openai-community/gpt2 --version gpt2",
    "rankpack annotate my-study --only sheet",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="STUDY", help="the folder to add files to")
    parser.add_argument(
        "--only",
        action="append",
        default=[],
        choices=["costs", "clusters", "sheet"],
        help="write just this part; repeat for more",
    )
    parser.add_argument(
        "--version", default="base", metavar="NAME", help="write costs and clusters as this version"
    )
    parser.add_argument(
        "--tokenizer",
        metavar="NAME_OR_FILE",
        help="a Hugging Face model, to download, or a tokenizer.json (default: count words)",
    )
    parser.add_argument(
        "--similarity",
        type=float,
        metavar="S",
        help="the Jaccard similarity that makes a near duplicate, 0.5 to 1 (default: 0.5)",
    )
    parser.add_argument("--shingle", type=int, metavar="N", help="words in a shingle (default: 3)")
    parser.add_argument(
        "--sheet",
        default="xlsx",
        choices=["xlsx", "csv"],
        help="the format of the sheet of unjudged passages (default: %(default)s)",
    )
    options.add_resources(parser)


def main(arguments: argparse.Namespace) -> int:
    from rankpack.jobs.annotate import annotate

    with start(**options.resources(arguments)) as engine:
        lines = annotate(
            engine,
            arguments.study,
            only=arguments.only,
            version=arguments.version,
            tokenizer=arguments.tokenizer,
            similarity=arguments.similarity,
            shingle=arguments.shingle,
            sheet_format=arguments.sheet,
        )
    TERMINAL.show("\n".join(f"Wrote {cell_text(line)}" for line in lines) or "Nothing to write.")
    return 0
