import dataclasses
import shutil

import pytest
from support import bare_case, run_study


@pytest.fixture(scope="session")
def bare(tmp_path_factory):
    return run_study(tmp_path_factory.mktemp("bare"), bare_case())


@pytest.fixture
def earlier(bare, tmp_path):
    """The bare case's results, as if it had been run into tmp_path/out."""
    return dataclasses.replace(bare, folder=shutil.copytree(bare.folder, tmp_path / "out"))
