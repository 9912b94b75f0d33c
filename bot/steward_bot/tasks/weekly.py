"""Makes a repository's weekly issue show what is waiting."""

from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import partial
from zoneinfo import ZoneInfo

from steward_bot.github.contents import changed_paths
from steward_bot.github.errors import Refused
from steward_bot.github.issues import Issue
from steward_bot.github.repos import Repo, RepoRef, locate
from steward_bot.mirror.clone import Wanted
from steward_bot.mirror.errors import NoSuchRef
from steward_bot.publish.weekly import (
    WeeklyIssue,
    WeeklyOutcome,
    overwritten_text,
    read_issue_log,
    remembered,
    weekly_issues,
    with_dismissals,
)
from steward_bot.tasks.configuration import read_config
from steward_bot.tasks.fetch import lacks_records, list_trees, open_mirror, retry_locally
from steward_bot.tasks.judge import today
from steward_bot.tasks.session import Session, receives
from steward_bot.tasks.ticks import IssueEvent
from steward_bot.tasks.weekly_answers import (
    collect_issue_answers,
    weekly_questions,
    with_issue_answers,
)
from steward_bot.tasks.weekly_people import find_mentions, with_answers, with_squashed_changes
from steward_core import standing_review
from steward_core.config.model import CONFIG_PATH, Config
from steward_core.engine.detect import is_record_path
from steward_core.git.repository import Repository
from steward_core.model.weekly import StandingReview
from steward_core.render.issue_state import IssueState, read_state
from steward_core.render.links import pinned_commit
from steward_core.render.weekly import waiting_keys, waiting_labels

_ISSUES_OFF = WeeklyOutcome("skipped", reason="its issues are disabled")
_NO_RECORDS = WeeklyOutcome("skipped", reason="it has no records")
_NOT_OURS = WeeklyOutcome("skipped", reason="that is not its issue")
_NOT_OPEN = WeeklyOutcome("skipped", reason="no issue is open")


async def post_weekly(session: Session, repo: RepoRef, period: str) -> WeeklyOutcome:
    """Posts the review. `period` names this run, so that a retry opens no second issue."""
    repo = await locate(session.client, repo)
    if repo.archived:
        return WeeklyOutcome("skipped", reason="it is archived")
    if not repo.has_issues:
        return _ISSUES_OFF
    try:
        async with _lock(session, repo):
            update = await _prepare(session, repo)
            if update is None:
                return _NO_RECORDS
            new = update.previous.newcomers(waiting_keys(update.review))
            mentions = await find_mentions(update.api, update.review, new)
            return await replace(update, mentions=mentions).publish(period)
    except Refused as error:
        if error.status == 410 and "version" not in str(error).rpartition(": ")[2].lower():
            return _ISSUES_OFF  # an API version that has been retired is a 410 too
        raise


async def may_resolve_items(session: Session, repo: RepoRef, before: str, after: str) -> bool:
    """Whether a push to the default branch touches what an open issue lists. It fetches nothing."""
    try:
        issues = await weekly_issues(session.at(repo))
    except Refused as error:
        if error.status in (403, 404, 410):  # no issues here, or an old name: the schedule will do
            return False
        raise
    if not (issues and issues[-1].is_open):
        return False
    paths = await changed_paths(session.client, repo, before, after)
    if (
        paths is None
        or CONFIG_PATH in paths
        or any(map(read_state(issues[-1].body).watches, paths))
    ):
        return True
    config = await read_config(session, repo)
    return any(is_record_path(path, config) for path in paths)


async def refresh_weekly(
    session: Session, repo: RepoRef, event: IssueEvent | None = None
) -> WeeklyOutcome:
    """Takes in new answers, and brings an open issue up to date.

    It never announces, mentions, opens or reopens.
    """
    repo = await locate(session.client, repo)
    if repo.archived or not repo.has_issues:
        return _NOT_OPEN
    async with _lock(session, repo):
        if event and all(i.number != event.issue for i in await weekly_issues(session.at(repo))):
            return _NOT_OURS
        update = await _prepare(session, repo, event)
        if update is None or not update.issues:
            return _NOT_OPEN
        # Just after a merge GitHub may not name its pull request, whose answers we then cannot see.
        new = update.previous.newcomers(waiting_keys(update.review))
        items = tuple(
            item
            for item in update.review.items
            if item.key not in new or all(cause.pull for cause in item.open_causes)
        )
        update = replace(update, review=replace(update.review, items=items))
        return await update.refresh([*event.ticked, *event.unticked] if event else ())


async def review_default_branch(
    session: Session, repo: Repo, config: Config
) -> StandingReview | None:
    """The review with the answers of its pull requests and its issue. It writes nothing."""
    if (review := await _review_now(session, repo, config)) is None:
        return None
    traced, api = await with_answers(session, repo, review, may_write=False), session.at(repo)
    with suppress(Refused):  # it has no issues, or a workflow's token may not read them
        for issue in (await weekly_issues(api))[-1:]:
            log = await read_issue_log(api, issue.body, issue.node_id)
            traced = with_issue_answers(traced, review, log)
    return traced


def _lock(session: Session, repo: Repo) -> AbstractAsyncContextManager[object]:
    """Locks the issue from before the fetch, so an older review never overwrites a newer one."""
    return session.lock(f"weekly {repo.id}")


async def _prepare(
    session: Session, repo: Repo, event: IssueEvent | None = None
) -> WeeklyIssue | None:
    """Reviews the branch, then reads the issues, to miss few edits.

    None if it has no records, and no issue is left to close.
    """
    api, config = session.at(repo), await read_config(session, repo)
    review = await _review_now(session, repo, config)
    if review is None or not (review.formats or review.errors):
        review, issues = StandingReview((), today()), []
        with suppress(Refused):
            issues = await weekly_issues(api)
        if not (issues and issues[-1].is_open):
            return None
    # Pull requests take many requests, so they come before the issues.
    traced = await with_answers(session, repo, review, may_write=True)
    has_hints = any(item.is_hint for item in review.items)
    has_boxes = has_hints and await receives(session, repo, "issues")
    issues = await weekly_issues(api)
    overwritten = await overwritten_text(api, issues, event.overwritten if event else "")
    previous = remembered(issues, overwritten)
    as_of = partial(_as_of, session, repo, config)
    log = await collect_issue_answers(api, issues, overwritten, review, event, as_of)
    questions, review = weekly_questions(review), with_issue_answers(traced, review, log)
    if previous.is_legacy:
        previous = _taken_over(previous, review, await as_of(issues[-1]))
    previous = with_dismissals(previous, log, review)
    return WeeklyIssue(api, review, config.review, issues, previous, has_boxes, log, questions)


async def _review_now(session: Session, repo: Repo, config: Config) -> StandingReview | None:
    if await lacks_records(await list_trees(session, repo, [repo.default_branch]), config):
        return None
    return await _review(session, repo, config, today(ZoneInfo(config.review.timezone)))


def _taken_over(
    state: IssueState, review: StandingReview, then: StandingReview | None
) -> IssueState:
    """The state of an issue that an earlier release wrote, as if this one had.

    `then` is our review of what that issue saw. Without it, nothing is taken to be new.
    """
    old, labels = waiting_keys(then or review), waiting_labels(review)
    kept = state.keeping(old.union(labels)).labels
    unlisted = {key: label for key, label in labels.items() if key in old}
    return replace(state, labels={**kept, **unlisted}, is_legacy=False)


async def _as_of(
    session: Session, repo: Repo, config: Config, issue: Issue
) -> StandingReview | None:
    """The review of the commit that the issue links to, on the day when it last changed."""
    commit = pinned_commit(issue.body)
    day = datetime.fromtimestamp(issue.updated_at, UTC).astimezone(ZoneInfo(config.review.timezone))
    return await _review(session, repo, config, day.date(), commit) if commit else None


async def _review(
    session: Session, repo: Repo, config: Config, day: date, commit: str | None = None
) -> StandingReview | None:
    """Reviews the default branch, or a commit in its history. None if that does not exist."""

    def review(repository: Repository, tip: str) -> StandingReview | None:
        if commit and not repository.history(tip).resolve(commit):
            return None
        return standing_review(repository, commit or tip, config, day)

    async def attempt() -> StandingReview | None:
        async with open_mirror(session, repo, Wanted(repo.default_branch)) as fetched:
            return await fetched.threads.run(review, fetched.repository, fetched.tip)

    try:
        found = await retry_locally(attempt)
    except NoSuchRef:  # nothing has been pushed yet
        return None
    return found and await with_squashed_changes(session, repo, found)
