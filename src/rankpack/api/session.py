"""What every call shares: its limits, its listeners and its engine."""

import os
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

from rankpack.engine.plan import load_plan
from rankpack.errors import RankpackNotice

if TYPE_CHECKING:
    from rankpack.engine.runner import Engine

PathLike = str | os.PathLike[str]
Listener = Callable[[str], None]


def warn(notice: str) -> None:
    warnings.warn(notice, RankpackNotice, stacklevel=2)


def start(threads: int | None, memory: str | None, notify: Listener, progress: Listener) -> Engine:
    from rankpack.engine.runner import Engine

    return Engine(
        load_plan(notify), threads=threads, memory=memory, notify=notify, progress=progress
    )
