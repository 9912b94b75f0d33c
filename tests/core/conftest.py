import pytest

from tests.support.records import healthy_install


@pytest.fixture
def install(repo):
    """A repository whose one commit is a healthy Project Context install."""
    repo.commit(healthy_install(reviewed="2026-10-01"))
    return repo
