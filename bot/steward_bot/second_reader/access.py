"""Gives a check the replies that are known, and asks for the one that it lacked."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from steward_bot.github.client import Client
from steward_bot.github.errors import Refused, Transient
from steward_bot.github.pulls import Pull
from steward_bot.github.repos import can_write
from steward_bot.second_reader.replies import KeptReply, ReplyStore
from steward_core.chat.client import Exchange, ask
from steward_core.chat.endpoint import DEFAULT_BUDGET, Endpoint
from steward_core.doubts.inquiry import Inquiry, Opinion, SecondReader

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Recollection:
    """Answers the engine from memory, for one evaluation, and notes what it was asked."""

    pull: Pull
    replies: Sequence[KeptReply]
    endpoint: Endpoint | None
    bad_setting: str = ""
    inquiry: Inquiry | None = None  # the first, which is about the head

    @property
    def reader(self) -> SecondReader:
        return SecondReader(self._recall, self.endpoint.budget if self.endpoint else DEFAULT_BUDGET)

    @property
    def has_failed(self) -> bool:
        """Whether the model should have checked this change, and did not."""
        if not self.inquiry:
            return False
        reply = self._reply(self.inquiry)
        return bool(reply.failed_on if reply else self.bad_setting)

    def is_due(self, is_rerun: bool = False) -> bool:
        """Whether to ask. After a failure, only a push or a re-run does."""
        if not (self.endpoint and self.inquiry):
            return False
        reply = self._reply(self.inquiry)
        if reply is None:
            return True
        return bool(reply.failed_on) and (is_rerun or reply.failed_on != self.pull.head_sha)

    def _recall(self, inquiry: Inquiry) -> Opinion:
        """Earlier doubts come too, so that no later push can talk the model out of one."""
        self.inquiry = self.inquiry or inquiry
        reply = self._reply(inquiry)
        doubts = tuple(doubt for each in self.replies for doubt in each.opinion.doubts)
        if self.bad_setting and not reply:
            return Opinion(doubts, _not_asked(self.bad_setting))
        return Opinion(doubts, reply.opinion.note if reply and not self.is_due() else "")

    def _reply(self, inquiry: Inquiry) -> KeptReply | None:
        return next((each for each in self.replies if each.key == inquiry.key), None)


@dataclass(frozen=True, slots=True)
class ModelAccess:
    endpoint: Endpoint | None  # None in a job that only takes in answers
    store: ReplyStore
    bad_setting: str = ""  # why there is no endpoint, though one was meant

    async def recall(self, pull: Pull) -> Recollection | None:
        replies = await self.store.recall(pull)
        if not (self.endpoint or self.bad_setting or replies):
            return None
        return Recollection(pull, replies, self.endpoint, self.bad_setting)

    async def consult(self, client: Client, recalled: Recollection) -> Exchange | None:
        """Asks what the evaluation wanted to know. Whatever comes of it is remembered."""
        pull, inquiry, exchange = recalled.pull, recalled.inquiry, None
        assert self.endpoint and inquiry
        if borrowed := await self.store.borrow(pull, inquiry.key):
            reply = borrowed
        elif reason := await self.store.admit(pull, await _is_stranger(client, pull)):
            reply = KeptReply(inquiry.key, Opinion(note=_not_asked(reason)), pull.head_sha)
        else:
            exchange = await asyncio.to_thread(ask, self.endpoint, inquiry)
            log.info("Asked the model", extra=exchange.usage._asdict())
            failed_on = pull.head_sha if exchange.failure else ""
            reply = KeptReply(inquiry.key, exchange.opinion, failed_on)
        if reply.failed_on:
            log.warning("%s", reply.opinion.note)
        await self.store.remember(pull, reply, exchange)
        return exchange


def _not_asked(reason: str) -> str:
    return f"The model was not asked about this change, because {reason}."


async def _is_stranger(client: Client, pull: Pull) -> bool:
    """In a public repository, anyone can also open a pull request between its own branches."""
    is_app = (pull.author or "").endswith("[bot]")
    if not pull.from_fork and (pull.repo.private or is_app):
        return False
    with suppress(Refused, Transient):
        return not (pull.author and await can_write(client, pull.repo, pull.author))
    return pull.from_fork
