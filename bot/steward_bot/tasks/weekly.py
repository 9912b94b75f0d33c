"""Make a repository's weekly issue show what is waiting."""

from zoneinfo import ZoneInfo

from steward_bot.github.errors import Refused
from steward_bot.github.repos import Repo, RepoRef, locate
from steward_bot.mirror.clone import Wanted
from steward_bot.mirror.errors import NoSuchRef
from steward_bot.mirror.store import Fetched
from steward_bot.publish.weekly import Edition, WeeklyOutcome
from steward_bot.tasks.configuration import read_config
from steward_bot.tasks.reading import may_have_records, read_commits, today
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
    if review is None or not review.formats:
        return WeeklyOutcome("skipped", reason="it has no records")
    try:
        async with session.lock(f"weekly {repo.id}"):
            return await Edition(session.at(repo), review, config.review, period).publish()
    except Refused as error:
        if error.status == 410 and "version" not in str(error).rpartition(": ")[2].lower():
            return _ISSUES_OFF  # an API version that has been retired is a 410 too
        raise


async def review_default_branch(
    session: Session, repo: Repo, config: Config
) -> StandingReview | None:
    def review(fetched: Fetched) -> StandingReview:
        day = today(ZoneInfo(config.review.timezone))
        return standing_review(fetched.repository, fetched.tip, config, day)

    if not await may_have_records(session, repo, config, [repo.default_branch]):
        return None
    try:
        return await read_commits(session, repo, Wanted(repo.default_branch), review)
    except NoSuchRef:  # nothing has been pushed yet
        return None
