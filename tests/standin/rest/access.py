"""Who may call what."""

import re
from urllib.parse import urlencode

from tests.standin.faults import quota_spent
from tests.standin.messages import Refusal, found, not_found


def authenticate(github, request, needs):
    """Returns the token; None for the App itself and for a stranger."""
    if needs == "jwt":
        is_bearer = request.headers.get("Authorization", "").lower().startswith("bearer ")
        if not (is_bearer and github.app.accepts(request.token)):
            raise Refusal(401, "A JSON web token could not be decoded")
        return None
    if request.token is None and needs != "token":
        return None
    token = github.tokens.get(request.token)
    if not (token and token.present()):
        raise Refusal(401, "Bad credentials")
    if token.is_suspended:
        raise Refusal(403, "This installation has been suspended")
    if not token.quota.remaining:
        raise quota_spent(token.quota.reset)
    return token


def open_repository(call, needs, full_name=None, repo_id=None):
    github = call.github
    repo = found(
        github.find_repository(full_name) if full_name else github.repositories.get(repo_id)
    )
    is_reached = needs == "jwt" or (call.token and call.token.reaches(repo))
    if repo.private and not is_reached:
        raise not_found()
    if full_name and full_name.lower() != repo.full_name.lower():
        raise _moved(call, repo)
    is_read = call.request.method == "GET"
    if needs != "jwt" and (repo.private or not is_read):
        require(call.token if is_reached else None, needs)
    if repo.archived and not is_read:
        raise Refusal(403, "Repository was archived so is read-only.")
    return repo


def require(token, permissions):
    if not (token and any(map(token.allows, permissions.split()))):
        accepted = "; ".join(permissions.replace(":", "=").split())
        headers = {"X-Accepted-GitHub-Permissions": accepted}
        raise Refusal(403, "Resource not accessible by integration", headers)


def _moved(call, repo):
    path = re.sub("^/repos/[^/]+/[^/]+", f"/repositories/{repo.id}", call.request.path)
    query = "?" + urlencode(call.query) if call.query else ""
    return Refusal(301, "Moved Permanently", {"Location": call.github.api_url + path + query})
