"""The command line. Each command is a module here, with HELP, EXAMPLES, add_arguments and main."""

import argparse
import gc
import importlib
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from rankpack import __version__
from rankpack.cli.terminal import TERMINAL, close_streams, open_streams
from rankpack.errors import RankpackError

COMMANDS = [
    "run",
    "sweep",
    "compare",
    "eval",
    "init",
    "import",
    "annotate",
    "report",
    "export",
    "verify",
]

STATUSES = """\
exit status:
  0  done
  1  a proof or an expectation failed; results and report are still written
  2  unusable input or usage, and nothing is written; or the output cannot be written
  3  a gate is not met, and nothing failed
  70 a fault in rankpack; 130 interrupted; 141 the output's reader has gone

examples:
  rankpack run
  rankpack compare qrels.txt bm25.run reranked.run
  rankpack eval qrels.txt bm25.run -m nDCG@10
"""


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="rankpack",
        description="Prove that only one thing changed, then score rankings and packed contexts.",
        epilog=STATUSES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    top.add_argument("--version", action="version", version=f"rankpack {__version__}")
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    for name in COMMANDS:
        module = importlib.import_module(f"rankpack.cli.{name}")
        command = commands.add_parser(
            name,
            help=module.HELP,
            description=module.HELP,
            epilog="examples:\n" + "".join(f"  {line}\n" for line in module.EXAMPLES),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(command)
        command.set_defaults(command=module.main)
    return top


def execute(argv: Sequence[str]) -> int:
    TERMINAL.start()
    try:
        try:
            arguments = parser().parse_args(argv or ["--help"])
            status: int = arguments.command(arguments)
        finally:
            sys.stdout.flush()
    except RankpackError as error:
        for place, line in enumerate(str(error).split("\n")):
            TERMINAL.notify(line, "" if place else "error: ")
        return 2
    except BrokenPipeError:
        # The reader, such as head, has all that it wants.
        return 141
    except OSError as error:
        # Whatever opens a file words its own failures, so this is nearly always the output.
        TERMINAL.notify(f"{error.filename or 'standard output'}: {error.strerror}.", "error: ")
        return 2
    return status


def main() -> NoReturn:
    """Python ends in status 1 after any uncaught error, and that status means a failed proof."""
    interrupted = False

    def interrupt(*_: object) -> None:
        # DuckDB, and a library that is being imported, turn this exception into one of their own.
        nonlocal interrupted
        interrupted = True
        raise KeyboardInterrupt

    try:
        try:
            if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                signal.signal(signal.SIGINT, interrupt)
            # A command makes little garbage, so looking for it, above all at exit, only costs time.
            gc.set_threshold(200_000)
            # DuckDB has the cores, and BLAS threads that wait for one spin.
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
            open_streams()
            status = execute(sys.argv[1:])
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
    except SystemExit as usage:
        status = 2 if usage.code else 0
    except BaseException as error:
        status = 70
        interrupted |= isinstance(error, KeyboardInterrupt)
        if not interrupted:
            sys.excepthook(type(error), error, error.__traceback__)
            TERMINAL.notify("this is a fault in rankpack, and no verdict on the study.", "error: ")
    if interrupted and status in (2, 70):
        TERMINAL.notify("interrupted")
        status = 130
    close_streams()
    gc.freeze()
    sys.exit(status)
