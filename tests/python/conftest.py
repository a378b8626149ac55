import gc

import pytest
from hypothesis import HealthCheck, settings
from support import WORKED_CASE

import rankpack

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# As the command does: with dbt and pandas imported, each search for garbage is slow.
gc.set_threshold(200_000)


def pytest_collection_modifyitems(items):
    """The two files that run dbt take longest, so each worker starts with one of them."""
    items.sort(key=lambda item: item.path.stem not in ("test_dbt_build", "test_package"))


@pytest.fixture(scope="session")
def worked(tmp_path_factory):
    """The results of the worked case."""
    return rankpack.run(WORKED_CASE, tmp_path_factory.mktemp("worked") / "out")


@pytest.fixture(scope="session")
def bundled(tmp_path_factory):
    return rankpack.run(out=tmp_path_factory.mktemp("bundled") / "out")
