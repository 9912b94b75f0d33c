"""The weekly review: what waits on a person."""

import hashlib
from dataclasses import dataclass
from datetime import date

from steward_core.model.findings import Finding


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

    @property
    def key(self) -> str:
        """The same from week to week, for as long as the item waits."""
        parts = (self.root, self.kind, self.id or self.record or self.path, self.subject)
        return hashlib.sha256("\0".join(parts).encode("utf-8", "backslashreplace")).hexdigest()[:10]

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

    @property
    def is_waiting(self) -> bool:
        return bool(self.errors) or any(not item.is_hint for item in self.items)
