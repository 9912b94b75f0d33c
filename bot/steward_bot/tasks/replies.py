"""Tells the author of a command what became of it: a thumbs-up, or a reply that says why not."""

from collections.abc import Sequence
from contextlib import suppress

from steward_bot.github.comments import Comment, create_comment, react
from steward_bot.github.errors import Refused
from steward_bot.github.threads import ThreadComment, react_in_thread, reply_in_thread
from steward_bot.publish.external_id import digest
from steward_bot.publish.repo_client import RepoClient
from steward_bot.tasks.commands import NO_ACCESS
from steward_core.render.markdown import prose

_MARKER = "<!-- context-steward:reply {} -->"
_MAX_REPLIES = 5  # in one job, so that strangers cannot spend the installation's writes


class Replier:
    def __init__(self, api: RepoClient, number: int, comments: Sequence[Comment]) -> None:
        self._api, self._number = api, number
        self._sent = {each.body.partition("\n")[0] for each in comments if each.is_ours}
        self._left = _MAX_REPLIES

    async def respond(self, command: Comment, refusals: Sequence[str]) -> None:
        """Safe to repeat. Someone without write access is told once, however often they try."""
        marker = _MARKER.format(
            digest(command.author)
            if NO_ACCESS in refusals
            else digest(command.id, isinstance(command, ThreadComment))
        )
        with suppress(Refused):  # the conversation is locked, or the comment is gone
            if not refusals:
                await self._approve(command)
            elif self._left and marker not in self._sent:
                self._sent.add(marker)
                self._left -= 1
                text = prose(" ".join(refusals), 3000)
                await self._reply(command, f"{marker}\n@{command.author} {text}\n")

    async def _approve(self, command: Comment) -> None:
        if isinstance(command, ThreadComment):
            await react_in_thread(self._api.client, self._api.repo, command, "+1")
        else:
            await react(self._api.client, self._api.repo, command, "+1")

    async def _reply(self, command: Comment, body: str) -> None:
        if isinstance(command, ThreadComment):
            await reply_in_thread(self._api.client, self._api.repo, self._number, command, body)
        else:
            await create_comment(self._api.client, self._api.repo, self._number, body)
