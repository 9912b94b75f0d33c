"""A long-lived `git cat-file`, so that many look-ups cost one process."""

import subprocess
from collections.abc import Iterable, Iterator
from typing import IO

from steward_core.errors import GitError
from steward_core.git.process import Git, encode

# Requests go out in bursts that fit the smallest pipe, so writing never waits on unread replies.
_BURST_BYTES = 4000


class CatFile:
    """Each method answers in the order asked, with None for an object that is not there."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._processes: dict[str, subprocess.Popen[bytes]] = {}

    def sizes(self, names: Iterable[str]) -> list[int | None]:
        return [size for size, _ in self._ask("--batch-check", names)]

    def contents(self, names: Iterable[str]) -> Iterator[bytes | None]:
        """Read this to its end before asking for anything else."""
        for size, replies in self._ask("--batch", names):
            content = None if size is None else replies.read(size + 1)
            if content is not None and len(content) - 1 != size:
                raise GitError("git cat-file stopped in the middle of an object")
            yield content and content[:-1]

    def _ask(self, mode: str, names: Iterable[str]) -> Iterator[tuple[int | None, IO[bytes]]]:
        for burst in _bursts(names):
            self._git.time_left()
            if mode not in self._processes:
                self._processes[mode] = self._git.start("cat-file", f"{mode}=%(objectsize)")
            requests, replies = self._processes[mode].stdin, self._processes[mode].stdout
            assert requests and replies
            try:
                requests.write(b"".join(burst))
                requests.flush()
                for _ in burst:
                    yield _size(replies.readline()), replies
            except (OSError, ValueError) as error:
                raise GitError("git cat-file stopped before it had answered") from error


def _size(header: bytes) -> int | None:
    if not header:
        raise GitError("git cat-file stopped before it had answered; is the repository damaged?")
    return int(header) if header[:-1].isdigit() else None


def _bursts(names: Iterable[str]) -> Iterator[list[bytes]]:
    burst: list[bytes] = []
    size = 0
    for name in names:
        request = encode(name) + b"\n"
        if burst and size + len(request) > _BURST_BYTES:
            yield burst
            burst, size = [], 0
        burst.append(request)
        size += len(request)
    if burst:
        yield burst
