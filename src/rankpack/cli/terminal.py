"""Notices and progress, on standard error."""

import sys
import time

from rankpack.render.table import cell_text

# Work shorter than this shows no progress, and a log gets a line no more often than this.
QUIET_SECONDS = 1.0
LOG_SECONDS = 10.0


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
            print(f"\r\033[K{cell_text(step)[:70]}", end="", file=sys.stderr, flush=True)
            self._showing = True
        elif waited > LOG_SECONDS:
            self.notify(step, "working: ")
            self._last = time.monotonic()

    def clear(self) -> None:
        if self._showing:
            print("\r\033[K", end="", file=sys.stderr, flush=True)
            self._showing = False

    def notify(self, message: str, label: str = "notice: ") -> None:
        self.clear()
        print(f"rankpack: {label}" * bool(label) + cell_text(message), file=sys.stderr)

    def show(self, text: str) -> None:
        """The command's own output."""
        self.clear()
        print(text)


TERMINAL = Terminal()
