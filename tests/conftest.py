import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.repos import Repo

pytest_plugins = ["tests.standin.fixtures"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def isolated_environment(tmp_path_factory):
    """Keeps the developer's git configuration, credentials and proxies out of every test."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            is_ours = name.startswith(("GIT_", "GITHUB_", "STEWARD_"))
            if is_ours or name.lower().endswith("_proxy") or name.endswith("_COLOR"):
                patch.delenv(name)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data-home")))
        yield


@pytest.fixture
def repo(tmp_path):
    """An empty git repository on `main`."""
    return Repo.create(tmp_path / "repo")
