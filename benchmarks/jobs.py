"""What is timed: for each job, rankpack's command, the peer's, and how to read each one's means."""

import json
import shlex
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import duckdb
import generate
from programs import SIX

HERE = Path(__file__).parent
OUT = generate.FOLDER / "out"
PYTHON = shlex.quote(sys.executable)
RANKPACK = f"{PYTHON} -m rankpack"
PROGRAM = f"{PYTHON} {HERE / 'programs.py'}"
TREC_SIX = "ndcg_cut.10 ndcg map recip_rank P.10 recall.100"


class Side(NamedTuple):
    name: str
    command: str
    means: Callable[[str], list[float]] | None = None
    """Reads the means from the command's output, in the order that the other side does."""


def last_column(text: str) -> list[float]:
    return [float(line.split()[-1]) for line in text.splitlines() if not line.startswith("runid")]


def json_values(text: str) -> list[float]:
    return [json.loads(line)["value"] for line in text.splitlines()]


def by_name(text: str) -> list[float]:
    return last_column("\n".join(sorted(text.splitlines())))


def stored(order: str) -> Callable[[str], list[float]]:
    def read(_: str) -> list[float]:
        with duckdb.connect(OUT / "results.duckdb", read_only=True) as connection:
            query = f"""select value from arm_scores join study_arms using (arm_id)
                join study_measures using (measure) order by {order}"""
            return [value for (value,) in connection.execute(query).fetchall()]

    return read


def flags(measures: list[str]) -> str:
    return " ".join(f"-m {shlex.quote(measure)}" for measure in measures)


def against_trec_eval(options: str = "", **shape: object) -> list[Side]:
    folder = generate.trec(**shape)
    arguments = f"{flags(TREC_SIX.split())} {folder}/qrels.txt {folder}/0.run"
    return [
        Side("eval", f"{RANKPACK} eval --format trec {options} {arguments}", by_name),
        Side("trec_eval", f"trec_eval -c {arguments}", by_name),
    ]


def against_ir_measures(runs: int, **shape: object) -> list[Side]:
    qrels, files = loose_files(runs=runs, **shape)
    peer = "; ".join(f"ir_measures {qrels} {file} {' '.join(SIX)}" for file in files.split())
    return [
        Side("eval", f"{RANKPACK} eval --format jsonl {flags(SIX)} {qrels} {files}", json_values),
        Side("ir_measures", peer, last_column),
    ]


def loose_files(runs: int, public: bool = False, **shape: object) -> tuple[Path, str]:
    """With `public`, TREC DL 2019 where it is present."""
    study = generate.ROOT.parent / "shared" / "studies" / "trec-dl19"
    if public and study.exists():
        names = ["bm25", "rankvicuna"][:runs]
        return study / "qrels.txt", " ".join(f"{study}/runs/{name}.run" for name in names)
    folder = generate.trec(runs=runs, **shape)
    return folder / "qrels.txt", " ".join(f"{folder}/{run}.run" for run in range(runs))


def frames(**shape: object) -> list[Side]:
    files = " ".join(map(str, loose_files(runs=1, **shape)))
    return [
        Side("evaluate", f"{PROGRAM} rankpack_frames {files}", json.loads),
        Side("ir_measures", f"{PROGRAM} ir_measures_frames {files}", json.loads),
    ]


def loop(**shape: object) -> list[Side]:
    """Whole processes, of 20 calls each. The remark gives one call's time."""
    files = " ".join(map(str, loose_files(runs=2, **shape)))
    return [
        Side("Scorer", f"{PROGRAM} scorer_loop {files}", json.loads),
        Side("evaluate", f"{PROGRAM} evaluate_loop {files}", json.loads),
    ]


def compare(peer: bool = True, **shape: object) -> list[Side]:
    files = " ".join(map(str, loose_files(runs=2, **shape)))
    command = f"{RANKPACK} compare {flags(SIX)} --out {OUT} {files}"
    ranx = Side("ranx.compare", f"{PROGRAM} ranx_compare {files}", json.loads)
    return [Side("compare", command, stored("arm_no, measure_no")), *[ranx] * peer]


def run(peer: bool = True, **shape: object) -> list[Side]:
    study = generate.study(**shape)
    plain = Side(
        "plain Python",
        f"{PYTHON} {HERE / 'plain_study.py'} {study} {OUT}",
        lambda text: [value for _, value in sorted(json.loads(text).items())],
    )
    command = f"{RANKPACK} run {study} --out {OUT}"
    return [Side("run", command, stored("arm_id || ' ' || measure")), *[plain] * peer]


def versions(**shape: object) -> list[Side]:
    plain = run(peer=False, **shape)[0]._replace(name="itself with none", means=None)
    return [*run(peer=False, versions=10, **shape), plain]


def fusion(**shape: object) -> list[Side]:
    study = generate.remade(first_stage=False, **shape)
    files = " ".join(map(str, loose_files(runs=2, judged=8, **shape)))
    return [
        Side("run", f"{RANKPACK} run {study} --out {OUT}", stored("arm_no, measure_no")),
        Side("ranx.fuse", f"{PROGRAM} ranx_fuse {files}", json.loads),
    ]


def first_stage(**shape: object) -> list[Side]:
    study = generate.remade(first_stage=True, **shape)
    return [Side("run", f"{RANKPACK} run {study} --out {OUT}")]


def python_evaluate(**shape: object) -> list[Side]:
    files = " ".join(map(str, loose_files(runs=1, **shape)))
    return [Side("evaluate", f"{PROGRAM} rankpack_evaluate {files}")]


def python_compare(**shape: object) -> list[Side]:
    files = " ".join(map(str, loose_files(runs=2, **shape)))
    return [Side("compare", f"{PROGRAM} rankpack_compare {OUT} {files}")]


def ranges(**shape: object) -> list[Side]:
    (ours,) = python_compare(**shape)
    without = ours.command.replace("rankpack_compare", "rankpack_compare_without_ranges")
    return [ours, Side("itself without ranges", without)]


def python_run(make: Callable[..., Path] = generate.study, **shape: object) -> list[Side]:
    return [Side("run", f"{PROGRAM} rankpack_run {OUT} {make(**shape)}")]


def dbt_build(make: Callable[..., Path] = generate.study, **shape: object) -> list[Side]:
    files = make(**shape).glob("*.csv")
    pointers = json.dumps({f"rankpack_{file.stem}": f"read_csv('{file}')" for file in files})
    command = (
        f"mkdir {OUT} && RANKPACK_DATABASE={OUT}/rankpack.duckdb dbt build --quiet"
        f" --exclude resource_type:seed test_type:unit --vars {shlex.quote(pointers)}"
        f" --project-dir {generate.ROOT} --profiles-dir {generate.ROOT}"
        f" --target-path {OUT}/target --log-path {OUT}/logs"
    )
    return [Side("dbt build", command)]


MARCO = {"topics": 6980, "depth": 1000}
TENFOLD = {"topics": 69_800, "depth": 1000}
DL19 = {"public": True, "topics": 43, "depth": 100, "judged": 400}
REMADE = {"make": generate.remade, "first_stage": True}

# Judgments are drawn with repeats, so `judged` is somewhat above the labels in a job's name.
JOBS: dict[str, Callable[[], list[Side]]] = {
    "eval-small": partial(against_ir_measures, runs=1, **DL19),
    "eval-30-runs": partial(against_ir_measures, runs=30, topics=43, depth=1000, judged=400),
    "eval-2-labels": partial(against_trec_eval, **MARCO),
    "eval-8-labels": partial(against_trec_eval, **MARCO, judged=8),
    "eval-30-labels-ties": partial(against_trec_eval, **MARCO, judged=33, form="rounded"),
    "eval-200-labels": partial(against_trec_eval, topics=2000, depth=1000, judged=280),
    "eval-1200-labels": partial(against_trec_eval, topics=250, depth=10_000, judged=1540),
    "eval-shallow": partial(against_trec_eval, topics=100_000, depth=20),
    "eval-shuffled": partial(against_trec_eval, **MARCO, form="shuffled"),
    "eval-tenfold-limited": lambda: against_trec_eval(options="--memory 1.5GB", **TENFOLD)[:1],
    "scorer-loop": partial(loop, **DL19),
    "frames-usual": partial(frames, topics=1000, depth=1000),
    "compare-small": partial(compare, **DL19),
    "compare-usual": partial(compare, **MARCO),
    "compare-ranges": partial(ranges, topics=2000, depth=1000),
    "run-small": partial(run, topics=50),
    "run-usual": partial(run, topics=2000),
    "run-tenfold": partial(run, peer=False, topics=20_000),
    "run-10-versions": partial(versions, topics=2000),
    "fusion-usual": partial(fusion, topics=2000, depth=500),
    "first-stage-small": partial(first_stage, topics=50, depth=100),
    "first-stage-usual": partial(first_stage, topics=2000, depth=500),
    "python-evaluate-usual": partial(python_evaluate, **MARCO),
    "python-compare-small": partial(python_compare, **DL19),
    "python-run-small": partial(python_run, topics=50),
    "python-first-stage-small": partial(python_run, **REMADE, topics=50, depth=100),
    "dbt-usual": partial(dbt_build, topics=2000),
    "dbt-first-stage-usual": partial(dbt_build, **REMADE, topics=2000, depth=500),
}
