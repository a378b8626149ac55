import errno
import shutil

import pytest
from support import cli, shared

import rankpack
from rankpack.jobs.annotate import sheet_files

TEXTS = {"a": "one two three four", "b": "One two three four.", "c": "five six"}


def test_text_alone_is_enough_to_pack(make_study, snapshot, tmp_path):
    study = make_study(TEXTS, "my study [v2]")
    assert cli("run", study, "--out", tmp_path / "out").status == 2
    before = snapshot(study)
    assert cli("annotate", study).status == 0
    after = snapshot(study)
    assert before.items() <= after.items()

    results = rankpack.run(study, tmp_path / "out", notify=lambda _: None)
    ledger = results.sql("select candidate_id, cost, reason from packing_ledger order by rank")
    assert ledger.rows == [("a", 4, None), ("b", 4, "redundant"), ("c", 2, None)]
    assert "Coverage" not in results["topic_scores"]["measure"]

    again = cli("annotate", study)
    assert (again.status, again.out) == (0, "Nothing to write.\n")
    assert snapshot(study) == after


def test_python_returns_the_new_files_and_refuses_what_the_flags_would(make_study):
    study = make_study(TEXTS)
    for wrong in ({"only": ["cost"]}, {"sheet": "ods"}):
        with pytest.raises(rankpack.RankpackError, match="there is no"):
            rankpack.annotate(study, **wrong)
    assert rankpack.annotate(str(study), only="costs") == {
        study / "costs/annotated.csv": "3 costs, in words"
    }


@pytest.mark.parametrize(
    ("tables", "options", "message"),
    [
        ({"candidates": []}, [], "there is no text"),
        ({"candidates": [{"candidate_id": "a", "text": t} for t in "xy"]}, [], "conflicting rows"),
        ({"measures": [{"measure": "nDGC@3"}]}, [], "unknown measure"),
        ({}, ["--version", "../up"], "cannot name a file"),
        ({}, ["--similarity", "0.1"], "from 0.5 to 1"),
        ({}, ["--similarity", "nan"], "from 0.5 to 1"),
        ({}, ["--shingle", "0"], "from 1 to 20"),
        ({}, ["--only", "sheet", "--tokenizer", "x"], "--only leaves out costs"),
        ({}, ["--seed", "1"], "only an audit is drawn at random"),
        ({}, ["--audit", "10", "--embed", "x"], "it writes no embeddings"),
        ({}, ["--audit", "10"], "cannot audit 10 of the study's 1 topics"),
    ],
)
def test_unusable_input_changes_nothing(make_study, snapshot, tables, options, message):
    study = make_study(TEXTS, **tables)
    before = snapshot(study)
    done = cli("annotate", study, *options)
    assert done.status == 2
    assert message in done.err
    assert snapshot(study) == before


def test_a_file_with_the_same_name_is_kept(make_study, snapshot):
    study = make_study(TEXTS)
    (study / "clusters").mkdir()
    (study / "clusters" / "annotated.csv").write_text(
        "version,candidate_id,origin_cluster\nv,a,x\n"
    )
    before = snapshot(study)
    done = cli("annotate", study)
    assert done.status == 2
    assert "it exists already" in done.err
    assert snapshot(study) == before


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space"), rankpack.RankpackError), (KeyboardInterrupt,) * 2],
)
def test_a_failure_at_the_last_file_takes_back_the_others(
    make_study, snapshot, monkeypatch, failure, raised
):
    study = make_study(TEXTS)
    before = snapshot(study)

    def fail(*_):
        raise failure

    monkeypatch.setattr(sheet_files, "write", fail)
    with pytest.raises(raised):
        rankpack.annotate(study)
    assert snapshot(study) == before


def test_real_passages_get_the_given_costs_and_much_the_given_clusters(tmp_path, read_column):
    given = shared("studies/trec-dl19")
    study = tmp_path / "study"
    (study / "runs").mkdir(parents=True)
    for name in ("candidates.csv.gz", "qrels.txt", "runs/bm25.run"):
        shutil.copyfile(given / name, study / name)
    assert cli("annotate", study, "--only", "costs", "--only", "clusters").status == 0
    costs = read_column(study / "costs" / "annotated.csv", "cost")
    assert costs == read_column(given / "costs.csv", "cost")

    def pairs(clusters, ids):
        members = {}
        for id in sorted(ids):
            members.setdefault(clusters[id], []).append(id)
        return {
            (one, two) for group in members.values() for one in group for two in group if one < two
        }

    theirs = read_column(given / "clusters.csv", "origin_cluster")
    ours = read_column(study / "clusters" / "annotated.csv", "origin_cluster")
    theirs, ours = (pairs(each, theirs.keys() & ours.keys()) for each in (theirs, ours))
    assert len(theirs & ours) > 0.7 * max(len(theirs), len(ours))
