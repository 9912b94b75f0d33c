"""What to do on each event. A handler returns the exit status, which passes or fails the job."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from steward_bot.action.comments import on_comment, on_issue_edit, on_review_comment
from steward_bot.action.output import say, show_verdict, summarise
from steward_bot.action.second_reader import consult_model
from steward_bot.action.workflow import WorkflowRun
from steward_bot.github.client import seconds
from steward_bot.github.errors import Gone, Refused, Transient
from steward_bot.github.labels import Labelling
from steward_bot.github.merge_queue import MergeGroup
from steward_bot.github.pulls import Pull, parse_pull, read_pull
from steward_bot.github.repos import Repo
from steward_bot.publish.result import Result
from steward_bot.tasks.answers import with_answers_read_only
from steward_bot.tasks.configuration import read_config
from steward_bot.tasks.evaluate import evaluate_pull
from steward_bot.tasks.failure import report_group_failure, report_pull_failure
from steward_bot.tasks.group import check_group, evaluate_group
from steward_bot.tasks.pull import check_pull
from steward_bot.tasks.session import Session
from steward_bot.tasks.standalone import run_with_retries
from steward_bot.tasks.weekly import post_weekly, review_default_branch
from steward_core.errors import StewardError
from steward_core.model.verdict import OVERRIDE_LABEL
from steward_core.render.weekly import issue_body

T = TypeVar("T")
Handler = Callable[[WorkflowRun, Session, Repo], Awaitable[int]]


async def on_pull_request(run: WorkflowRun, session: Session, repo: Repo) -> int:
    number = int(run.need("pull_request", "number"))
    evaluate = partial(run_with_retries, partial(_evaluate, run, session, repo, number), say)
    previous_head = run.event.get("before") or ""  # only a push has one

    async def check(force: bool) -> tuple[bool, Result | None]:
        is_published, result = await _try_to_publish(
            partial(check_pull, session, repo, number, force, previous_head=previous_head)
        )
        return is_published, result if is_published else await evaluate()

    async with _failure_shown(partial(report_pull_failure, session, repo, number)):
        is_published, result = await check(run.is_rerun)
        if await run_with_retries(partial(consult_model, session, result, run.is_rerun), say):
            is_published, result = await check(force=False)
    if result and result.verdict and result.verdict.head != _own_commit(run):
        say("The pull request has a newer commit. This job reports on the commit that started it.")
        is_published, result = False, await evaluate()
    return _conclude(run, result, is_published)


async def on_merge_group(run: WorkflowRun, session: Session, repo: Repo) -> int:
    head = run.need("merge_group", "head_sha"), run.need("merge_group", "head_ref")
    group = MergeGroup(*head, run.event["merge_group"].get("base_sha"))
    async with _failure_shown(partial(report_group_failure, session, repo, group)):
        is_published, result = await _try_to_publish(
            partial(check_group, session, repo, group, run.is_rerun)
        )
        if not is_published:
            result = await run_with_retries(partial(evaluate_group, session, repo, group), say)
    return _conclude(run, result, is_published)


async def on_schedule(run: WorkflowRun, session: Session, repo: Repo) -> int:
    """Posts the weekly review. It never fails a build, whatever it finds."""

    async def post() -> None:
        say(f"Weekly review: {await post_weekly(session, repo, run.id)}")

    is_published, _ = await _if_allowed(post)
    if not is_published:
        review = await review_default_branch(session, repo, await read_config(session, repo))
        if review:
            summarise(run, issue_body(review, session.at(repo).links()))
    return 0


HANDLERS: dict[str, Handler] = {
    "pull_request": on_pull_request,
    "pull_request_target": on_pull_request,
    "merge_group": on_merge_group,
    "issue_comment": on_comment,
    "pull_request_review_comment": on_review_comment,
    "issues": on_issue_edit,
    "schedule": on_schedule,
    "workflow_dispatch": on_schedule,
}


async def _evaluate(run: WorkflowRun, session: Session, repo: Repo, number: int) -> Result:
    try:
        pull = await read_pull(session.client, repo, number)
    except Refused as error:
        if error.status != 403:
            raise
        # A token that may read only the contents. The event tells enough of the pull request.
        pull = parse_pull(run.need("pull_request"), repo)
    pull = replace(pull, head_sha=_own_commit(run), override=_with_labelled_head(run, pull))
    return await with_answers_read_only(session, pull, await evaluate_pull(session, pull))


def _with_labelled_head(run: WorkflowRun, pull: Pull) -> Labelling | None:
    """Adds the commit that the label was put on, if that is what started this run.

    For a private fork, a job that may write no check has no other way to know.
    """
    label, event = pull.override, run.event
    if not label or event.get("action") != "labeled":
        return label
    started_by = run.need("label", "name").lower(), run.need("sender", "login")
    sent_at = seconds(event["pull_request"].get("updated_at"))
    is_latest = not label.earlier_ids or sent_at >= label.at
    is_this = started_by == (OVERRIDE_LABEL, label.by) and is_latest
    return replace(label, head=_own_commit(run)) if is_this else label


def _own_commit(run: WorkflowRun) -> str:
    """The commit on which GitHub shows this job's result."""
    return str(run.need("pull_request", "head", "sha"))


async def _try_to_publish(publish: Callable[[], Awaitable[T]]) -> tuple[bool, T | None]:
    """Publishes if it can. The job is the gate, so a failed write must not fail it."""
    try:
        return await _if_allowed(publish)
    except Transient as error:
        say(f"Publishing did not finish, so the result is in the job's summary. {error}")
        return False, None


async def _if_allowed(publish: Callable[[], Awaitable[T]]) -> tuple[bool, T | None]:
    """Runs `publish`, and returns whether the token was allowed to, with the result."""
    try:
        return True, await run_with_retries(publish, say)
    except Refused as error:
        if error.status != 403:
            raise
        say(f"This token cannot publish, so the result is in the job's summary. {error}")
        return False, None


@asynccontextmanager
async def _failure_shown(report: Callable[[str], Awaitable[None]]) -> AsyncIterator[None]:
    """Fails both checks with the reason, so that an older pass does not stay on show."""
    try:
        yield
    except Gone:
        raise
    except Exception as error:
        is_expected = isinstance(error, StewardError)
        with suppress(StewardError):
            await report(str(error) if is_expected else "An internal error; see the job's log.")
        raise


def _conclude(run: WorkflowRun, result: Result | None, is_published: bool) -> int:
    if result is None:
        say("The pull request is closed, so there is nothing to review.")
        return 0
    if result.verdict is None:
        raise StewardError(result.error)
    show_verdict(run, result.verdict, result.links, is_published)
    return 1 if result.verdict.blocking else 0
