"""Users, Apps and installations, as JSON."""

import zlib

_USER_LINKS = (
    "followers following gists starred subscriptions organizations repos events received_events"
)
_LONG_AGO = "2020-01-01T00:00:00Z"


def links(url, names):
    """The `…_url` fields that GitHub's description requires and no client of ours follows."""
    return {f"{name}_url": f"{url}/{name}" for name in names.split()}


def identity(kind, id):
    return {"id": id, "node_id": f"{kind}_{id}"}


def stable_id(name):
    return zlib.crc32(name.encode())


def user_json(github, login, kind="User"):
    if login is None:
        return None
    url = f"{github.api_url}/users/{login}"
    return {
        **identity("U", stable_id(login)),
        **links(url, _USER_LINKS),
        "login": login,
        "type": "Bot" if login.endswith("[bot]") else kind,
        "url": url,
        "html_url": f"{github.web_url}/{login}",
        "avatar_url": f"{github.web_url}/{login}.png",
        "gravatar_id": "",
        "site_admin": False,
    }


def app_json(github, app):
    if app is None:
        return None
    return {
        **identity("A", app.id),
        "slug": app.slug,
        "name": app.name,
        "client_id": app.client_id,
        "owner": user_json(github, app.owner, "Organization"),
        "description": "",
        "external_url": github.web_url,
        "html_url": f"{github.web_url}/{'github-apps' if github.prefix else 'apps'}/{app.slug}",
        "created_at": _LONG_AGO,
        "updated_at": _LONG_AGO,
        "permissions": dict(app.permissions),
        "events": list(app.events),
    }


def installation_json(installation):
    github, id = installation.github, installation.id
    account = user_json(github, installation.owner, "Organization")
    return {
        "id": id,
        "account": account,
        "app_id": github.app.id,
        "app_slug": github.app.slug,
        "target_id": account["id"],
        "target_type": account["type"],
        "repository_selection": "selected",
        "access_tokens_url": f"{github.api_url}/app/installations/{id}/access_tokens",
        "repositories_url": f"{github.api_url}/installation/repositories",
        "html_url": f"{github.web_url}/settings/installations/{id}",
        "permissions": dict(installation.permissions),
        "events": list(installation.events),
        "created_at": installation.created_at,
        "updated_at": installation.created_at,
        "single_file_name": None,
        "suspended_by": user_json(github, "ada") if installation.suspended else None,
        "suspended_at": installation.created_at if installation.suspended else None,
    }
