"""Keeps one installation from taking every worker.

DBOS limits a queue by one key, and that key is the repository. This is the second limit.
"""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

from steward_bot.queue.job import Job

# When an installation's jobs have all run this long, its next job does not wait for one to end.
STALLED_SECONDS = 3


def installation_share(workers: int) -> int:
    return max(1, workers - max(1, workers // 3))


def repository_share(workers: int) -> int:
    """One less than its installation's, where that leaves it at least two."""
    share = installation_share(workers)
    return share - 1 if share > 2 else share


class Slots:
    def __init__(self, workers: int) -> None:
        self.waiting = 0
        self._workers = workers
        self._running: dict[object, tuple[Job, float]] = {}  # each with its start
        self._freed = asyncio.Event()

    @contextlib.asynccontextmanager
    async def take(self, job: Job) -> AsyncIterator[bool]:
        """Waits for a slot. Yields False, without one, if the job should go back in the queue."""
        while not self._has_room(job):
            if self._is_stalled(job):
                yield False
                return
            await self._wait()
        self._running[slot := object()] = job, time.monotonic()
        try:
            yield True
        finally:
            del self._running[slot]
            self._freed.set()
            self._freed.clear()

    def running_in(self, repository: int) -> int:
        return sum(job.repository == repository for job, _ in self._running.values())

    async def _wait(self) -> None:
        self.waiting += 1
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(STALLED_SECONDS / 4):
                    await self._freed.wait()
        finally:
            self.waiting -= 1

    def _starts(self, installation: int) -> list[float]:
        return [start for job, start in self._running.values() if job.installation == installation]

    def _has_room(self, job: Job) -> bool:
        is_within_share = len(self._starts(job.installation)) < installation_share(self._workers)
        return is_within_share and len(self._running) < self._workers

    def _is_stalled(self, job: Job) -> bool:
        starts = self._starts(job.installation)
        is_at_share = len(starts) >= installation_share(self._workers)
        return is_at_share and time.monotonic() - max(starts) > STALLED_SECONDS
