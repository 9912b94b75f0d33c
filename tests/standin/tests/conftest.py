import httpx
import pytest


@pytest.fixture
def tides(github):
    lines = "".join(f"line {number}\n" for number in range(1, 41))
    return github.create_repository("acme/tides", {"src/tides.py": lines})


@pytest.fixture
def api(tides):
    """A client of the repository's REST root, signed in as the installation."""
    headers = {"Authorization": f"token {tides.installation.token()}"}
    with httpx.Client(base_url=tides.url, headers=headers, timeout=60) as client:
        yield client
