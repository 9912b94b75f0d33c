"""Keeps one repository, or one installation, from taking every worker.

DBOS limits each queue by one key, the installation. This adds the limit for a repository, and
holds the two queues to the same limits together.
"""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

from steward_bot.queue.job import Job

# When the jobs that fill a share have all run this long, the next does not wait for one to end.
STALLED_SECONDS = 3


def installation_share(workers: int) -> int:
    return max(1, workers - max(1, workers // 3))


def repository_share(workers: int) -> int:
    """The workers that one repository may use: its installation's share, less one if above two."""
    share = installation_share(workers)
    return share - 1 if share > 2 else share


class Slots:
    def __init__(self, workers: int) -> None:
        self.waiting = 0
        self._workers = workers
        self._running: dict[object, tuple[Job, float]] = {}  # each with its start
        self._freed = asyncio.Event()

    @property
    def is_busy(self) -> bool:
        """Whether as many jobs are running or waiting as one installation may run."""
        return len(self._running) + self.waiting >= installation_share(self._workers)

    @contextlib.asynccontextmanager
    async def take(self, job: Job) -> AsyncIterator[bool]:
        """Waits for a slot. Yields False, without one, if the job should go back in the queue."""
        while self._in_the_way(job) or len(self._running) >= self._workers:
            await self._wait()
            starts = self._in_the_way(job)
            if starts and time.monotonic() - max(starts) > STALLED_SECONDS:
                yield False
                return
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

    def _in_the_way(self, job: Job) -> list[float]:
        """The start times of the jobs that fill this job's repository or installation share."""
        ours = [each for each in self._running.values() if each[0].installation == job.installation]
        same = [start for other, start in ours if other.repository == job.repository]
        if len(same) >= repository_share(self._workers):
            return same
        is_full = len(ours) >= installation_share(self._workers)
        return [start for _, start in ours] if is_full else []
