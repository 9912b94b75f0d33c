"""The database: SQLite in the data folder, or the PostgreSQL that replicas share."""

import asyncio
import fcntl
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from steward_bot.queue.schema import migrate
from steward_bot.settings import SettingError, Settings
from steward_core.errors import StewardError
from steward_core.quoting import quote

T = TypeVar("T")

SQLITE_FILE = "steward.sqlite"
# Notice a server that has vanished without closing its connections.
POSTGRES_OPTIONS: dict[str, Any] = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 20_000,
}
_POSTGRES_THREADS = 4


class DatabaseDown(StewardError):
    """A transaction did not commit, or not in time. In the second case it still may."""


class Database:
    def __init__(self, settings: Settings) -> None:
        """Connects, and brings our tables up to date. Blocks."""
        self.is_shared = settings.database_url is not None
        try:
            if settings.database_url is None:
                self.engine = _open_sqlite(settings.data_dir / SQLITE_FILE)
            else:
                self.engine = _open_postgres(settings.database_url, settings.takeover_after)
        except (SQLAlchemyError, ValueError) as error:
            raise SettingError(unusable(settings, error)) from None
        # SQLite has one writer at a time; a queue of our own is quicker than its busy wait.
        threads = _POSTGRES_THREADS if self.is_shared else 1
        self._threads = ThreadPoolExecutor(threads, "database")

    async def run(self, work: Callable[[Connection], T], patience: float | None = None) -> T:
        """Runs `work` in one transaction, off the event loop."""
        try:
            async with asyncio.timeout(patience):
                return await asyncio.wrap_future(self._threads.submit(self._transact, work))
        except TimeoutError:
            raise DatabaseDown(f"The database did not answer within {patience} s.") from None
        except SQLAlchemyError as error:
            raise DatabaseDown(f"The database failed: {_cause(error)}") from None

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self.engine.dispose()

    def _transact(self, work: Callable[[Connection], T]) -> T:
        with self.engine.begin() as connection:
            return work(connection)


def read_only_engine(settings: Settings) -> Engine:
    """Each of its connections is new, so it reads the file and not a cache of it."""
    if settings.database_url is None:
        file = (settings.data_dir / SQLITE_FILE).absolute().as_uri()
        url = URL.create("sqlite", database=file, query={"mode": "ro", "uri": "true"})
        return create_engine(url, poolclass=NullPool)
    url = make_url(settings.database_url).set(drivername="postgresql+psycopg")
    return create_engine(url, connect_args=POSTGRES_OPTIONS, poolclass=NullPool)


def _open_sqlite(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 30, "isolation_level": "IMMEDIATE"},
    )
    # Changing the journal mode does not wait for a second process that is doing the same.
    with path.with_suffix(".lock").open("w") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        with engine.begin() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            migrate(connection)
    return engine


def _open_postgres(url: str, takeover_after: float) -> Engine:
    engine = create_engine(
        make_url(url).set(drivername="postgresql+psycopg"),
        connect_args=POSTGRES_OPTIONS,
        pool_size=_POSTGRES_THREADS,
        pool_pre_ping=True,
    )

    @event.listens_for(engine, "connect")
    def release_locks_if_frozen(connection: Any, _: object) -> None:
        connection.execute(idle_limit(takeover_after))
        connection.commit()

    with engine.begin() as connection:
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('steward schema'))")
        migrate(connection)
    return engine


def idle_limit(seconds: float) -> str:
    """Has PostgreSQL end a transaction, and so free its locks, when its client falls silent."""
    return f"SET idle_in_transaction_session_timeout = {round(min(seconds, 86_400) * 1000)}"


def unusable(settings: Settings, error: Exception) -> str:
    if settings.database_url is None:
        path = quote(settings.data_dir / SQLITE_FILE)
        return (
            f"{path} (in STEWARD_DATA_DIR) cannot be used: {_cause(error)}. It is safe to delete."
        )
    if isinstance(error, ArgumentError | ValueError):  # the parser's message may quote the password
        return "STEWARD_DATABASE_URL is not a valid URL."
    return f"STEWARD_DATABASE_URL cannot be used: {_cause(error)}"


def _cause(error: Exception) -> str:
    """The driver's first line, without the statement and its values."""
    return str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]
