"""Whose fault a failed fetch is. Git's exit status is the same for all, so its words decide."""

import re

from steward_bot.mirror.runner import GitFailed
from steward_core.errors import GitError, StewardError
from steward_core.quoting import visible


class FetchError(StewardError):
    """The remote did not give what was asked for. The clone is not to blame."""


class NoSuchRef(FetchError):
    pass


class Denied(FetchError):
    """The token was refused. For a private repository that reads as "not found"."""


_SIGNS: tuple[tuple[type[StewardError], str], ...] = (
    (FetchError, "No space left"),
    (GitError, "corrupt|bad object|broken|inflate|packfile|unresolved delta|cannot lock"),
    (NoSuchRef, "couldn't find remote ref"),
    (Denied, "Authentication failed|could not read Username|' not found|error: 40[13]"),
    (FetchError, "unable to access|RPC failed|hung up|disconnect|early EOF|protocol error"),
    (FetchError, "remote error|not our ref|unadvertised|expected |is this a git repository"),
)


def classify_error(error: GitFailed, url: str) -> StewardError:
    """What is not plainly the remote's fault counts as damage, which a new clone mends."""
    # Neither the repository's name nor a branch's may pass for one of git's phrases.
    said = re.sub(r"refs/heads/\S+", "", error.stderr.replace(url, ""))
    kind = next((kind for kind, sign in _SIGNS if re.search(sign, said)), GitError)
    cause = re.sub("://[^/ ]*@", "://", error.cause)  # a proxy's password
    return kind(f"Could not fetch from GitHub: {visible(cause)}")
