"""Trades the code that GitHub gave the browser for the new App's credentials."""

import secrets
from dataclasses import dataclass
from urllib.parse import quote as percent_encode

import httpx

from steward_bot.credentials import Credentials
from steward_bot.settings import Settings
from steward_core.errors import StewardError

_RELOAD = "Reload this page within an hour to try again."


@dataclass(frozen=True, slots=True)
class NewApp:
    name: str
    html_url: str
    credentials: Credentials
    github_has_secret: bool  # if not, we made one up, for the operator to paste there

    @property
    def install_url(self) -> str:
        return f"{self.html_url}/installations/new"


async def convert(settings: Settings, code: str) -> NewApp:
    url = f"{settings.github_api_url}/app-manifests/{percent_encode(code, safe='')}/conversions"
    try:
        async with httpx.AsyncClient(timeout=30) as client:
            response = await client.post(url, headers={"Accept": "application/vnd.github+json"})
    except httpx.HTTPError as error:
        cause = type(error).__name__
        raise StewardError(
            f"{settings.github_api_url} gave no answer ({cause}). {_RELOAD}"
        ) from None
    if response.status_code in (404, 422):
        raise StewardError(
            "GitHub's registration code has expired or was already used. If the App was "
            "created, delete it in GitHub's settings. Then open the setup link again."
        )
    if not response.is_success:
        raise StewardError(f"GitHub answered {response.status_code}. {_RELOAD}")
    return _new_app(response, settings)


def _new_app(response: httpx.Response, settings: Settings) -> NewApp:
    try:
        app = response.json()
        secret = app.get("webhook_secret")
        credentials = Credentials(str(app["id"]), app["pem"], secret or secrets.token_hex(32))
        html_url = app.get("html_url") or f"{settings.github_url}/apps/{app['slug']}"
    except (ValueError, KeyError, AttributeError):
        raise StewardError(
            f"The answer from {settings.github_api_url} holds no credentials. "
            "Is STEWARD_GITHUB_API_URL right?"
        ) from None
    return NewApp(app.get("name") or "The App", html_url, credentials, bool(secret))
