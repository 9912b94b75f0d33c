"""The cache as a task sees it: fetch these commits, and read them in a thread."""

import asyncio
import contextvars
import logging
import os
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import (
    AbstractAsyncContextManager,
    asynccontextmanager,
    closing,
    suppress,
)
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from steward_bot.mirror import lanes, volume
from steward_bot.mirror.clone import OBJECT_FORMATS, Clone, Wanted
from steward_bot.mirror.errors import Busy, DamagedClone, VolumeFull
from steward_bot.mirror.gc import GarbageCollector, clones_in, make_room, remove
from steward_bot.mirror.locks import Lock, named_lock
from steward_bot.mirror.remote import Remote
from steward_bot.mirror.runner import Runner
from steward_bot.mirror.volume import Space
from steward_core import Repository
from steward_core.errors import GitError
from steward_core.text.digests import text_digest

T = TypeVar("T")
Args = TypeVarTuple("Args")

_MAX_THREADS = 64  # more than any queue runs jobs
_SECONDS_TO_STOP = 2
_SPACE_POLL_SECONDS = 0.1

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Threads:
    """Runs the blocking steps of one task. Cancelling a step ends the task's git processes."""

    pool: ThreadPoolExecutor
    runner: Runner

    async def run(self, step: Callable[[*Args], T], *args: *Args) -> T:
        context = contextvars.copy_context()  # the job's name, for the logs
        running = asyncio.wrap_future(self.pool.submit(lambda: context.run(step, *args)))
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            running.add_done_callback(lambda done: done.cancelled() or done.exception())
            self.runner.abort()
            await asyncio.wait([running], timeout=_SECONDS_TO_STOP)
            raise


@dataclass(frozen=True, slots=True)
class Fetched:
    repository: Repository
    tip: str  # of the branch that was wanted
    clone: Clone
    threads: Threads


class GitCache:
    """Any number of threads and processes may share one folder."""

    def __init__(self, path: Path, max_bytes: int, lock_timeout: float | None = None) -> None:
        """`open` raises `Busy` after waiting `lock_timeout` seconds for another job."""
        self._lock_timeout = lock_timeout
        self._root = path.absolute()
        self._pool = ThreadPoolExecutor(_MAX_THREADS, "engine")
        self._gc = GarbageCollector(self._root, max_bytes)

    def holds(self, repo_id: int) -> bool:
        return lanes.is_cloned(self._path(repo_id))

    def is_cloning(self, repo_id: int) -> bool:
        return lanes.is_cloning(self._path(repo_id))

    def repository_ids(self) -> set[int]:
        return {int(path.stem) for path in clones_in(self._root)}

    @asynccontextmanager
    async def open(self, repo_id: int, remote: Remote, wanted: Wanted) -> AsyncIterator[Fetched]:
        """Fetches commits and trees. File contents are fetched as they are read.

        If git fails on a clone that was there before, it is deleted and `DamagedClone` is raised.
        """
        clone = Clone(self._path(repo_id), remote, Runner())
        threads = Threads(self._pool, clone.runner)
        async with self._within_volume(repo_id, wanted, clone), self._in_use(clone.path) as lock:
            is_old = any(clone.path.iterdir())
            try:
                tip = await threads.run(clone.fetch, wanted, self._lock_timeout)
                algorithm = OBJECT_FORMATS[len(tip or next(iter(wanted.commits)))]
                with (
                    Repository.bare(clone.path, clone.fetch_blobs, algorithm) as repository,
                    clone.runner.stopped_by(repository.close),
                ):
                    yield Fetched(repository, tip, clone, threads)
            except GitError as error:
                if not is_old:
                    raise
                log.warning("Replacing a clone that seems damaged: %s", error)
                await self._delete(lock, self._lock_timeout)
                raise DamagedClone(str(error)) from None

    async def forget(self, repo_id: int) -> None:
        """Deletes the clone, once whoever is reading it has finished."""
        with suppress(FileNotFoundError), closing(Lock(self._path(repo_id), True)) as lock:
            await self._delete(lock)

    def lock(self, name: str) -> AbstractAsyncContextManager[None]:
        """A lock by name, among all processes that share this folder."""
        return named_lock(self._root / f"{text_digest(name)}.lock")

    async def aclose(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        await asyncio.to_thread(self._gc.close)

    def _path(self, repo_id: int) -> Path:
        return self._root / f"{repo_id:d}.git"

    async def _delete(self, clone: Lock, patience: float | None = None) -> None:
        try:
            await asyncio.wait_for(clone.acquire(), patience)
        except TimeoutError:
            raise Busy("Another job is still using a damaged clone") from None
        await asyncio.to_thread(remove, clone)

    @asynccontextmanager
    async def _in_use(self, path: Path) -> AsyncIterator[Lock]:
        """Keeps the clone from being deleted, and marks it as recently used."""
        try:
            while True:
                try:
                    lock = _lock_folder(path)
                except FileNotFoundError:  # evicted this instant
                    continue
                with closing(lock):
                    await lock.acquire(shared=True)
                    if lock.is_current:
                        os.utime(path)
                        yield lock
                        return
        finally:
            self._gc.after_use(path)

    @asynccontextmanager
    async def _within_volume(
        self, repo_id: int, wanted: Wanted, clone: Clone
    ) -> AsyncIterator[None]:
        """Aborts the work before it fills the volume. A fetch's size is not known in advance."""
        # Once commits and trees have fitted, only these commits' files are to blame.
        whole, change = str(repo_id), f"{repo_id}-{text_digest(' '.join(sorted(wanted.commits)))}"

        async def watch() -> None:
            while True:
                await asyncio.sleep(_SPACE_POLL_SECONDS)
                if not await self._has_room():
                    fetch = change if self.holds(repo_id) else whole
                    volume.note_too_large(self._root, fetch, clone.path)
                    return clone.runner.abort(_volume_full())

        is_oversized = any(volume.cannot_fit(self._root, fetch) for fetch in (whole, change))
        if is_oversized or not await self._has_room():
            raise _volume_full()
        watching = asyncio.create_task(watch())
        try:
            yield
        finally:
            watching.cancel()

    async def _has_room(self) -> bool:
        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
        if Space.at(self._root).is_low:
            await asyncio.to_thread(make_room, self._root)
        return not Space.at(self._root).is_full


def _volume_full() -> VolumeFull:
    return VolumeFull(
        "The server's disk has no room for this repository. "
        "Ask its operator to enlarge the volume of the git cache"
    )


def _lock_folder(path: Path) -> Lock:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.mkdir(mode=0o700, exist_ok=True)
    return Lock(path, is_folder=True)
