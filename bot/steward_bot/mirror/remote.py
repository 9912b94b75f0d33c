"""Gives git the remote and its token through the environment, never an argument or a file."""

import base64
import os
from collections.abc import Mapping
from dataclasses import dataclass, field

_PROXIES = ("http_proxy", "https_proxy", "all_proxy", "no_proxy")
# Git may be built on a TLS library that ignores the variables which Python obeys.
_AUTHORITIES = {
    "GIT_SSL_CAINFO": ("GIT_SSL_CAINFO", "SSL_CERT_FILE", "CURL_CA_BUNDLE"),
    "GIT_SSL_CAPATH": ("GIT_SSL_CAPATH", "SSL_CERT_DIR"),
    "GIT_PROXY_SSL_CAINFO": ("GIT_PROXY_SSL_CAINFO", "SSL_CERT_FILE"),
}

# Without the first two, git takes a blob that was never fetched for damage.
PARTIAL_CLONE = {
    "remote.origin.promisor": "true",
    "remote.origin.partialclonefilter": "blob:none",
    "protocol.allow": "never",
    "gc.auto": "0",
    "maintenance.auto": "false",
    "core.fsync": "none",  # a clone that a power cut damages is simply fetched again
}


@dataclass(frozen=True, slots=True)
class Remote:
    url: str
    token: str = field(repr=False)

    def environment(self, settings: Mapping[str, str]) -> dict[str, str]:
        login = base64.b64encode(f"x-access-token:{self.token}".encode()).decode()
        access = {
            "remote.origin.url": self.url,
            f"http.{self.url}.extraHeader": f"Authorization: Basic {login}",
            "protocol.http.allow": "always",
            "protocol.https.allow": "always",
            "http.followRedirects": "false",
            "http.lowSpeedLimit": "1",
            "http.lowSpeedTime": "120",
        }
        return network_settings(os.environ) | as_environment(
            {**PARTIAL_CLONE, **access, **settings}
        )


def as_environment(settings: Mapping[str, str]) -> dict[str, str]:
    env = {"GIT_CONFIG_COUNT": str(len(settings))}
    for index, (key, value) in enumerate(settings.items()):
        env |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
    return env


def network_settings(environ: Mapping[str, str]) -> dict[str, str]:
    """The operator's proxy and certificate authorities, under the names that git reads."""
    sources = {name: (name, name.upper()) for name in _PROXIES} | _AUTHORITIES
    values = {
        name: next(filter(None, map(environ.get, known)), "") for name, known in sources.items()
    }
    return {name: value for name, value in values.items() if value}
