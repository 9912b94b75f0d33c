"""GitHub's manifest flow: our two pages, GitHub's page, and the callback."""

import asyncio
import hmac
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from steward_bot.credentials import Credentials, save_credentials
from steward_bot.queue.status import read_status
from steward_bot.server.setup import pages
from steward_bot.server.setup.conversion import NewApp, convert
from steward_bot.server.setup.form import Form
from steward_bot.server.setup.manifest import build_manifest
from steward_bot.settings import Settings
from steward_core.errors import StewardError

OnRegistered = Callable[[Credentials], Awaitable[None]]

log = logging.getLogger(__name__)


def setup_routes(settings: Settings, token: str, on_registered: OnRegistered) -> list[BaseRoute]:
    """The setup routes. They require `token`, and answer only until an App is registered."""
    setup = _Setup(settings, token, on_registered)
    return [
        Route("/setup", setup.ask),
        Route("/setup/callback", setup.finish),
        Route("/setup/webhook", setup.confirm_webhook),
    ]


class _Setup:
    def __init__(self, settings: Settings, token: str, on_registered: OnRegistered) -> None:
        self._settings, self._token, self._on_registered = settings, token, on_registered
        self._state = secrets.token_urlsafe(32)
        self._finishing = asyncio.Lock()
        self._registered_at: float | None = None
        self._frame_key = secrets.token_urlsafe(32)  # known only to the last page
        # GitHub hands over the key once, so it stays here until it is on disk.
        self._unsaved: NewApp | None = None

    async def ask(self, request: Request) -> Response:
        if not self._admits(request, "token", self._token):
            message = "Open the link that context-steward serve printed when it last started."
            return pages.error_page("The setup token is missing or wrong", message, 403)
        query, github_url = request.query_params, self._settings.github_url
        port = (request.scope.get("server") or ("", 0))[1]
        if "public_url" not in query:
            return pages.form_page(self._token, self._guess(request), github_url, port)
        form = Form.as_typed(query["public_url"], query.get("organisation", ""))
        if problem := form.problem(self._settings):
            return pages.form_page(self._token, form, github_url, port, problem)
        way_back = f"{_browser_root(request, form.public_url)}/setup/callback"
        action = f"{form.registration_url(github_url)}?state={self._state}"
        manifest = build_manifest(form.public_url, way_back)
        return pages.confirm_page(manifest, action, form.organisation)

    async def finish(self, request: Request) -> Response:
        async with self._finishing:
            if not (
                self._admits(request, "state", self._state) and request.query_params.get("code")
            ):
                message = (
                    "This registration was not started here, or the server has restarted since. "
                    "If GitHub created an App, delete it. Then open the newest setup link."
                )
                return pages.error_page("Nothing was saved", message, 403)
            try:
                return await self._register(request.query_params["code"])
            except StewardError as error:
                return pages.error_page("The App is not set up yet", str(error), 502)

    async def confirm_webhook(self, request: Request) -> Response:
        """The frame on the last page, which reloads until a signed webhook has been stored."""
        if self._registered_at is None or not _carries(request, "key", self._frame_key):
            raise HTTPException(404)
        status = None
        with suppress(StewardError):  # the database may still be starting
            status = await asyncio.to_thread(read_status, self._settings)
        last_webhook = status.last_webhook if status else None
        return pages.webhook_frame(has_arrived=(last_webhook or 0) >= self._registered_at)

    async def _register(self, code: str) -> Response:
        app = self._unsaved = self._unsaved or await convert(self._settings, code)
        try:
            path = save_credentials(self._settings.data_dir, app.credentials)
        except OSError as error:
            message = (
                f"{self._settings.data_dir} cannot be written: {error.strerror}. "
                "Fix that without stopping the server, then reload this page."
            )
            return pages.error_page("The credentials are not saved yet", message, 500)
        self._registered_at, self._unsaved = time.time(), None
        log.info("The App is registered. Install it at %s", app.install_url)
        await self._on_registered(app.credentials)
        return pages.done_page(app, path, self._frame_key)

    def _admits(self, request: Request, name: str, secret: str) -> bool:
        if self._registered_at is not None:
            raise HTTPException(404)
        return _carries(request, name, secret)

    def _guess(self, request: Request) -> Form:
        guess = Form(self._settings.public_url or str(request.base_url).rstrip("/"))
        return Form("") if guess.problem(self._settings) else guess


def _carries(request: Request, name: str, secret: str) -> bool:
    return hmac.compare_digest(request.query_params.get(name, "").encode(), secret.encode())


def _browser_root(request: Request, public_url: str) -> str:
    """Our address as the browser sees it, which may be localhost or a proxy."""
    seen = urlsplit(request.headers.get("referer") or str(request.base_url))
    is_public = seen.netloc == urlsplit(public_url).netloc
    return public_url if is_public else f"{seen.scheme}://{seen.netloc}"
