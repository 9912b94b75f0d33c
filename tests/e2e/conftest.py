import contextlib
import itertools

import pytest

from tests.support.answers import uploads  # noqa: F401
from tests.support.postgres import cluster, postgres  # noqa: F401
from tests.support.records import healthy_install
from tests.support.server import Server


@pytest.fixture
def tides(github):
    """A healthy repository, installed long ago."""
    repo = github.create_repository("acme/tides", healthy_install())
    github.withhold()
    return repo


@pytest.fixture
def serve(github, tmp_path):
    """Starts a server and waits out its start-up sweep. The first one gets the webhooks."""
    numbers = itertools.count()
    servers = []

    def start(wait=True, **settings):
        folder = tmp_path / f"server-{next(numbers)}"
        server = Server(folder, github.environment(), **{"retry_delay": 0.05} | settings)
        servers.append(running.enter_context(server))
        github.app.hook_url = servers[0].hook_url
        if wait:
            server.wait_until_idle()
        return server

    with contextlib.ExitStack() as running:
        yield start
    for server in servers:
        print(server.log)
        assert "Internal error" not in server.log
