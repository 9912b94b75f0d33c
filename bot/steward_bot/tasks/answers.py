"""Takes people's answers to the questions about drift into the pull request's ledger."""

import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from steward_bot.github.collaborators import can_write
from steward_bot.github.comments import Comment, create_comment, list_comments, react
from steward_bot.github.errors import Refused
from steward_bot.github.pulls import Pull, merged_pulls, pull_commits
from steward_bot.github.repos import Repo
from steward_bot.publish.checks import ExistingChecks, read_checks, read_checks_if_any
from steward_bot.publish.comment import summaries_in
from steward_bot.publish.external_id import digest
from steward_bot.publish.ledger import Entry, Ledger, commits_named_in, newest
from steward_bot.publish.repo_client import RepoClient
from steward_bot.publish.result import Result
from steward_bot.tasks.commands import (
    EDITED,
    NO_ACCESS,
    Decision,
    commands_in,
    decide,
    with_commands,
)
from steward_bot.tasks.session import Session
from steward_bot.tasks.ticks import BoxEdit, with_edit, without_unticked
from steward_core.model.answers import Answers, questions_in
from steward_core.model.findings import Question
from steward_core.render.answers import Box, Channel, read_boxes
from steward_core.render.markdown import prose

log = logging.getLogger(__name__)

_REPLY = "<!-- context-steward:reply {} -->"
_MAX_REPLIES = 5  # in one job, so that strangers cannot spend the installation's writes
_MAX_COMMITS_SEARCHED = 20


@dataclass(frozen=True, slots=True)
class Heard:
    ledger: Ledger
    summaries: Sequence[Comment] = ()
    unconfirmed: Collection[str] = ()  # ticked, and the event that says by whom has not come


class Answered(NamedTuple):
    """Someone confirmed a record against what a merged pull request did to one cited path."""

    pull: int
    record_path: str
    wording: str  # `rules.drift.wording_of` the record as it then read
    cites: str
    login: str


async def answered_in(api: RepoClient, repo: Repo, commit: str) -> dict[int, list[Answered]]:
    """By the number of each pull request that brought `commit` in, however it was merged."""
    found = {}
    for pull in await merged_pulls(api.client, repo, commit):
        ledger = (await read_checks_if_any(api, pull.head_sha)).ledger(pull.number)
        answers = ledger.answers
        found[pull.number] = [
            Answered(pull.number, question.path, question.wording, cited, answers[question.id])
            for question in ledger.asked
            if question.id in answers
            for cited in question.cites
        ]
    return found


async def stored_answers(api: RepoClient, pull: Pull) -> Answers:
    return (await read_checks_if_any(api, pull.head_sha)).ledger(pull.number).answers


async def with_answers_read_only(session: Session, pull: Pull, result: Result) -> Result:
    """For a workflow whose token cannot write. If it cannot read either, nothing is answered."""
    if result.verdict and (questions := [*questions_in(result.verdict.findings)]):
        api = session.at(pull.repo)
        with suppress(Refused):
            comments = await list_comments(api.client, api.repo, pull.number, api.me)
            checks = await read_checks(api, pull.head_sha)
            heard = await hear(api, pull, checks, comments, questions, may_reply=False)
            return result.with_ledger(heard.ledger)
    return result


async def channel_for(session: Session, pull: Pull) -> Channel:
    """A box that nobody hears is worse than none."""
    if session.events is None:
        return "command"
    with suppress(Refused):
        if "issue_comment" in await session.events():
            return "box"
    log.warning(
        "%s shows no boxes, as its installation does not send the event `issue_comment`. "
        'Tick "Issue comment" under Permissions & events in the App\'s settings.',
        pull.repo.full_name,
    )
    return "command"


async def hear(
    api: RepoClient,
    pull: Pull,
    checks: ExistingChecks,
    comments: Sequence[Comment],
    questions: Sequence[Question] | None,
    edit: BoxEdit | None = None,
    may_reply: bool = True,
) -> Heard:
    """The ledger with what has been ticked and said since. `questions`: None leaves them as asked.

    With no question, no command and no earlier ledger, it makes no request.
    """
    summaries = summaries_in(api, comments)
    commands = with_commands(comments)
    ledger = old = await _find_ledger(api, pull, checks, summaries, bool(commands and questions))
    shown = read_boxes(summaries[0].body) if summaries else {}
    if summaries:
        ledger = without_unticked(ledger, shown, summaries[0].updated_at)
    listener = _Listener(api, pull, comments, _MAX_REPLIES if may_reply else 0)
    edit = edit if edit and edit.author.lower() == api.me.login.lower() else None
    if edit and not edit.is_bot and await listener.can_write(edit.sender):
        ledger = with_edit(ledger, edit, shown)
    now = old.asked if questions is None else tuple(questions)
    for command in commands:
        if command.id > old.last_command:
            stood = old.asked if old.revision else now if _ran_before(checks, command) else ()
            ledger = await listener.take(ledger, command, stood, now)
    ledger = replace(ledger, asked=now).following(old, pull.head_sha)
    ticked = {id for id, box in shown.items() if box == Box(is_ticked=True, was_answered=False)}
    return Heard(ledger, summaries, ticked - set(edit.boxes if edit else ()))


async def _find_ledger(
    api: RepoClient,
    pull: Pull,
    checks: ExistingChecks,
    summaries: Sequence[Comment],
    is_expected: bool,
) -> Ledger:
    """The head's, unless the comment points to a newer one, as it does after a push."""
    ledger = checks.ledger(pull.number)
    named = commits_named_in(summaries[0].body) if summaries else []
    if tuple(named) == ledger.commits and ledger.revision:
        return ledger
    for commit in named:
        if commit != checks.sha:
            ledger = newest([ledger, (await read_checks_if_any(api, commit)).ledger(pull.number)])
    if is_expected and not ledger.revision:  # comments are off, or ours was deleted
        earlier = [sha for sha in await pull_commits(api.client, pull) if sha != checks.sha]
        for commit in reversed(earlier[-_MAX_COMMITS_SEARCHED:]):
            if (found := (await read_checks_if_any(api, commit)).ledger(pull.number)).revision:
                return found
    return ledger


def _ran_before(checks: ExistingChecks, command: Comment) -> bool:
    """Whether the head's questions stood by then, for when there is no ledger to tell."""
    return any(0 < run.started_at <= command.created_at for run in checks.runs)


@dataclass(slots=True)
class _Listener:
    api: RepoClient
    pull: Pull
    comments: Sequence[Comment]
    replies_left: int
    writers: dict[str, bool] = field(default_factory=dict)
    told: set[str] = field(default_factory=set)

    async def can_write(self, login: str) -> bool:
        if login not in self.writers:
            self.writers[login] = await can_write(self.api.client, self.api.repo, login)
        return self.writers[login]

    async def take(
        self, ledger: Ledger, command: Comment, stood: Sequence[Question], now: Sequence[Question]
    ) -> Ledger:
        if not (command.author and await self.can_write(command.author)):
            decision = Decision([], [NO_ACCESS])
        elif command.updated_at > command.created_at:  # anyone who can write may have edited it
            decision = Decision([], [EDITED])
        else:
            decision = decide(commands_in(command.body), stood, now)
        for question in decision.answered:
            old = ledger.entries.get(question.id)
            if not old or old.at <= command.created_at:
                ledger = ledger.with_entry(question.id, Entry(command.author, command.created_at))
        with suppress(Refused):  # the conversation is locked, or the comment gone
            await self._reply(command, decision.reasons)
        return replace(ledger, last_command=command.id)

    async def _reply(self, command: Comment, reasons: Sequence[str]) -> None:
        if not self.replies_left:
            return
        if not reasons:
            await react(self.api.client, self.api.repo, command, "+1")
            return
        # Someone without access is told once, however often they try.
        marker = _REPLY.format(digest(command.author if NO_ACCESS in reasons else command.id))
        is_told = any(each.is_ours and each.body.startswith(marker) for each in self.comments)
        if not (is_told or marker in self.told):
            self.told.add(marker)
            self.replies_left -= 1
            body = f"{marker}\n@{command.author} {prose(' '.join(reasons), 3000)}\n"
            await create_comment(self.api.client, self.api.repo, self.pull.number, body)
