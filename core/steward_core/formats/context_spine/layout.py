"""Where the files are, what each must hold, and how to find a part of one."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from steward_core.records.parsing import intended_sections
from steward_core.text.document import Document
from steward_core.text.fields import first_field, read_fields
from steward_core.text.lines import Line, numbered
from steward_core.text.markdown import Section

FOLDER = "ai-state"
AGENTS = "AGENTS.md"
STATE = "ai-state/CURRENT_STATE.md"
DECISIONS = "ai-state/DECISIONS.md"
HANDOFF = "ai-state/HANDOFF.md"
PROGRESS_LOG = "ai-state/PROGRESS_LOG.md"
TASKS = "ai-state/tasks"

NOTES_V1 = "Notes for next session"
NOTES_V2 = "Notes for next continuation"


class Template(NamedTuple):
    """The headings that a file must have, and its most lines."""

    always: tuple[str, ...]
    in_v2: tuple[str, ...] = ()
    line_cap: int | None = None

    def headings(self, is_v2: bool) -> tuple[str, ...]:
        return self.always + self.in_v2 if is_v2 else self.always


CORE_FILES = {
    AGENTS: Template(
        (
            "AGENTS.md",
            "Purpose",
            "Read order",
            "Working rules",
            "Hard-stop areas",
            "Validation",
            "Doc-sync",
            "Final report",
            "Work performed",
            "Files changed",
            "Validated",
            "State updated",
            "Decisions",
            "Needs human input",
            "Next",
        ),
        ("Execution context", "External effects"),
        line_cap=220,
    ),
    STATE: Template(
        (
            "Current State",
            "One-line summary",
            "Current product behavior",
            "Current architecture",
            "Implemented",
            "Intentionally not implemented",
            "Active constraints",
            "Known risks",
            "Last verified",
            "Related decisions",
        ),
        ("Canonical project identity", "External state and source freshness", "Automation profile"),
        line_cap=120,
    ),
    DECISIONS: Template(
        ("Decisions", "Context", "Decision", "Consequences", "Alternatives considered")
    ),
    HANDOFF: Template(
        (
            "Handoff",
            "Current focus",
            "Last completed",
            "Next action",
            "Blockers",
            "Needs human input",
            "Validation",
            "Files or areas touched",
            NOTES_V2,
        ),
        ("Continuity context", "Authority and write ownership", "External side effects"),
        line_cap=100,
    ),
}

WORK_ORDER = Template(
    ("Goal", "Non-goals", "Scope", "Validation", "Done when"), ("Authority envelope",)
)

_HEADING = re.compile(r"#{1,6} (.*)")
_MARKER = re.compile(r"Protocol version: ([0-9]++)\s*+")
_VERSION_LABEL = "protocol version"
_VERSION = re.compile(r"[*_`]*+([0-9]++)[*_`]*+")
_NOT_A_LETTER = re.compile(r"[\W\d_]+")


def has_heading(document: Document, title: str) -> bool:
    """Whether the heading is there, at any level or indentation, or even in fenced code."""
    return title in document.parsed(_heading_titles)


def section(document: Document | None, title: str) -> Section | None:
    """Finds a section whatever its level, case and markup."""
    return document.parsed(_sections).get(letters(title)) if document else None


def body(document: Document | None, title: str) -> list[Line]:
    found = section(document, title)
    return found.body if found else []


def marker(document: Document | None) -> Line | None:
    """The line that declares the protocol version, with only the number as its text."""
    return document.parsed(_marker) if document else None


def under_label(lines: Sequence[Line], label: str, until: str | None = None) -> list[Line]:
    """What follows `label:`, up to the label `until` or a heading."""
    text = "\n".join(line.text for line in lines)
    start = _find_label(text, label)
    if start is None:
        return []
    rest = text[start.end() :].lstrip("*_ \t")
    if until and (end := _find_label(rest, until)):
        rest = rest[: end.start()].rstrip("-*_ \t")
    first, *others = numbered(rest.split("\n"), lines[text.count("\n", 0, start.end())].number)
    return [first, *takewhile(lambda line: not _HEADING.match(line.text.lstrip()), others)]


def letters(title: str) -> str:
    return _NOT_A_LETTER.sub("", title.casefold())


def _find_label(text: str, label: str) -> re.Match[str] | None:
    """Finds a label anywhere in a line, since a formatter may join it to the bullet above."""
    name = label.replace(" ", r"\s++")
    alone = rf"(?im)^[-+*_ \t]*+{name}(?:(?: (?:paths|files|areas))?[*_]{{0,3}}+:|[*_]{{2}} *+$)"
    return re.search(name + r"[*_]{0,3}+:", text) or re.search(alone, text)


def _heading_titles(document: Document) -> frozenset[str]:
    matches = (_HEADING.fullmatch(line.strip()) for line in document.lines if "#" in line)
    rendered = (heading.title for heading in document.headings)
    return frozenset([*rendered, *(found[1] for found in matches if found)])


def _sections(document: Document) -> dict[str, Section]:
    """The sections by title. Of two with the same title, the outer wins, and then the first."""
    found = sorted(intended_sections(document, _is_known), key=lambda one: one.heading.level)
    return {letters(one.title): one for one in reversed(found)}


def _is_known(title: str) -> bool:
    outlines = (*CORE_FILES.values(), WORK_ORDER)
    titles = ("Status", "Forbidden", *(t for outline in outlines for t in outline.headings(True)))
    return letters(title) in map(letters, titles)


def _marker(document: Document) -> Line | None:
    matches = ((number, _MARKER.fullmatch(text)) for number, text in numbered(document.lines))
    exact = next((Line(number, found[1]) for number, found in matches if found), None)
    return exact or _styled_marker(document)


def _styled_marker(document: Document) -> Line | None:
    """A version line in bold, in a bullet, in another case or joined to its neighbour.

    It counts only above the first section. Further down it may be about another protocol.
    """
    sections = (heading.line - 1 for heading in document.headings if heading.level > 1)
    header = numbered(document.prose[: next(sections, None)])
    field = first_field(read_fields(header, [_VERSION_LABEL]), _VERSION_LABEL)
    value = next((line for line in field.lines if line.text), None) if field else None
    found = _VERSION.fullmatch(value.text) if value else None
    return Line(value.number, found[1]) if value and found else None
