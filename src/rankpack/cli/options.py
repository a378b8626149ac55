"""The options that several commands share."""

import argparse
import contextlib
import re
from collections.abc import Callable
from typing import Any

from rankpack.cli.terminal import TERMINAL
from rankpack.errors import Problem, RankpackError


def at_least(least: int, kind: Callable[[str], float] = int) -> Callable[[str], float]:
    """The type of a flag's number."""

    def number(text: str) -> float:
        with contextlib.suppress(ValueError):
            if least <= kind(text) <= 10**12:
                return kind(text)
        what = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"give {what} from {least} to 10^12, not {text!r}")

    return number


def pair(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not name.strip() or not value.strip():
        raise argparse.ArgumentTypeError(f"{text!r} lacks a side of its =")
    return name.strip(), value.strip()


def grades(text: str) -> list[tuple[str, float]]:
    """A word may hold a comma, since a gain cannot."""
    number = r"[-+]?(?:\d+\.?\d*|\.\d+)"
    grade = rf"([^=]+)=\s*({number})\s*(?:,|$)"
    if not re.fullmatch(f"(?:{grade})+", text):
        raise argparse.ArgumentTypeError(
            f"give words and numbers, as in good=2,bad=0, not {text!r}"
        )
    return [(word.strip(), float(gain)) for word, gain in re.findall(grade, text)]


def add_out(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", default="rankpack-out", metavar="DIR", help="output folder (default: %(default)s)"
    )


def add_resources(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--threads", type=at_least(1), metavar="N", help="default: one for each core"
    )
    parser.add_argument(
        "--memory", metavar="SIZE", help="DuckDB's limit, such as 2GB; past it, work spills to disk"
    )


def resources(arguments: argparse.Namespace) -> dict[str, Any]:
    return {
        "threads": arguments.threads,
        "memory": arguments.memory,
        "notify": TERMINAL.notify,
        "progress": TERMINAL.progress,
    }


def add_scoring(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-m",
        "--measure",
        action="append",
        help="as ir_measures, trec_eval or ranx spell it; repeat for more",
    )
    topics = parser.add_mutually_exclusive_group()
    topics.add_argument(
        "-c", "--complete", action="store_true", help="average over all judged topics (the default)"
    )
    topics.add_argument(
        "--shared-topics",
        action="store_true",
        help="average over the judged topics that the run has, as trec_eval does without -c",
    )
    parser.add_argument(
        "-l",
        "--rel",
        type=at_least(0, float),
        metavar="GAIN",
        help="the least gain that is relevant",
    )
    parser.add_argument(
        "-M", "--depth", type=at_least(1), metavar="N", help="keep each topic's top N only"
    )
    parser.add_argument(
        "-J", "--judged-only", action="store_true", help="remove unjudged candidates first"
    )
    parser.add_argument(
        "--subtopics", metavar="FILE", help="subtopic judgments, for the diversity measures"
    )
    parser.add_argument(
        "--score-direction", choices=["desc", "asc"], help="asc if lower scores are better"
    )
    parser.add_argument(
        "--tie-policy",
        choices=["id_desc", "rank"],
        help="break tied scores by id, as trec_eval does (default), or by the rank column",
    )
    parser.add_argument(
        "--column",
        action="append",
        type=pair,
        default=[],
        metavar="NAME=THEIRS",
        help="read their column as ours, as in topic_id=question; repeat for more",
    )
    parser.add_argument(
        "--grades",
        action="extend",
        type=grades,
        default=[],
        metavar="WORD=GAIN,...",
        help="what word labels are worth, as in exact=2,partial=1,irrelevant=0",
    )
    parser.add_argument(
        "--sources",
        metavar="FILE",
        help="each chunk's document (candidate_id, source_id), where labels are on documents",
    )
    parser.add_argument(
        "--exclude", metavar="FILE", help="topic and candidate pairs to remove from every run"
    )
    parser.add_argument(
        "--exclude-own-id", action="store_true", help="remove a query's own id, as BEIR does"
    )


def scoring(arguments: argparse.Namespace) -> dict[str, Any]:
    columns: dict[str, list[str]] = {}
    for name, theirs in arguments.column:
        columns.setdefault(name, []).append(theirs)
    if len(dict(arguments.grades)) < len(set(arguments.grades)):
        raise RankpackError(Problem("--grades", "a word has two gains", "Keep one."))
    return {
        "columns": columns,
        "grades": dict(arguments.grades),
        "sources": arguments.sources,
        "exclude": arguments.exclude,
        "exclude_own_id": arguments.exclude_own_id,
        "measures": arguments.measure,
        "subtopics": arguments.subtopics,
        "depth": arguments.depth,
        "rel": arguments.rel,
        "judged_only": arguments.judged_only,
        "shared_topics": arguments.shared_topics,
        "score_direction": arguments.score_direction,
        "tie_policy": arguments.tie_policy,
    }
