"""Getting at a repository's commits, and finding out first whether that is worth it."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, tzinfo
from typing import TypeVar

from steward_bot.github.contents import list_paths
from steward_bot.github.errors import Transient
from steward_bot.github.repos import Repo
from steward_bot.mirror.clone import Wanted
from steward_bot.mirror.errors import Denied
from steward_bot.mirror.remote import Remote
from steward_bot.mirror.store import Fetched
from steward_bot.tasks.session import Session
from steward_core.config.model import Config
from steward_core.engine.detect import may_hold_records
from steward_core.model.verdict import Verdict

T = TypeVar("T")


def today(zone: tzinfo = UTC) -> date:
    return datetime.now(zone).date()


def no_records(head: str, config: Config) -> Verdict:
    notes = (config.fallback_note,) if config.fallback_note else ()
    return Verdict((), is_change=True, head=head, notes=notes)


async def may_have_records(
    session: Session, repo: Repo, config: Config, *trees: Sequence[str]
) -> bool:
    """False only if GitHub's listings prove it of every tree. In doubt, we clone.

    Each tree comes with the names to ask for it by, the best first.
    """
    if session.cache.holds(repo.id):
        return True  # a fetch is then the cheaper question
    for names in trees:
        paths = await _paths(session, repo, names)
        if paths is None or await asyncio.to_thread(may_hold_records, paths, config):
            return True
    return False


async def _paths(session: Session, repo: Repo, names: Sequence[str]) -> list[str] | None:
    for name in filter(None, names):
        with suppress(Transient):  # a listing can be too large for GitHub to finish
            if (paths := await list_paths(session.client, repo, name)) is not None:
                return paths
    return None


async def read_commits(
    session: Session, repo: Repo, wanted: Wanted, reader: Callable[[Fetched], T]
) -> T:
    url, token = f"{session.at(repo).url}.git", await session.git_tokens.get()
    was_fresh = token.is_fresh
    try:
        return await session.cache.read(repo.id, Remote(url, token.secret), wanted, reader)
    except Denied:
        if was_fresh:
            raise
    session.git_tokens.discard(token)  # revoked, or made before the repository was added
    token = await session.git_tokens.get()
    return await session.cache.read(repo.id, Remote(url, token.secret), wanted, reader)
