"""Hears the ticks and commands of one pull request or issue, and says what became of a command."""

import logging
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress

from steward_bot.github.comments import (
    Comment,
    ThreadComment,
    create_comment,
    react,
    react_in_thread,
    reply_in_thread,
)
from steward_bot.github.errors import Refused
from steward_bot.github.repos import can_write
from steward_bot.publish.answer_log import AnswerLog
from steward_bot.publish.repo_client import RepoClient
from steward_bot.tasks.commands import (
    Offered,
    by_word,
    commands_in,
    decide,
    help_text,
    wants_only_help,
    with_commands,
)
from steward_bot.tasks.ticks import BoxEdit, with_edit
from steward_core.model.findings import Question
from steward_core.render.answers import Box
from steward_core.render.markdown import prose
from steward_core.text.digests import short_digest

_NO_ACCESS = "Only someone with write access to this repository can answer. Ask a maintainer."
_ACCESS_UNKNOWN = (
    "GitHub would not say whether you have write access, so this command does not count. "
    "The log of Context Steward says why."
)
_EDITED = "This comment has been edited, so its command does not count. Send it in a new comment."
_EDITED_IN_THREAD = (
    "This comment has been edited, or waited in a pending review, so its command does not count. "
    "Send it again as a single comment."
)
_OVERTAKEN = (
    "A question arose or changed after this command, so it does not count. "
    "Read the question, and if the record holds, send the command again."
)

_MARKER = "<!-- context-steward:reply {} -->"
_MAX_REPLIES = 5  # in one job, so that strangers cannot spend the installation's writes
_THREAD_LAG = 3  # seconds by which GitHub may date a new reply's update after its creation

logger = logging.getLogger(__name__)


class Conversation:
    """Every step is safe to repeat."""

    def __init__(
        self, api: RepoClient, number: int, comments: Sequence[Comment], may_reply: bool = True
    ) -> None:
        self._api, self._number, self._may_reply = api, number, may_reply
        self._commands = sorted(with_commands(comments), key=lambda each: each.created_at)
        self._sent = {each.body.partition("\n")[0] for each in comments if each.is_ours}
        self._left = _MAX_REPLIES
        self._access: dict[str, bool | None] = {"": False}  # a deleted account has no login

    async def with_ticks(
        self, log: AnswerLog, edit: BoxEdit | None, boxes: Mapping[str, Box]
    ) -> AnswerLog:
        if not edit or edit.is_bot or edit.author.lower() != self._api.me.login.lower():
            return log
        return with_edit(log, edit, boxes) if await self._can_write(edit.sender) else log

    async def with_commands(
        self, log: AnswerLog, offered: Offered, shown: Callable[[Comment], Collection[str]]
    ) -> AnswerLog:
        """Carries out the new commands. `shown` gives the ids of the questions that one saw."""
        for command in [each for each in self._commands if not log.has_handled(each)]:
            if _marker(command, "overtaken") not in self._sent:
                log = await self._carry_out(log, command, offered, shown(command))
            log = log.with_handled(command)
        return log

    async def refuse_overtaken(self, log: AnswerLog, changed: Collection[Question]) -> None:
        """Refuses each new command that names one of the questions. The reply marks it as such."""
        for command in self._commands:
            named = decide(commands_in(command.body), by_word([*changed]), None, ()).changes
            if named and not log.has_handled(command):
                await self._reply(command, _marker(command, "overtaken"), _OVERTAKEN)

    async def _carry_out(
        self, log: AnswerLog, command: Comment, offered: Offered, shown: Collection[str]
    ) -> AnswerLog:
        words, has_access = commands_in(command.body), await self._can_write(command.author)
        # Someone without write access is told a thing once, however often they try.
        if wants_only_help(words):
            marker = (
                _marker(command)
                if has_access
                else _MARKER.format(short_digest(command.author, "?"))
            )
            await self._reply(command, marker, help_text(offered))
        elif has_access is None:
            await self._reply(command, _marker(command), _ACCESS_UNKNOWN)
        elif not has_access:
            await self._reply(command, _MARKER.format(short_digest(command.author)), _NO_ACCESS)
        elif refusal := _edited(command):
            await self._reply(command, _marker(command), refusal)
        else:
            decision = decide(words, offered, shown, log.answers)
            for id, is_answered in decision.changes.items():
                if id not in log.entries or log.entries[id].at <= command.created_at:
                    login = command.author if is_answered else ""
                    log = log.with_entry(id, login, command.created_at)
            if decision.refusals:
                text = prose(" ".join(decision.refusals), 3000)
                await self._reply(command, _marker(command), text)
            else:
                await self._approve(command)
        return log

    async def _can_write(self, login: str) -> bool | None:
        """None if GitHub will not say. It is asked about each person only once."""
        if login not in self._access:
            try:
                self._access[login] = await can_write(self._api.client, self._api.repo, login)
            except Refused as error:
                if error.status == 401:  # about the token, so a retry can mend it
                    raise
                logger.warning("An answer cannot count, as its author's role is unknown: %s", error)
                self._access[login] = None
        return self._access[login]

    async def _approve(self, command: Comment) -> None:
        client, repo = self._api.client, self._api.repo
        with suppress(Refused):  # the conversation is locked, or the comment is gone
            if self._may_reply and isinstance(command, ThreadComment):
                await react_in_thread(client, repo, command, "+1")
            elif self._may_reply:
                await react(client, repo, command, "+1")

    async def _reply(self, command: Comment, marker: str, text: str) -> None:
        if not (self._may_reply and self._left) or marker in self._sent:
            return
        self._sent.add(marker)
        self._left -= 1
        client, repo = self._api.client, self._api.repo
        body = f"{marker}\n@{command.author} {text}\n"
        with suppress(Refused):
            if isinstance(command, ThreadComment):
                await reply_in_thread(client, repo, self._number, command, body)
            else:
                await create_comment(client, repo, self._number, body)


def _marker(command: Comment, *kind: str) -> str:
    return _MARKER.format(short_digest(command.id, isinstance(command, ThreadComment), *kind))


def _edited(command: Comment) -> str:
    """Why it does not count, if it was edited. Anyone with write access may have done that."""
    if isinstance(command, ThreadComment):
        return _EDITED_IN_THREAD if command.updated_at > command.created_at + _THREAD_LAG else ""
    return _EDITED if command.updated_at > command.created_at else ""
