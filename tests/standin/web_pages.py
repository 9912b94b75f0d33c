"""The pages that a browser meets while it registers an App from a manifest and installs it."""

import ipaddress
import json
import re
import secrets
from functools import partial
from html import escape
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.standin.messages import Response
from tests.standin.state.app import App

_KEYS = {
    *("name", "url", "description", "public", "hook_attributes", "redirect_url", "callback_urls"),
    *("setup_url", "setup_on_update", "default_permissions", "default_events"),
    "request_oauth_on_install",
}
_PERMISSION_FOR_EVENT = {
    "check_run": "checks",
    "check_suite": "checks",
    "issue_comment": "issues",
    "issues": "issues",
    "merge_group": "merge_queues",
    "pull_request": "pull_requests",
    "pull_request_review_comment": "pull_requests",
    "push": "contents",
    "repository": "metadata",
}
_LONGEST_NAME = 34


def find(request):
    for pattern, page in _PAGES.items():
        if match := re.fullmatch(pattern, f"{request.method} {request.path}"):
            return partial(page, **match.groupdict())
    return None


def _offer(github, request, organisation):
    try:
        manifest = json.loads(_form(request)["manifest"])
        problems = list(_problems(manifest))
    except (KeyError, ValueError):
        problems = ["The manifest is not JSON"]
    if problems:
        return _page("Invalid GitHub App configuration", escape("; ".join(problems)), 422)
    ticket = secrets.token_hex(8)
    owner = organisation or "ada"
    github.manifests[ticket] = (manifest, owner, request.query.get("state"))
    form = (
        f'<form method="post" action="/settings/apps/manifest/{ticket}">'
        f'<label>GitHub App name <input name="name" value="{escape(manifest.get("name", ""))}">'
        f"</label><button>Create GitHub App for {escape(owner)}</button></form>"
    )
    return _page("Create GitHub App", form)


def _confirm(github, request, ticket):
    manifest, owner, state = github.manifests.pop(ticket)
    code = secrets.token_hex(20)
    github.conversions[code] = App.from_manifest(
        github.app.id + 1,
        manifest | {"name": _form(request)["name"]},
        owner=owner,
        webhook_secret=secrets.token_hex(20),
    )
    query = urlencode({"code": code} | ({"state": state} if state else {}))
    return Response(302, b"", {"Location": f"{manifest['redirect_url']}?{query}"})


def _install(github, request, slug):
    if slug != github.app.slug:
        return _page("Page not found", "", 404)
    return _page(f"Install {escape(github.app.name)}", "")


def _problems(manifest):
    yield from (f"{key} is not a permitted key" for key in set(manifest) - _KEYS)
    if not manifest.get("url"):
        yield "url wasn't supplied"
    if len(manifest.get("name", "")) > _LONGEST_NAME:
        yield "Name is too long"
    if "hook_attributes" in manifest and not _is_public(manifest["hook_attributes"].get("url", "")):
        yield "Hook url is not supported because it isn't reachable over the public Internet"
    for event in manifest.get("default_events", []):
        if _PERMISSION_FOR_EVENT.get(event) not in manifest.get("default_permissions", {}):
            yield f"Default events are not supported by permissions: {event}"


def _is_public(url):
    host = urlsplit(url).hostname or "localhost"
    try:
        return ipaddress.ip_address(host).is_global
    except ValueError:
        return host != "localhost"


def _form(request):
    return dict(parse_qsl(request.body.decode()))


def _page(title, content, status=200):
    html = f'<!doctype html><link rel="icon" href="data:,"><title>{title}</title><h1>{title}</h1>'
    return Response(status, (html + content).encode(), {"Content-Type": "text/html; charset=utf-8"})


_PAGES = {
    r"POST (?:/organizations/(?P<organisation>[^/]+))?/settings/apps/new": _offer,
    r"POST /settings/apps/manifest/(?P<ticket>\w+)": _confirm,
    r"GET /(?:github-)?apps/(?P<slug>[^/]+)/installations/new": _install,
}
