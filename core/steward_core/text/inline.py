"""Markdown within a paragraph: code spans and links. Linear in the length of the text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from steward_core.text.encoding import to_text
from steward_core.text.lines import Line, collapse, numbered
from steward_core.text.markdown import paragraphs
from steward_core.text.spans import code_ranges as code_ranges
from steward_core.text.spans import mask_code as mask_code

DEFINITION = re.compile(
    r"""[ \t>]*+\[(?!\^)([^\[\]]++)\]:[ \t]*+(<[^<>]*+>|\S++)(?:\s++["'(].*["')])?\s*+$"""
)
_REFERENCE = re.compile(r"\[([^\[\]]++)\](?!\()")
_BRACKET = re.compile(r"\\.|\[|\]")
_DESTINATION = re.compile(r"\(\s*+(<[^<>\n]*+>[^()]*+|(?:[^()]++|\([^()]*+\))*+)\)")
_TITLE = re.compile(r"""\s["'(]""")
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*+:|//")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_PERCENT_ESCAPES = re.compile("(?:%[0-9A-Fa-f]{2})+")


class Link(NamedTuple):
    line: int
    column: int  # where `target` starts in that line
    target: str  # as written, without a title or angle brackets

    @property
    def path(self) -> str | None:
        """The decoded path, without fragment or query; None for a link to a URL or a heading."""
        if _SCHEME.match(self.target):
            return None
        written = _ESCAPED.sub(r"\1", self.target.partition("#")[0].partition("?")[0])
        return _PERCENT_ESCAPES.sub(_unescape, written) or None


def code_spans(text: str) -> list[str]:
    return [text[start:end].strip("`").strip() for start, end in code_ranges(text)]


def located_spans(paragraph: Line) -> Iterator[Line]:
    """The text of each inline-code span, with the line on which it starts."""
    number, text = paragraph
    seen = 0
    for start, end in code_ranges(text):
        number, seen = number + text.count("\n", seen, start), start
        yield Line(number, text[start:end].strip("`").strip())


def links(prose: Sequence[str]) -> list[Link]:
    """Links and images with a label, and the link definitions in use, outside inline code.

    A paragraph whose only links are to headings, as in a long index, is passed over.
    """
    found: list[Link] = []
    defined: dict[str, Link] = {}
    for first, text in _paragraphs_with_links(prose):
        for number, written in enumerate(text.split("\n"), first):
            if not (definition := DEFINITION.match(written)):
                break
            column, target = _target(definition[2], definition.start(2))
            defined.setdefault(collapse(definition[1]).casefold(), Link(number, column, target))
        line, line_start, seen = first, 0, 0
        for destination in link_destinations(text):
            offset, target = _target(text[slice(*destination.span(1))], destination.start(1))
            if breaks := text.count("\n", seen, offset):
                line, line_start = line + breaks, text.rfind("\n", seen, offset) + 1
            seen = offset
            found.append(Link(line, offset - line_start, target))
    if defined:
        text = "\n".join(mask_code(line) for line in prose if not DEFINITION.match(line))
        used = {collapse(label).casefold() for label in _REFERENCE.findall(text)}
        found = sorted(found + [link for label, link in defined.items() if label in used])
    return found


def _paragraphs_with_links(prose: Sequence[str]) -> Iterator[Line]:
    """Scans only the runs of lines that may hold a link, since most of a file holds none."""
    end = 0
    for index in [n for n, line in enumerate(prose) if "]" in line and _may_link_to_file(line)]:
        if index < end:
            continue
        start, end = index, index + 1
        while start and prose[start - 1]:
            start -= 1
        while end < len(prose) and prose[end]:
            end += 1
        run = numbered(prose[start:end], start + 1)
        is_one_paragraph = end == start + 1 and prose[start][0].isalpha()
        for paragraph in run if is_one_paragraph else paragraphs(run):
            if _may_link_to_file(paragraph.text):
                yield paragraph


def _may_link_to_file(text: str) -> bool:
    return "]:" in text or text.count("](") > text.count("](#")


def link_destinations(text: str) -> Iterator[re.Match[str]]:
    """The place of the `(…)` of each inline link in a paragraph. Group 1 is what it encloses."""
    masked = mask_code(text) if "`" in text else text
    opened: list[int] = []
    done = 0
    for bracket in _BRACKET.finditer(masked):
        if bracket.start() < done:
            continue
        if bracket[0] == "[":
            opened.append(bracket.end())
        elif bracket[0] == "]" and opened:
            has_label = opened.pop() < bracket.start()
            if has_label and (found := _DESTINATION.match(masked, bracket.end())):
                done = found.end()
                yield found


def _target(written: str, offset: int) -> tuple[int, str]:
    if written.startswith("<") and ">" in written:
        return offset + 1, written[1 : written.index(">")]
    title = _TITLE.search(written)
    return offset, (written[: title.start()] if title else written).strip()


def _unescape(found: re.Match[str]) -> str:
    return to_text(bytes.fromhex(found[0].replace("%", "")))
