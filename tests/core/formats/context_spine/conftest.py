import pytest

from tests.support.sample_repo import Install


@pytest.fixture
def spine(repo):
    return Install.of_cases(repo, "context-spine")
