"""Reads what a record cites: anchors (`src/a.py@a1b2c3d`), paths, and references (`pr:x#12`)."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cache

from steward_core.formats.project_context.front_matter import DetailHeader
from steward_core.records.anchors import (
    BOLD,
    LINK_PIN,
    URL,
    all_linked_paths,
    linked_paths,
    text_anchors,
    unformatted,
    within,
    without_destinations,
)
from steward_core.records.parsing import path_citation
from steward_core.records.record import VALID_PIN, Mention, Record
from steward_core.text.document import Document
from steward_core.text.fields import undecorated
from steward_core.text.inline import code_spans
from steward_core.text.lines import Line, collapse
from steward_core.text.markdown import BULLET
from steward_core.text.spans import mask_code

_SHA = VALID_PIN.pattern
_NAME, _BINDING = "[A-Za-z0-9._-]++", "[A-Za-z0-9._/-]++"
# Each scheme's shape, and an example for messages.
SCHEMES = {
    "session": (f"{_NAME}:{_NAME}", "session:HARNESS:ID"),
    "commit": (f"{_BINDING}:{_SHA}", "commit:REPO:SHA"),
    "pr": (f"{_BINDING}#[0-9]++", "pr:REPO#NUMBER"),
    "review": (f"{_BINDING}#[0-9]++/{_NAME}", "review:REPO#NUMBER/ID"),
    "ticket": (f"{_NAME}:{_NAME}", "ticket:TRACKER:KEY"),
    "doc": (f"{_BINDING}:.+@{_SHA}", "doc:SOURCE:PATH@SHA"),
    "url": ("https?://.+", "url:https://…"),
    "capsule": (_NAME, "capsule:ID"),
    "hub": (f"{_NAME}@{_SHA}", "hub:NAME@SHA"),
}
_SCHEME = rf"(?<![\w:/-])(?:{'|'.join(SCHEMES)}):"
_REFERENCE, _REFERENCE_IN_PROSE = re.compile(_SCHEME + r"\S++"), re.compile(_SCHEME + r"[^\s`]++")
# In a sentence, any mark may follow a reference, unless it joins more letters on.
_ENDS_IN_PROSE = r"(?![A-Za-z0-9]|[_/#@:-][A-Za-z0-9])"
# What sets an attempt at a reference apart from a script or an event, such as `session:start`.
_HAS_IDENTIFIER = re.compile(r"[#@]|(?<![A-Za-z])[0-9]|[0-9a-f]{7}")


_CODE_SPAN = re.compile(r"`[^`]*+`")
# Perhaps underlined, and so not a bullet or a field.
_EVIDENCE_HEADING = re.compile(
    r"[ #]*+(?![-*+] )[\W_]{0,8}+(?<!^)(?:[a-z]++ )??evidence|evidence\s*+$", re.IGNORECASE
)
_EVIDENCE_TITLE = re.compile(r"evidence|[a-z]++ evidence$", re.IGNORECASE)
# The commonest evidence: one reference or one anchor, and nothing else.
_NO_PATH = re.compile(rf"\s*+`?(?:{_SCHEME}[^\s`,]++|[\w./-]++@{_SHA})`?")
_BARE_WORD = re.compile(r"[^\s,;\u3000-\u303f\uff08-\uff1b]++")
_ASCII_RUN = re.compile(r"[!-~]++")
_LONGEST_PATH = 1024
_MOST_QUOTED = 2000


def evidence_lines(record: Record) -> list[Line]:
    """The lines of a record's `Evidence` fields and sections, without link destinations."""
    return without_destinations(record.document, raw_evidence(record))


def anchors(record: Record, front: DetailHeader | None) -> list[Mention]:
    """The pinned paths in a record's evidence, and its pinned links."""
    found = anchors_anywhere(record)
    if not found:
        return []
    numbers = {number for number, _ in raw_evidence(record)}
    found = [each for each in found if each.line in numbers or _is_pinned_link(each)]
    if front and (listed := [item for item in front.items("evidence") if "@" in item.text]):
        found = [*_text_anchors(listed), *found]
    if record.id is None and front is None:
        said = (collapse(record.document.lines[c.line - 1][:_MOST_QUOTED]) for c in found)
        found = [c._replace(statement=text) for c, text in zip(found, said, strict=True)]
    return found


def unpinned_paths(record: Record, front: DetailHeader | None) -> list[Mention]:
    """The paths that a record's evidence and `Files` name without a pin."""
    items = front.items("evidence", "files") if front else []
    values = (x for f in record.fields if f.name.startswith(("evidence", "files")) for x in f.lines)
    has_section = record.document.parsed(_evidence_sections)[0]
    if not has_section and all(_NO_PATH.fullmatch(x.text) for x in (*items, *values)):
        return []
    lines = evidence_lines(record)
    numbers = {line.number for line in lines}
    lines += [line for field in record.fields if field.name == "files" for line in field.lines]
    # Of a frontmatter item, the whole may be a path, as of a code span.
    spans = [
        *items,
        *(Line(n, span) for n, text in lines if "`" in text for span in code_spans(text)),
    ]
    found = [path_citation(n, text) for n, text in spans if _may_be_path(text)]
    found += _bare_paths([*lines, *items])
    found += (link for link in linked_paths(record) if link.line in numbers and not link.pin)
    return [citation._replace(watches="existence") for citation in dict.fromkeys(found)]


def anchors_anywhere(record: Record) -> list[Mention]:
    """All of a record's anchors. Those outside its evidence make it related, but go unchecked."""
    return within(record, record.document.parsed(_anchors))


def may_hold_reference(document: Document) -> bool:
    return any(f"{scheme}:" in document.text for scheme in SCHEMES)


def bad_references(record: Record, front: DetailHeader | None) -> Iterator[Line]:
    """Malformed references in frontmatter and `Evidence` fields. Other text may hold examples."""
    keys = ("evidence", "supersedes", "superseded_by", "session")
    for number, text in front.items(*keys) if front else ():
        tokens = (token.rstrip(".,;)") for token in _REFERENCE.findall(text))
        yield from (Line(number, token) for token in tokens if not _fits_shape(token, "$"))
    for number, text in without_destinations(record.document, _field_lines(record)):
        masked = ""
        for found in _REFERENCE_IN_PROSE.finditer(text):
            token = found[0].rstrip(".,;)")
            is_script = text.endswith(" run ", 0, found.start()) and token.count(":") == 1
            if not (is_script or _fits_shape(token, _ENDS_IN_PROSE)):
                masked = masked or mask_code(text)
                is_code = masked[found.start()] != text[found.start()]
                is_whole = text[found.start() - 1] == text[found.end() : found.end() + 1] == "`"
                if not is_code or (is_whole and _HAS_IDENTIFIER.search(token)):
                    yield Line(number, token)


def _fits_shape(reference: str, ending: str) -> bool:
    scheme, _, rest = reference.partition(":")
    if "*" in rest or "\\" in rest:
        rest = BOLD.sub(r"__\1__", rest).replace("\\_", "_")
    return _shape(scheme, ending).match(rest) is not None


@cache
def _shape(scheme: str, ending: str) -> re.Pattern[str]:
    return re.compile(SCHEMES[scheme][0] + ending)


def _anchors(document: Document) -> list[Mention]:
    if "@" not in document.text:
        return []
    lines = [line for line in enumerate(document.prose, 1) if "@" in line[1]]
    found = [*_text_anchors(without_destinations(document, lines))]
    found += (link for link in all_linked_paths(document) if link.pin)
    return sorted(found, key=lambda citation: (citation.line, citation.written))


def raw_evidence(record: Record) -> list[tuple[int, str]]:
    """The lines of a record's `Evidence` fields and sections, as they are written."""
    lines = _field_lines(record)
    starts, sections = record.document.parsed(_evidence_sections)
    if not starts:
        return lines
    by_number, done = dict(lines), 0
    own = sections[bisect_left(starts, record.line) : bisect_right(starts, record.end)]
    for first, last in own:
        numbers = range(max(first, done) + 1, min(last, record.end) + 1)
        by_number |= {number: record.document.prose[number - 1] for number in numbers}
        done = max(done, last)
    return sorted(by_number.items())


def _field_lines(record: Record) -> list[tuple[int, str]]:
    lines: list[tuple[int, str]] = []
    for field in record.fields:
        if _is_evidence(field.name) and not (lines and field.line <= lines[-1][0]):
            lines.append((field.line, " " * field.column + field.lines[0].text))
            for number, _ in field.lines[1:]:
                lines.append((number, record.document.prose[number - 1]))
            if not field.value:
                lines += _bullets_below(record, field.line)
    return lines


def _is_evidence(label: str) -> bool:
    return label == "evidence" or label.startswith("evidence (")


def _bullets_below(record: Record, label: int) -> Iterator[tuple[int, str]]:
    """The list that belongs to a bare label, though nobody indented it."""
    after = bisect_right(record.fields, label, key=lambda field: field.line)
    stop = record.fields[after].line if after < len(record.fields) else record.end + 1
    for number in range(label + 1, stop):
        if not BULLET.match(text := record.document.prose[number - 1]):
            return
        yield number, text


def _evidence_sections(document: Document) -> tuple[list[int], list[tuple[int, int]]]:
    """The `Evidence` sections: their first lines, for bisection, and their line ranges."""
    found = []
    lines = (line for line in document.lines if "vidence" in line or "VIDENCE" in line)
    if any(map(_EVIDENCE_HEADING.match, lines)):
        sections = (s for s in document.sections() if "evidence" in s.title.lower())
        titled = (s for s in sections if _EVIDENCE_TITLE.match(undecorated(s.title)))
        found = [(section.heading.line, section.end) for section in titled]
    return [first for first, _ in found], found


def _is_pinned_link(citation: Mention) -> bool:
    """Whether it counts outside evidence too, where a word after `@` may be a mention."""
    return citation.is_link and bool(VALID_PIN.fullmatch(citation.pin or ""))


def _text_anchors(lines: Iterable[Line]) -> Iterator[Mention]:
    return text_anchors(Line(n, _REFERENCE_IN_PROSE.sub(" ", text)) for n, text in lines)


def _may_be_path(text: str) -> bool:
    is_other = _REFERENCE.match(text) or LINK_PIN.search(text)
    return 0 < len(text) <= _LONGEST_PATH and not is_other


def _bare_paths(lines: Iterable[Line]) -> Iterator[Mention]:
    """Words outside backticks that have a `/` or a `.`, without the marks around them."""
    for number, line in lines:
        if "/" not in line and "." not in line:
            continue
        text = URL.sub(" ", _REFERENCE_IN_PROSE.sub(" ", _CODE_SPAN.sub(" ", line)))
        words = _BARE_WORD.findall(text) + ([] if text.isascii() else _ASCII_RUN.findall(text))
        for word in words:
            path = unformatted(word).lstrip("([<\"'*").rstrip(")]>\"'*.:!?")
            if ("/" in path or "." in path) and _may_be_path(path):
                yield path_citation(number, path)
