"""New files appear whole, all or none, and replace nothing."""

import errno
import itertools
import os
import signal
import sys

import pytest
from support import ROOT, cli

from rankpack import RankpackError
from rankpack.output.new_files import new_files

FILES = {"a.csv": "first", "b/c.csv": "second", "d.csv": "third"}


def write(folder, meanwhile=lambda: None):
    with new_files(folder) as files:
        for name, text in FILES.items():
            files.draft(folder / name).write_text(text)
        meanwhile()


def shown(folder):
    return {name: (folder / name).read_text() for name in FILES if (folder / name).exists()}


def write_until_killed(folder, moment):
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    calls = itertools.count()

    def hook(event, _):
        if (event == "open" or event.startswith("os.")) and next(calls) == moment:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.addaudithook(hook)
        write(folder)
    finally:
        os._exit(0)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("exists", [False, True])
def test_a_kill_leaves_no_part_of_a_file_or_of_a_new_folder(tmp_path, exists):
    for moment in itertools.count():
        folder = tmp_path / str(moment) / "study"
        (folder if exists else folder.parent).mkdir(parents=True)
        finished = write_until_killed(folder, moment)
        assert shown(folder).items() <= FILES.items()
        assert exists or not folder.exists() or shown(folder) == FILES
        if not shown(folder):
            write(folder)
            assert list(folder.parent.rglob(".*")) == []
        if finished:
            break
    assert (moment > 10, shown(folder)) == (True, FILES)


@pytest.mark.parametrize("links", [True, False])
def test_a_name_taken_meanwhile_is_kept_and_the_rest_undone(tmp_path, monkeypatch, links):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    if not links:
        monkeypatch.setattr(os, "link", refuse)
    with pytest.raises(RankpackError, match=r"d\.csv: it exists already"):
        write(tmp_path, lambda: (tmp_path / "d.csv").write_text("mine"))
    assert (list(tmp_path.iterdir()), shown(tmp_path)) == ([tmp_path / "d.csv"], {"d.csv": "mine"})


def test_init_on_a_full_disk_leaves_nothing(tmp_path, monkeypatch):
    calls = itertools.count()

    def fsync(_):
        if next(calls) == 3:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)
    done = cli("init", tmp_path / "a/study")
    assert (done.status, "No space left" in done.err, list(tmp_path.iterdir())) == (2, True, [])
    assert [cli("init", tmp_path / "a/study").status for _ in range(2)] == [0, 2]
    assert (tmp_path / "a/study/runs.csv").read_bytes() == (ROOT / "seeds/runs.csv").read_bytes()
    assert (tmp_path / "a/study").stat().st_mode == (tmp_path / "a").stat().st_mode
