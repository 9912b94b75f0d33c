"""What all the files share: headings, the version marker, labels and values."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from string import punctuation

from steward_core.text.document import Document
from steward_core.text.markdown import BULLET, Line, Section, headings, numbered, sections

_HEADING = re.compile(r"#{1,6} (.*)")
_MARKER = re.compile(r"Protocol version: ([0-9]++)\s*+")
_EMPTY = ("", "none", "none yet", "none recorded", "unknown")


def has_heading(document: Document, title: str) -> bool:
    """At any level or indentation, and in fenced code too: so the protocol defines it."""
    return title in document.parsed(_heading_titles)


def section(document: Document | None, title: str) -> Section | None:
    return document.parsed(_sections).get(title) if document else None


def body(document: Document | None, title: str) -> list[Line]:
    found = section(document, title)
    return found.body if found else []


def marker(document: Document | None) -> Line | None:
    """The line that declares the protocol version, with only the number as its text."""
    return document.parsed(_marker) if document else None


def first_word(value: str) -> str:
    return next(iter(value.split(None, 1)), "").rstrip(punctuation + "—–")


def status_in(value: str, statuses: Collection[str]) -> str | None:
    """A value with `|` is the template's list of choices, which nobody has chosen from."""
    word = first_word(value).capitalize()
    return word if word in statuses and "|" not in value else None


def is_empty(value: str) -> bool:
    return without_bullet(value).removesuffix(".").lower() in _EMPTY


def without_bullet(text: str) -> str:
    bullet = BULLET.match(text)
    return text[bullet.end() if bullet else 0 :].strip()


def under_label(lines: Sequence[Line], label: str, until: str | None = None) -> list[Line]:
    """What follows `label`, up to the label `until` or a heading.

    A label may stand anywhere in a line: a formatter folds it into the bullet above.
    """
    start = next((n for n, line in enumerate(lines) if label in line.text), None)
    if start is None:
        return []
    first = Line(lines[start].number, lines[start].text.partition(label)[2].lstrip("*_ \t"))
    found = []
    for number, text in [first, *takewhile(_is_not_heading, lines[start + 1 :])]:
        before, ends, _ = text.partition(until) if until else (text, "", "")
        found.append(Line(number, before.rstrip("-*_ \t") if ends else before))
        if ends:
            break
    return found


def _is_not_heading(line: Line) -> bool:
    return not headings([line.text])


def _heading_titles(document: Document) -> frozenset[str]:
    matches = (_HEADING.fullmatch(line.strip()) for line in document.lines if "#" in line)
    return frozenset(found[1] for found in matches if found)


def _sections(document: Document) -> dict[str, Section]:
    """Of two with one title, the outer one, and then the first."""
    found = sorted(sections(document.prose), key=lambda one: one.heading.level)
    return {one.title: one for one in reversed(found)}


def _marker(document: Document) -> Line | None:
    matches = ((number, _MARKER.fullmatch(text)) for number, text in numbered(document.lines))
    return next((Line(number, found[1]) for number, found in matches if found), None)
