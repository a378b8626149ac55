"""Runs the plan's models, in dependency order, on a DuckDB in this process."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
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
        # Planning a model, or running a small one, takes one core, so two run side by side. Each
        # brings a thread and memory of its own, so not where the user has limited either.
        self._lanes = 2 if threads is None and memory is None else 1
        self._cleanup = contextlib.ExitStack()
        self.scratch = self._cleanup.enter_context(locks.scratch())
        """A private folder for spills and other passing files. It goes with the engine."""
        settings: dict[str, Any] = {
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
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

    def _opened(self, connection: Connection) -> Connection:
        self._cleanup.callback(connection.close)
        connection.execute("set enable_progress_bar = false")
        return connection

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self._cleanup.close()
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
        options = "recovery_mode 'no_wal_writes', block_size 65536"
        self.connection.execute(f"attach {literal(database)} as results ({options})")
        self.storing = True
        for name, model in self.plan["models"].items():
            if model["stored"] and name in self.built:
                self.connection.execute(f"create table results.{name} as from memory.{name}")

    def build(self, *targets: str, last: bool = False) -> None:
        """Build what the targets need. If this is the `last` build, free all else on the way."""
        models = self.plan["models"]
        needed = self._reach(targets, lambda name: name not in self.built) - self.built
        waiting = [name for name in models if name in needed]
        running: dict[Future[None], tuple[str, Connection]] = {}
        self.connection.execute("set global preserve_insertion_order = false")
        idle = [self._opened(self.connection.cursor()) for _ in range(self._lanes)]
        with ThreadPoolExecutor(self._lanes) as lanes:
            try:
                while waiting or running:
                    ready = [n for n in waiting if self.built.issuperset(models[n]["parents"])]
                    for name in ready[: len(idle)]:
                        waiting.remove(name)
                        self.progress(f"{name} ({len(needed) - len(waiting)} of {len(needed)})")
                        lane = idle.pop()
                        running[lanes.submit(self.create, name, lane)] = name, lane
                    for done in wait(running, return_when=FIRST_COMPLETED).done:
                        done.result()
                        idle.append(running.pop(done)[1])
                    if last:
                        self._free_all_but([*targets, *waiting, *(n for n, _ in running.values())])
            finally:
                for _, lane in running.values():
                    lane.interrupt()

    def create(self, name: str, lane: Connection | None = None) -> None:
        lane = lane or self.connection
        model = self.plan["models"][name]
        stored = self.storing and model["stored"]
        target = f"results.{name}" if stored else name
        probe = f"select 1 from {model['skip_without']} limit 1"
        if model["columns"] and model["skip_without"] and not lane.execute(probe).fetchall():
            lane.execute(f"create table {target} ({model['columns']})")
        elif model["kind"] == "python":
            namespace: dict[str, Any] = {}
            exec(compile(model["code"], f"{name}.py", "exec"), namespace)
            dbt = SimpleNamespace(ref=lambda _, parent: lane.table(parent))
            namespace["model"](dbt, lane).create(target)
        else:
            lane.execute(f"create {model['kind']} {target} as {model['code']}")
        if stored:
            lane.execute(f"create view {name} as from {target}")
        self.built.add(name)

    def _reach(self, names: Iterable[str], goes_through: Callable[[str], bool]) -> set[str]:
        """These models, and the parents of each one reached that `goes_through`."""
        reached = set(names)
        for name, model in reversed(self.plan["models"].items()):
            if name in reached and goes_through(name):
                reached.update(model["parents"])
        return reached

    def _free_all_but(self, names: list[str]) -> None:
        models = self.plan["models"]
        live = self._reach(names, lambda n: n not in self.built or models[n]["kind"] == "view")
        for name in self.built - live:
            if models[name]["kind"] != "view" and not models[name]["stored"]:
                self.connection.execute(f"drop table {name}")
                self.built.remove(name)


def first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0].rstrip(".")
