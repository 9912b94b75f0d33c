"""Access tokens, and the hourly quota that they draw on."""

import secrets
import time
from dataclasses import dataclass, field

_HOUR = 3600
_LEVELS = (None, "read", "write")


def grants(permissions, name, level):
    return level in _LEVELS and _LEVELS.index(permissions.get(name)) >= _LEVELS.index(level)


@dataclass
class Quota:
    limit: int
    used: int = 0
    reset: int = 0

    @property
    def remaining(self):
        if time.time() >= self.reset:
            self.used, self.reset = 0, int(time.time()) + _HOUR
        return max(self.limit - self.used, 0)

    def figures(self):
        remaining = self.remaining
        return {"limit": self.limit, "remaining": remaining, "used": self.used, "reset": self.reset}


@dataclass(eq=False)
class Token:
    app: object
    permissions: dict[str, str]
    quota: Quota
    installation: object = None
    repository_ids: set[int] | None = None
    refusals_left: int = 0
    expires: float = field(default_factory=lambda: time.time() + _HOUR)

    def issue(self, github):
        """Returns the secret, which is as long and as punctuated as GitHub's newer ones."""
        secret = f"ghs_{self.app.id}_" + ".".join(secrets.token_urlsafe(128) for _ in range(3))
        github.tokens[secret] = self
        return secret

    def present(self):
        """Counts as one use. Returns whether GitHub knows the token at this moment."""
        self.refusals_left -= 1
        is_revoked = self.installation and self.installation.uninstalled
        return self.refusals_left < 0 and time.time() < self.expires and not is_revoked

    @property
    def is_suspended(self):
        return bool(self.installation and self.installation.suspended)

    def reaches(self, repo):
        if self.installation and repo.installation is not self.installation:
            return False
        return self.repository_ids is None or repo.id in self.repository_ids

    def allows(self, permission):
        return grants({"metadata": "read"} | self.permissions, *permission.split(":"))
