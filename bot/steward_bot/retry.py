"""Retries within one process. A wait that should hold no worker belongs to the queue instead."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

Errors = type[Exception] | tuple[type[Exception], ...]


async def retry(call: Callable[[], Awaitable[T]], on: Errors, delays: Iterable[float]) -> T:
    """Calls again after each delay for as long as `call` raises `on`. The last error is raised."""
    for delay in delays:
        try:
            return await call()
        except on:
            await asyncio.sleep(delay)
    return await call()


def retry_in_thread(
    call: Callable[[], T], on: Errors, delays: Iterable[float], sleep: Callable[[float], None]
) -> T:
    """`retry` for blocking code. It takes `sleep`, so that a cancellation can end the wait."""
    for delay in delays:
        try:
            return call()
        except on:
            sleep(delay)
    return call()
