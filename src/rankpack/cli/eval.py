import argparse
from functools import partial

from rankpack.api.scoring import evaluate
from rankpack.cli import options
from rankpack.cli.terminal import TERMINAL
from rankpack.render.formats import FORMATS, as_trec, long_rows

HELP = "print scores alone, fast"
EXAMPLES = [
    "rankpack eval qrels.txt bm25.run",
    "rankpack eval qrels.txt runs/*.run -m nDCG@10 -m 'AP(rel=2)' --format markdown",
    "rankpack eval -q -m official --format trec qrels.txt - < bm25.run",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("qrels", metavar="QRELS", help="the judgments")
    parser.add_argument("runs", nargs="+", metavar="RUN", help="a run, or - for standard input")
    options.add_scoring(parser)
    parser.add_argument("-q", "--per-topic", action="store_true", help="add each topic's scores")
    parser.add_argument("-n", "--no-summary", action="store_true", help="leave out the means")
    parser.add_argument("--format", choices=FORMATS, default="table", help="default: table")
    options.add_resources(parser)


def main(arguments: argparse.Namespace) -> int:
    if arguments.no_summary and not arguments.per_topic:
        TERMINAL.notify("-n without -q leaves nothing to print")
    scores = evaluate(
        arguments.qrels,
        arguments.runs,
        per_topic=arguments.per_topic,
        **options.scoring(arguments),
        **options.resources(arguments),
    )
    if rows := long_rows(scores, means=not arguments.no_summary):
        layout = FORMATS[arguments.format]
        # trec_eval's two groups include its runid.
        if layout is as_trec and {"runid", "official", "set"} & {*(arguments.measure or ())}:
            layout = partial(as_trec, name_run=True)
        TERMINAL.show("\n".join(layout(scores, rows)))
    return 0
