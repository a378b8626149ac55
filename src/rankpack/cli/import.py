import argparse
import shlex
from pathlib import Path

from rankpack.api.importing import FORMATS, import_study
from rankpack.cli.terminal import TERMINAL
from rankpack.render.table import Table

HELP = "make a study of another tool's files, or add them to one"
EXAMPLES = [
    "rankpack import beir datasets/scifact --to scifact-study",
    "rankpack import rank_llm bm25.jsonl reranked.jsonl --to my-study",
    "rankpack import ragchecker checking_outputs.json --to my-study",
]
NEEDS = {"runs": ("runs",), "judgments": ("gains", "qrels", "subtopics")}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("format", choices=FORMATS, metavar="FORMAT", help=", ".join(FORMATS))
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file; for beir, a folder")
    parser.add_argument(
        "--to", required=True, type=Path, metavar="STUDY", help="a new or existing study"
    )
    parser.add_argument("--split", help="which of BEIR's qrels to take (default: test)")


def main(arguments: argparse.Namespace) -> int:
    study: Path = arguments.to
    written = import_study(
        arguments.format,
        arguments.paths,
        study,
        split=arguments.split,
        notify=TERMINAL.notify,
        progress=TERMINAL.progress,
    )
    rows = [(str(path), count) for path, count in written.items()]
    TERMINAL.show(Table(["file", "rows"], rows).to_text() if rows else "Nothing in it is new.")
    held = [path.name.lower() for path in study.glob("*")]
    lacks = [need for need, names in NEEDS.items() if not any(n.startswith(names) for n in held)]
    first = f"Add {' and '.join(lacks)}, then" if lacks else "Next"
    TERMINAL.show(f"\n{first}: rankpack run {shlex.quote(str(study))}")
    return 0
