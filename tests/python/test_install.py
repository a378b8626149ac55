"""rankpack as users get it: built, installed elsewhere, then read-only, offline and never run."""

import os
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest
from support import ROOT

from rankpack import __version__
from rankpack.output import manifest

pytestmark = pytest.mark.install

DBT_PROJECT = ("analyses", "expectations", "macros", "models", "seeds")
DBT_PROJECT += ("dbt_project.yml", "profiles.yml")
STRAYS = [
    "notes.txt",
    "my-study/runs.csv",
    "target/rankpack.duckdb",
    "models/analysis/steps/solvers/__pycache__/paired_tests.pyc",
    "examples/search_analytics/logs/dbt.log",
]
# With mounts and a network of its own, make the environment read-only and run a command.
SEALED = """mount --bind "$0" "$0" && mount -o remount,bind,ro "$0" &&
    ! touch "$0/written" 2>/dev/null && exec "$@" """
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


def tracked(repository):
    return set(call("git", "ls-files", "-z", cwd=repository).split("\0")[:-1])


def package_files(repository):
    names = tracked(repository)
    return {name.removeprefix("src/") for name in names if name.startswith("src/")} | {
        f"rankpack/dbt/{name}" for name in names if name.partition("/")[0] in DBT_PROJECT
    }


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it is now, committed, and then littered as a used one is."""
    if not shutil.which("uv"):
        pytest.skip("uv is not on the PATH")
    folder = tmp_path_factory.mktemp("repository")
    for name in tracked(ROOT):
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in ("init", "add --all", "commit --no-gpg-sign --message test"):
        call(*git, *command.split(), cwd=folder)
    for name in STRAYS:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return folder


@pytest.fixture(scope="module")
def dist(repository, tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    call("uv", "build", "--python", python("3.11"), "--out-dir", folder, cwd=repository)
    return {file.suffix: file for file in folder.iterdir()}


def test_the_sdist_has_no_stray_files(repository, dist):
    with tarfile.open(dist[".gz"]) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert names - tracked(repository) == {"PKG-INFO"}


def test_the_wheel_has_the_package_and_the_dbt_project_and_no_more(repository, dist):
    with zipfile.ZipFile(dist[".whl"]) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert names == package_files(repository)


def assert_works(environment, repository, home):
    (packages,) = environment.glob("lib/*/site-packages")
    assert [name for name in package_files(repository) if not (packages / name).exists()] == []
    seal = ("unshare", "--map-root-user", "--mount", "--net", "sh", "-c", SEALED, environment)
    if not shutil.which("unshare") or subprocess.run([*seal, "true"]).returncode:
        pytest.skip("it installs, but unshare cannot make it read-only and offline here")
    (home / "tmp").mkdir(parents=True)
    rankpack = (*seal, environment / "bin/rankpack")
    user = {"cwd": home, "env": {"HOME": home, "TMPDIR": home / "tmp", "PATH": os.defpath}}

    assert call(*rankpack, "--version", **user) == f"rankpack {__version__}\n"
    call(*rankpack, "init", "study", **user)
    # Two first runs at once: both find the cache empty, and both fill it.
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    runs = [
        subprocess.Popen([*rankpack, "run", *arguments], **pipes, **user)
        for arguments in ([], ["study", "--out", "copy"])
    ]
    for run, said in [(run, run.communicate()[0]) for run in runs]:
        assert (run.returncode, "compiling the dbt project" in said) == (0, True), said
    bundled, copy = (manifest.read(home / name) for name in ("rankpack-out", "copy"))
    assert bundled["tables"] == copy["tables"]
    assert bundled["versions"]["models"] == manifest.versions()["models"]
    assert "pass" in {outcome["status"] for outcome in bundled["expectations"]}
    assert len(list(home.glob(".cache/rankpack/*"))) == 1
    assert list((home / "tmp").iterdir()) == []


def test_the_wheel_with_pip_on_python_3_11(repository, dist, tmp_path):
    environment = tmp_path / "environment"
    call(python("3.11"), "-m", "venv", environment)
    call(environment / "bin/python", "-m", "pip", "install", "--quiet", dist[".whl"])
    assert_works(environment, repository, tmp_path / "home")


def test_a_git_url_with_uv_on_python_3_13(repository, tmp_path):
    environment = tmp_path / "environment"
    call("uv", "venv", "--python", python("3.13"), environment)
    call("uv", "pip", "install", "--python", environment, f"git+{repository.as_uri()}")
    assert_works(environment, repository, tmp_path / "home")
