"""Checks a merge group, and publishes the verdict on its commit."""

from steward_bot.github.merge_queue import MergeGroup
from steward_bot.github.repos import RepoRef, locate
from steward_bot.publish.checks import publish_checks, read_checks
from steward_bot.publish.result import Result
from steward_bot.tasks.commit import lock_commit
from steward_bot.tasks.evaluate import evaluate_group
from steward_bot.tasks.outcome import record_result
from steward_bot.tasks.session import Session


async def check_group(
    session: Session, repo: RepoRef, group: MergeGroup, force: bool = False
) -> Result:
    repo = await locate(session.client, repo)
    result, api = await evaluate_group(session, repo, group), session.at(repo)
    async with lock_commit(session, repo, group.head_sha):
        is_new = await publish_checks(api, await read_checks(api, group.head_sha), [result], force)
    record_result(session, repo, group.pull_number, group.head_sha, result, is_new)
    return result
