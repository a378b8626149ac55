"""Other Pythons and other versions of the libraries, for the tests that install things."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

CLEAN = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("PYTHON", "RANKPACK_", "XDG_", "GIT_", "VIRTUAL_ENV"))
}


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **{"env": CLEAN} | options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def python(version):
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    found = [shutil.which(f"python{version}"), *pyenv.glob(f"versions/{version}.*/bin/python")]
    for program in filter(None, found):
        # A pyenv shim is on the PATH even where it cannot start.
        if subprocess.run([program, "-V"], capture_output=True).returncode == 0:
            return program
    pytest.skip(f"Python {version} is neither on the PATH nor in pyenv")


def installed(folder, *requirements, version="3.14"):
    """The python of a new environment."""
    if not shutil.which("uv"):
        pytest.skip("uv is not on the PATH")
    call("uv", "venv", "--python", python(version), folder)
    call("uv", "pip", "install", "--python", folder / "bin/python", *requirements)
    return folder / "bin/python"
