"""Applies the override label: who put it on, and what the pull request was at that moment.

Nothing of it is stored. GitHub's own logs tell both, so no lost event or expired check alters it.
"""

from dataclasses import replace

from steward_bot.github.activity import read_pushes
from steward_bot.github.errors import Refused
from steward_bot.github.labels import Labelling
from steward_bot.github.pulls import Pull
from steward_bot.github.repos import can_write
from steward_bot.mirror.clone import Wanted
from steward_bot.mirror.errors import FetchError
from steward_bot.mirror.store import Fetched
from steward_bot.publish.checks import read_checks_if_any
from steward_bot.publish.external_id import ExternalId
from steward_bot.tasks.judge import Judge, today
from steward_bot.tasks.session import Session
from steward_bot.tasks.staleness import inputs_digest
from steward_core.config.model import Config
from steward_core.engine.override import with_override, without_override
from steward_core.model.verdict import OVERRIDE_LABEL, Verdict
from steward_core.quoting import quote

_MAX_COMMITS_SEARCHED = 20  # each costs a request


class _Void(Exception):
    """The label does not count. The message completes "because …"."""


async def apply_override(session: Session, judge: Judge, pull: Pull, verdict: Verdict) -> Verdict:
    """Waives what the label covers, or says why it is void."""
    fetched, config = judge.fetched, judge.config
    if not (verdict.blocking and config.allow_override and OVERRIDE_LABEL in pull.labels):
        return verdict
    try:
        label, by = await _authorised(session, pull)
        base, *trunk = [await _tip_then(session, fetched, pull, label, b) for b in pull.bases]
        head = label.head or await _head_then(session, fetched, pull, label, config)
        then = verdict
        if trunk or (base, head) != (fetched.tip, verdict.head):
            await _fetch(fetched, pull, head, [base, *trunk])
            then = await judge.verdict(base, head, next(iter(trunk), None))
    except _Void as reason:
        return without_override(verdict, str(reason))
    return await fetched.threads.run(
        with_override, fetched.repository, config, today(), verdict, then, by
    )


async def _authorised(session: Session, pull: Pull) -> tuple[Labelling, str]:
    label = pull.override
    if not (label and label.by):
        raise _Void("GitHub does not say who put it on")
    try:
        may_write = await can_write(session.client, pull.repo, label.by)
    except Refused:
        raise _Void(f"GitHub will not say whether {quote(label.by)} has write access") from None
    if not may_write:
        raise _Void(f"{quote(label.by)}, who put it on, does not have write access")
    if label.was_closed:
        raise _Void(f"{quote(label.by)} put it on while the pull request was closed")
    if label.is_retargeted_since:
        raise _Void(f"the pull request got another base after {quote(label.by)} put it on")
    return label, label.by


async def _tip_then(
    session: Session, fetched: Fetched, pull: Pull, label: Labelling, branch: str
) -> str:
    """Where a branch that it merges into stood when the label was put on."""
    pushes = await read_pushes(session.client, pull.repo.full_name, branch, label.at)
    if since := [push for push in pushes if push.at > label.at]:
        return since[-1].before
    if pull.trunk:  # `fetched.tip` is that of only one of a stack's branches
        return await fetched.threads.run(fetched.clone.fetch, Wanted(branch))
    return fetched.tip


async def _head_then(
    session: Session, fetched: Fetched, pull: Pull, label: Labelling, config: Config
) -> str:
    """The head on which the label was put.

    Where the log of pushes cannot tell, a check of ours may prove that a commit came first.
    """
    pushes = await read_pushes(session.client, pull.head_repo, pull.head_branch, label.at)
    checked_since = 0
    if earlier := [push for push in pushes if push.at <= label.at]:
        # The log ends with the last push before the label's second, or with the branch's first.
        *doubtful, surely = (push.after for push in earlier)
        if all(push.after != pull.head_sha for push in pushes):  # the log lags
            doubtful.insert(0, pull.head_sha)
    else:
        # Since its last force-push, each head of the pull request is an ancestor of this one.
        span = (f"--max-count={_MAX_COMMITS_SEARCHED}", f"{fetched.tip}..{pull.head_sha}", "--")
        listed = await fetched.threads.run(fetched.clone.git, "rev-list", "--first-parent", *span)
        doubtful, surely, checked_since = listed.split(), "", label.last_force_push
    for commit in doubtful:
        if await _was_checked_first(session, pull, label, config, commit, checked_since):
            return commit
    if not surely:
        raise _Void("GitHub does not say which commit it was put on")
    return surely


async def _was_checked_first(
    session: Session, pull: Pull, label: Labelling, config: Config, commit: str, since: int
) -> bool:
    """Whether we checked the commit as this pull request's head before the label was put on."""
    unlabelled = replace(pull, labels=frozenset(), override=None)
    relabelled = (replace(pull, override=replace(label, id=id)) for id in label.earlier_ids)
    before = {inputs_digest(config, each) for each in (unlabelled, *relabelled)}
    checks = await read_checks_if_any(session.at(pull.repo), commit)
    return any(
        state.inputs in before or 0 < run.started_at < label.at
        for run in checks.runs
        if run.started_at >= since
        and (state := ExternalId.read(run.external_id).state_of(pull.number))
    )


async def _fetch(fetched: Fetched, pull: Pull, head: str, tips: list[str]) -> None:
    """Fetches the old commits, which GitHub keeps for a while after a force-push."""
    refs = {tip: f"refs/heads/{branch}" for tip, branch in zip(tips, pull.bases, strict=True)}
    wanted = Wanted(None, refs | {head: pull.head_ref})
    try:
        await fetched.threads.run(fetched.clone.fetch, wanted)
    except FetchError:
        # In an outage this fails too, and the job is tried again.
        await fetched.threads.run(fetched.clone.fetch, Wanted(pull.base_ref))
        raise _Void("GitHub no longer has the commit that it was put on") from None
