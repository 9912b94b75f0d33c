"""Remembers what one agent has been told, as empty files in git's own folder."""

import contextlib
import shutil
import time
from pathlib import Path

from steward_core.text.digests import text_digest

_KEPT_SECONDS = 30 * 24 * 3600


class SessionMemory:
    """Where git's folder cannot be written, nothing is remembered, and the agent is told again."""

    def __init__(self, git_dir: Path, listener: str, head: str | None) -> None:
        self._folder = git_dir / "context-steward" / "sessions" / _digest(listener)
        with contextlib.suppress(OSError):
            self._folder.mkdir(parents=True)  # fails for all but a session's first event
            (self._folder / "start").write_text(head or "")
            _forget_old(self._folder.parent)

    @property
    def start(self) -> str:
        """The commit that was checked out at the session's first event."""
        try:
            return (self._folder / "start").read_text()
        except OSError:
            return ""

    def has(self, thing: object) -> bool:
        return (self._folder / _digest(thing)).exists()

    def claim(self, thing: object) -> bool:
        """Notes that `thing` is being said. Of calls that run at once, only one gets True."""
        try:
            (self._folder / _digest(thing)).touch(exist_ok=False)
        except OSError as error:
            return not isinstance(error, FileExistsError)
        return True


def _digest(thing: object) -> str:
    """A safe file name, whatever an agent or a record has put in `thing`."""
    return text_digest(ascii(thing))


def _forget_old(sessions: Path) -> None:
    for folder in sessions.iterdir():
        if folder.stat().st_mtime < time.time() - _KEPT_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)
