"""Runs git for one task, which another thread may cancel at any moment."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from steward_core.errors import StewardError
from steward_core.git.process import Git, GitStopped


class Aborted(StewardError):
    """The work was cancelled, ran out of time, or could not start."""


class Runner:
    def __init__(self) -> None:
        self._aborted = threading.Event()
        self._stoppers: set[Callable[[], object]] = set()
        self._reason: StewardError = Aborted("The work was cancelled")

    def abort(self, reason: StewardError | None = None) -> None:
        self._reason = reason or self._reason
        self._aborted.set()
        for stop in self._stoppers.copy():
            stop()

    def sleep(self, seconds: float) -> None:
        if self._aborted.wait(seconds):
            raise self._reason

    @contextmanager
    def stopped_by(self, stop: Callable[[], object]) -> Iterator[None]:
        """Calls `stop` on an abort. An error that this causes is never taken for damage."""
        self._stoppers.add(stop)
        try:
            self.sleep(0)
            yield
        except Exception as error:
            self.sleep(0)
            if isinstance(error, GitStopped):
                raise Aborted(str(error)) from None
            raise
        finally:
            self._stoppers.discard(stop)

    def git(
        self,
        git_dir: Path,
        *args: str,
        env: Mapping[str, str] | None = None,
        stdin: str = "",
        timeout: float = 60,
    ) -> str:
        git = Git.isolated(git_dir, timeout)
        with self.stopped_by(git.close):
            return git.run(*args, stdin=stdin.encode(), env=env).decode(errors="replace").strip()
