"""Runs git for one piece of work, which another thread may call off at any moment."""

import os
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from steward_core.errors import GitError, StewardError

_ENVIRONMENT = {
    "HOME": os.devnull,  # no .netrc
    "LC_ALL": "C",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_TERMINAL_PROMPT": "0",
}


class Aborted(StewardError):
    """The work was called off, ran out of time, or could not start."""


class GitFailed(GitError):
    def __init__(self, command: str, stderr: str) -> None:
        self.stderr = stderr
        lines = stderr.strip().splitlines() or ["no reason given"]
        cause = next((line for line in lines if line.startswith(("fatal:", "error:"))), lines[0])
        self.cause = cause.removeprefix("fatal: ").removeprefix("error: ")[:300]
        super().__init__(f"git {command} failed: {self.cause}")


class Runner:
    def __init__(self) -> None:
        self._aborted = threading.Event()
        self._stoppers: set[Callable[[], object]] = set()

    def abort(self) -> None:
        self._aborted.set()
        for stop in self._stoppers.copy():
            stop()

    def pause(self, seconds: float) -> None:
        if self._aborted.wait(seconds):
            raise Aborted("The work was called off")

    @contextmanager
    def stopped_by(self, stop: Callable[[], object]) -> Iterator[None]:
        """What `stop` breaks fails as `Aborted`, so it is never taken for damage."""
        self._stoppers.add(stop)
        try:
            self.pause(0)
            yield
        finally:
            self._stoppers.discard(stop)
            self.pause(0)

    def git(
        self,
        git_dir: Path,
        *args: str,
        env: Mapping[str, str] | None = None,
        stdin: str = "",
        timeout: float = 60,
    ) -> str:
        with _start(git_dir, args, env or {}) as process:
            try:
                with self.stopped_by(lambda: _kill(process)):
                    stdout, stderr = process.communicate(stdin.encode(), timeout)
            except subprocess.TimeoutExpired:
                raise Aborted(f"git {args[0]} did not finish in {timeout:.0f} s") from None
            finally:
                _kill(process)
        if process.returncode:
            raise GitFailed(args[0], stderr.decode(errors="replace").replace(str(git_dir), "."))
        return stdout.decode(errors="replace").strip()


def _start(git_dir: Path, args: tuple[str, ...], env: Mapping[str, str]) -> subprocess.Popen[bytes]:
    path = {"PATH": os.environ.get("PATH", os.defpath), "GIT_DIR": str(git_dir)}
    try:
        return subprocess.Popen(
            ["git", *args],
            cwd=git_dir,
            env={**_ENVIRONMENT, **path, **env},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    except OSError as error:
        raise Aborted(f"git could not be started: {error.strerror}") from None


def _kill(process: subprocess.Popen[bytes]) -> None:
    """The whole group, since git's transport helpers outlive it."""
    if process.returncode is None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
