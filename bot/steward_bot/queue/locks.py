"""A lock between machines, so that one of them at a time publishes to a commit or an issue."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from functools import partial

import psycopg

from steward_bot.queue.database import POSTGRES_OPTIONS, DatabaseDown, idle_limit
from steward_bot.settings import Settings


def shared_lock(
    settings: Settings,
) -> Callable[[str], contextlib.AbstractAsyncContextManager[None]] | None:
    """The lock that every command working for this App takes. None means the cache's file lock."""
    if settings.database_url is None:
        return None
    return partial(advisory_lock, settings.database_url, settings.takeover_after)


@contextlib.asynccontextmanager
async def advisory_lock(url: str, takeover_after: float, name: str) -> AsyncIterator[None]:
    """Holds a PostgreSQL advisory lock, and interrupts the block if the lock is lost.

    PostgreSQL frees it when its holder dies or falls silent.
    """
    holder = asyncio.timeout(None)
    try:
        async with _locked(url, takeover_after, name) as connection, holder:
            keeper = asyncio.create_task(_keep(connection, takeover_after / 4, holder))
            try:
                yield
            finally:
                keeper.cancel()
    except psycopg.Error as error:
        raise DatabaseDown("A lock could not be taken: the database is not available.") from error
    except TimeoutError:
        if holder.expired():
            raise DatabaseDown("The job lost its lock: its database connection ended.") from None
        raise


@contextlib.asynccontextmanager
async def _locked(url: str, lease: float, name: str) -> AsyncIterator[psycopg.AsyncConnection]:
    connection = await psycopg.AsyncConnection.connect(url, **POSTGRES_OPTIONS)
    try:
        await connection.execute(idle_limit(lease))
        await connection.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])
        yield connection
    finally:
        await connection.close()


async def _keep(connection: psycopg.AsyncConnection, every: float, holder: asyncio.Timeout) -> None:
    with contextlib.suppress(psycopg.Error):
        while True:
            await asyncio.sleep(every)
            await connection.execute("SELECT 1")
    holder.reschedule(0)
