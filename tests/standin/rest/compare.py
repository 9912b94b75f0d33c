"""Comparing two commits."""

import re

from tests.standin.messages import Refusal, found
from tests.standin.payloads.accounts import links
from tests.standin.payloads.commits import commit_json
from tests.standin.payloads.pulls import file_json
from tests.standin.rest.routing import REPO, route
from tests.standin.state.history import changed_files

_MOST_FILES = 300
_MOST_COMMITS = 250
_STATUSES = {
    (False, False): "identical",
    (True, False): "ahead",
    (False, True): "behind",
    (True, True): "diverged",
}


@route("repos.compare_commits", f"GET {REPO}/compare/{{basehead}}", "contents:read")
def compare(call, basehead):
    repo = call.repo
    base, head = (found(_commit(repo.git, name)) for name in basehead.partition("...")[::2])
    merge_base = repo.git.ask("merge-base", base, head)
    if merge_base is None:
        raise Refusal(404, "No common ancestor")
    ahead, behind = _between(repo.git, base, head), _between(repo.git, head, base)
    url = f"{repo.url}/compare/{basehead}"
    shown = ahead[: int(call.query.get("per_page", _MOST_COMMITS))]
    return links(url, "html permalink diff patch") | {
        "url": url,
        "status": _STATUSES[bool(ahead), bool(behind)],
        "ahead_by": len(ahead),
        "behind_by": len(behind),
        "total_commits": len(ahead),
        "base_commit": commit_json(repo, base),
        "merge_base_commit": commit_json(repo, merge_base.decode().strip()),
        "commits": [commit_json(repo, sha) for sha in shown],
        "files": [file_json(repo, f) for f in changed_files(repo.git, base, head)[:_MOST_FILES]],
    }


def _commit(git, name):
    if git.resolve(name) or not re.fullmatch("[0-9a-f]{7,39}", name):
        return git.resolve(name)
    return (git.ask("rev-parse", "--verify", f"{name}^{{commit}}") or b"").decode().strip() or None


def _between(git, base, head):
    return git.ask("rev-list", "--reverse", f"{base}..{head}").decode().split()
