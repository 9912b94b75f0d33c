"""What a person may do in a repository."""

from tests.standin.messages import Refusal
from tests.standin.payloads.accounts import user_json
from tests.standin.rest.routing import REPO, route

_PERMISSIONS = {"maintain": "write", "triage": "read"}


@route(
    "repos.get_collaborator_permission_level",
    f"GET {REPO}/collaborators/{{username}}/permission",
    "metadata:read",
)
def get_permission(call, username):
    if username == "ghost":  # a deleted account
        raise Refusal(404, f"{username} is not a user")
    role = call.repo.role_of(username)
    user = user_json(call.github, username) | {"role_name": role}
    return {"permission": _PERMISSIONS.get(role, role), "role_name": role, "user": user}
