"""When a job has run out of attempts, the checks say so. They never pass for it."""

from steward_bot.github.errors import Refused, Transient
from steward_bot.github.merge_queue import MergeGroup
from steward_bot.github.pulls import Pull, open_pulls, read_pull
from steward_bot.github.repos import RepoRef, locate
from steward_bot.publish.checks import Result, publish_checks, read_checks
from steward_bot.publish.external_id import MERGE_GROUP, PullState
from steward_bot.tasks.commit import hold_commit, other_pulls
from steward_bot.tasks.configuration import read_config
from steward_bot.tasks.judging import failed
from steward_bot.tasks.session import Session
from steward_bot.tasks.staleness import Currency


async def report_pull_failure(
    session: Session, repo: RepoRef, number: int, reason: str, force: bool = False
) -> None:
    pull = await _find_pull(session, repo, number)
    if not pull.is_open or pull.repo.archived:
        return
    api = session.at(pull.repo)
    async with hold_commit(session, repo, pull.head_sha):
        shown = await read_checks(api, pull.head_sha)
        claims = shown.claims(number)
        states = {claim.state for claim in claims}
        if states == {"failed"} and not force:
            return
        # "owed" means that the job got as far as its verdict, and only the comment is missing.
        if (states == {"owed"} or not force) and await _is_true(session, pull, claims):
            return
        pulls = [pull, *await other_pulls(session, pull.repo, shown, but=number)]
        await publish_checks(api, shown, [_failure(p.number, reason) for p in pulls], force)


async def report_group_failure(
    session: Session, repo: RepoRef, group: MergeGroup, reason: str, force: bool = False
) -> None:
    api = session.at(await locate(session.client, repo))
    async with hold_commit(session, repo, group.head_sha):
        shown = await read_checks(api, group.head_sha)
        if force or not shown.claims(MERGE_GROUP):
            await publish_checks(api, shown, [_failure(MERGE_GROUP, reason)], force)


async def _find_pull(session: Session, repo: RepoRef, number: int) -> Pull:
    """Reading it may be what failed. The listing does not work out its diff, and names its head."""
    try:
        return await read_pull(session.client, repo, number)
    except Transient:
        for pull in await open_pulls(session.client, await locate(session.client, repo)):
            if pull.number == number:
                return pull
        raise


def _failure(number: int, reason: str) -> Result:
    return failed(PullState(number, "", state="failed"), reason)


async def _is_true(session: Session, pull: Pull, claims: list[PullState]) -> bool:
    """A repeated event that fails during an outage should not cost a verdict that still holds."""
    if not claims:
        return False
    try:
        return await Currency(session, await read_config(session, pull.repo)).holds(pull, claims)
    except (Refused, Transient):
        return False
