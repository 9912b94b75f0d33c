"""Finds the title, the header and the sections of a record, in whichever dialect it is written."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from steward_core.formats.adr.words import CONTEXT, DECISION, LABELS, METADATA
from steward_core.records.parsing import HeadedEntry, intended_sections
from steward_core.text.document import Document
from steward_core.text.front_matter import front_matter_end, front_matter_keys
from steward_core.text.lines import Line, numbered
from steward_core.text.markdown import Section, paragraphs
from steward_core.text.patterns import lazy_re

_STATUS = "|".join(LABELS)
_BEFORE_TITLE = r"[\W\d_]*+"
STATUS_HEADING = lazy_re(
    rf"{_BEFORE_TITLE}(?:(?:decision|adr) )?(?:{_STATUS})(?: history)?[*_ ]*+(?:$|[:：(（/](.*))",
    re.I,
)
DATE_HEADING = lazy_re(rf"{_BEFORE_TITLE}date\W*+$", re.I)
_CONTEXT_HEADING = lazy_re(rf"{_BEFORE_TITLE}(?:{CONTEXT})", re.I)
_METADATA_HEADING = lazy_re(rf"{_BEFORE_TITLE}(?:{METADATA})\W*+$", re.I)
# "Decision Drivers" and "Decision Makers" are other sections.
_DECISION_HEADING = lazy_re(
    rf"{_BEFORE_TITLE}(?:(?:the|final|proposed|our) )?(?:{DECISION})(?:s|内容|结果|事項| ?사항)?"
    r"(?: (?:outcomes?|made|taken|statement|and \w++|\d++))?[*_ ]*+(?:$|[:：(（/&.—–]|- )",
    re.I,
)
_BARE_SECTION = lazy_re(rf"{_BEFORE_TITLE}(?:{_STATUS}|{DECISION}|{CONTEXT}|date)\W*+$", re.I)
_MADR_SECTION = lazy_re(
    rf"{_BEFORE_TITLE}(?:context and problem statement|decision (?:drivers|outcome))\W*+$", re.I
)
_MISTYPED_TITLE = lazy_re(r"#(?:\xa0|(?=[^\W\d]|\d++\.))(.+)")
# In a log, a part of an entry more often starts with a label than with a heading.
_PART_LABEL = r"(?:[-*] )?(?:(?:\*\*|__)([^*_\n]{2,30}+)(?:\*\*|__)|([^\W\d_][\w ]{1,20}+[:：]))"


class Outline(NamedTuple):
    title: Line | None
    front_matter: dict[str, Line]  # by key in lower case; a list is on one line
    header: list[Line]  # the prose above the first section, and under a heading of metadata
    sections: list[Section]
    status: Section | None
    decision: range  # the lines of the Decision

    @property
    def has_context(self) -> bool:
        return any(_CONTEXT_HEADING.match(section.title) for section in self.sections)


def outline_of(document: Document, entry: HeadedEntry | None = None) -> Outline:
    return document.parsed(_entry_outlines)[entry.line] if entry else document.parsed(_outline)


def _outline(document: Document) -> Outline:
    sections = _sections(document)
    front_matter = _front_matter(document)
    title = front_matter.get("title") or _mistyped_title(document)
    first = sections[0].heading if sections else None
    is_section = first and (_BARE_SECTION.match(first.title) or _MADR_SECTION.match(first.title))
    if first and not is_section and (first.level == 1 or not title):
        title, sections = Line(first.line, first.title), sections[1:]
    parts = _parts(document, front_matter_end(document.lines), len(document.lines), sections)
    return parts._replace(title=title, front_matter=front_matter)


def _entry_outlines(document: Document) -> dict[int, Outline]:
    from steward_core.formats.adr.logs import log_entries

    by_line = {section.heading.line: section for section in _sections(document)}
    found = {}
    for _, entry in document.parsed(log_entries):
        own = [by_line[n] for n in range(entry.line + 1, entry.end + 1) if n in by_line]
        parts = _parts(document, entry.line, entry.end, own)
        decision = parts.decision or _labelled_decision(parts.header)
        if not (decision or own):
            decision = _opening_paragraph(parts.header)
        found[entry.line] = parts._replace(title=Line(entry.line, entry.title), decision=decision)
    return found


def _sections(document: Document) -> list[Section]:
    return intended_sections(document, lambda title: bool(_BARE_SECTION.match(title)))


def _parts(document: Document, start: int, end: int, sections: list[Section]) -> Outline:
    header_end = sections[0].heading.line - 1 if sections else end
    header = numbered(document.prose[start:header_end], start + 1)
    status = next((s for s in sections if STATUS_HEADING.match(s.title)), None)
    # Further down, "Details" and the like are about the decision.
    near = (s for s in sections if s is sections[0] or "meta" in s.title.lower())
    if metadata := next((s for s in near if _METADATA_HEADING.match(s.title)), None):
        header += [Line(metadata.heading.line, ""), *metadata.body]
    decisions = (section for section in sections if _DECISION_HEADING.match(section.title))
    decision = min(decisions, key=lambda section: section.heading.level, default=None)
    lines = range(decision.heading.line + 1, min(decision.end, end) + 1) if decision else range(0)
    return Outline(None, {}, header, sections, status, lines)


def _labelled_decision(lines: Sequence[Line]) -> range:
    """From the label `Decision` to the next label."""
    labels = [(n, found) for n, text in lines if (found := re.match(_PART_LABEL, text))]
    for index, (number, found) in enumerate(labels):
        if _DECISION_HEADING.match(found[1] or found[2]):
            ends = (n for n, _ in labels[index + 1 :])
            return range(number, next(ends, lines[-1].number + 1))
    return range(0)


def _opening_paragraph(lines: Sequence[Line]) -> range:
    """An entry with no Decision and no Context opens with what was decided, and then argues."""
    labels = (re.match(_PART_LABEL, text) for _, text in lines)
    if any(_CONTEXT_HEADING.match(found[1] or found[2]) for found in labels if found):
        return range(0)
    first = next((p for p in paragraphs(lines) if not re.match(_PART_LABEL, p.text)), None)
    return range(first.number, first.number + first.text.count("\n") + 1) if first else range(0)


def _mistyped_title(document: Document) -> Line | None:
    """An opening `#` with no space after it, or a no-break space. Markdown sees no heading."""
    for index in range(front_matter_end(document.lines), len(document.lines)):
        if text := document.prose[index].strip():
            found = _MISTYPED_TITLE.match(text)
            return Line(index + 1, " ".join(found[1].split())) if found else None
    return None


def _front_matter(document: Document) -> dict[str, Line]:
    """The first of each key, with its value as one line."""
    values: dict[str, Line] = {}
    for key in front_matter_keys(document.lines[: front_matter_end(document.lines)]):
        texts = (text.removeprefix("- ").partition(" # ")[0] for _, text in key.lines)
        value = Line(key.line, " ".join(texts).strip(" \t\"'"))
        if key.name:
            values.setdefault(key.name.strip("\"'").lower(), value)
    return values
