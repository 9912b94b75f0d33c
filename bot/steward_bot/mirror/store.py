"""The cache as a job sees it: "bring these commits, and let me read them"."""

import asyncio
import contextvars
import hashlib
import logging
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from steward_bot.mirror.clone import Clone, Wanted
from steward_bot.mirror.gc import GarbageCollector, clones_in, remove
from steward_bot.mirror.locks import Lock, passing_lock
from steward_bot.mirror.remote import Remote
from steward_bot.mirror.runner import Runner
from steward_core import Repository
from steward_core.errors import GitError

T = TypeVar("T")

_MAX_THREADS = 64  # more than any queue runs jobs
_SECONDS_TO_STOP = 2

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Fetched:
    repository: Repository
    tip: str  # of the branch that was wanted
    clone: Clone


class GitCache:
    """Any number of threads and processes may share one folder."""

    def __init__(self, path: Path, max_bytes: int) -> None:
        self._root = path.absolute()
        self._threads = ThreadPoolExecutor(_MAX_THREADS, "engine")
        self._gc = GarbageCollector(self._root, max_bytes)

    def holds(self, repo_id: int) -> bool:
        return any(self._path(repo_id).glob("refs/*/*"))

    def repository_ids(self) -> set[int]:
        return {int(path.stem) for path in clones_in(self._root)}

    async def read(
        self, repo_id: int, remote: Remote, wanted: Wanted, reader: Callable[[Fetched], T]
    ) -> T:
        """Runs `reader` in a thread. Cancelling this ends its git processes."""
        path = self._path(repo_id)
        try:
            return await self._in_thread(
                lambda runner: _read(Clone(path, remote, runner), wanted, reader)
            )
        finally:
            self._gc.after_use(path)

    async def forget(self, repo_id: int) -> None:
        """Deletes the clone, once whoever is reading it has finished."""

        def delete(runner: Runner) -> None:
            with suppress(FileNotFoundError), closing(Lock(self._path(repo_id), True)) as lock:
                lock.wait(runner)
                remove(lock)

        await self._in_thread(delete)

    def lock(self, name: str) -> AbstractAsyncContextManager[None]:
        """Excludes everyone else who shares this folder and asks for the same name."""
        return passing_lock(self._root / f"{hashlib.sha256(name.encode()).hexdigest()[:32]}.lock")

    async def aclose(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        await asyncio.to_thread(self._gc.close)

    def _path(self, repo_id: int) -> Path:
        return self._root / f"{repo_id:d}.git"

    async def _in_thread(self, work: Callable[[Runner], T]) -> T:
        runner, context = Runner(), contextvars.copy_context()  # the job's name, for the logs
        running = asyncio.wrap_future(self._threads.submit(context.run, work, runner))
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            running.add_done_callback(lambda done: done.cancelled() or done.exception())
            runner.abort()
            await asyncio.wait([running], timeout=_SECONDS_TO_STOP)
            raise


def _read(clone: Clone, wanted: Wanted, reader: Callable[[Fetched], T]) -> T:
    with _in_use(clone) as lock:
        is_old = any(clone.path.iterdir())
        try:
            return _fetch_and_read(clone, wanted, reader)
        except GitError as error:
            if not is_old:
                raise
            log.warning("Replacing a clone that seems damaged: %s", error)
            lock.wait(clone.runner)
            remove(lock)
    with _in_use(clone):
        return _fetch_and_read(clone, wanted, reader)


def _fetch_and_read(clone: Clone, wanted: Wanted, reader: Callable[[Fetched], T]) -> T:
    tip = clone.fetch(wanted)
    with (
        Repository.bare(clone.path, clone.fetch_blobs) as repository,
        clone.runner.stopped_by(repository.close),
    ):
        return reader(Fetched(repository, tip, clone))


@contextmanager
def _in_use(clone: Clone) -> Iterator[Lock]:
    """Keeps the clone from being deleted, and marks it as lately used."""
    while True:
        clone.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        clone.path.mkdir(mode=0o700, exist_ok=True)
        try:
            lock = Lock(clone.path, is_folder=True)
        except FileNotFoundError:  # evicted this instant
            continue
        with closing(lock):
            lock.wait(clone.runner, shared=True)
            if lock.is_current:
                os.utime(clone.path)
                yield lock
                return
