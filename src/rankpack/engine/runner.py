"""Runs the plan's models, in dependency order, on a DuckDB in this process."""

import contextlib
import functools
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Self

import duckdb

from rankpack.engine.plan import Plan
from rankpack.engine.sql import literal
from rankpack.errors import Problem, RankpackError
from rankpack.output import locks
from rankpack.render.table import Table

Connection = duckdb.DuckDBPyConnection
Errand = Callable[[Connection], None]
TABLE = re.compile(r"(?:^|\bfrom |\bjoin )([\w.]+)")
INPUT = re.compile(r"from (inputs\.\w+)")


class Engine:
    def __init__(
        self,
        plan: Plan,
        *,
        threads: int | None = None,
        memory: str | None = None,
        notify: Callable[[str], None] = lambda _: None,
        progress: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.plan = plan
        self.notify = notify
        self.progress = progress
        self.built: set[str] = set()
        self.storing = False
        self._has_rows: dict[str | None, bool] = {None: True}
        """What each `skip_without` was found to hold."""
        self._stopping = threading.Event()
        self._cleanup = contextlib.ExitStack()
        self.scratch = self._cleanup.enter_context(locks.scratch())
        """A private folder for spills and other passing files. It goes with the engine."""
        settings: dict[str, Any] = {
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            # Nothing here outlives the engine but the results, which are saved once, at the end.
            "checkpoint_threshold": "1TB",
            "temp_directory": str(self.scratch / "spill"),
            "threads": threads,
            "memory_limit": memory,
        }
        try:
            given = {name: value for name, value in settings.items() if value is not None}
            self.connection = self._opened(duckdb.connect(config=given))
        except duckdb.Error as error:
            self._cleanup.close()
            remedy = "Give threads from 1 up, and memory as in 2GB."
            raise RankpackError(Problem("threads or memory", first_line(error), remedy)) from None
        # Planning a model, or running a small one, takes one core, so two run side by side. Each
        # brings a thread and memory of its own, so not where the user has limited either.
        lanes = 2 if threads is None and memory is None else 1
        self._lanes = [self._opened(self.connection.cursor()) for _ in range(lanes)]

    def _opened(self, connection: Connection) -> Connection:
        self._cleanup.callback(connection.close)
        connection.execute("set enable_progress_bar = false")
        return connection

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self.close()
        self._explain(error)

    def close(self) -> None:
        self._cleanup.close()

    @contextlib.contextmanager
    def explaining(self) -> Iterator[None]:
        """As a `with` on the engine itself, but it stays open."""
        try:
            yield
        except (duckdb.Error, OSError) as error:
            self._explain(error)
            raise

    def _explain(self, error: BaseException | None) -> None:
        if isinstance(error, duckdb.OutOfMemoryException):
            remedy = "Allow more with --memory, or use fewer --threads."
            raise RankpackError(Problem("memory", first_line(error), remedy)) from None
        if isinstance(error, duckdb.IOException | OSError):
            remedy = "Make room there, or set TMPDIR to another folder."
            raise RankpackError(Problem(str(self.scratch), first_line(error), remedy)) from None

    def query(self, sql: str, parameters: Sequence[object] = ()) -> Table:
        return Table.fetch(self.connection, sql, parameters)

    def store_in(self, database: Path) -> None:
        """From now on, write the result tables straight into this file."""
        # The file is a draft, thrown away on any failure, so it needs no log to recover from.
        # Larger blocks waste megabytes on small tables, and smaller ones cannot pack integers.
        options = "recovery_mode 'no_wal_writes', block_size 65536, storage_version 'v1.4.0'"
        self.connection.execute(f"attach {literal(database)} as results ({options})")
        self.storing = True
        for name, model in self.plan["models"].items():
            if model["stored"] and name in self.built:
                if model["kind"] == "view":
                    self._store_view(name, self.connection)
                else:
                    self.connection.execute(f"create table results.{name} as from memory.{name}")

    def build(self, *targets: str, last: bool = False, errands: Iterable[Errand] = ()) -> None:
        """Build what the targets need. If this is the `last` build, free all else on the way.

        `errands` read no model, and each is run when a lane would otherwise stand idle.
        """
        running: dict[Future[None], tuple[str | None, Connection]] = {}
        errands = list(errands)
        self.connection.execute("set global preserve_insertion_order = false")
        self._stopping.clear()
        idle, done = list(self._lanes), 0
        with ThreadPoolExecutor(len(idle)) as threads:
            try:
                while (waiting := self._needed(targets)) or errands or running:
                    busy = [name for name, _ in running.values()]
                    ready = [name for name in waiting if not waiting[name] and name not in busy]
                    quick = [name for name in ready if self.is_quick(name)]
                    for name in [name for name in ready if name not in quick][: len(idle)]:
                        done += 1
                        self.progress(f"{name} ({done} of {done + len(waiting) - 1})")
                        lane = idle.pop()
                        running[threads.submit(self.create, name, lane)] = name, lane
                    for name in quick:
                        self.create(name)
                        self.built.add(name)
                    while errands and idle and not quick:
                        lane = idle.pop()
                        running[threads.submit(errands.pop(0), lane)] = None, lane
                    if last and not quick:
                        self._free_all_but(targets)
                    for finished in wait(running, 0 if quick else None, FIRST_COMPLETED).done:
                        finished.result()
                        made, lane = running.pop(finished)
                        self.built.update(filter(None, [made]))
                        idle.append(lane)
            finally:
                self._stopping.set()
                for _, lane in running.values():
                    lane.interrupt()

    def forget(self, *tables: str) -> None:
        """These input tables have changed, so the models below them count as unbuilt."""
        if not self.built:
            return
        stale = {f"inputs.{table}" for table in tables}
        for name, model in self.plan["models"].items():
            if not stale.isdisjoint(probed(rows := model["skip_without"])):
                self._has_rows.pop(rows, None)
                stale.add(name)
            elif not self.is_empty(name) and not stale.isdisjoint(self.reads(name)):
                stale.add(name)
        self.built -= stale

    def reads(self, name: str) -> list[str]:
        model = self.plan["models"][name]
        return [*model["parents"], *inputs_in(model["code"])]

    def has_rows(self, rows: str) -> bool:
        return bool(self.connection.execute(f"select 1 from {rows} limit 1").fetchall())

    def is_empty(self, name: str) -> bool:
        """Whether its `skip_without` was found to have no rows."""
        return not self._has_rows.get(self.plan["models"][name]["skip_without"], True)

    def is_quick(self, name: str) -> bool:
        """Whether handing it to a lane would take longer than making it."""
        return self.is_empty(name)

    def create(self, name: str, lane: Connection | None = None) -> None:
        """Make one model from what is built. Only `build` leaves out one with nothing to do."""
        lane = lane or self.connection
        model = self.plan["models"][name]
        stored = self.storing and model["stored"]
        target = f"results.{name}" if stored and model["kind"] != "view" else name
        if self.is_empty(name):
            lane.execute(f"create or replace table {target} ({model['columns']})")
        elif model["kind"] == "python":
            namespace: dict[str, Any] = {}
            exec(compile(model["code"], f"{name}.py", "exec"), namespace)
            dbt = SimpleNamespace(ref=lambda _, parent: lane.table(parent), progress=self._go_on)
            lane.execute(f"drop table if exists {target}")
            namespace["model"](dbt, lane).create(target)
        else:
            lane.execute(f"create or replace {model['kind']} {target} as {model['code']}")
        if target != name:
            lane.execute(f"create view {name} as from {target}")
        elif stored:
            self._store_view(name, lane)
        if lane is self.connection:
            self.built.add(name)

    def _store_view(self, name: str, lane: Connection) -> None:
        code = self.plan["models"][name]["code"].replace('"memory"."main".', "")
        lane.execute(f"create view results.{name} as {code}")

    def _go_on(self, text: str) -> None:
        """A Python model calls this now and then, to be seen and to be stopped."""
        if self._stopping.is_set():
            raise duckdb.InterruptException
        self.progress(text)

    def _awaited(self, name: str) -> list[str]:
        """The unbuilt models that this one waits for: those that its `skip_without` reads, then its
        parents. One with nothing to do waits for none, so they may never be built."""
        models = self.plan["models"]
        model = models[name]
        if (rows := model["skip_without"]) not in self._has_rows:
            if unbuilt := [t for t in probed(rows) if t in models and t not in self.built]:
                return unbuilt
            self._has_rows[rows] = self.has_rows(str(rows))
        if self.is_empty(name):
            return []
        return [parent for parent in model["parents"] if parent not in self.built]

    def _needed(self, targets: Iterable[str]) -> dict[str, list[str]]:
        """The unbuilt models that the targets are so far known to need, and what each waits for."""
        needed, unseen = {}, [name for name in targets if name not in self.built]
        while unseen:
            if (name := unseen.pop()) not in needed:
                needed[name] = self._awaited(name)
                unseen += needed[name]
        return {name: needed[name] for name in self.plan["models"] if name in needed}

    def _free_all_but(self, targets: Iterable[str]) -> None:
        models = self.plan["models"]
        live = set(targets)
        for name, model in reversed(models.items()):
            unread = name not in self.built or model["kind"] == "view"
            if name in live and unread and not self.is_empty(name):
                live.update(model["parents"], probed(model["skip_without"]))
        for name in self.built - live:
            if models[name]["kind"] != "view" and not models[name]["stored"]:
                self.connection.execute(f"drop table {name}")
                self.built.remove(name)


@functools.cache
def probed(rows: str | None) -> list[str]:
    """The tables that a `skip_without` reads."""
    return TABLE.findall(rows or "")


@functools.cache
def inputs_in(code: str) -> list[str]:
    return INPUT.findall(code)


def first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0].rstrip(".")
