"""The daily journals in `.kernel/log/`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time

from steward_core.text.dates import parse_date
from steward_core.text.document import Document
from steward_core.text.markdown import Heading, Section, sections
from steward_core.text.paths import name_of

_TIME = re.compile(r"([01][0-9]|2[0-3]):([0-5][0-9])(?![0-9])")


@dataclass(frozen=True, slots=True)
class Journal:
    document: Document
    day: date | None  # from its name; a file without one is not a journal
    title: Heading | None
    entries: Sequence[Section]


def parse_journal(document: Document) -> Journal:
    found = sections(document.prose)
    return Journal(
        document,
        parse_date(name_of(document.path).removesuffix(".md")),
        next((section.heading for section in found if section.heading.level == 1), None),
        [section for section in found if section.heading.level == 2],
    )


def time_of(entry: Section) -> time | None:
    found = _TIME.match(entry.title)
    return time(int(found[1]), int(found[2])) if found else None
