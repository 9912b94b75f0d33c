"""Make a repository's weekly issue show what is waiting."""

from functools import partial
from zoneinfo import ZoneInfo

from steward_bot.github.errors import Refused
from steward_bot.github.repos import Repo, RepoRef, locate
from steward_bot.mirror.clone import Wanted
from steward_bot.mirror.errors import NoSuchRef
from steward_bot.publish.weekly import WeeklyIssue, WeeklyOutcome
from steward_bot.tasks.configuration import read_config
from steward_bot.tasks.evaluate import today
from steward_bot.tasks.fetch import lacks_records, list_trees, open_mirror, retry_locally
from steward_bot.tasks.session import Session
from steward_core import standing_review
from steward_core.config.model import Config
from steward_core.model.weekly import StandingReview

_ISSUES_OFF = WeeklyOutcome("skipped", reason="its issues are disabled")


async def post_weekly(session: Session, repo: RepoRef, period: str) -> WeeklyOutcome:
    """`period` names this firing, so that `mode: new` can tell a retry from the next one."""
    repo = await locate(session.client, repo)
    if repo.archived:
        return WeeklyOutcome("skipped", reason="it is archived")
    if not repo.has_issues:
        return _ISSUES_OFF
    config = await read_config(session, repo)
    review = await review_default_branch(session, repo, config)
    if review is None or not (review.formats or review.errors):
        return WeeklyOutcome("skipped", reason="it has no records")
    try:
        async with session.lock(f"weekly {repo.id}"):
            return await WeeklyIssue(session.at(repo), review, config.review, period).publish()
    except Refused as error:
        if error.status == 410 and "version" not in str(error).rpartition(": ")[2].lower():
            return _ISSUES_OFF  # an API version that has been retired is a 410 too
        raise


async def review_default_branch(
    session: Session, repo: Repo, config: Config
) -> StandingReview | None:
    if await lacks_records(await list_trees(session, repo, [repo.default_branch]), config):
        return None
    try:
        return await retry_locally(partial(_standing_review, session, repo, config))
    except NoSuchRef:  # nothing has been pushed yet
        return None


async def _standing_review(session: Session, repo: Repo, config: Config) -> StandingReview:
    day = today(ZoneInfo(config.review.timezone))
    async with open_mirror(session, repo, Wanted(repo.default_branch)) as fetched:
        return await fetched.threads.run(
            standing_review, fetched.repository, fetched.tip, config, day
        )
