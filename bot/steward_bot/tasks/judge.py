"""Calls the engine on commits that have been fetched."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, tzinfo
from functools import partial
from typing import TYPE_CHECKING

from steward_bot.mirror.store import Fetched
from steward_core import judge_change
from steward_core.config.model import Config
from steward_core.errors import LimitError, StewardError
from steward_core.model.verdict import PullRequest, Verdict

if TYPE_CHECKING:
    from steward_core.doubts.inquiry import SecondReader


def today(zone: tzinfo = UTC) -> date:
    return datetime.now(zone).date()


@dataclass(frozen=True, slots=True)
class Judge:
    """All that a verdict depends on, but for its commits."""

    fetched: Fetched
    config: Config
    pull: PullRequest = field(default_factory=PullRequest)
    reader: "SecondReader | None" = None

    async def verdict(self, base: str, head: str, trunk: str | None = None) -> Verdict:
        fetched = self.fetched
        judge = partial(judge_change, pull=self.pull, trunk=trunk, reader=self.reader)
        return await fetched.threads.run(
            judge, fetched.repository, base, head, self.config, today()
        )


def without_records(head: str, config: Config) -> Verdict:
    """The verdict on a commit that was not fetched, because it has no records."""
    notes = (config.fallback_note,) if config.fallback_note else ()
    return Verdict((), is_change=True, head=head, notes=notes)


def reason_if_permanent(error: StewardError) -> str:
    """The message of an error that a retry cannot fix. Git's and GitHub's are raised again."""
    if type(error) not in (StewardError, LimitError):
        raise error
    return str(error)
