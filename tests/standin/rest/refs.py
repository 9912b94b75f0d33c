"""Refs and branches."""

from tests.standin.messages import found
from tests.standin.payloads.commits import commit_json, commit_link
from tests.standin.rest.contents import refuse_if_empty
from tests.standin.rest.routing import REPO, route


@route("git.get_ref", f"GET {REPO}/git/ref/{{ref}}", "contents:read")
def get_ref(call, ref):
    refuse_if_empty(call.repo)
    found(call.repo.git.refs.get(f"refs/{ref}"))
    return _ref_json(call.repo, f"refs/{ref}")


@route("git.list_matching_refs", f"GET {REPO}/git/matching-refs/{{ref}}", "contents:read")
def list_matching_refs(call, ref):
    refuse_if_empty(call.repo)
    return [_ref_json(call.repo, name) for name in _refs_under(call.repo, f"refs/{ref}")]


@route("repos.list_branches", f"GET {REPO}/branches", "contents:read")
def list_branches(call):
    repo = call.repo
    names = [ref.removeprefix("refs/heads/") for ref in _refs_under(repo, "refs/heads/")]
    return call.page(names, lambda name: _branch_json(name, commit_link(repo, repo.tip(name))))


@route("repos.get_branch", f"GET {REPO}/branches/{{branch}}", "contents:read")
def get_branch(call, branch):
    url = f"{call.repo.url}/branches/{branch}"
    return _branch_json(branch, commit_json(call.repo, found(call.repo.tip(branch)))) | {
        "protection": {},
        "protection_url": f"{url}/protection",
        "_links": {"self": url, "html": f"{call.repo.html_url}/tree/{branch}"},
    }


def _refs_under(repo, prefix):
    return sorted(name for name in repo.git.refs if name.startswith(prefix))


def _branch_json(name, commit):
    return {"name": name, "commit": commit, "protected": False}


def _ref_json(repo, name):
    target = {"type": "commit"} | commit_link(repo, repo.git.refs[name])
    return {"ref": name, "node_id": "REF", "url": f"{repo.url}/git/{name}", "object": target}
