"""Fetching a repository's commits, and finding out first whether that is worth it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from steward_bot.github.contents import list_paths
from steward_bot.github.errors import Transient
from steward_bot.github.repos import Repo
from steward_bot.mirror.clone import Wanted
from steward_bot.mirror.errors import DamagedClone, Denied
from steward_bot.mirror.remote import Remote
from steward_bot.mirror.store import Fetched
from steward_bot.overlap import all_of
from steward_bot.retry import retry
from steward_bot.tasks.session import Session
from steward_core.config.model import Config
from steward_core.engine.detect import may_hold_records

T = TypeVar("T")


class TokenDropped(Denied):
    """An old token was refused and has been dropped, so a retry gets a new one."""


async def list_trees(session: Session, repo: Repo, *trees: Sequence[str]) -> list[list[str]] | None:
    """Lists the paths of each tree, given as revisions to try in order.

    None if GitHub will not list them all, or if there is a clone, since a fetch then costs less.
    """
    if session.cache.holds(repo.id):
        return None
    listings = await all_of(*(_paths(session, repo, names) for names in trees))
    return None if None in listings else [paths or [] for paths in listings]


async def lacks_records(trees: list[list[str]] | None, config: Config) -> bool:
    """Whether the listings prove that none of the trees has records."""
    if trees is None:
        return False
    return not any([await asyncio.to_thread(may_hold_records, paths, config) for paths in trees])


async def _paths(session: Session, repo: Repo, names: Sequence[str]) -> list[str] | None:
    for name in filter(None, names):
        with suppress(Transient):  # a listing can be too large for GitHub to finish
            if (paths := await list_paths(session.client, repo, name)) is not None:
                return paths
    return None


@asynccontextmanager
async def open_mirror(session: Session, repo: Repo, wanted: Wanted) -> AsyncIterator[Fetched]:
    """Fetches into the cache and opens the clone. Use it inside `retry_locally`."""
    token = await session.git_tokens.get()
    remote, was_fresh = Remote(f"{session.at(repo).url}.git", token.secret), token.is_fresh
    try:
        async with session.cache.open(repo.id, remote, wanted) as fetched:
            yield fetched
    except Denied as error:
        if was_fresh:
            raise
        session.git_tokens.discard(token)  # revoked, or made before the repository was added
        raise TokenDropped(str(error)) from None


async def retry_locally(read: Callable[[], Awaitable[T]]) -> T:
    """Starts again at once after the two failures that `open_mirror` itself repairs."""
    return await retry(read, (DamagedClone, TokenDropped), delays=(0, 0))
