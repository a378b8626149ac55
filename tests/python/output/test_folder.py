"""The output folder holds a whole result, and never loses one."""

import contextlib
import errno
import itertools
import json
import os
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pytest
from support import bare_case, cli, write_study

from rankpack import RankpackError
from rankpack.output import folder as output
from rankpack.output import locks, manifest, swap

FILES = ["manifest.json", "report.html", "report.md", "results.duckdb"]
RUN = [sys.executable, "-m", "rankpack", "run"]


def tree(folder):
    return {
        str(path.relative_to(folder)): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def shown(folder):
    return {name: (folder / name).read_bytes() for name in FILES if (folder / name).exists()}


def assert_whole(folder):
    assert sorted(shown(folder)) == FILES
    assert manifest.edited_files(manifest.read(folder), folder) == []


@pytest.fixture
def out(earlier):
    return earlier.folder


@pytest.fixture
def study(tmp_path_factory):
    return write_study(tmp_path_factory.mktemp("study"), bare_case())


@pytest.fixture
def relabelled(tmp_path):
    tables = bare_case()
    tables["gains"][0]["gain"] = "2"
    return write_study(tmp_path / "relabelled", tables)


def publish(folder, word):
    """A result that takes no time to make: each of its files holds the word."""
    with output.drafting(folder, lambda _: None) as draft:
        record = {
            "format_version": 1,
            "versions": {"rankpack": "1"},
            "digests_of": "inputs",
            "tables": {"gains": word},
        }
        record |= manifest.lineage(record, draft.earlier(), draft.place_in_history())
        for name in manifest.OUTPUTS:
            (draft.folder / name).write_text(word)
        draft.publish(record)


def word_in(folder):
    assert_whole(folder)
    return (folder / "report.md").read_text()


def publish_until_killed(folder, word, moment):
    """Kill a child before its nth call to the file system. Returns whether it finished first."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return status == 0
    try:
        calls = itertools.count()
        output.refuse_if_open_for_writing = lambda _: None

        def hook(event, _):
            if (event == "open" or event.startswith("os.")) and next(calls) == moment:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(hook)
        publish(folder, word)
        os._exit(0)
    finally:
        os._exit(1)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("before", [None, "old", "new"])
def test_a_kill_before_any_file_operation_loses_and_mixes_nothing(tmp_path, monkeypatch, before):
    monkeypatch.setattr(output, "refuse_if_open_for_writing", lambda _: None)
    seen = set()
    for moment in itertools.count():
        folder = tmp_path / str(moment)
        if before:
            publish(folder, before)
        finished = publish_until_killed(folder, "new", moment)
        seen.add(word_in(folder) if shown(folder) else None)
        if shown(folder) and (earlier := manifest.read(folder)["earlier_result"]):
            assert word_in(folder / earlier) == "old"

        publish(folder, "new")
        history = ["history", "history/001", *(f"history/001/{name}" for name in FILES)]
        assert sorted(tree(folder)) == sorted(FILES + history * (before == "old"))
        assert not any(path.is_symlink() for path in folder.rglob("*"))
        assert word_in(folder) == "new"
        assert before != "old" or word_in(folder / "history/001") == "old"
        if finished:
            break
    assert moment > 30
    assert seen == {before, "new"}


def test_a_failure_at_any_step_of_the_swap_leaves_the_old_result(tmp_path, monkeypatch):
    publish(tmp_path, "old")
    point = swap.point
    for failing in range(len(FILES) + 1):
        calls = itertools.count()

        def fail(*arguments, calls=calls, failing=failing):
            if next(calls) == failing:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            point(*arguments)

        monkeypatch.setattr(swap, "point", fail)
        before = tree(tmp_path)
        with pytest.raises(RankpackError, match="No space left"):
            publish(tmp_path, "new")
        assert tree(tmp_path) == before


def test_a_file_system_with_no_links_keeps_history_too(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setattr(os, "symlink", refuse)
    publish(tmp_path, "old")
    publish(tmp_path, "new")
    assert (word_in(tmp_path), word_in(tmp_path / "history/001")) == ("new", "old")


def test_a_real_run_killed_while_it_writes_leaves_the_last_result(out, relabelled, tmp_path):
    before = shown(out)
    database = out / swap.WORK / "new" / "results.duckdb"
    with subprocess.Popen([*RUN, relabelled, "--out", out]) as run:
        while not database.exists() and run.poll() is None:
            time.sleep(0.01)
        run.kill()
    assert (run.returncode, shown(out)) == (-signal.SIGKILL, before)
    assert cli("run", relabelled, "--out", out).status == 0
    assert names(out) == ["history", *FILES]
    assert shown(out / "history/001") == before


def test_a_second_run_waits_for_the_first_and_keeps_its_result(study, tmp_path, relabelled):
    out = tmp_path / "out"
    with locks.held(out):
        command = [*RUN, relabelled, "--out", out]
        second = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        assert any("waiting for another run" in line for line in second.stderr)
    # The holder has removed the empty folder, and two runs now race for it.
    assert cli("run", study, "--out", out).status == 0
    second.communicate()
    assert second.returncode == 0
    assert_whole(out)
    assert_whole(out / "history/001")
    assert "gains" in manifest.read(out)["changed_tables"]


def test_a_full_disk_is_status_2_and_leaves_the_last_result(out, relabelled, tmp_path):
    if subprocess.run("unshare -rm mount -t tmpfs none /mnt", shell=True).returncode:
        pytest.skip("no private mount can be made here")
    script = """if True:
        import shutil, sys
        from pathlib import Path
        from test_folder import cli, tree
        study, old, disk = map(Path, sys.argv[1:])
        out = shutil.copytree(old, disk / "out")
        needed = sum(file.stat().st_size for file in out.iterdir())
        for room in (0, needed // 2, needed - 30_000):
            (disk / "filler").write_bytes(b"")
            (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - room))
            before = tree(disk)
            for folder in (out, disk / "new" / "out")[: 1 + (not room)]:
                done = cli("run", study, "--out", folder)
                assert done.status == 2 and "No space left" in done.err, (room, done)
                assert tree(disk) == before, room
        """
    disk = tmp_path / "disk"
    disk.mkdir()
    mounted = 'mount -t tmpfs -o size=32m none "$3" && exec "$0" -c "$SCRIPT" "$@"'
    paths = [Path(__file__).parent, Path(__file__).parents[1], *sys.path]
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", mounted, sys.executable, relabelled, out, disk],
        env=os.environ | {"SCRIPT": script, "PYTHONPATH": os.pathsep.join(map(str, paths))},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


@contextlib.contextmanager
def viewer(database, read_only):
    script = f"""import duckdb, sys
c = duckdb.connect(sys.argv[1], read_only={read_only})
print(flush=True)
print(c.sql(sys.stdin.read() or "select 1").fetchall())"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script, database], **pipes) as process:
        process.stdout.readline()
        yield process


def test_a_reading_viewer_keeps_the_old_tables_and_stops_nothing(bare, out, relabelled):
    query = "from arm_scores order by all"
    with viewer(out / "results.duckdb", read_only=True) as process:
        assert cli("run", relabelled, "--out", out).status == 0
        assert process.communicate(query)[0].strip() == str(bare.sql(query).rows)
    assert_whole(out)


@pytest.mark.parametrize("open_for_writing", [lambda file: viewer(file, False), duckdb.connect])
def test_a_writing_viewer_stops_the_run(out, relabelled, open_for_writing):
    before = tree(out)
    with open_for_writing(out / "results.duckdb"):
        done = cli("run", relabelled, "--out", out)
    assert (done.status, tree(out)) == (2, before)
    assert "open for writing" in done.err


@pytest.mark.parametrize("name", [*FILES, "results.duckdb.wal"])
def test_a_users_own_file_is_not_replaced(study, tmp_path, name):
    (tmp_path / name).write_text('{"mine": true}')
    done = cli("run", study, "--out", tmp_path)
    assert (done.status, tree(tmp_path)) == (2, {name: b'{"mine": true}'})
    assert name in done.err


@pytest.mark.parametrize("name", [*FILES, "results.duckdb.wal"])
def test_an_edited_result_goes_to_history_though_the_inputs_are_the_same(tmp_path, name):
    publish(tmp_path, "same")
    notes = json.dumps(manifest.read(tmp_path) | {"note": "mine"})
    (tmp_path / name).write_text(notes)
    publish(tmp_path, "same")
    assert (tmp_path / "history/001" / name).read_text() == notes
    assert names(tmp_path) == ["history", *FILES]
    assert word_in(tmp_path) == "same"


def test_a_table_that_the_user_added_is_kept_and_they_are_told(study, out):
    with duckdb.connect(out / "results.duckdb") as connection:
        connection.execute("create table mine as select 42")
    done = cli("run", study, "--out", out)
    assert f"results.duckdb was edited, and is kept in {out / 'history/001'}" in done.err
    with duckdb.connect(out / "history/001/results.duckdb") as connection:
        assert connection.sql("from mine").fetchall() == [(42,)]


def test_the_study_itself_can_be_the_output_folder(tmp_path, monkeypatch):
    study = write_study(tmp_path / "it's a [study]", bare_case())
    before = tree(study)
    monkeypatch.chdir(study)
    mask = os.umask(0o027)
    try:
        assert [cli("run", ".", "--out", ".").status for _ in range(2)] == [0, 0]
    finally:
        os.umask(mask)
    assert tree(study) == before | shown(study)
    assert {stat.S_IMODE((study / name).stat().st_mode) for name in FILES} == {0o640}


@pytest.mark.parametrize("path", ["file", "file/below", "why?/out"])
def test_an_impossible_output_folder_is_status_2(study, tmp_path, path):
    (tmp_path / "file").write_text("mine")
    done = cli("run", study, "--out", tmp_path / path)
    assert (done.status, tree(tmp_path)) == (2, {"file": b"mine"})


def test_status_2_leaves_not_even_an_empty_folder(tmp_path):
    # A suite's query is the last thing that can prove unusable.
    study = write_study(tmp_path / "study", bare_case())
    (study / "expectations").mkdir()
    (study / "expectations/bad.yml").write_text("{query: from nowhere, expectations: [x]}")
    assert cli("run", study, "--out", tmp_path / "a/b/out").status == 2
    assert names(tmp_path) == ["study"]


def test_scratch_folders_of_killed_runs_go_and_those_in_use_stay(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (tmp_path / (locks.SCRATCH + "0" * 32) / "spill").mkdir(parents=True)
    (tmp_path / "rankpack-scratch-mine").mkdir()
    with locks.scratch() as first, locks.scratch() as second:
        assert set(tmp_path.iterdir()) == {first, second, tmp_path / "rankpack-scratch-mine"}
        assert stat.S_IMODE(first.stat().st_mode) == 0o700
    assert names(tmp_path) == ["rankpack-scratch-mine"]
