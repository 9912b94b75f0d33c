"""The main job: make a pull request show its verdict."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from steward_bot.github.errors import Refused, Transient
from steward_bot.github.pulls import Pull, read_pull
from steward_bot.github.repos import RepoRef
from steward_bot.publish.checks import ExistingChecks, publish_checks, read_checks
from steward_bot.publish.conversation import publish_conversation
from steward_bot.publish.repo_client import RepoClient
from steward_bot.tasks.commit import hold_commit, judge_other, other_pulls
from steward_bot.tasks.configuration import read_config
from steward_bot.tasks.judging import Judgement, inputs_of, judge_pull
from steward_bot.tasks.session import Session
from steward_bot.tasks.staleness import verdict_key
from steward_core.config.model import Config
from steward_core.model.verdict import Verdict
from steward_core.render.comment import wants_comment

IDLE_AFTER = timedelta(days=14)

_MAX_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class Assessment:
    pull: Pull
    config: Config
    judgement: Judgement


async def check_pull(
    session: Session, repo: RepoRef, number: int, force: bool = False, unprompted: bool = False
) -> Verdict | None:
    """`force` writes the checks even if they say the same. `unprompted`: no event asked for it."""
    assessment = await assess_pull(session, repo, number)
    if assessment is None:
        return None
    await publish_pull(session, assessment, force, hushed=unprompted and _is_idle(assessment.pull))
    return assessment.judgement.verdict


async def assess_pull(session: Session, repo: RepoRef, number: int) -> Assessment | None:
    """Judges it until it stands still. None if it is closed, or its repository archived."""
    pull = await read_pull(session.client, repo, number)
    for _ in range(_MAX_ROUNDS):
        if pull.repo.archived:
            return None
        if not pull.is_open:
            await refresh_commit(session, pull.repo, pull.head_sha)
            return None
        config = await read_config(session, pull.repo)
        judgement = await judge_pull(session, pull, config)
        judged, pull = pull, await read_pull(session.client, pull.repo, number)
        if _is_as_judged(pull, judged, config):
            return Assessment(pull, config, judgement)
    raise Transient("The pull request keeps changing while it is reviewed")


async def publish_pull(
    session: Session, assessment: Assessment, force: bool = False, hushed: bool = False
) -> None:
    """The checks come last: to a sweep, they vouch for all the rest."""
    pull, config, result = assessment.pull, assessment.config, assessment.judgement.result
    api = session.at(pull.repo)
    async with hold_commit(session, pull.repo, pull.head_sha):
        shown = await read_checks(api, pull.head_sha)
        others = await other_pulls(session, pull.repo, shown, but=pull.number)
        results = [await judge_other(session, other, config, shown) for other in others]
        is_repeat = not force and set(shown.claims(pull.number)) == {result.claim}
        trouble = await _converse(api, assessment, hushed, is_repeat)
        await publish_checks(api, shown, [result.owing() if trouble else result, *results], force)
    session.memory.bases.keep(verdict_key(pull, config), result.claim.base_tip)
    if trouble:
        raise trouble


async def _converse(
    api: RepoClient, assessment: Assessment, hushed: bool, is_repeat: bool
) -> Transient | None:
    pull, config, verdict = assessment.pull, assessment.config, assessment.judgement.verdict
    if verdict is None or not config.comments:
        return None
    speaks = wants_comment(verdict, config, pull.author) and not (hushed or pull.is_locked)
    # On a repeat, a review that GitHub refused would only be refused again.
    return await publish_conversation(
        api, pull, verdict, may_comment=speaks, may_review=speaks and not is_repeat
    )


async def refresh_commit(session: Session, repo: RepoRef, sha: str) -> None:
    """For a commit that a pull request has left: its failure must not stay on the others."""
    async with hold_commit(session, repo, sha):
        shown = await _checks_on(session, repo, sha)
        if len(shown.numbers) < 2 or not (pulls := await other_pulls(session, repo, shown)):
            return
        config = await read_config(session, pulls[0].repo)
        results = [await judge_other(session, pull, config, shown) for pull in pulls]
        await publish_checks(session.at(pulls[0].repo), shown, results)


async def _checks_on(session: Session, repo: RepoRef, sha: str) -> ExistingChecks:
    try:
        return await read_checks(session.at(repo), sha)
    except Refused as error:
        if error.status in (404, 422):  # the commit is gone; if only the name is, a sweep mends it
            return ExistingChecks(sha, ())
        raise


def _is_as_judged(now: Pull, judged: Pull, config: Config) -> bool:
    is_same_head = now.is_open and now.head_sha == judged.head_sha
    return is_same_head and inputs_of(config, now) == inputs_of(config, judged)


def _is_idle(pull: Pull) -> bool:
    return pull.updated_at is not None and datetime.now(UTC) - pull.updated_at > IDLE_AFTER
