import argparse
from pathlib import Path

from rankpack.api.annotating import annotate
from rankpack.cli import options
from rankpack.cli.terminal import TERMINAL
from rankpack.render.table import cell_text

HELP = "derive costs, clusters and embeddings from text, and list the labels to judge"
EXAMPLES = [
    "rankpack annotate my-study",
    "rankpack annotate my-study --tokenizer openai-community/gpt2 --version gpt2",
    "rankpack annotate my-study --embed Xenova/all-MiniLM-L6-v2",
    "rankpack annotate my-study --only sheet",
    "rankpack annotate my-study --audit 20",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="STUDY", help="the folder to add files to")
    parser.add_argument(
        "--only",
        action="append",
        default=[],
        choices=["costs", "clusters", "embeddings", "sheet"],
        help="write just this part; repeat for more",
    )
    parser.add_argument(
        "--version", metavar="NAME", help="the version to write (default: base, or audit)"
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
        "--embed",
        metavar="MODEL",
        help="a sentence model in ONNX form, to download, or its folder (default: lexical vectors)",
    )
    parser.add_argument(
        "--sheet",
        default="xlsx",
        choices=["xlsx", "csv"],
        help="the format of the judging sheet (default: %(default)s)",
    )
    parser.add_argument(
        "--audit", type=int, metavar="N", help="write only a blind sheet of N random topics"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="of the audit's draw (default: 0)")
    options.add_resources(parser)


def main(arguments: argparse.Namespace) -> int:
    written = annotate(
        arguments.study,
        only=arguments.only,
        version=arguments.version,
        tokenizer=arguments.tokenizer,
        similarity=arguments.similarity,
        shingle=arguments.shingle,
        embed=arguments.embed,
        sheet=arguments.sheet,
        audit=arguments.audit,
        seed=arguments.seed,
        **options.resources(arguments),
    )
    lines = [cell_text(f"Wrote {path}: {holds}") for path, holds in written.items()]
    TERMINAL.show("\n".join(lines) or "Nothing to write.")
    return 0
