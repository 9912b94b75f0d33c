"""Running a task with no queue behind it, as the Action and the commands do."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from steward_bot.github.errors import RateLimited, Transient
from steward_bot.mirror.errors import FetchError
from steward_bot.retry import retry

T = TypeVar("T")

DELAYS = (0.5, 2.0, 5.0)
MAX_WAIT = 15 * 60  # for rate limits, in all


async def run_with_retries(task: Callable[[], Awaitable[T]], tell: Callable[[str], None]) -> T:
    """Runs a task, retrying transient failures and waiting out rate limits."""
    waited = 0.0
    while True:
        try:
            return await retry(task, (Transient, FetchError), DELAYS)
        except RateLimited as error:
            waited += max(error.retry_after, 1)
            if waited > MAX_WAIT:
                raise
            tell(f"{error}; waiting")
            await asyncio.sleep(error.retry_after)
