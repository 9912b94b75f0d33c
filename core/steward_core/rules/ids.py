"""Record IDs: the next free one, and those that are taken twice."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from steward_core.model.findings import Finding, Fix, Rule
from steward_core.quoting import quote, quote_all
from steward_core.records.record import Record, SubjectOf, no_subject
from steward_core.text.paths import name_of

_MOST_NAMED = 3


def free_ids(prefix: str, taken: Iterable[str]) -> Iterator[str]:
    """The IDs after the highest that is taken, padded like it: `D-0013`, `D-0014`, …"""
    pattern = re.compile(re.escape(prefix) + "([0-9]{1,18})")
    numbers = (found[1] for found in map(pattern.fullmatch, taken) if found)
    highest = max(numbers, key=int, default="0")
    return (f"{prefix}{number:0{len(highest)}}" for number in count(int(highest) + 1))


class Clash(NamedTuple):
    """A record to report because others have its ID."""

    record: Record
    others: list[Record]  # a few of them


def id_clashes(
    records: Iterable[Record],
    landed: Iterable[Record] = (),
    scope: Callable[[Record], Hashable] = lambda _: None,
) -> Iterator[Clash]:
    """Finds IDs that two records of one scope share: once in each file, or at each repeat in one.

    In a file, the ID belongs to the record that has `landed` on the base, or else to the first.
    """
    groups: dict[tuple[str, Hashable], list[Record]] = {}
    for record in records:
        if record.id:
            groups.setdefault((record.id, scope(record)), []).append(record)
    shared = [group for group in groups.values() if len(group) > 1]
    known = {(record.id, record.title) for record in landed} if shared else set()
    for group in shared:
        group.sort(key=lambda record: (record.id, record.title) not in known)
        by_file: dict[str, list[Record]] = {}
        for record in group:
            by_file.setdefault(record.path, []).append(record)
        for record in (r for in_file in by_file.values() for r in in_file[1:] or in_file):
            others = [other for other in group[: _MOST_NAMED + 1] if other is not record]
            yield Clash(record, others[:_MOST_NAMED])


def duplicate_id(
    rule: Rule,
    clash: Clash,
    free_id: str | None,
    subject: SubjectOf = no_subject,
    fix: Fix | None = None,
) -> Finding:
    record = clash.record
    advice = f"the next free ID, {quote(free_id)}" if free_id else "a new ID"
    message = (
        f"{record.label} is also the ID of {quote_all(_names(record, clash.others))}. "
        f"Give the newer one {advice}."
    )
    return record.finding(rule, record.line, message, subject(record), fix=fix)


def _names(record: Record, others: Sequence[Record]) -> Iterator[str]:
    """By title within one file, and by file otherwise."""
    for other in others:
        yield other.title if other.title and other.path == record.path else name_of(other.path)
