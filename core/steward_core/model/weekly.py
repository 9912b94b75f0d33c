"""The weekly review: the items that need a person's attention."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from steward_core.model.findings import DiffLine, Finding, Tier
from steward_core.text.digests import text_digest


class Cause(NamedTuple):
    """A change to cited code that is worth a question."""

    commit: str | None  # None if no one commit made it
    tier: Tier
    change: str  # completes "this commit …"
    lines: tuple[DiffLine, ...] = ()
    moved_to: str | None = None  # the file that it took the record's code to
    # Only GitHub knows these two.
    pull: int | None = None
    answerer: str | None = None  # the login of who said that the record holds


class WeeklyDrift(NamedTuple):
    """What has happened to a cited path since its record was last checked against it."""

    causes: tuple[Cause, ...] = ()  # newest first
    wording: str = ""  # `wording_of` the record, which an answer must match
    repin: tuple[str, ...] = ()  # the arguments of `repin` that move its pin, the name last


class Owners(NamedTuple):
    """Logins and teams, without the `@`."""

    named: tuple[str, ...]  # by the record, so they could be anyone
    code_owners: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class WeeklyItem:
    kind: str
    path: str
    line: int | None
    title: str  # raw text from the repository
    # Sentences quoted like a finding's message: what is waiting, and what would end the wait.
    summary: str
    next_step: str
    id: str | None = None  # a record's ID, "D-001+D-002" for a pair, None for a file
    age_days: int | None = None  # as the format defines it
    record: str | None = None  # the record to group it under, where that is not `id`
    subject: str = ""  # tells it from others of its kind in the record; never a line or an age
    cites: str | None = None  # the other file that it is about
    owner: str | None = None  # raw text
    since: date | None = None  # from history, for an item to which the format gives no age
    is_hint: bool = False  # worth a glance, but nothing waits on it
    is_extra: bool = False  # beyond the format's own list, so JSON has it under `also`
    aged_by_line: bool = False  # lacking `age_days`, it is as old as the last change to its line
    root: str = ""
    commit: str | None = None  # that made it untrue; its pull request may have dismissed this
    drift: WeeklyDrift | None = None
    # A squash that holds both a change and a new pin, in an order that only GitHub knows. The item
    # counts if that commit's pull request left its question open.
    if_open_in: str | None = None

    @property
    def open_causes(self) -> list[Cause]:
        """The changes that nobody has answered, those that contradict the record first."""
        causes = (c for c in (self.drift.causes if self.drift else ()) if not c.answerer)
        return sorted(causes, key=lambda cause: cause.tier != "contradicted")

    @property
    def is_folded(self) -> bool:
        """Whether it is drift that nobody needs to read."""
        return self.drift is not None and not self.open_causes

    @property
    def is_waiting(self) -> bool:
        return not (self.is_hint or self.is_folded)

    @property
    def key(self) -> str:
        """Identifies the item from week to week."""
        parts = (self.root, self.kind, self.id or self.record or self.path, self.subject)
        return text_digest("\0".join(parts), 10)

    def days_waiting(self, today: date) -> int | None:
        if self.age_days is None and self.since:
            return max((today - self.since).days, 0)
        return self.age_days


@dataclass(frozen=True, slots=True)
class StandingReview:
    formats: tuple[str, ...]  # the names of the formats found; none means no records
    today: date
    head: str | None = None  # the commit read; None for a working tree
    items: tuple[WeeklyItem, ...] = ()  # in each format's own order
    errors: tuple[Finding, ...] = ()  # that stand in this tree, less those listed as items
    notes: tuple[str, ...] = ()
    # By the key of each item and error. Empty unless `review.mention_owners` is set.
    owners: Mapping[str, Owners] = field(default_factory=dict, hash=False)
    conditional: tuple[WeeklyItem, ...] = ()  # not listed: those with `if_open_in`

    @property
    def is_waiting(self) -> bool:
        return bool(self.errors) or any(item.is_waiting for item in self.items)


def by_age(item: WeeklyItem) -> tuple[bool, int]:
    """Sorts the oldest first, and those without an age last."""
    return item.age_days is None, -(item.age_days or 0)


def error_key(error: Finding) -> str:
    """Identifies an error from week to week, as `WeeklyItem.key` does an item."""
    return error.fingerprint[:10]
