"""Makes jobs give way while webhooks pour in.

GitHub never repeats a delivery that we answer too late, but a job can wait. Several jobs at once
keep the interpreter so busy that answers take ten times as long.
"""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

RUSH_WEBHOOKS, RUSH_SECONDS = 5, 0.25
GAP_IN_A_RUSH = 2  # seconds after which a slow job no longer keeps the next one waiting

_POLL = 0.05


class Pace:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._arrivals = deque([float("-inf")] * RUSH_WEBHOOKS, RUSH_WEBHOOKS)
        self._last_start = float("-inf")
        self._running = 0

    def note_webhook(self) -> None:
        self._arrivals.append(self._clock())

    def try_start(self, running: int) -> bool:
        now = self._clock()
        is_rush = now - self._arrivals[0] < RUSH_SECONDS
        if is_rush and running and now - self._last_start < GAP_IN_A_RUSH:
            return False
        self._last_start = now
        return True

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        while not self.try_start(self._running):  # noqa: ASYNC110 - time passing is no event
            await asyncio.sleep(_POLL)
        self._running += 1
        try:
            yield
        finally:
            self._running -= 1
