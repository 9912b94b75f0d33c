"""Failures that we expect. Anything else that is raised is a bug."""


class StewardError(Exception):
    """The work could not be done. The message is one line that names the cause."""


class GitError(StewardError):
    """A git command failed, or an object that it needs is absent."""


class MissingContent(GitError):
    """A clone lacks a file's content, and has no way to fetch it."""


class LimitError(StewardError):
    """The repository is past a documented limit, so trying again will not help."""
