import pytest


@pytest.fixture
def github(tmp_path_factory):
    """The stand-in. A push, or a request that GitHub's description forbids, fails the test."""
    yield from _running(tmp_path_factory, prefix="")


@pytest.fixture
def enterprise(tmp_path_factory):
    """The same as GitHub Enterprise Server, whose REST root is /api/v3."""
    yield from _running(tmp_path_factory, prefix="/api/v3")


def _running(tmp_path_factory, prefix):
    # Imported here, so that tests of the core do not pay for it.
    from tests.standin.github import GitHub

    with GitHub(tmp_path_factory.mktemp("github"), prefix) as github:
        yield github
    github.assert_well_treated()
