"""A GitHub App's registration."""

import time
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import jwt
import yaml
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

_APP_YML = Path(__file__).parents[3] / "app.yml"
_LONGEST_JWT_SECONDS = 600


@dataclass(eq=False)
class App:
    id: int
    name: str
    permissions: dict[str, str] = field(default_factory=dict)
    events: list[str] = field(default_factory=list)
    owner: str = "acme"
    webhook_secret: str = "the stand-in's webhook secret"
    hook_url: str | None = None
    manifest: dict | None = None

    @classmethod
    def from_app_yml(cls):
        return cls.from_manifest(42, yaml.safe_load(_APP_YML.read_bytes()))

    @classmethod
    def from_manifest(cls, id, manifest, **details):
        return cls(
            id,
            manifest["name"],
            dict(manifest.get("default_permissions", {})),
            list(manifest.get("default_events", [])),
            hook_url=manifest.get("hook_attributes", {}).get("url"),
            manifest=manifest,
            **details,
        )

    @property
    def slug(self):
        return "-".join(self.name.lower().split())

    @property
    def login(self):
        return f"{self.slug}[bot]"

    @property
    def client_id(self):
        return f"Iv23li{self.id:014}"

    @property
    def private_key(self):
        return (
            _key(self.id)
            .private_bytes(
                serialization.Encoding.PEM,
                serialization.PrivateFormat.TraditionalOpenSSL,
                serialization.NoEncryption(),
            )
            .decode()
        )

    def jwt(self, **claims):
        now = int(time.time())
        claims = {"iat": now - 60, "exp": now + 540, "iss": str(self.id)} | claims
        return jwt.encode(claims, _key(self.id), "RS256")

    def accepts(self, token):
        options = {"require": ["iat", "exp", "iss"]}
        try:
            claims = jwt.decode(token or "", _key(self.id).public_key(), ["RS256"], options)
        except jwt.InvalidTokenError:
            return False
        is_brief = claims["exp"] <= time.time() + _LONGEST_JWT_SECONDS
        return is_brief and str(claims["iss"]) in (str(self.id), self.client_id)


ACTIONS = App(15368, "GitHub Actions", owner="github")


@cache
def _key(app_id):
    """One key per App id and process, since making one is slow."""
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)
