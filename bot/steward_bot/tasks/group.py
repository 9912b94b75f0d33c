"""Checks a merge group, and publishes the verdict on its commit."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from steward_bot.github.contents import branch_tip
from steward_bot.github.errors import Gone
from steward_bot.github.merge_queue import MergeGroup, merge_groups
from steward_bot.github.pulls import Pull, read_pull
from steward_bot.github.repos import Repo, RepoRef, locate
from steward_bot.mirror.clone import Wanted
from steward_bot.mirror.errors import FetchError
from steward_bot.overlap import TaskScope
from steward_bot.publish.checks import publish_checks, read_checks
from steward_bot.publish.external_id import MERGE_GROUP, PullState
from steward_bot.publish.result import Result
from steward_bot.tasks.answers import stored_answers
from steward_bot.tasks.commit import lock_commit
from steward_bot.tasks.configuration import read_config
from steward_bot.tasks.evaluate import judge_pull
from steward_bot.tasks.fetch import lacks_records, list_trees, open_mirror, retry_locally
from steward_bot.tasks.judge import Judge, reason_if_permanent, without_records
from steward_bot.tasks.outcome import record_result
from steward_bot.tasks.queue_entries import QueueEntry, find_entries, unresolved, with_entries_ahead
from steward_bot.tasks.session import Session
from steward_bot.tasks.staleness import inputs_digest
from steward_core.config.model import Config
from steward_core.errors import StewardError
from steward_core.model.answers import questions_in, with_answers
from steward_core.model.verdict import Verdict


async def check_group(
    session: Session, repo: RepoRef, group: MergeGroup, force: bool = False
) -> Result:
    repo = await locate(session.client, repo)
    result, api = await evaluate_group(session, repo, group), session.at(repo)
    async with lock_commit(session, repo, group.head_sha):
        is_new = await publish_checks(api, await read_checks(api, group.head_sha), [result], force)
    record_result(session, repo, group.pull_number, group.head_sha, result, is_new)
    return result


async def evaluate_group(session: Session, repo: Repo, group: MergeGroup) -> Result:
    """Evaluates a merge group, with the override label and the pushes of its pull request."""
    async with TaskScope() as overlap:
        reading_pull = overlap.start(_queued_pull(session, repo, group.pull_number))
        config, pull = await read_config(session, repo), await reading_pull
    verdict, error = None, ""
    try:
        verdict = await retry_locally(partial(_group_verdict, session, repo, group, pull, config))
    except FetchError:
        if await branch_tip(session.client, repo, group.branch) is None:
            raise Gone("The merge group has left the queue") from None
        raise
    except StewardError as failure:
        error = reason_if_permanent(failure)
    state = PullState(MERGE_GROUP, inputs_digest(config, pull))
    return Result(state, verdict, error, config, session.at(repo).links(None, group.base_branch))


async def _group_verdict(
    session: Session, repo: Repo, group: MergeGroup, pull: Pull | None, config: Config
) -> Verdict:
    """The entry's own change, and the errors of the entries ahead that it would merge too.

    A queue can be set to require only its last entry to pass.
    """
    bases = {group.base_sha, group.base_branch or repo.default_branch} - {None}
    trees = await list_trees(session, repo, [group.head_sha], *([str(base)] for base in bases))
    if await lacks_records(trees, config):
        return without_records(group.head_sha, config)
    # Before the fetch: an entry that merges meanwhile is then either listed or in the branch.
    queued = await merge_groups(session.client, repo)
    commits = {sha: f"refs/heads/{group.branch}" for sha in (group.head_sha, group.base_sha) if sha}
    wanted = Wanted(group.base_branch, ({pull.head_sha: pull.head_ref} if pull else {}) | commits)
    async with open_mirror(session, repo, wanted) as fetched:
        *ahead, last = await fetched.threads.run(
            find_entries, fetched.clone, fetched.tip, group, pull, queued
        )
        judge = Judge(fetched, config)
        own = await _queued_verdict(session, judge, last, pull)
        if not ahead:
            return own
        whole = await judge.verdict(fetched.tip, last.head)
        if not unresolved(whole, own):
            return own
        verdicts = {e: await _entry_verdict(session, repo, judge, e) for e in ahead}
        return with_entries_ahead(own, whole, verdicts)


async def _entry_verdict(session: Session, repo: Repo, judge: Judge, entry: QueueEntry) -> Verdict:
    fetched = judge.fetched
    if pull := await _queued_pull(session, repo, entry.pull_number):
        await fetched.threads.run(fetched.clone.fetch, Wanted(None, {pull.head_sha: pull.head_ref}))
    return await _queued_verdict(session, judge, entry, pull)


async def _queued_verdict(
    session: Session, judge: Judge, entry: QueueEntry, pull: Pull | None
) -> Verdict:
    """Checks one queue entry. Without its pull request, nothing is waived."""
    if pull is None:
        return await judge.verdict(entry.base, entry.head)
    verdict = await judge_pull(session, judge, pull, entry.base, entry.head)
    if not (questions := [*questions_in(verdict.findings)]):
        return verdict
    answers = await stored_answers(session.at(pull.repo), pull, questions)
    return replace(verdict, findings=with_answers(verdict.findings, answers))


async def _queued_pull(session: Session, repo: Repo, number: int | None) -> Pull | None:
    if number:
        with suppress(Gone):
            return await read_pull(session.client, repo, number)
    return None
