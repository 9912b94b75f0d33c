"""The main task: make a pull request show its verdict."""

from datetime import UTC, datetime, timedelta

from steward_bot.github.errors import Gone, Refused, Transient
from steward_bot.github.pulls import Pull, read_pull
from steward_bot.github.repos import RepoRef
from steward_bot.overlap import Overlap
from steward_bot.publish.checks import ExistingChecks, publish_checks, read_checks
from steward_bot.publish.conversation import publish_comments, read_conversation
from steward_bot.publish.result import Result
from steward_bot.tasks.commit import evaluate_other, lock_commit, other_pulls
from steward_bot.tasks.evaluate import evaluate_pull
from steward_bot.tasks.outcome import record_no_verdict, record_result
from steward_bot.tasks.session import Session
from steward_bot.tasks.staleness import inputs_digest, verdict_key
from steward_core.render.comment import wants_comment

IDLE_AFTER = timedelta(days=14)

_MAX_ROUNDS = 3


class _Changed(Exception):
    """The pull request changed while it was evaluated."""

    def __init__(self, pull: Pull) -> None:
        self.pull = pull


async def check_pull(
    session: Session, repo: RepoRef, number: int, force: bool = False, unprompted: bool = False
) -> Result | None:
    """Evaluates it and publishes the result. None if it is closed, or its repository archived.

    `force` writes the checks even if they say the same. `unprompted`: no event asked for it.
    """
    try:
        pull = await read_pull(session.client, repo, number)
    except Gone as error:
        record_no_verdict(repo, number, str(error))
        raise
    for _ in range(_MAX_ROUNDS):
        if pull.repo.archived:
            record_no_verdict(pull.repo, number, "The repository is archived")
            return None
        if not pull.is_open:
            record_no_verdict(pull.repo, number, "The pull request is closed")
            await refresh_commit(session, pull.repo, pull.head_sha)
            return None
        result = await evaluate_pull(session, pull)
        try:
            async with lock_commit(session, pull.repo, pull.head_sha):
                await _publish(session, pull, result, force, silent=unprompted and _is_idle(pull))
            return result
        except _Changed as changed:
            pull = changed.pull
    raise Transient("The pull request keeps changing while it is checked")


async def _publish(session: Session, pull: Pull, result: Result, force: bool, silent: bool) -> None:
    """Reads everything at once, then writes the review, the comment and the checks, in that order.

    The checks come last because a sweep takes them as proof that the rest was written.
    """
    api, verdict = session.at(pull.repo), result.verdict if result.config.comments else None
    is_wanted = verdict is not None and wants_comment(verdict, result.config, pull.author)
    should_comment = is_wanted and not (silent or pull.is_locked)
    async with Overlap() as overlap:
        reading_checks = overlap.start(read_checks(api, pull.head_sha))
        reading = verdict and overlap.start(read_conversation(api, pull, verdict, should_comment))
        now = await read_pull(session.client, pull.repo, pull.number)
        if not _is_as_evaluated(now, pull, result):
            raise _Changed(now)
        checks = await reading_checks
    others = await other_pulls(session, pull.repo, checks, but=pull.number)
    results = [await evaluate_other(session, other, checks) for other in others]

    error = None
    if verdict and reading:
        # On a repeat, a review that GitHub refused would only be refused again.
        is_repeat = not force and set(checks.states(pull.number)) == {result.state}
        error = await publish_comments(
            api, pull, verdict, await reading, may_comment=should_comment, may_review=not is_repeat
        )
    own = result.with_comment_pending() if error else result
    is_new = await publish_checks(api, checks, [own, *results], force)

    session.check_cache.base_tips.put(verdict_key(pull, result.config), result.state.base_tip)
    record_result(session, pull.repo, pull.number, pull.head_sha, result, is_new)
    if error:
        raise error


async def refresh_commit(session: Session, repo: RepoRef, sha: str) -> None:
    """Rewrites the checks of a commit that one pull request has left, for those that remain."""
    async with lock_commit(session, repo, sha):
        checks = await _checks_on(session, repo, sha)
        if len(checks.numbers) < 2 or not (pulls := await other_pulls(session, repo, checks)):
            return
        results = [await evaluate_other(session, pull, checks) for pull in pulls]
        await publish_checks(session.at(pulls[0].repo), checks, results)


async def _checks_on(session: Session, repo: RepoRef, sha: str) -> ExistingChecks:
    try:
        return await read_checks(session.at(repo), sha)
    except Refused as error:
        if error.status in (404, 422):  # the commit is gone; if only the name is, a sweep fixes it
            return ExistingChecks(sha, ())
        raise


def _is_as_evaluated(now: Pull, before: Pull, result: Result) -> bool:
    is_same = now.is_open and (now.repo, now.head_sha) == (before.repo, before.head_sha)
    return is_same and inputs_digest(result.config, now) == result.state.inputs


def _is_idle(pull: Pull) -> bool:
    return pull.updated_at is not None and datetime.now(UTC) - pull.updated_at > IDLE_AFTER
