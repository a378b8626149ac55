"""The Python programs that are timed. Usage: programs.py NAME ARGUMENT... Each prints its means."""

import json
import sys
import time
from pathlib import Path

SIX = ["nDCG@10", "nDCG", "AP", "RR", "P@10", "R@100"]
RANX_SIX = ["ndcg@10", "ndcg", "map", "mrr", "precision@10", "recall@100"]


def frames(qrels, run):
    import pandas

    def read(path, names):
        return pandas.read_csv(path, sep=" ", names=names, dtype={"query_id": str, "doc_id": str})

    return (
        read(qrels, ["query_id", "iteration", "doc_id", "relevance"]),
        read(run, ["query_id", "iteration", "doc_id", "rank", "score", "tag"]),
    )


def on_frames(evaluate, qrels, run):
    """Reading the frames is the same work on both sides, so the call alone is timed too."""
    data = frames(qrels, run)
    start = time.perf_counter()
    values = evaluate(*data)
    print(f"call {time.perf_counter() - start:.2f} s", file=sys.stderr)
    return values


def rankpack_frames(qrels, run):
    import rankpack

    return on_frames(lambda *data: rankpack.evaluate(*data, SIX).means["value"], qrels, run)


def ir_measures_frames(qrels, run):
    import ir_measures
    from ir_measures import AP, RR, P, R, nDCG

    measures = [nDCG @ 10, nDCG, AP, RR, P @ 10, R @ 100]

    def evaluate(*data):
        values = ir_measures.calc_aggregate(measures, *data)
        return [values[measure] for measure in measures]

    return on_frames(evaluate, qrels, run)


def rankpack_evaluate(qrels, run):
    import rankpack

    return rankpack.evaluate(qrels, run, SIX).means["value"]


def in_a_loop(make, qrels, *runs):
    """Scores the runs in turn, from dicts, as a training loop would."""

    def nested(path, column):
        found = {}
        with Path(path).open() as lines:
            for fields in map(str.split, lines):
                found.setdefault(fields[0], {})[fields[2]] = float(fields[column])
        return found

    score, runs, times = make(nested(qrels, 3)), [nested(run, 4) for run in runs], []
    for run in runs * 10:
        start = time.perf_counter()
        scores = score(run)
        times.append(time.perf_counter() - start)
    print(f"call {1000 * sorted(times)[len(times) // 2]:.0f} ms", file=sys.stderr)
    return scores.means["value"]


def scorer_loop(*files):
    import rankpack

    return in_a_loop(lambda qrels: rankpack.Scorer(qrels, SIX), *files)


def evaluate_loop(*files):
    import rankpack

    return in_a_loop(lambda qrels: lambda run: rankpack.evaluate(qrels, run, SIX), *files)


def rankpack_compare(out, qrels, *runs):
    import rankpack

    return rankpack.compare(qrels, runs, SIX, out).status


def rankpack_compare_without_ranges(*arguments):
    """No open label is granted, queued or ranged. Users have no such switch."""
    from rankpack.api import session

    plan = session.load_plan()
    plan["models"]["unjudged_tops"]["skip_without"] = "stg_settings where false"
    session.load_plan = lambda _: plan
    return rankpack_compare(*arguments)


def rankpack_run(out, study):
    import rankpack

    return rankpack.run(study, out).status


def ranx_compare(qrels, *runs):
    import ranx

    loaded = [ranx.Run.from_file(run, kind="trec", name=run) for run in runs]
    report = ranx.compare(ranx.Qrels.from_file(qrels, kind="trec"), loaded, RANX_SIX)
    return [report.results[run][measure] for run in runs for measure in RANX_SIX]


def ranx_fuse(qrels, *runs):
    import ranx

    fused = ranx.fuse([ranx.Run.from_file(run, kind="trec") for run in runs], "min-max", "sum")
    return list(ranx.evaluate(ranx.Qrels.from_file(qrels, kind="trec"), fused, RANX_SIX).values())


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
