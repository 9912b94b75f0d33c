"""Injected faults do what their names say."""

import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest


@pytest.mark.parametrize("landed", [False, True])
def test_a_write_fails_before_or_after_it_lands(github, tides, api, landed):
    github.faults.fail("issues.create", landed=landed)
    github.faults.drop("POST .*/issues$", landed=landed)

    assert api.post("issues", json={"title": "T"}).status_code == 502
    with pytest.raises(httpx.RemoteProtocolError):
        api.post("issues", json={"title": "T"})
    assert api.post("issues", json={"title": "T"}).status_code == 201

    assert len(tides.issues) == len(github.writes) == (3 if landed else 1)


def test_a_rate_limit_binds_one_installation(github, tides, api):
    other = github.create_repository("globex/buoys")
    limit = github.faults.rate_limit(seconds=600, installation=tides.installation)

    refused = api.get("pulls")

    assert (refused.status_code, refused.headers["X-RateLimit-Remaining"]) == (403, "0")
    assert int(refused.headers["X-RateLimit-Reset"]) > time.time()
    headers = {"Authorization": f"token {other.installation.token()}"}
    assert api.get(other.url, headers=headers).status_code == 200
    limit.cancel()
    github.faults.secondary_limit(retry_after=7, status=429)
    assert api.get("pulls").headers["Retry-After"] == "7"
    assert api.get("pulls").status_code == 200


def test_a_fresh_token_is_refused_at_first(github, tides, api):
    github.faults.refuse_fresh_tokens(times=2)
    api.headers["Authorization"] = f"token {tides.installation.token()}"

    assert [api.get("pulls").status_code for _ in range(3)] == [401, 401, 200]


def test_a_held_request_waits_for_its_release(github, tides, api):
    hold = github.faults.hold("issues.create")

    with ThreadPoolExecutor() as pool:
        answer = pool.submit(api.post, "issues", json={"title": "T"})
        hold.wait()
        assert api.get("issues").json() == []
        hold.release()

    assert answer.result().status_code == 201
