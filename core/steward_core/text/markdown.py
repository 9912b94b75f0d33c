"""Headings, sections, paragraphs and list items, from the block scanner.

These functions take prose: `Document.prose`, or numbered lines of it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from steward_core.text.lines import Line, collapse, numbered
from steward_core.text.scanner import Block, Scan, scan

BULLET = re.compile(r"[ \t]*+(?:[-*+]|\d{1,9}[.)])(?:[ \t]++|$)")


class Heading(NamedTuple):
    line: int
    level: int
    title: str
    extra_lines: int = 0  # of an underlined heading: the underline, and any that it wraps onto


class Section(NamedTuple):
    heading: Heading
    source: Sequence[str]  # all the lines of the file
    end: int  # the number of its last line

    @property
    def title(self) -> str:
        return self.heading.title

    @property
    def body(self) -> list[Line]:
        start = self.heading.line + self.heading.extra_lines
        return numbered(self.source[start : self.end], start + 1)

    @property
    def first_line(self) -> Line | None:
        return next((line for line in self.body if line.text.strip()), None)


def without_bullet(text: str) -> str:
    bullet = BULLET.match(text)
    return text[bullet.end() if bullet else 0 :].strip()


def headings_in(scanned: Scan) -> list[Heading]:
    """The `#` and underlined headings, except those in quotations."""
    return [
        Heading(
            block.first + 1,
            block.level,
            collapse(" ".join(block_texts(block, scanned.prose))),
            len(block.columns),
        )
        if block.is_underlined
        else Heading(block.first + 1, block.level, block_texts(block, scanned.prose)[0])
        for block in scanned.blocks
        if block.level and not block.is_quoted
    ]


def block_texts(block: Block, prose: Sequence[str]) -> list[str]:
    """The block's lines without bullets, `>` and a heading's `#`."""
    texts = block.texts(prose)
    return [_atx_title(texts[0])] if block.level and not block.is_underlined else texts


def sections_under(
    found: Sequence[Heading], prose: Sequence[str], with_subsections: bool
) -> list[Section]:
    """A section per heading, up to the next of its level or above, or else of any level."""
    ends = [len(prose)] * len(found)
    unclosed: list[int] = []
    for index, heading in enumerate(found):
        while unclosed and (not with_subsections or found[unclosed[-1]].level >= heading.level):
            ends[unclosed.pop()] = heading.line - 1
        unclosed.append(index)
    return [Section(heading, prose, end) for heading, end in zip(found, ends, strict=True)]


def scan_part(body: Sequence[Line]) -> Scan:
    """Scans some lines of a file. The indexes in the result are indexes of `body`."""
    return scan([line.text for line in body], indented_code=False)


def paragraphs(body: Iterable[Line]) -> Iterator[Line]:
    """Each paragraph, bullet (nested ones too), heading and table row, with its line breaks."""
    lines = list(body)
    scanned = scan_part(lines)
    for block in scanned.blocks:
        yield Line(lines[block.first].number, "\n".join(scanned.prose[block.first : block.stop]))


def list_items(body: Sequence[Line], *, paragraphs: bool = False) -> list[Line]:
    """Each outermost list item with all that is under it, as one line without its bullet.

    With `paragraphs`, so is each paragraph outside a list.
    """
    scanned = scan_part(body)
    items: list[tuple[int, list[str]]] = []
    for block in scanned.blocks:
        texts = scanned.prose[block.first : block.stop]
        if block.depth > block.opens and items:
            items[-1][1].extend(texts)
        elif block.depth or (paragraphs and block.kind in ("paragraph", "row")):
            items.append((body[block.first].number, block.texts(scanned.prose)))
    return [Line(number, collapse(" ".join(texts))) for number, texts in items]


def _atx_title(text: str) -> str:
    title = text.lstrip("#").strip()
    unclosed = title.rstrip("#")
    return unclosed.rstrip() if unclosed[-1:] in ("", " ", "\t") else title
