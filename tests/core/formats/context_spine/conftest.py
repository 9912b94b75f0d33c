import pytest

from tests.support.installs import Install


@pytest.fixture
def spine(repo):
    return Install.of_cases(repo, "context-spine")
