"""Real git against the stand-in."""

import base64

import pytest


def git_as(token, local, *args):
    credentials = base64.b64encode(f"x-access-token:{token}".encode()).decode()
    options = [f"http.extraHeader=Authorization: Basic {credentials}", "http.followRedirects=false"]
    return local.git("-c", options[0], "-c", options[1], *args)


def fetch(local, remote, *wanted, token=None):
    git_as(token or remote.installation.token(), local, "fetch", remote.clone_url, *wanted)
    return local.git("rev-parse", "FETCH_HEAD")


def test_a_blobless_clone_fetches_its_blobs_by_id(tides, repo):
    token = tides.installation.token(contents="read")
    git_as(token, repo, "clone", "--bare", "--filter=blob:none", tides.clone_url, "copy")
    assert "?" in repo.git("-C", "copy", "rev-list", "--objects", "--missing=print", "main")

    assert "line 40" in git_as(token, repo, "-C", "copy", "show", "main:src/tides.py")


def test_a_pull_request_outlasts_its_fork(tides, api, repo):
    fork = tides.fork("eve")
    pull = tides.open_pull({"a": "1\n"}, fork=fork, author="eve")
    pull.push({"a": "2\n"})
    fork.delete()

    assert fetch(repo, tides, "refs/pull/1/head") == pull.head_sha
    assert api.get("pulls/1").json()["head"]["repo"] is None
    assert tides.tip(pull.branch) is None


def test_a_lagging_commit_arrives_after_two_fetches(tides, repo):
    pull = tides.open_pull({"a": "1\n"})
    old, new = pull.head_sha, pull.push({"a": "2\n"}, lag=2)

    with pytest.raises(AssertionError, match="not our ref"):
        fetch(repo, tides, new)
    assert fetch(repo, tides, "refs/pull/1/head") == old
    assert fetch(repo, tides, "refs/pull/1/head") == new


def test_only_a_token_that_may_read_the_contents_fetches(github, tides, repo):
    other = github.create_repository("acme/buoys")
    installation = tides.installation

    for token in ("wrong", installation.token(checks="write"), installation.token({other.id})):
        with pytest.raises(AssertionError, match="not found"):
            fetch(repo, tides, "main", token=token)
    assert fetch(repo, tides, "main", token=tides.actions_token(write=False)) == tides.tip()


def test_a_push_is_refused_and_fails_the_test(github, tides, repo):
    repo.commit({"a": "1\n"})

    with pytest.raises(AssertionError, match="403"):
        git_as(tides.installation.token(), repo, "push", tides.clone_url, "main:other")
    with pytest.raises(AssertionError, match="tried to push"):
        github.assert_well_treated()
    github.pushes.clear()


def test_a_local_repository_is_copied_and_pushed_from(github, repo):
    repo.commit({"a": "1\n"})
    repo.branch("change")
    repo.commit({"a": "2\n"})
    pull = github.create_repository("acme/tides", source=repo).open_pull(branch="change")
    assert pull.head_sha == repo.head

    repo.commit({"b": "3\n"})
    pull.repo.push_from(repo, "change")

    assert pull.head_sha == repo.head
    assert [file.path for file in pull.files()] == ["a", "b"]
    assert github.withhold()[-1].action == "synchronize"


@pytest.mark.parametrize(("squash", "parents"), [(False, 2), (True, 1)])
def test_merging_joins_both_sides(github, tides, repo, squash, parents):
    pull = tides.open_pull({'é "odd"\nname': "1\n"})
    tides.push({"b": "2\n", "src/tides.py": None})

    pull.merge(squash)

    fetch(repo, tides, "main")
    assert len(repo.git("rev-parse", "FETCH_HEAD^@").split()) == parents
    names = repo.git("ls-tree", "-rz", "--name-only", "FETCH_HEAD")
    assert names == 'b\0é "odd"\nname\0'
    assert github.withhold()[-1].payload["head_commit"]["added"] == ['é "odd"\nname']


def test_a_merge_group_stands_on_the_entry_ahead(tides, api):
    first = tides.open_pull({"a": "1\n"}).enqueue()
    second = tides.open_pull({"b": "2\n"}).enqueue(behind=first)
    first.destroy()

    (queued,) = api.get("git/matching-refs/heads/gh-readonly-queue/").json()
    assert queued["ref"] == f"refs/heads/gh-readonly-queue/main/pr-2-{first.head_sha}"
    tree = api.get(f"git/trees/{second.head_sha}").json()["tree"]
    assert [entry["path"] for entry in tree] == ["a", "b", "src"]


def test_an_inline_comment_follows_its_line_until_that_changes(tides, api):
    pull = tides.open_pull({"a": "one\ntwo\n"})
    comments = [{"path": "a", "line": line, "body": "Look"} for line in (1, 2)]
    api.post("pulls/1/reviews", json={"event": "COMMENT", "body": "Notes", "comments": comments})

    pull.push({"a": "zero\none\nthree\n"})

    assert [comment["line"] for comment in api.get("pulls/1/comments").json()] == [2, None]
