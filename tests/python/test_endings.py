"""Status 1 means a failed proof. Whatever else happens ends in another, with a few plain words."""

import signal
import subprocess
import sys

import pytest


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "qrels").write_text("é題 0 a 1\n", encoding="utf-8")
    (tmp_path / "run").write_text("é題 Q0 a 1 1 tag\nunjudged Q0 a 1 1 tag\n", encoding="utf-8")
    return lambda line: subprocess.run(
        ["sh", "-c", line, sys.executable], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )


@pytest.mark.parametrize("redirect", ["2>&-", "2>/dev/full"])
def test_any_text_is_printed_and_lost_notices_stop_nothing(shell, redirect):
    done = shell(f'PYTHONIOENCODING=ascii "$0" -m rankpack eval qrels run -q -m RR {redirect}')
    assert (done.returncode, "é題" in done.stdout, "notice" in done.stdout) == (0, True, False)


@pytest.mark.parametrize("command", ["eval qrels run -m RR >&-", "eval qrels run -m RR >/dev/full"])
def test_output_that_cannot_be_written_is_status_2(shell, command):
    done = shell(f'"$0" -m rankpack {command}')
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith("rankpack: error: standard output: ")


@pytest.mark.parametrize(
    ("work", "status", "last_words"),
    [
        ("1 / 0", 70, "no verdict on the study."),
        ("signal.raise_signal(signal.SIGINT)", 130, "interrupted"),
        # As an extension module does when its import is interrupted.
        (
            "try: signal.raise_signal(signal.SIGINT)\n finally: raise ImportError",
            130,
            "interrupted",
        ),
    ],
)
def test_a_crash_and_an_interrupt_have_statuses_of_their_own(work, status, last_words):
    script = f"import signal, rankpack.cli as c\ndef f(_):\n {work}\nc.execute = f\nc.main()"
    done = subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (done.returncode, done.stderr.strip().endswith(last_words)) == (status, True)
    assert ("Traceback" in done.stderr) == (status == 70)
