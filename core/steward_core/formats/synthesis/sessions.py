"""A project's session logs, and the dates and ordinals that they are compared by."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from steward_core.text.dates import DATE, parse_date
from steward_core.text.document import Document
from steward_core.text.markdown import Heading, headings

MONTHLY_NAME = re.compile(r"[0-9]{4}-[0-9]{2}\.md")

_DATE = re.compile(rf"(?<![0-9]){DATE}(?![0-9])")
_ORDINAL = re.compile(r"\b(round|wave|phase|step|part) ++([0-9]{1,9})(?![0-9])")


class Session(NamedTuple):
    path: str
    line: int
    title: str
    day: date | None  # None if no calendar has it


def parse_sessions(log: Document) -> list[Session]:
    titles = (heading for heading in log.parsed(parse_headings) if heading.level in (2, 3))
    dated = ((heading, _DATE.match(heading.title)) for heading in titles)
    return [Session(log.path, h.line, h.title, parse_date(day[0])) for h, day in dated if day]


def parse_headings(document: Document) -> list[Heading]:
    return headings(document.prose)


def dates_in(titles: Iterable[Heading]) -> dict[str, Heading]:
    """Each date as written, with the last heading that holds it."""
    return {day: heading for heading in titles for day in _DATE.findall(heading.title)}


def first_date(text: str) -> date | None:
    found = _DATE.search(text)
    return parse_date(found[0]) if found else None


def ordinals(text: str) -> dict[str, int]:
    """The first number for each word, as in "round 3 of phase 2"."""
    return {word: int(number) for word, number in reversed(_ORDINAL.findall(text.lower()))}
