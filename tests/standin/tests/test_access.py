"""Who gets in, and how lists, caching and renames behave."""

import time

import httpx


def get(url, token):
    return httpx.get(url, headers={"Authorization": f"Bearer {token}"})


def test_the_app_is_known_by_a_brief_jwt_of_its_own(github, tides):
    app, url = github.app, f"{github.api_url}/app"

    assert get(url, app.jwt()).json()["slug"] == "context-steward"
    assert get(url, app.jwt(iss=app.client_id)).status_code == 200
    for wrong in (app.jwt(iss="7"), app.jwt(exp=time.time() + 3600), tides.installation.token()):
        assert get(url, wrong).status_code == 401


def test_a_token_is_narrowed_but_never_widened(github, tides):
    other = github.create_repository("acme/buoys")

    def mint(**body):
        url = f"{github.api_url}/app/installations/{tides.installation.id}/access_tokens"
        return httpx.post(url, json=body, headers={"Authorization": f"Bearer {github.app_jwt()}"})

    token = mint(repositories=["tides"], permissions={"contents": "read"}).json()["token"]
    assert get(f"{tides.url}/contents/src/tides.py", token).status_code == 200
    assert get(other.url, token).status_code == 404
    refused = get(f"{tides.url}/pulls", token)
    assert refused.status_code == 403
    assert refused.headers["X-Accepted-GitHub-Permissions"] == "pull_requests=read"
    assert mint(permissions={"contents": "write"}).status_code == 422
    tides.installation.suspend()
    assert mint().status_code == 403


def test_tokens_end_with_time_and_with_the_installation(github, tides):
    first = tides.installation.token()
    github.expire_tokens()
    second = tides.installation.token()
    assert [get(tides.url, token).status_code for token in (first, second)] == [401, 200]

    tides.installation.uninstall()

    assert get(tides.url, second).status_code == 401


def test_a_workflow_writes_as_its_bot_unless_its_token_is_read_only(tides, api):
    pull = tides.open_pull({"a": "1\n"})

    for write, status in ((False, 403), (True, 201)):
        api.headers["Authorization"] = f"token {tides.actions_token(write)}"
        assert api.post("issues/1/comments", json={"body": "Hi"}).status_code == status

    assert [comment.author for comment in pull.comments] == ["github-actions[bot]"]


def test_a_renamed_repository_redirects_to_its_id(tides, api):
    tides.rename("waves")

    moved = api.get("pulls?state=all")

    assert moved.status_code == 301
    assert moved.headers["Location"].endswith(f"/repositories/{tides.id}/pulls?state=all")
    assert api.get(moved.headers["Location"]).json() == []


def test_lists_are_paged_by_link_under_an_enterprise_root(enterprise):
    repo = enterprise.create_repository("acme/tides")
    issue, token = repo.open_issue("Busy"), repo.installation.token()
    for number in range(150):
        issue.comment(str(number))

    first = get(f"{repo.url}/issues/1/comments?per_page=500", token)
    second = get(first.links["next"]["url"], token)

    assert "/api/v3/repositories/" in str(second.url)
    assert [len(page.json()) for page in (first, second)] == [100, 50]
    assert "next" not in second.links


def test_an_unchanged_answer_costs_no_quota(tides, api):
    first = api.get("pulls")
    again = api.get("pulls", headers={"If-None-Match": first.headers["ETag"]})
    assert again.status_code == 304
    assert again.headers["X-RateLimit-Remaining"] == first.headers["X-RateLimit-Remaining"]

    tides.installation.quota.limit = 1

    assert api.get("pulls").status_code == 403


def test_trees_and_file_lists_are_cut_short(github, tides, api):
    tides.open_pull({f"many/{number}": "" for number in range(3001)})
    github.tree_limit = 100

    assert api.get("git/trees/change-1?recursive=1").json()["truncated"]
    assert not api.get("git/trees/change-1").json()["truncated"]
    assert api.get("pulls/1").json()["changed_files"] == 3001
    assert api.get("pulls/1/files?per_page=100&page=31").json() == []
