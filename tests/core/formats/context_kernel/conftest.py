import pytest

from tests.support.installs import Install


@pytest.fixture
def kernel(repo):
    return Install.of_cases(repo, "context-kernel")
