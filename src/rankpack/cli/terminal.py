"""The standard streams: a command's output, and its notices and progress on standard error."""

import contextlib
import io
import os
import sys
import time

from rankpack.render.table import cell_text

# Work shorter than this shows no progress, and a log gets a line no more often than this.
QUIET_SECONDS = 1.0
LOG_SECONDS = 10.0


def open_streams() -> None:
    """Any text can be printed: a file or a pipe gets UTF-8, and a terminal what it can show."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # It was closed before the start. Writing here fails, as it would have there.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", encoding="utf-8"))
        elif isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def close_streams() -> None:
    """Drop what cannot be written, or Python would try again at exit and change the status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def aside(text: str) -> None:
    """A notice that cannot be written is no reason to stop the work."""
    with contextlib.suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)


class Terminal:
    def __init__(self) -> None:
        self.start()

    def start(self) -> None:
        """A command begins: its waiting counts from now."""
        self._last = time.monotonic()
        self._showing = False

    def progress(self, step: str) -> None:
        waited = time.monotonic() - self._last
        if sys.stderr.isatty() and waited > QUIET_SECONDS:
            aside(f"\r\033[K{cell_text(step)[:70]}")
            self._showing = True
        elif waited > LOG_SECONDS:
            self.notify(step, "working: ")
            self._last = time.monotonic()

    def clear(self) -> None:
        if self._showing:
            aside("\r\033[K")
            self._showing = False

    def notify(self, message: str, label: str = "notice: ") -> None:
        self.clear()
        aside(f"rankpack: {label}" * bool(label) + cell_text(message) + "\n")

    def show(self, text: str) -> None:
        """The command's own output."""
        self.clear()
        print(text)


TERMINAL = Terminal()
