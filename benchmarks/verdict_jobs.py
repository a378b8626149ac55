"""Many systems at once, other assessors and audits."""

import json
from functools import partial

from jobs import OUT, PROGRAM, PYTHON, RANKPACK, Side, flags, loose_files, stored
from programs import SIX

FORTY = {"runs": 40, "topics": 43, "depth": 1000, "judged": 400}


def all_pairs(options: str = "", peer: bool = True, **shape: object) -> list[Side]:
    files = " ".join(map(str, loose_files(**shape)))
    command = f"{RANKPACK} compare --all-pairs {options} {flags(SIX)} --out {OUT} {files}"
    ranx = Side("ranx.compare", f"{PROGRAM} ranx_compare {files}", json.loads)
    return [Side("compare", command, stored("arm_no, measure_no")), *[ranx] * peer]


def python_all_pairs(**shape: object) -> list[Side]:
    qrels, runs = loose_files(**shape)
    call = f"rankpack.compare('{qrels}', {runs.split()}, {SIX}, '{OUT}', all_pairs=True)"
    return [Side("compare", f'{PYTHON} -c "import rankpack; {call}"')]


def other_labels(**shape: object) -> list[Side]:
    """A second assessor who differs on a third of the labels, and an audit of 20 topics."""
    qrels, runs = loose_files(runs=2, **shape)
    lines = [line.split() for line in qrels.read_text().splitlines()]
    second = [[*line[:3], "1" if no % 3 == 0 else line[3]] for no, line in enumerate(lines)]
    audited = list(dict.fromkeys(line[0] for line in lines))[:20]
    files = {"second": second, "audit": [line for line in second if line[0] in audited]}
    for name, rows in files.items():
        qrels.with_name(name).write_text("".join(" ".join(row) + "\n" for row in rows))
    options = f"--labels second={qrels.with_name('second')} --audit {qrels.with_name('audit')}"
    command = f"{RANKPACK} compare {flags(SIX)} --out {OUT} {qrels} {runs}"
    return [Side("with labels", f"{command} {options}"), Side("itself without", command)]


JOBS = {
    "pairs-40-runs": partial(all_pairs, **FORTY),
    "pairs-tukey": partial(all_pairs, "--test tukey", peer=False, **FORTY),
    "pairs-randomization": partial(all_pairs, "--test randomization", peer=False, **FORTY),
    "python-pairs": partial(python_all_pairs, **FORTY),
    "labels-small": partial(other_labels, topics=43, depth=100, judged=40),
    "labels-large": partial(other_labels, topics=2000, depth=1000, judged=30),
}
