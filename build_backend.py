"""Hatchling, and a wheel that carries the compiled plan, so that no command has to make it."""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from hatchling import build
from hatchling.build import *  # noqa: F403
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

COMPILE = """import sys; from pathlib import Path
from rankpack.engine import plan
Path(sys.argv[1], plan.file_name()).write_bytes(plan.compiled())"""


def get_requires_for_build_wheel(config_settings=None):
    """Hatchling's own setting for this would slow every editable install too."""
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = [name for name in project["dependencies"] if not name.startswith("great-exp")]
    return [*build.get_requires_for_build_wheel(config_settings), *needed]


class CompiledPlan(BuildHookInterface):
    def initialize(self, version, build_data):
        self.scratch = tempfile.TemporaryDirectory()
        if version != "editable":
            # pip makes the build's own packages known through PYTHONPATH.
            paths = [str(Path(self.root, "src")), *filter(None, [os.environ.get("PYTHONPATH")])]
            settings = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
            subprocess.run(
                [sys.executable, "-c", COMPILE, self.scratch.name], env=settings, check=True
            )
            (file,) = Path(self.scratch.name).iterdir()
            build_data["force_include"][str(file)] = f"rankpack/dbt/{file.name}"

    def finalize(self, version, build_data, artifact_path):
        self.scratch.cleanup()
