"""Checks that rankpack and its peers agree, then times them as whole processes, in turn.

Usage: bench.py [PREFIX...]. Prints a Markdown table. `make bench` puts the peers on the PATH.
"""

import compileall
import contextlib
import importlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil
from jobs import OUT, RANKPACK, Side

# jobs.py has the scores and whole analyses; a feature's own jobs are in <feature>_jobs.py.
JOBS = {
    name: job
    for file in sorted(Path(__file__).parent.glob("*jobs.py"))
    for name, job in importlib.import_module(file.stem).JOBS.items()
}

# Rounds go on until there are this many, or they have taken this long.
ROUNDS, SECONDS = 7, 4
# A job that has no peer, and takes this many seconds, is timed once.
LONG = 15
# The peers print four decimals, and hold scores in single precision.
TOLERANCE = 2e-4


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    remark: str


def peak_bytes(process: subprocess.Popen) -> int:
    """Resident memory of the process and all below it, sampled until it ends."""
    peak = 0
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            top = psutil.Process(process.pid)
            tree = [top, *top.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in tree))
        time.sleep(0.05)
    return peak


def timed(side: Side, *, weighed: bool = False) -> Timing:
    shutil.rmtree(OUT, ignore_errors=True)
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        process = subprocess.Popen(["bash", "-ec", side.command], stdout=out, stderr=err)
        peak = peak_bytes(process) if weighed else 0
        status = process.wait()
        seconds = time.perf_counter() - start
        out.seek(0)
        err.seek(0)
        if status:
            sys.exit(f"{side.command}\n{out.read()}{err.read()}")
        remark = "".join(f" ({line.strip()})" for line in err if line.startswith("call "))
        return Timing(seconds, peak / 2**20, out.read(), remark)


def checked_round(sides: list[Side]) -> list[Timing]:
    timings, means = [], []
    for side in sides:
        timings.append(timed(side, weighed=True))
        if side.means:
            means.append(side.means(timings[-1].output))
    if len(means) == 2 and any(abs(a - b) > TOLERANCE for a, b in zip(*means, strict=True)):
        sys.exit(f"The values differ:\n{means[0]}\n{means[1]}")
    return timings


def measure(name: str) -> str:
    sides = JOBS[name]()
    first = checked_round(sides)
    rounds = [first]
    # The first round samples memory and warms caches: ranx compiles itself on first use.
    if len(sides) > 1 or first[0].seconds < LONG:
        rounds, start = [], time.perf_counter()
        while len(rounds) < 3 or (len(rounds) < ROUNDS and time.perf_counter() - start < SECONDS):
            rounds.append([timed(side) for side in sides])
    cells, medians = [name, str(len(rounds))], []
    for weighed, *timings in zip(first, *rounds, strict=True):
        middle = sorted(timings)[len(timings) // 2]
        medians.append(statistics.median(timing.seconds for timing in timings))
        cells += [f"{medians[-1]:.2f} s{middle.remark}", f"{weighed.megabytes:,.0f} MB"]
    if len(sides) == 2:
        cells[4:4] = [sides[1].name]
        cells.append(f"{medians[1] / medians[0]:.1f}x")
    return "| " + " | ".join(cells + [""] * (8 - len(cells))) + " |"


def main(prefixes: tuple[str, ...]) -> None:
    # pip compiled the peers' Python when it installed them, but does not compile a checkout's.
    compileall.compile_dir(Path(__file__).parents[1] / "src", quiet=1)
    timed(Side("compile", f"{RANKPACK} run --out {OUT}"))
    print("| job | rounds | rankpack | memory | peer | time | memory | speed-up |")
    print("|:--|--:|--:|--:|:--|--:|--:|--:|")
    for name in JOBS:
        if name.startswith(prefixes or ""):
            print(measure(name), flush=True)


if __name__ == "__main__":
    main(tuple(sys.argv[1:]))
