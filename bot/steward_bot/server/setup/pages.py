"""Fills in the templates. They need no script, and load nothing from anywhere."""

import json
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from starlette.responses import HTMLResponse

from steward_bot.server.setup.conversion import NewApp
from steward_bot.server.setup.form import Form
from steward_core.render.checks import CHECK_NAMES

PURPOSES = {
    "checks": "Report the two checks",
    "contents": "Read the records and the code that they cite",
    "issues": "Post the weekly review as an issue",
    "merge_queues": "Check a merge queue's commits",
    "metadata": "List the repositories",
    "pull_requests": "Comment, and suggest fixes",
}

_RELOAD_SECONDS = 2
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": f"{_POLICY}; frame-src 'self'; frame-ancestors 'none'",
    # The token is in the URL, and must not travel on to GitHub.
    "Referrer-Policy": "strict-origin",
}


class _Html(str):
    """Already escaped."""


def form_page(
    token: str, form: Form, github_url: str, port: int, problem: str | None = None
) -> HTMLResponse:
    content = _fill(
        "form",
        token=token,
        public_url=form.public_url,
        organisation=form.organisation,
        github_url=github_url,
        port=port,
        problem=_fill("alert", message=problem) if problem else "",
        tunnel_open="" if form.public_url and not problem else "open",
    )
    return _page("Register your GitHub App", content, step=1, status=400 if problem else 200)


def confirm_page(manifest: Mapping[str, Any], action: str, organisation: str) -> HTMLResponse:
    rows = (
        _fill("permission", name=name.replace("_", " "), level=level, why=PURPOSES.get(name, ""))
        for name, level in manifest["default_permissions"].items()
    )
    content = _fill(
        "confirm",
        action=action,
        manifest=json.dumps(manifest),
        owner=organisation or "your personal account",
        hook_url=manifest["hook_attributes"]["url"],
        permissions=_Html("".join(rows)),
    )
    return _page("What the App will be allowed to do", content, step=2)


def done_page(app: NewApp, saved_at: object, frame_key: str) -> HTMLResponse:
    secret = app.credentials.webhook_secret
    content = _fill(
        "done",
        saved_at=saved_at,
        secret_note="" if app.github_has_secret else _fill("secret", secret=secret),
        install_url=app.install_url,
        frame_key=frame_key,
        checks="\n".join(CHECK_NAMES.values()),
    )
    return _page(f"{app.name} is registered", content, step=3)


def webhook_frame(has_arrived: bool) -> HTMLResponse:
    headers = _HEADERS | {"Content-Security-Policy": f"{_POLICY}; frame-ancestors 'self'"}
    if has_arrived:
        state, message = "arrived", "✓ A webhook has arrived from GitHub."
    else:
        state, message = "waiting", "Waiting for the first webhook…"
        headers["Refresh"] = str(_RELOAD_SECONDS)
    frame = _fill("webhook", state=state, message=message, style=_Html(_read("style.css")))
    return HTMLResponse(frame, headers=headers)


def error_page(title: str, message: str, status: int) -> HTMLResponse:
    return _page(title, _fill("alert", message=message), step=0, status=status)


def _page(title: str, content: _Html, step: int, status: int = 200) -> HTMLResponse:
    style = _Html(_read("style.css"))
    page = _fill("layout", title=title, content=content, step=step, style=style)
    return HTMLResponse(page, status, _HEADERS)


def _fill(template: str, /, **values: object) -> _Html:
    escaped = {k: v if isinstance(v, _Html) else escape(str(v)) for k, v in values.items()}
    return _Html(Template(_read(f"{template}.html")).substitute(escaped))


def _read(name: str) -> str:
    return files("steward_bot.server.setup").joinpath("templates", name).read_text("utf-8")
