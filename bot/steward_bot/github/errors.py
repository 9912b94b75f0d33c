"""What can go wrong with GitHub, sorted by what the caller should do about it."""

import time

from steward_core.errors import StewardError


class GitHubError(StewardError):
    pass


class Transient(GitHubError):
    """Try again later. If this was a write, it may have landed."""


class Gone(GitHubError):
    """The pull request, repository or installation no longer exists for us. Drop the job."""


class Refused(GitHubError):
    """GitHub understood the request and said no."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class RateLimited(GitHubError):
    """Send nothing more for this installation before `until`, in seconds since the epoch."""

    def __init__(self, until: float) -> None:
        self.until = until
        super().__init__(f"GitHub's rate limit is reached. It resets in {self.retry_after:.0f} s")

    @property
    def retry_after(self) -> float:
        return max(self.until - time.time(), 0.0)
