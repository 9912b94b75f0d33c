"""The headings, labels, keys and status that a record must have, and how long it may be.

A format declares these as data, and supplies only its own way of finding each part.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from steward_core.model.findings import Finding, Fix, Rule
from steward_core.quoting import quote, quote_all
from steward_core.records.record import Record, Vocabulary
from steward_core.text.document import Document

_LACKS = {
    "heading": "has no heading that reads exactly {}",
    "label": "has no {} line",
    "bullet": "has no {} bullet",
    "key": "has no {}",
}


class Required(NamedTuple):
    rule: Rule
    part: Literal["heading", "label", "bullet", "key"]
    names: tuple[str, ...]  # each is the subject of its finding
    advice: str = "Add it."
    written_as: str = "{}"  # where that is more than the name, as in `## {}`


class LineLimit(NamedTuple):
    rule: Rule
    lines: int
    advice: str
    when: str = ""  # completes "the limit is 80 …", where a file has more than one


def missing_parts(
    required: Required,
    place: Document | Record,
    called: str,
    has: Callable[[str], object],
    respelling: Callable[[str], Fix | None] = lambda _: None,
    line: int = 1,
) -> Iterator[Finding]:
    """Reports each part that is absent. `called` starts the message, and is already quoted.

    `respelling` gives the fix for a part that is there, but misspelt.
    """
    for name in required.names:
        if has(name):
            continue
        fix = respelling(name)
        lacks = _LACKS[required.part].format(quote(required.written_as.format(name)))
        advice = "Correct the spelling of this one." if fix else required.advice
        at = fix.edits[0].start if fix else line
        finding = _at(place, required.rule, at, f"{called} {lacks}. {advice}")
        yield replace(finding, subject=name, fix=fix)


def all_missing_parts(
    required: Required,
    place: Document | Record,
    lead: str,
    has: Callable[[str], object],
    line: int = 1,
) -> Iterator[Finding]:
    """Reports all that are absent in one finding. The names follow `lead` in its message."""
    if absent := [name for name in required.names if not has(name)]:
        advice = required.advice.replace("Add it", "Add them") if absent[1:] else required.advice
        yield _at(place, required.rule, line, f"{lead} {quote_all(absent, len(absent))}. {advice}")


def too_long(
    limit: LineLimit, place: Document | Record, called: str, length: int, first: int = 1
) -> Iterator[Finding]:
    """Reports a text of `length` lines that starts on line `first`, at its first line too many."""
    if length > limit.lines:
        most = f"{limit.lines} {limit.when}".rstrip()
        message = f"{called} has {length:,} lines, and the limit is {most}. {limit.advice}"
        yield _at(place, limit.rule, first + limit.lines, message)


def invalid_status(
    rule: Rule, record: Record, vocabulary: Vocabulary, subject: str = "", fix: Fix | None = None
) -> Finding:
    """Reports a record whose status is missing, or is not in the vocabulary."""
    written = record.status.written
    problem = (
        f"has the status {quote(written.text, 80)}, which is not valid for a {record.kind}"
        if written and written.text
        else "has no status"
    )
    choices = quote_all(vocabulary, len(vocabulary), "or")
    advice = fix.description if fix else f"Write {choices}"
    message = f"{record.label} {problem}. {advice}."
    return record.finding(rule, record.status_line, message, subject, fix=fix)


def _at(place: Document | Record, rule: Rule, line: int, message: str) -> Finding:
    if isinstance(place, Record):
        return place.finding(rule, line, message)
    return rule.at(place.path, line, message)
