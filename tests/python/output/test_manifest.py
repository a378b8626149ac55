"""The manifest tells which study made a result, and what changed since the one before."""

import copy
import hashlib
import json
import shutil
import struct

import duckdb
import pytest
from support import WORKED_CASE, bare_case, cli, read_study, run_study, write_study

from rankpack.api.session import start
from rankpack.inputs import Loader
from rankpack.output import digests, history, manifest

SUITE = """about: Every arm reaches 0.9.
query: select arm_id, value from arm_scores where measure = 'R@3' and branch is null order by all
expectations:
  - type: expect_column_values_to_be_between
    kwargs: {column: value, min_value: 0.9}
"""


def digests_of(tables):
    with start(1, None, print, len) as engine:
        loader = Loader(engine)
        for table, rows in tables.items():
            loader.add_rows(table, rows)
        loader.finish()
        return digests.of_inputs(engine)


@pytest.fixture
def tables():
    tables = read_study(WORKED_CASE)
    for row in tables["runs"]:
        row.pop("gain", None)
    return tables


def words(results):
    return " ".join(results.summary.split())


def test_history_keeps_each_analysis_and_a_change_of_labels_is_never_buried(earlier, tmp_path):
    tables, first = bare_case(), earlier
    assert (first.manifest["changed_tables"], first.manifest["earlier_result"]) == ([], None)
    scores = first["arm_scores"].rows

    tables["gains"][0]["gain"] = "2"
    for _ in range(2):
        second = run_study(tmp_path, tables)
        assert second.manifest["changed_tables"] == ["gains"]
        assert second.manifest["earlier_result"] == "history/001"
        assert "LABELS CHANGED after results were seen: gains." in words(second)

    tables["measures"] = [{"measure": "AP"}]
    third = run_study(tmp_path, tables)
    assert "LABELS CHANGED after results were seen: gains." in words(third)
    assert "Changed since the earlier result: measures." in words(third)
    assert sorted(path.name for path in (third.folder / "history").iterdir()) == ["001", "002"]
    assert manifest.read(third.folder) == third.manifest
    assert first["arm_scores"].rows == scores


def test_only_labels_that_changed_for_the_same_topics_count(tmp_path):
    def changed(*gains):
        columns = ("topic_id", "candidate_id", "gain", "version")
        rows = [dict(zip(columns, row.split(), strict=False)) for row in gains]
        runs = [{"run_id": "r", "topic_id": rows[0]["topic_id"], "candidate_id": "a", "rank": 1}]
        record = run_study(tmp_path, {"runs": runs, "gains": rows}).manifest
        return [notice.heading for notice in history.notices(record) if notice.of_labels], record

    changed("q a 1")
    # A new topic and a new version; then an unrelated study.
    changed("q a 1", "p a 1", "q a 0 second")
    assert changed("other a 2")[0] == []
    headings, record = changed("q a 1", "q b 1", "q a 2 second")
    assert headings == ["Labels changed after results were seen: gains, gains of version second"]
    assert list(record["history"][-1]["changed_labels"]) == ["history/002"]


def test_labels_in_another_order_are_the_same_labels(tmp_path):
    gains = [{"topic_id": "q", "candidate_id": f"d{n}", "gain": n % 3} for n in range(300)]
    runs = [{"run_id": "r", "topic_id": "q", "candidate_id": "d1", "rank": 1}]
    kept = []
    for rows, measure in ((gains, "AP"), (gains[::-1], "RR")):
        tables = {"runs": runs, "gains": rows, "measures": [{"measure": measure}]}
        results = run_study(tmp_path, tables)
        kept.append(results.sql("select digest from lineage.label_digests").rows)
    assert kept[0] == kept[1]
    assert results.manifest["history"][-1]["changed_labels"] == {}


def test_noise_in_the_last_bits_of_a_stored_label_digest_is_no_change(worked, tmp_path):
    out = shutil.copytree(worked.folder, tmp_path / "out")
    tables = read_study(WORKED_CASE) | {"measures": [{"measure": "RR"}]}
    with duckdb.connect(out / "results.duckdb") as connection:
        connection.execute("update lineage.label_digests set digest = digest + 4096::uhugeint")
    assert run_study(tmp_path, tables).manifest["history"][-1]["changed_labels"] == {}


def test_results_of_another_version_are_kept(earlier, tmp_path, monkeypatch):
    monkeypatch.setattr(manifest, "__version__", "99.0")
    results = run_study(tmp_path, bare_case())
    assert manifest.read(results.folder / results.manifest["earlier_result"]) == earlier.manifest
    assert "Changed since the earlier result: the version of rankpack." in words(results)


def test_a_flag_counts_as_input_and_no_path_of_the_machine_is_recorded(tmp_path):
    (tmp_path / "qrels.txt").write_text("q 0 a 1\n")
    (tmp_path / "x.run").write_text("q Q0 a 1 2 x\nq Q0 b 2 1 x\n")
    (tmp_path / "y.run").write_text("q Q0 b 1 2 y\nq Q0 a 2 1 y\n")
    command = ["compare", *(tmp_path / name for name in ("qrels.txt", "x.run", "y.run"))]
    for depth in (5, 6):
        assert cli(*command, "--depth", depth, "--out", tmp_path / "out").status == 0
    text = (tmp_path / "out/manifest.json").read_text()
    assert json.loads(text)["changed_tables"] == ["arms"]
    assert "x.run" in text
    assert tmp_path.name not in text


def test_every_cell_counts():
    row = {"run_id": "r", "topic_id": "t", "content_hash": "h", "route": "x"}
    runs = [row | {"candidate_id": f"c{n}", "score": n, "rank": 3 - n, "gain": n} for n in (0, 1)]
    gains = [{"topic_id": "t", "candidate_id": "c", "gain": 0, "version": "v"}]
    studies = [{"runs": runs, "gains": gains}, {"runs": runs + runs[:1], "gains": gains}]
    for table, rows in studies[0].items():
        for column, value in rows[0].items():
            studies.append(copy.deepcopy(studies[0]))
            studies[-1][table][0][column] = value + (1e-12 if value in (0, 3) else "'")
    for column in ("score", "rank", "gain"):
        swapped = [runs[n] | {column: runs[1 - n][column]} for n in (0, 1)]
        studies.append({"runs": swapped, "gains": gains})
    studies.append({"runs": [runs[0] | {"gain": None}, runs[1]], "gains": gains})
    assert len({json.dumps(digests_of(study)) for study in studies}) == len(studies)


def test_order_counts_only_where_it_has_a_meaning(tables):
    backwards = {table: rows[::-1] for table, rows in tables.items()}
    backwards["gains"] = [row | {"version": "base"} for row in backwards["gains"] * 2]
    changed = manifest.changed_tables(digests_of(tables), digests_of(backwards))
    assert changed == ["arms", "comparisons", "measures"]


def test_digests_follow_from_md5_and_arithmetic_alone():
    def md5(text):
        return int.from_bytes(hashlib.md5(text.encode()).digest(), "little")

    def of_one_row(**cells):
        line = "".join(f"{name}\x1f{value}\x1e" for name, value in sorted(cells.items()))
        return {"rows": 1, "digest": digests.short_hash(f"1 {md5(line) >> 48}")}

    run = {"run_id": "r", "topic_id": "t"}
    gain = {"topic_id": "t", "candidate_id": "é", "gain": 0.1, "version": "base"}
    number = md5("é") >> 97
    (bits,) = struct.unpack("q", struct.pack("d", 2.5))
    score = number * (bits % digests.PRIME + digests.PRIME)
    assert digests_of({"runs": [run | {"candidate_id": "é", "score": 2.5}], "gains": [gain]}) == {
        "runs": of_one_row(**run, candidates=number, listed=1, score=score),
        "gains": of_one_row(**gain),
    }


def test_verify_accepts_the_study_however_its_rows_are_ordered(worked, tmp_path):
    tables = read_study(WORKED_CASE)
    tables["runs"].reverse()
    assert cli("verify", write_study(tmp_path, tables), "--out", worked.folder).status == 0


def test_verify_names_what_does_not_match(worked, tmp_path):
    tables = read_study(WORKED_CASE)
    tables["costs"][0]["cost"] = "1"
    del tables["measures"]
    study = write_study(tmp_path / "study", tables)
    (study / "expectations").mkdir()
    (study / "expectations/high.yml").write_text(SUITE)
    out = shutil.copytree(worked.folder, tmp_path / "out")
    (out / "report.md").write_text("It helped.")
    (out / "report.html").unlink()
    done = cli("verify", study, "--out", out)
    assert done.status == 1
    assert [line.strip() for line in done.out.splitlines()[1:]] == [
        "report.md was edited",
        "report.html is missing",
        "table costs differs",
        "table expectations is only in the study",
        "table measures is not in the study",
    ]
    assert cli("verify", study, "--out", study).status == 2


def test_the_summary_says_what_failed_in_words(tmp_path, tables):
    tables["runs"][-1]["candidate_id"] = (
        "C4" if tables["runs"][-1]["candidate_id"] != "C4" else "C1"
    )
    tables["gates"] = [{"comparison_id": "rerank", "measure": "RR", "min_gain": "0.5"}]
    (tmp_path / "study/expectations").mkdir(parents=True)
    (tmp_path / "study/expectations/high.yml").write_text(SUITE)
    text = words(run_study(tmp_path, tables))
    assert text.startswith("rerank: INVALID")
    assert "in baseline, absent in reranked." in text
    assert "Run reranked is not scored: topic" in text
    assert "Gate NOT MET: rerank, min_gain 0.5 on RR: the comparison is invalid." in text
    assert "FAILED high. Expected: Every arm reaches 0.9. Found: arm_id baseline, value 0.5" in text
    assert "subject_kind" not in text
