"""Collects people's ticks and commands into a pull request's answer log."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from steward_bot.github.collaborators import can_write
from steward_bot.github.comments import Comment, list_comments
from steward_bot.github.errors import Refused, Transient
from steward_bot.github.pulls import Pull, pull_commits
from steward_bot.github.threads import ThreadComment, list_thread_comments
from steward_bot.publish.answer_log import AnswerLog, Entry, commits_named_in, newest
from steward_bot.publish.checks import ExistingChecks, read_checks, read_checks_if_any
from steward_bot.publish.comment import summaries_in
from steward_bot.publish.repo_client import RepoClient
from steward_bot.publish.result import Result
from steward_bot.tasks.commands import (
    EDITED,
    EDITED_IN_THREAD,
    NO_ACCESS,
    Decision,
    commands_in,
    decide,
    with_commands,
)
from steward_bot.tasks.replies import Replier
from steward_bot.tasks.session import Session
from steward_bot.tasks.subscriptions import receives
from steward_bot.tasks.ticks import BoxEdit, with_edit, without_unticked
from steward_core.model.answers import Answers, questions_in
from steward_core.model.findings import Question
from steward_core.render.answers import Box, Channel, read_boxes

_MAX_COMMITS_SEARCHED = 20


@dataclass(frozen=True, slots=True)
class Collected:
    log: AnswerLog
    summaries: Sequence[Comment] = ()
    unconfirmed: Collection[str] = ()  # ticked, but the event that says by whom has not come
    has_changed_question: bool = False  # a question is new since the log was last written


async def stored_answers(api: RepoClient, pull: Pull) -> Answers:
    return (await read_log(api, pull.number, pull.head_sha)).answers


async def read_log(api: RepoClient, number: int, commit: str) -> AnswerLog:
    return (await read_checks_if_any(api, commit)).answer_log(number)


async def with_answers_read_only(session: Session, pull: Pull, result: Result) -> Result:
    """Applies the answers without writing anything, for a workflow whose token cannot write.

    If the token cannot read them either, nothing is answered.
    """
    if result.verdict and (questions := [*questions_in(result.verdict.findings)]):
        api = session.at(pull.repo)
        with suppress(Refused):
            comments = await list_comments(api.client, api.repo, pull.number, api.me)
            checks = await read_checks(api, pull.head_sha)
            found = await collect_answers(api, pull, checks, comments, questions, may_reply=False)
            return result.with_answer_log(found.log)
    return result


async def channel_for(session: Session, pull: Pull, has_questions: bool) -> Channel:
    """Offers only the ways to answer that GitHub tells us of."""
    if not (has_questions and await receives(session, pull.repo, "issue_comment")):
        return "command"
    return "thread" if await receives(session, pull.repo, "pull_request_review_comment") else "box"


async def has_new_command(api: RepoClient, number: int, log: AnswerLog) -> bool:
    """Whether anyone has posted a command that the log lacks. False if GitHub cannot say."""
    with suppress(Refused, Transient):
        for listing in (list_comments, list_thread_comments):
            comments = await listing(api.client, api.repo, number, api.me)
            if not all(map(log.has_handled, with_commands(comments))):
                return True
    return False


async def collect_answers(
    api: RepoClient,
    pull: Pull,
    checks: ExistingChecks,
    comments: Sequence[Comment],
    questions: Sequence[Question] | None,
    edit: BoxEdit | None = None,
    previous_head: str = "",
    may_reply: bool = True,
) -> Collected:
    """Adds to the log what has been ticked and commanded since it was written.

    `questions` are those that the pull request raises now; None keeps those in the log. A pull
    request that has never had a question or a command costs no request.
    """
    summaries = summaries_in(api, comments)
    named = commits_named_in(summaries[0].body) if summaries else ()
    old = await _find_log(api, pull, checks, named, previous_head if named or questions else "")
    if not old.revision and questions and with_commands(comments):
        old = await _search_commits(api, pull)  # comments are off, or ours was deleted
    if old.revision or (questions and checks.runs):  # a question may have been shown inline
        in_threads = await list_thread_comments(api.client, api.repo, pull.number, api.me)
        comments = [*comments, *in_threads]

    boxes = read_boxes(summaries[0].body) if summaries else {}
    log = without_unticked(old, boxes, summaries[0].updated_at) if summaries else old
    writers = _Writers(api)
    edit = edit if edit and edit.author.lower() == api.me.login.lower() else None
    if edit and not edit.is_bot and await writers.include(edit.sender):
        log = with_edit(log, edit, boxes)

    now = old.asked if questions is None else tuple(questions)
    replier = Replier(api, pull.number, comments)
    for command in with_commands(comments):
        if not old.has_handled(command):
            shown = old.asked if old.revision else now if _ran_before(checks, command) else ()
            decision = await _decide(command, writers, shown, now)
            log = _with_command(log, command, decision.answered)
            if may_reply:
                await replier.respond(command, decision.refusals)

    ticked = {id for id, box in boxes.items() if box == Box(is_ticked=True, was_answered=False)}
    return Collected(
        replace(log, asked=now).revised_from(old, pull.head_sha),
        summaries,
        ticked - set(edit.boxes if edit else ()),
        bool(old.revision and {each.id for each in now} - {each.id for each in old.asked}),
    )


async def _find_log(
    api: RepoClient, pull: Pull, checks: ExistingChecks, named: tuple[str, ...], previous_head: str
) -> AnswerLog:
    """The newest log on the head, the previous head, or the commits `named` in the comment.

    The previous head comes from the push's event. Unlike the comment, nobody can edit or delete it.
    """
    log = checks.answer_log(pull.number)
    if previous_head not in ("", checks.sha):
        log = newest([log, await read_log(api, pull.number, previous_head)])
    if log.commits != named:
        for commit in named:
            if commit not in (checks.sha, previous_head):
                log = newest([log, await read_log(api, pull.number, commit)])
    return log


async def _search_commits(api: RepoClient, pull: Pull) -> AnswerLog:
    """The log of the latest of the pull request's earlier commits that has one."""
    earlier = [sha for sha in await pull_commits(api.client, pull) if sha != pull.head_sha]
    for commit in reversed(earlier[-_MAX_COMMITS_SEARCHED:]):
        if (log := await read_log(api, pull.number, commit)).revision:
            return log
    return AnswerLog()


def _ran_before(checks: ExistingChecks, command: Comment) -> bool:
    """Whether the head had been checked when the command was written. It stands in for a log."""
    return any(0 < run.started_at <= command.created_at for run in checks.runs)


class _Writers:
    """The people with write access. GitHub is asked about each only once."""

    def __init__(self, api: RepoClient) -> None:
        self._api = api
        self._known = {"": False}  # a deleted account has no login

    async def include(self, login: str) -> bool:
        if login not in self._known:
            self._known[login] = await can_write(self._api.client, self._api.repo, login)
        return self._known[login]


async def _decide(
    command: Comment, writers: _Writers, shown: Sequence[Question], now: Sequence[Question]
) -> Decision:
    if not await writers.include(command.author):
        return Decision([], [NO_ACCESS])
    if command.updated_at > command.created_at:  # anyone with write access may have edited it
        return Decision([], [EDITED_IN_THREAD if isinstance(command, ThreadComment) else EDITED])
    return decide(commands_in(command.body), shown, now)


def _with_command(log: AnswerLog, command: Comment, answered: Sequence[Question]) -> AnswerLog:
    for question in answered:
        old = log.entries.get(question.id)
        if not old or old.at <= command.created_at:
            log = log.with_entry(question.id, Entry(command.author, command.created_at))
    return log.with_handled(command)
