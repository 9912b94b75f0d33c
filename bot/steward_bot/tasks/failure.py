"""Fails the checks, with the reason, when a job has run out of attempts."""

from steward_bot.github.errors import Refused, Transient
from steward_bot.github.merge_queue import MergeGroup
from steward_bot.github.pulls import Pull, open_pulls, read_pull
from steward_bot.github.repos import RepoRef, locate
from steward_bot.publish.checks import publish_checks, read_checks
from steward_bot.publish.external_id import MERGE_GROUP, Progress, PullState
from steward_bot.publish.result import Result
from steward_bot.tasks.commit import lock_commit, other_pulls
from steward_bot.tasks.configuration import read_config
from steward_bot.tasks.outcome import record_result
from steward_bot.tasks.session import Session
from steward_bot.tasks.staleness import Staleness


async def report_pull_failure(
    session: Session, repo: RepoRef, number: int, reason: str, force: bool = False
) -> None:
    pull = await _find_pull(session, repo, number)
    if not pull.is_open or pull.repo.archived:
        return
    api = session.at(pull.repo)
    async with lock_commit(session, repo, pull.head_sha):
        checks = await read_checks(api, pull.head_sha)
        progress = checks.progress(number)
        if progress == {Progress.FAILED} and not force:
            return
        may_stand = progress == {Progress.COMMENT_PENDING} or not force
        if may_stand and await _is_up_to_date(session, pull, checks.states(number)):
            return
        pulls = [pull, *await other_pulls(session, pull.repo, checks, but=number)]
        results = [_failure(each.number, reason) for each in pulls]
        is_new = await publish_checks(api, checks, results, force)
    record_result(session, pull.repo, number, pull.head_sha, results[0], is_new)


async def report_group_failure(
    session: Session, repo: RepoRef, group: MergeGroup, reason: str, force: bool = False
) -> None:
    api, result = session.at(await locate(session.client, repo)), _failure(MERGE_GROUP, reason)
    async with lock_commit(session, repo, group.head_sha):
        checks = await read_checks(api, group.head_sha)
        if force or not checks.states(MERGE_GROUP):
            is_new = await publish_checks(api, checks, [result], force)
            record_result(session, api.repo, group.pull_number, group.head_sha, result, is_new)


async def _find_pull(session: Session, repo: RepoRef, number: int) -> Pull:
    """Reads the pull request, or finds it in the listing if that read is what keeps failing."""
    try:
        return await read_pull(session.client, repo, number)
    except Transient:
        for pull in await open_pulls(session.client, await locate(session.client, repo)):
            if pull.number == number:
                return pull
        raise


def _failure(number: int, reason: str) -> Result:
    return Result(PullState(number, "", progress=Progress.FAILED), error=reason)


async def _is_up_to_date(session: Session, pull: Pull, states: list[PullState]) -> bool:
    """Whether the published verdict still holds, so that a failed repeat need not replace it."""
    if not states:
        return False
    try:
        config = await read_config(session, pull.repo)
        return await Staleness(session, config).is_up_to_date(pull, states)
    except (Refused, Transient):
        return False
