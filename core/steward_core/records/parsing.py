"""What the formats' parsers share: entries under headings, statements and citations."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from steward_core.records.record import (
    Mention,
    Record,
    Supersession,
)
from steward_core.text.document import Document
from steward_core.text.inline import links, located_spans
from steward_core.text.lines import Line, collapse, numbered
from steward_core.text.markdown import Section, paragraphs, sections_under, without_bullet
from steward_core.text.patterns import lazy_re

_LONGEST_PATH = 1024
_LONGEST_STATEMENT = 2000
_BEFORE_ID = lazy_re(r"[\W_]{0,12}+")
_NUMBER_OR_ANCHOR = lazy_re(r"(?:<a [^<>]*+>|</a>|[0-9]{1,3}+[.)] |[\W_]){0,12}+")
_AFTER_ID = lazy_re(r"(?:\]\([^()\s]*+\)|[*_`~\]])*+[\s:：.)|·—–-]*+(?:(?:\*\*|__)\s++)?")
_POSITION = lazy_re(r"(?::L?[0-9]{1,9}+(?:[:,–-]L?[0-9]{1,9}+){0,20}+|#[\w-]*+|::[\w:.]++)$")
_SYMBOL = lazy_re(r"(\.[A-Za-z]\w{0,9}+):[A-Za-z_][\w.]*+(?:\(\))?$")
_THEMATIC_BREAK = lazy_re(r" {0,3}(?:(?:-[ \t]*+){3,}|(?:\*[ \t]*+){3,}|(?:_[ \t]*+){3,})")
_PART_OF_ENTRY = (
    r"(?i)^\W*+(?:follow|amend|addend|update|revis|note|status|progress|outcome|implementation)"
)
_LINK_DEFINITION = lazy_re(r" {0,3}\[[^\]]++\]:\s")


class HeadedEntry(NamedTuple):
    """A part of a file whose heading starts with an ID."""

    id: str
    title: str
    line: int
    end: int
    level: int


def entries(document: Document, id_pattern: re.Pattern[str]) -> list[HeadedEntry]:
    """Finds each heading, of any level, that starts with an ID.

    An entry runs to the next entry, or to the next heading of its level or above. A heading that
    repeats the ID of the entry that it lies in ("### D-001 follow-up") is part of that entry,
    unless it has a title and a status of its own.
    """
    found: list[HeadedEntry] = []
    current: HeadedEntry | None = None
    is_underlined = False
    for line, level, text, extra_lines in document.headings:
        start = _BEFORE_ID.match(text)
        id = id_pattern.match(text, start.end() if start else 0)
        if not id and (start := _NUMBER_OR_ANCHOR.match(text)):
            text = text.replace("\u2011", "-")  # the hyphen that a word processor keeps unbroken
            id = id_pattern.match(text, start.end())
        if id and text[id.end() : id.end() + 1].isalnum() and text[id.end()].isascii():
            id = None
        is_inside = current and level > current.level and (not id or id[0] == current.id)
        if is_inside and not (id and _is_whole_entry(document, line, _title(text, id))):
            continue
        if extra_lines and not (id or is_underlined):
            continue  # a paragraph that only happens to stand above a `---`
        if current:
            found.append(current._replace(end=line - 1))
        is_underlined = bool(extra_lines)
        current = (
            HeadedEntry(id[0], _title(text, id), line, len(document.lines), level) if id else None
        )
    return [*found, current] if current else found


def _is_whole_entry(document: Document, line: int, title: str) -> bool:
    """Whether a status stands right under the heading, which names no part of another entry."""
    below = (text for text in document.prose[line : line + 12] if text.strip())
    top = takewhile(lambda text: not re.match(r"(?i)#++ (?!status)", text), below)
    has_status = any(re.match(r"(?i)\W*+status\b", text) for text in top)
    return has_status and bool(title) and not re.search(_PART_OF_ENTRY, title)


def intended_sections(document: Document, is_known: Callable[[str], bool]) -> list[Section]:
    """The sections, without those that a paragraph starts only by standing above a `---`."""
    headings = [
        h for h in document.headings if not h.extra_lines or h.level == 1 or is_known(h.title)
    ]
    return sections_under(headings, document.prose, with_subsections=True)


def field_value(record: Record, *names: str) -> Line | None:
    field = record.field(*names)
    return Line(field.line, field.value) if field else None


def first_paragraph(lines: Iterable[Line]) -> Line | None:
    """The first paragraph or bullet that is not a heading, on one line."""
    blocks = (block for block in paragraphs(lines) if not block.text.lstrip().startswith("#"))
    return next((Line(number, _on_one_line(text)) for number, text in blocks), None)


def without_fields(record: Record, lines: Iterable[Line], *names: str) -> list[Line]:
    """Leaves out the named fields, such as a record's status and its date."""
    skipped = {line.number for f in record.fields if f.name in names for line in f.lines}
    return [line for line in lines if line.number not in skipped]


def split_footer(lines: Sequence[Line]) -> tuple[Sequence[Line], Sequence[Line]]:
    """Splits a file at its last horizontal rule, unless a heading follows that."""
    for index in reversed(range(len(lines))):
        if lines[index].text.startswith("#"):
            break
        if _THEMATIC_BREAK.fullmatch(lines[index].text):
            return lines[:index], lines[index + 1 :]
    return lines, ()


def without_footer(lines: Sequence[Line]) -> list[Line]:
    """Cuts an entry at a horizontal rule, and drops link definitions: both belong to the file."""
    own = takewhile(lambda line: not _THEMATIC_BREAK.fullmatch(line.text), lines)
    return [line for line in own if not _LINK_DEFINITION.match(line.text)]


def linked_ids(record: Record, id_pattern: re.Pattern[str]) -> list[Supersession]:
    """The IDs in a record's `Supersedes` and `Superseded by` fields."""
    found: dict[tuple[str, str], Supersession] = {}
    for field in record.fields:
        name = field.name.replace("-", " ").replace("_", " ")
        for id in id_pattern.findall(field.value) if name.startswith("supersede") else ():
            if name == "supersedes":
                found.setdefault((name, id), Supersession(field.line, "supersedes", id))
            elif name == "superseded by":
                found.setdefault((name, id), Supersession(field.line, "superseded by", id))
    return list(found.values())


def span_citations(lines: Iterable[Line], *, with_statements: bool = False) -> Iterator[Mention]:
    """Takes each code span for a path. With statements, each carries the paragraph around it."""
    for block in paragraphs(lines):
        if "`" in block.text:
            statement = _on_one_line(block.text) if with_statements else ""
            for number, text in located_spans(block):
                if text and len(text) <= _LONGEST_PATH:
                    yield path_citation(number, text)._replace(statement=statement)


def path_citation(line: int, text: str) -> Mention:
    """Cites a path. `src/a.py:12`, `src/a.py#L3` and `src\\a.py` all cite `src/a.py`."""
    path = without_position(text)
    readings = dict.fromkeys((path, text, path.replace("\\", "/")))
    return Mention(line, path, tuple(filter(None, readings)))


def link_citations(record: Record) -> Iterator[Mention]:
    """Each relative link in a record."""
    for link in links([line.text for line in record.prose]):
        if link.path:
            written = link.target.partition("#")[0].partition("?")[0]
            yield Mention(record.line + link.line - 1, written, (link.path,), is_link=True)


def prose_citations(record: Record) -> list[Mention]:
    """Every code span and relative link, for a format that has no field for them."""
    return [*span_citations(record.prose), *link_citations(record)]


def without_position(path: str) -> str:
    path = _POSITION.sub("", path)
    return _SYMBOL.sub(r"\1", path) if ":" in path else path


def _title(heading: str, id: re.Match[str]) -> str:
    joint = _AFTER_ID.match(heading, id.end())
    title = heading[joint.end() if joint else id.end() :]
    # The whole heading may be bold or struck out, and then its closing marks follow the title.
    opening = heading[: id.start()].strip()
    is_wrapped = opening and not opening.strip("*_~") and title.count(opening) % 2
    return (title.removesuffix(opening) if is_wrapped else title).strip()


def _on_one_line(text: str) -> str:
    return collapse(without_bullet(text[:_LONGEST_STATEMENT]))


def visible_lines(document: Document, first: int = 1, last: int | None = None) -> list[Line]:
    """What a reader of those lines sees: their prose and their code, and not their comments."""
    return numbered(document.visible[first - 1 : last], first)
