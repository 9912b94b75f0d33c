"""Starts git, and stops it again."""

import contextlib
import os
import subprocess
import time
from collections.abc import Collection, Mapping
from pathlib import Path

from steward_core.errors import GitError
from steward_core.quoting import shorten, visible

_READ_ONLY = {
    "LC_ALL": "C",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
}
# A hook inherits these, and they would override the folder that we were asked to read.
_REDIRECTS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX")


def clean_environment() -> dict[str, str]:
    """For a repository of ours: nothing of the machine's configuration applies."""
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    return kept | _READ_ONLY | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


def user_environment() -> dict[str, str]:
    """For a person's clone, whose configuration says what is ignored and how lines end."""
    return {k: v for k, v in os.environ.items() if k not in _REDIRECTS} | _READ_ONLY


def decode(raw: bytes) -> str:
    """Paths are bytes to git; this keeps every one of them."""
    return raw.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


class Git:
    """Runs git in one folder, until a deadline or until closed."""

    def __init__(self, folder: Path, env: Mapping[str, str], timeout: float | None = None) -> None:
        self.folder = folder
        self._env = dict(env)
        self._deadline = None if timeout is None else time.monotonic() + timeout
        self._running: set[subprocess.Popen[bytes]] = set()
        self._closed = False

    def run(
        self,
        *args: str,
        stdin: bytes = b"",
        ok: Collection[int] = (0,),
        env: Mapping[str, str] | None = None,
    ) -> bytes:
        process = self.start(*args, stderr=subprocess.PIPE, env=env)
        try:
            output, complaint = process.communicate(stdin, timeout=self.time_left())
        except subprocess.TimeoutExpired:
            raise GitError(f"git {args[0]} took too long") from None
        finally:
            self.stop(process)
        if process.returncode not in ok:
            raise GitError(f"git {args[0]} failed: {_cause(complaint, process.returncode)}")
        return output

    def start(
        self, *args: str, stderr: int = subprocess.DEVNULL, env: Mapping[str, str] | None = None
    ) -> subprocess.Popen[bytes]:
        self.time_left()
        try:
            process = subprocess.Popen(
                ["git", "-C", self.folder, "-c", "core.fsmonitor=false", *args],
                env=self._env | dict(env or {}),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
            )
        except OSError as error:
            raise GitError(f"cannot run git: {error.strerror}. Is it installed?") from error
        self._running.add(process)
        return process

    def stop(self, process: subprocess.Popen[bytes]) -> None:
        self._running.discard(process)
        process.kill()
        process.wait()
        for pipe in (process.stdin, process.stdout, process.stderr):
            if pipe:
                with contextlib.suppress(OSError):
                    pipe.close()

    def time_left(self) -> float | None:
        if self._closed:
            raise GitError("reading the repository was cancelled")
        if self._deadline is None:
            return None
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise GitError("reading the repository took too long")
        return left

    def close(self) -> None:
        self._closed = True
        for process in list(self._running):
            self.stop(process)


def _cause(complaint: bytes, status: int) -> str:
    lines = complaint.decode("utf-8", "replace").strip().splitlines()
    fatal = [line.removeprefix("fatal: ") for line in lines if line.startswith("fatal: ")]
    return visible(shorten([*fatal, *lines, f"exit status {status}"][0], 300))
