"""Make a merge group's commit show its verdict."""

from contextlib import suppress
from dataclasses import replace

from steward_bot.github.contents import branch_tip
from steward_bot.github.errors import Gone
from steward_bot.github.merge_queue import MergeGroup
from steward_bot.github.pulls import Pull, read_pull
from steward_bot.github.repos import Repo, RepoRef, locate
from steward_bot.mirror.clone import Clone, Wanted
from steward_bot.mirror.errors import FetchError
from steward_bot.mirror.store import Fetched
from steward_bot.publish.checks import Result, publish_checks, read_checks
from steward_bot.publish.external_id import MERGE_GROUP, PullState
from steward_bot.tasks.commit import hold_commit
from steward_bot.tasks.configuration import read_config
from steward_bot.tasks.judging import Judgement, facts_of, inputs_of, judge_commits
from steward_bot.tasks.reading import may_have_records, no_records, today
from steward_bot.tasks.session import Session
from steward_core import judge_change
from steward_core.model.verdict import PullRequest, Verdict


async def check_group(
    session: Session, repo: RepoRef, group: MergeGroup, force: bool = False
) -> Verdict | None:
    repo = await locate(session.client, repo)
    judgement = await judge_group(session, repo, group)
    await publish_group(session, repo, group, judgement.result, force)
    return judgement.verdict


async def publish_group(
    session: Session, repo: Repo, group: MergeGroup, result: Result, force: bool = False
) -> None:
    api = session.at(repo)
    async with hold_commit(session, repo, group.head_sha):
        await publish_checks(api, await read_checks(api, group.head_sha), [result], force)


async def judge_group(session: Session, repo: Repo, group: MergeGroup) -> Judgement:
    """With the override and the authorship of the pull request that it was queued for."""
    config, pull = await read_config(session, repo), await _queued_pull(session, repo, group)
    claim = PullState(MERGE_GROUP, inputs_of(config, pull))
    links = session.at(repo).links(None, group.base_branch)
    facts = replace(facts_of(pull), queued_head=pull.head_sha) if pull else PullRequest()

    def judge(fetched: Fetched) -> Judgement:
        base = group.base_sha or _base_of(group, pull, fetched.clone)
        verdict = judge_change(fetched.repository, base, group.head_sha, config, today(), facts)
        return Judgement.of(verdict, claim, links)

    base = group.base_sha or group.base_branch or repo.default_branch
    if not await may_have_records(session, repo, config, [group.head_sha], [base]):
        return Judgement.of(no_records(group.head_sha, config), claim, links)
    try:
        return await judge_commits(session, repo, _wanted(group, pull), claim, judge)
    except FetchError:
        if await branch_tip(session.client, repo, group.branch) is None:
            raise Gone("The merge group has left the queue") from None
        raise


async def _queued_pull(session: Session, repo: Repo, group: MergeGroup) -> Pull | None:
    """Without one, nothing is waived."""
    if group.pull_number:
        with suppress(Gone):
            return await read_pull(session.client, repo, group.pull_number)
    return None


def _wanted(group: MergeGroup, pull: Pull | None) -> Wanted:
    own = dict.fromkeys(
        filter(None, (group.head_sha, group.base_sha)), f"refs/heads/{group.branch}"
    )
    return Wanted(commits=({pull.head_sha: pull.head_ref} if pull else {}) | own)


def _base_of(group: MergeGroup, pull: Pull | None, clone: Clone) -> str:
    """With its event lost. A queue that rebases puts the base further back than the parent."""
    named, heads = group.named_sha, (group.head_sha, pull.head_sha if pull else "")
    is_plausible = named and not any(head.startswith(named) for head in heads)
    if is_plausible and clone.succeeds("merge-base", "--is-ancestor", f"{named}", group.head_sha):
        return clone.git("rev-parse", "--verify", f"{named}^{{commit}}")
    return clone.git("rev-parse", "--verify", f"{group.head_sha}^")
