"""rankpack as users get it: built, installed elsewhere, then read-only, offline and never run."""

import email
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest
from environments import call, installed
from packaging.specifiers import SpecifierSet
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
    call("uv", "build", "--python", sys.executable, "--out-dir", folder, cwd=repository)
    return {file.suffix: file for file in folder.iterdir()}


def test_the_sdist_has_no_stray_files(repository, dist):
    with tarfile.open(dist[".gz"]) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert names - tracked(repository) == {"PKG-INFO"}


def test_the_wheel_has_the_package_the_dbt_project_and_its_plan(repository, dist):
    with zipfile.ZipFile(dist[".whl"]) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert names == package_files(repository)


def test_the_wheel_asks_for_python_3_14(dist):
    metadata = zipfile.Path(dist[".whl"], f"rankpack-{__version__}.dist-info/METADATA")
    allowed = SpecifierSet(email.message_from_bytes(metadata.read_bytes())["Requires-Python"])
    assert list(allowed.filter(["3.13", "3.14", "3.15"])) == ["3.14"]


def assert_works(environment, repository, home):
    (packages,) = environment.glob("lib/*/site-packages")
    assert [name for name in package_files(repository) if not (packages / name).exists()] == []
    assert not (packages / "dbt").exists()
    seal = ("unshare", "--map-root-user", "--mount", "--net", "sh", "-c", SEALED, environment)
    if not shutil.which("unshare") or subprocess.run([*seal, "true"]).returncode:
        pytest.skip("it installs, but unshare cannot make it read-only and offline here")
    (home / "tmp").mkdir(parents=True)
    rankpack = (*seal, environment / "bin/rankpack")
    user = {"cwd": home, "env": {"HOME": home, "TMPDIR": home / "tmp", "PATH": os.defpath}}

    assert call(*rankpack, "--version", **user) == f"rankpack {__version__}\n"
    call(*rankpack, "init", "study", **user)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    runs = [
        subprocess.Popen([*rankpack, "run", *arguments], **pipes, **user)
        for arguments in ([], ["study", "--out", "copy"])
    ]
    for run, said in [(run, run.communicate()[0]) for run in runs]:
        assert (run.returncode, "compiling the dbt project" in said) == (0, False), said
    bundled, copy = (manifest.read(home / name) for name in ("rankpack-out", "copy"))
    assert bundled["tables"] == copy["tables"]
    assert bundled["versions"]["models"] == manifest.versions()["models"]
    assert "pass" in {outcome["status"] for outcome in bundled["expectations"]}
    assert list(home.glob(".cache/rankpack/plan-*")) == []
    assert list((home / "tmp").iterdir()) == []


def test_the_sdist_with_pip(repository, dist, tmp_path):
    environment = tmp_path / "environment"
    call(sys.executable, "-m", "venv", environment)
    call(environment / "bin/python", "-m", "pip", "install", "--quiet", dist[".gz"])
    assert_works(environment, repository, tmp_path / "home")


def test_a_git_url_with_uv(repository, tmp_path):
    environment = tmp_path / "environment"
    installed(environment, f"git+{repository.as_uri()}")
    assert_works(environment, repository, tmp_path / "home")
