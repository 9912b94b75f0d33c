"""The App, its installations and their tokens."""

from tests.standin.messages import Refusal, found, json_response
from tests.standin.payloads.accounts import app_json, installation_json
from tests.standin.payloads.repositories import repository_json
from tests.standin.rest.routing import REPO, route
from tests.standin.state.clock import timestamp
from tests.standin.state.tokens import grants


@route("apps.get_authenticated", "GET /app", "jwt")
def get_app(call):
    count = {"installations_count": len(call.github.installations)}
    return app_json(call.github, call.github.app) | count


@route("apps.create_from_manifest", "POST /app-manifests/{code}/conversions", "nothing")
def convert_manifest(call, code):
    app = call.github.app = found(call.github.conversions.pop(code, None))
    secrets = {
        "pem": app.private_key,
        "webhook_secret": app.webhook_secret,
        "client_secret": "the stand-in's client secret",
    }
    return json_response(app_json(call.github, app) | secrets, 201)


@route("apps.list_installations", "GET /app/installations", "jwt")
def list_installations(call):
    return call.page(list(call.github.installations.values()), installation_json)


@route("apps.get_installation", "GET /app/installations/{installation_id}", "jwt")
def get_installation(call, installation_id):
    return installation_json(found(call.github.installations.get(installation_id)))


@route("apps.get_repo_installation", f"GET {REPO}/installation", "jwt")
def get_repository_installation(call):
    return installation_json(found(call.repo.installation))


@route(
    "apps.create_installation_access_token",
    "POST /app/installations/{installation_id}/access_tokens",
    "jwt",
)
def create_token(call, installation_id):
    installation = found(call.github.installations.get(installation_id))
    if installation.suspended:
        raise Refusal(403, "This installation has been suspended")
    permissions = call.json.get("permissions", {})
    if not all(grants(installation.permissions, *wanted) for wanted in permissions.items()):
        raise Refusal(422, "The permissions requested are not granted to this installation.")
    secret = installation.token(_chosen_repositories(installation, call.json), **permissions)
    token = call.github.tokens[secret]
    content = {"expires_at": timestamp(token.expires), "permissions": token.permissions}
    return json_response({"token": secret} | content, 201)


def _chosen_repositories(installation, body):
    ids = {key: repo.id for repo in installation.repositories for key in (repo.id, repo.name)}
    wanted = body.get("repository_ids", []) + body.get("repositories", [])
    if not set(wanted) <= set(ids):
        raise Refusal(
            422,
            "There is at least one repository that does not exist"
            " or is not accessible to the parent installation.",
        )
    return {ids[key] for key in wanted} or None


@route("apps.list_repos_accessible_to_installation", "GET /installation/repositories", "token")
def list_repositories(call):
    reached = [repo for repo in call.github.repositories.values() if call.token.reaches(repo)]
    return call.page(reached, repository_json, "repositories")


@route("rate_limit.get", "GET /rate_limit", "token")
def get_rate_limit(call):
    figures = call.token.quota.figures()
    return {"resources": {"core": figures, "search": figures}}


@route("users.get_authenticated", "GET /user", "token")
def get_user(call):
    raise Refusal(403, "Resource not accessible by integration")
