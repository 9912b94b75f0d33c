"""The text of `KERNEL.md`: its header, its sections and their items."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import NamedTuple

from steward_core.text.dates import DATE, parse_date
from steward_core.text.document import Document
from steward_core.text.markdown import Line, Section, list_items, numbered, sections

DECISIONS = "Locked Decisions"
QUESTIONS = "Open Questions"
ARTIFACTS = "Active Artifacts"
THREATS = "Threats & Landmines"
HANDOFFS = "Pending Hand-offs"
CHECKPOINT = "Fork Checkpoint"
HISTORY = "Historical Context"
ORDER = (
    "North Star",
    DECISIONS,
    QUESTIONS,
    ARTIFACTS,
    THREATS,
    HANDOFFS,
    CHECKPOINT,
    HISTORY,
    "Resume Protocol",
)
REQUIRED = tuple(name for name in ORDER if name != CHECKPOINT)

_PLACEHOLDERS = ("", "…", "none", "(none)", "none yet")
_TIMESTAMP = re.compile(r"[0-9W-]{8,10}([T ][0-9][0-9:.,+Z-]{1,40})?")
_LEADING_DATE = re.compile(rf"[*_`\s]*+({DATE})(?![0-9])")


class Timestamp(NamedTuple):
    moment: datetime  # with its own offset, so that `.date()` is the day as written
    has_time: bool


@dataclass(frozen=True, slots=True)
class Page:
    header: Sequence[Line]
    known: Sequence[tuple[str, Section]]  # in the file's order, by their name in `ORDER`
    items: Mapping[str, Sequence[Line]]  # for every name in `ORDER`

    def section(self, name: str) -> Section | None:
        return next((section for known, section in self.known if known == name), None)

    def field(self, label: str) -> Line | None:
        """A line of the header, with only the value as its text."""
        lines = (line for line in self.header if line.text.startswith(label))
        return next((Line(number, text[len(label) :].strip()) for number, text in lines), None)

    @property
    def updated(self) -> Timestamp | None:
        line = self.field("Last-Updated:")
        return parse_timestamp(line.text) if line else None


def parse_page(document: Document) -> Page:
    outer = [section for section in sections(document.prose) if section.heading.level == 2]
    named = ((HISTORY if s.title == f"{HISTORY} (compacted)" else s.title, s) for s in outer)
    known = [(name, section) for name, section in named if name in ORDER]
    items: dict[str, list[Line]] = {name: [] for name in ORDER}
    for name, section in known:
        items[name] += _items(section)
    header = document.prose[: outer[0].heading.line - 1] if outer else document.prose
    return Page(numbered(header), known, items)


def parse_timestamp(text: str) -> Timestamp | None:
    found = _TIMESTAMP.fullmatch(text)
    if not found:
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return Timestamp(moment if moment.tzinfo else moment.replace(tzinfo=UTC), bool(found[1]))


def split_at(text: str, label: str) -> tuple[str, str | None]:
    """What stands before a label such as `blocking:`, and after it; None if it is not there."""
    found = re.search(rf"{label}[*_]{{0,2}}:[*_]{{0,2}}", text, re.IGNORECASE)
    if not found:
        return text, None
    return text[: found.start()].rstrip("*_").rstrip(" —–-,;("), text[found.end() :].strip()


def date_after(text: str, label: str) -> date | None:
    found = _LEADING_DATE.match(split_at(text, label)[1] or "")
    return parse_date(found[1]) if found else None


def _items(section: Section) -> list[Line]:
    bullets = (i for i in list_items(section.body) if section.source[i.number - 1][0] in "-*")
    return [item for item in bullets if item.text.strip("-*_. ").lower() not in _PLACEHOLDERS]
