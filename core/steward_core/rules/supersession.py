"""The links between a record and the one that replaces it."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from steward_core.model.findings import Finding, Rule
from steward_core.quoting import quote
from steward_core.records.record import Record, Supersession, by_id


def unknown_targets(
    rule: Rule,
    records: Iterable[Record],
    known: Container[str],
    subject: Callable[[Supersession], str] = lambda link: link.target,
) -> Iterator[Finding]:
    """Reports links to an ID that no record has."""
    for record in records:
        for link in record.supersessions:
            if link.target not in known:
                verb = "supersedes" if link.direction == "supersedes" else "is superseded by"
                message = (
                    f"{record.label} {verb} {quote(link.target)}, which does not exist. "
                    "Correct the ID, or add that record."
                )
                yield record.finding(rule, link.line, message, subject(link))


class Replacement(NamedTuple):
    new: Record
    old: Record
    line: int  # where `new` says so


def replacements(records: Sequence[Record]) -> list[Replacement]:
    """Each record that a settled one says it supersedes."""
    known = by_id(records)
    return [
        Replacement(new, known[link.target][0], link.line)
        for new in records
        if new.stage != "open"
        for link in new.supersessions
        if link.direction == "supersedes" and link.target in known and link.target != new.id
    ]


def both_in_force(records: Sequence[Record]) -> list[Replacement]:
    """Finds records that were replaced by one in force, and were not retired."""
    return [r for r in replacements(records) if r.new.stage == r.old.stage == "in force"]


def successors(record: Record) -> list[str]:
    return [link.target for link in record.supersessions if link.direction == "superseded by"]
