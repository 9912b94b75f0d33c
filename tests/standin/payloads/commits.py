"""Commits and pushes, as JSON."""

from tests.standin.state.history import commits

_MOST_COMMITS_IN_A_PUSH = 2048


def commit_json(repo, sha):
    (commit,) = commits(repo.git, "-1", sha)
    url = f"{repo.url}/commits/{sha}"
    person = _person(commit.author) | {"date": commit.date}
    return {
        "sha": sha,
        "node_id": f"C_{sha}",
        "url": url,
        "html_url": f"{repo.html_url}/commit/{sha}",
        "comments_url": f"{url}/comments",
        "author": None,
        "committer": None,
        "parents": [commit_link(repo, parent) for parent in commit.parents.split()],
        "commit": {
            "url": url,
            "author": person,
            "committer": person,
            "message": commit.message,
            "comment_count": 0,
            "tree": {"sha": commit.tree, "url": f"{repo.url}/git/trees/{commit.tree}"},
        },
    }


def commit_link(repo, sha):
    return {"sha": sha, "url": f"{repo.url}/commits/{sha}"}


def event_commit_json(repo, commit):
    return {
        "id": commit.sha,
        "tree_id": commit.tree,
        "distinct": True,
        "message": commit.message,
        "timestamp": commit.date,
        "url": f"{repo.html_url}/commit/{commit.sha}",
        "author": _person(commit.author),
        "committer": _person(commit.author),
        **{
            wanted: [path for status, path in commit.changes if status == wanted]
            for wanted in ("added", "removed", "modified")
        },
    }


def push_json(repo, branch, before, after, pusher, forced):
    known = before or (repo.tip() if branch != repo.default_branch else None)
    new = commits(repo.git, after, *([f"^{known}"] if known else []))
    listed = [event_commit_json(repo, commit) for commit in new[-_MOST_COMMITS_IN_A_PUSH:]]
    return {
        "ref": f"refs/heads/{branch}",
        "before": before or "0" * 40,
        "after": after,
        "created": before is None,
        "deleted": False,
        "forced": forced,
        "base_ref": None,
        "compare": f"{repo.html_url}/compare/{branch}",
        "commits": listed,
        "head_commit": listed[-1] if listed else None,
        "pusher": _person(pusher),
    }


def _person(name):
    return {"name": name, "email": "someone@example.com"}
