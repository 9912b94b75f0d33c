"""The two things that the operator tells us: where this server is, and who will own the App."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from steward_bot.settings import Settings

_URL = re.compile(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[^\s?#]*)?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Form:
    public_url: str
    organisation: str = ""  # empty for a personal account

    @classmethod
    def as_typed(cls, public_url: str, organisation: str) -> "Form":
        """Parses the form. Accepts a missing scheme, a pasted /webhook, an @ and a whole URL."""
        url = public_url.strip().rstrip("/").removesuffix("/webhook")
        url = f"https://{url}" if url and "://" not in url else url
        name = re.sub(r"^https?://[^/]+/(orgs/|organizations/)?|^@", "", organisation.strip())
        return cls(url, name.rstrip("/"))

    def problem(self, settings: Settings) -> str | None:
        if not _is_url(self.public_url):
            return "The public URL must look like https://steward.example.com."
        if not _can_reach(settings, self.public_url):
            return f"GitHub cannot reach {self.public_url}. Use a public URL, or a tunnel."
        if not re.fullmatch(r"[A-Za-z0-9_-]{0,39}", self.organisation):
            return "Give the organisation's name as it appears in its URL, such as acme-corp."
        return None

    def registration_url(self, github_url: str) -> str:
        owner = f"/organizations/{self.organisation}" if self.organisation else ""
        return f"{github_url}{owner}/settings/apps/new"


def _is_url(text: str) -> bool:
    try:
        return bool(_URL.fullmatch(text)) and urlsplit(text).port != 0
    except ValueError:
        return False


def _can_reach(settings: Settings, url: str) -> bool:
    """Guesses from the host name whether GitHub can reach a URL.

    An Enterprise Server may share our private network.
    """
    if _is_this_machine(url):
        return _is_this_machine(settings.github_url)
    return settings.github_api_url.endswith("/api/v3") or not _is_private(url)


def _is_this_machine(url: str) -> bool:
    if address := _address(url):
        return address.is_loopback or address.is_unspecified
    return f".{urlsplit(url).hostname}".endswith(".localhost")


def _is_private(url: str) -> bool:
    if address := _address(url):
        return not address.is_global
    host = urlsplit(url).hostname or ""
    return "." not in host or host.endswith((".local", ".internal"))


def _address(url: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(urlsplit(url).hostname or "")
    except ValueError:
        return None
