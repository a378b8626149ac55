"""Have dbt compile the project, and print the plan. plan.py runs this as a process."""

import contextlib
import functools
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from dbt.cli.main import dbtRunner

from rankpack.engine.plan import PROJECT, Model, Plan, content_digest
from rankpack.engine.runner import Engine
from rankpack.inputs import Loader


def compiled_nodes() -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as scratch, contextlib.redirect_stdout(sys.stderr):
        done = dbtRunner().invoke(
            [
                *("compile", "--quiet", "--target", "compile", "--no-partial-parse"),
                *("--select", "resource_type:model", "resource_type:analysis"),
                *("--indirect-selection", "empty", "--log-level-file", "none"),
                *("--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT)),
                *("--target-path", scratch, "--log-path", scratch),
            ]
        )
        if not done.success:
            sys.exit(str(done.exception))
        nodes = json.loads(Path(scratch, "manifest.json").read_bytes())["nodes"].values()
    return {node["name"]: node for node in nodes if node["resource_type"] in ("model", "analysis")}


def is_public(node: dict[str, Any]) -> bool:
    """A result table lies in its stage's own folder, not in steps/."""
    _, stage, *below = node["fqn"]
    return stage not in ("staging", "guards") and len(below) == 1


def as_model(node: dict[str, Any]) -> Model:
    python = node["language"] == "python"
    kind = "python" if python else node["config"]["materialized"]
    condition = node["config"]["meta"].get("skip_without") if kind != "view" else None
    described = {"": node, **node["columns"]} if is_public(node) else {}
    return Model(
        code=node["raw_code" if python else "compiled_code"],
        kind=kind,
        parents=[parent.rpartition(".")[2] for parent in node["depends_on"]["nodes"]],
        stored=is_public(node),
        skip_without=condition and condition.format(model=node["name"]),
        columns="",
        comments={name: " ".join(each["description"].split()) for name, each in described.items()},
    )


def longest_chain_first(models: dict[str, Model]) -> list[str]:
    """Parents come before children, and what nothing waits for is left to fill idle time."""

    @functools.cache
    def below(name: str) -> int:
        children = (child for child, model in models.items() if name in model["parents"])
        return 1 + max(map(below, children), default=0)

    return sorted(models, key=below, reverse=True)


def make_plan() -> Plan:
    nodes = compiled_nodes()
    contract = json.loads(nodes.pop("engine_contract")["compiled_code"])
    models = {name: as_model(nodes[name]) for name in sorted(nodes)}
    for model in models.values():
        if (probed := (model["skip_without"] or "").partition(" ")[0]) in models:
            model["parents"].append(probed)
    plan = Plan(
        digest=content_digest(),
        models={name: models[name] for name in longest_chain_first(models)},
        inputs=contract["inputs"],
        measures=contract["measures"],
        pair_hash=contract["pair_hash"],
    )
    # A run on no rows at all gives every model's columns.
    with Engine(plan) as engine:
        Loader(engine).finish()
        for name, model in plan["models"].items():
            engine.create(name)
            table = engine.connection.table(name)
            model["columns"] = ", ".join(
                map('"{}" {}'.format, table.columns, table.types, strict=True)
            )
    return plan


if __name__ == "__main__":
    json.dump(make_plan(), sys.stdout, indent=0)
