"""The options that several commands share."""

import argparse
from typing import Any

from rankpack.cli.terminal import TERMINAL


def add_out(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", default="rankpack-out", metavar="DIR", help="output folder (default: %(default)s)"
    )


def add_resources(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=int, metavar="N", help="default: one for each core")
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
        "-l", "--rel", type=float, metavar="GAIN", help="the least gain that is relevant"
    )
    parser.add_argument("-M", "--depth", type=int, metavar="N", help="keep each topic's top N only")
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


def scoring(arguments: argparse.Namespace) -> dict[str, Any]:
    return {
        "measures": arguments.measure,
        "subtopics": arguments.subtopics,
        "depth": arguments.depth,
        "rel": arguments.rel,
        "judged_only": arguments.judged_only,
        "shared_topics": arguments.shared_topics,
        "score_direction": arguments.score_direction,
        "tie_policy": arguments.tie_policy,
    }
