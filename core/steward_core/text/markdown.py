"""Markdown's blocks, by line: fences, headings, sections and list items.

A scanner, since a full parser is fifty times slower and the formats define their syntax by line.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_FENCE = re.compile(r"[ \t]*+(?:(?:[-*+]|\d{1,9}[.)]) ++)?(`{3,}+|~{3,}+)(.*)")
_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+(.*)|$)")
BULLET = re.compile(r"[ \t]*+(?:[-*+]|\d{1,9}[.)])(?:[ \t]++|$)")


class Line(NamedTuple):
    number: int  # from 1
    text: str


class Heading(NamedTuple):
    line: int
    level: int
    title: str


class Section(NamedTuple):
    heading: Heading
    source: Sequence[str]  # all the lines of the file
    end: int  # the number of its last line

    @property
    def title(self) -> str:
        return self.heading.title

    @property
    def body(self) -> list[Line]:
        return [Line(n, self.source[n - 1]) for n in range(self.heading.line + 1, self.end + 1)]

    @property
    def first_line(self) -> Line | None:
        return next((line for line in self.body if line.text.strip()), None)


def numbered(lines: Sequence[str], start: int = 1) -> list[Line]:
    return [Line(number, text) for number, text in enumerate(lines, start)]


def collapse(text: str) -> str:
    """Trims, and makes each run of whitespace one space."""
    return " ".join(text.split())


def indent_of(text: str) -> int:
    return len(text[: len(text) - len(text.lstrip())].expandtabs(4))


def without_fences(lines: Sequence[str]) -> list[str]:
    """Blanks fenced code and its fences, so that line numbers stay as they are."""
    prose = list(lines)
    fence = ""
    for index, line in enumerate(lines):
        if fence:
            prose[index] = ""
            closing = line.strip()
            if closing.startswith(fence) and not closing.strip(fence[0]):
                fence = ""
        elif "```" in line or "~~~" in line:
            found = _FENCE.match(line)
            if found and not (found[1][0] == "`" and "`" in found[2]):
                fence, prose[index] = found[1], ""
    return prose


def headings(lines: Sequence[str]) -> list[Heading]:
    """Pass `Document.prose` to leave out those in fenced code, or `.lines` to keep them."""
    matches = ((n, _HEADING.match(line)) for n, line in enumerate(lines, 1) if "#" in line[:4])
    return [Heading(n, len(found[1]), (found[2] or "").strip()) for n, found in matches if found]


def sections(lines: Sequence[str], *, with_subsections: bool = True) -> list[Section]:
    """One per heading. It runs to the next heading of its level or above, or else of any level."""
    found = headings(lines)
    ends = [len(lines)] * len(found)
    unclosed: list[int] = []
    for index, heading in enumerate(found):
        while unclosed and (not with_subsections or found[unclosed[-1]].level >= heading.level):
            ends[unclosed.pop()] = heading.line - 1
        unclosed.append(index)
    return [Section(heading, lines, end) for heading, end in zip(found, ends, strict=True)]


def list_items(body: Sequence[Line], *, paragraphs: bool = False) -> list[Line]:
    """Each unindented bullet with all that is indented under it, as one line without its bullet.

    With `paragraphs`, so is each run of other lines.
    """
    return [
        Line(block[0].number, collapse(_without_bullet(" ".join(line.text for line in block))))
        for block in _blocks(body)
        if paragraphs or BULLET.match(block[0].text)
    ]


def _without_bullet(text: str) -> str:
    bullet = BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def _blocks(body: Sequence[Line]) -> Iterator[list[Line]]:
    block: list[Line] = []
    in_item = after_gap = False
    for line in body:
        if not line.text.strip():
            after_gap = True
            continue
        is_heading, is_bullet = bool(_HEADING.match(line.text)), bool(BULLET.match(line.text))
        continues = line.text[0] in " \t" if in_item else not (after_gap or is_bullet)
        if block and (is_heading or not continues):
            yield block
            block = []
        if not block:
            in_item = is_bullet
        if not is_heading:
            block.append(line)
        after_gap = False
    if block:
        yield block
