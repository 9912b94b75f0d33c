"""Stores the jobs of webhooks that arrive together in one transaction."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from steward_bot.queue.database import DatabaseDown
from steward_bot.queue.job import Job

MAX_WAITING = 10_000


class Intake:
    """The slower the commits, the more each one carries, so a busy server does not fall behind."""

    def __init__(self, store: Callable[[Sequence[Job]], Awaitable[None]]) -> None:
        self._store = store
        self._turn = asyncio.Lock()
        self._waiting: list[Job] = []
        self._next: asyncio.Task[None] | None = None

    async def add(self, jobs: Sequence[Job], patience: float) -> None:
        """Returns once they are stored. After DatabaseDown they may be stored all the same."""
        if len(self._waiting) > MAX_WAITING:
            raise DatabaseDown("The database has fallen behind.")
        self._waiting += jobs
        if self._next is None:
            self._next = asyncio.create_task(self._flush())
            # Everyone who waited for it may have given up.
            self._next.add_done_callback(lambda task: task.cancelled() or task.exception())
        try:
            async with asyncio.timeout(patience):
                await asyncio.shield(self._next)
        except TimeoutError:
            raise DatabaseDown(f"The database did not answer within {patience} s.") from None

    async def _flush(self) -> None:
        async with self._turn:
            jobs, self._waiting, self._next = self._waiting, [], None
            await self._store(jobs)
