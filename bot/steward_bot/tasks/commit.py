"""A commit's checks speak for every open pull request that it heads."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from steward_bot.github.errors import Gone
from steward_bot.github.pulls import Pull, read_pull
from steward_bot.github.repos import RepoRef
from steward_bot.publish.checks import ExistingChecks, Result
from steward_bot.publish.external_id import MERGE_GROUP
from steward_bot.tasks.judging import judge_pull
from steward_bot.tasks.session import Session
from steward_core.config.model import Config


@asynccontextmanager
async def hold_commit(session: Session, repo: RepoRef, sha: str) -> AsyncIterator[None]:
    """Only one job at a time reads a commit's checks in order to write them."""
    async with session.lock(f"commit {repo.id} {sha}"):
        try:
            yield
        finally:
            session.memory.sightings.drop((repo.id, sha))


async def other_pulls(
    session: Session, repo: RepoRef, shown: ExistingChecks, but: int = MERGE_GROUP
) -> list[Pull]:
    """The checks name those that they speak for, so a commit with one costs no call."""
    pulls = []
    for number in sorted(shown.numbers - {but, MERGE_GROUP}):
        with suppress(Gone):
            pulls.append(await read_pull(session.client, repo, number))
    return [pull for pull in pulls if pull.is_open and pull.head_sha == shown.sha]


async def judge_other(
    session: Session, pull: Pull, config: Config, shown: ExistingChecks
) -> Result:
    """Its comment is left to its own job, and marked as owed if that may have something to say."""
    result = (await judge_pull(session, pull, config)).result
    is_news = set(shown.claims(pull.number)) != {result.claim}
    return result.owing() if is_news else result
