"""Retries for commands that have no queue behind them."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from steward_bot.github.errors import RateLimited, Transient
from steward_bot.mirror.faults import FetchError

T = TypeVar("T")

PAUSES = (0.5, 2.0, 5.0)
MAX_WAIT = 15 * 60  # for rate limits, in all


async def persevere(job: Callable[[], Awaitable[T]], tell: Callable[[str], None]) -> T:
    """Jobs look before they write, so running one again is safe."""
    pauses, waited = iter(PAUSES), 0.0
    while True:
        try:
            return await job()
        except RateLimited as error:
            waited += max(error.retry_after, 1)
            if waited > MAX_WAIT:
                raise
            tell(f"{error}; waiting")
            await asyncio.sleep(error.retry_after)
        except (Transient, FetchError):
            if (pause := next(pauses, None)) is None:
                raise
            await asyncio.sleep(pause)
