import pytest

from tests.support.sample_repo import Install


@pytest.fixture
def kernel(repo):
    return Install.of_cases(repo, "context-kernel")
