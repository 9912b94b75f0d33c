"""Pull requests and their files."""

from functools import partial

from tests.standin.messages import Refusal, found, not_found
from tests.standin.payloads.commits import commit_json
from tests.standin.payloads.pulls import file_json, listed_pull_json, pull_json
from tests.standin.rest.listing import selected
from tests.standin.rest.routing import REPO, route

PULL = f"{REPO}/pulls/{{pull_number}}"
_MOST_FILES = 3000
_MOST_COMMITS = 250


def find_pull(call, number):
    pull = found(call.repo.numbered.get(number))
    if not (pull.is_pull and call.repo.has_pull_requests):
        raise not_found()
    return pull


@route("pulls.list", f"GET {REPO}/pulls", "pull_requests:read")
def list_pulls(call):
    if not call.repo.has_pull_requests:
        raise not_found()
    # Unlike issues, they come oldest first when sorted by anything but creation.
    direction = "desc" if call.query.get("sort", "created") == "created" else "asc"
    pulls = [
        pull
        for pull in selected({"direction": direction} | call.query, call.repo.pulls)
        if call.query.get("base") in (None, pull.base)
        and call.query.get("head") in (None, f"{pull.head_repo.owner}:{pull.branch}")
    ]
    return call.page(pulls, listed_pull_json)


@route("pulls.get", f"GET {PULL}", "pull_requests:read")
def get_pull(call, pull_number):
    return pull_json(find_pull(call, pull_number))


@route("pulls.list_files", f"GET {PULL}/files", "pull_requests:read")
def list_files(call, pull_number):
    pull = find_pull(call, pull_number)
    return call.page(pull.files()[:_MOST_FILES], partial(file_json, call.repo))


@route(
    "repos.list_pull_requests_associated_with_commit",
    f"GET {REPO}/commits/{{commit_sha}}/pulls",
    "pull_requests:read",
)
def list_pulls_of_commit(call, commit_sha):
    """The one that merged it, or else those that it heads. GitHub may leave out those of forks."""
    repo = call.repo
    if not repo.has_pull_requests:
        raise not_found()
    if repo.git.resolve(commit_sha) is None:
        raise Refusal(422, f"No commit found for SHA: {commit_sha}")
    merged = [pull for pull in repo.pulls if commit_sha in pull.landed]
    headed = [pull for pull in repo.pulls if (pull.head_sha, pull.head_repo) == (commit_sha, repo)]
    return call.page(merged or headed, listed_pull_json)


@route("pulls.list_commits", f"GET {PULL}/commits", "pull_requests:read")
def list_commits(call, pull_number):
    commits = [commit.sha for commit in find_pull(call, pull_number).own_commits()]
    return call.page(commits[:_MOST_COMMITS], partial(commit_json, call.repo))
