"""Markdown within a paragraph: code spans and links. Linear in the length of the text."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_BACKTICKS = re.compile("`+")
_BRACKET = re.compile(r"\\.|\[|\]")
_DESTINATION = re.compile(r"\(\s*+(<[^<>\n]*+>[^()]*+|(?:[^()]++|\([^()]*+\))*+)\)")
_BLOCK_START = re.compile(r"[ \t]*+(?:[-*+] |\d{1,9}[.)] |#|\||$)")
_EXTENSION = re.compile(r"\.[0-9]?[A-Za-z][A-Za-z0-9]{0,19}$")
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


def cited_paths(text: str) -> list[str]:
    """The code spans that look like a path: no spaces, and a slash or a file extension."""
    spans = (span for span in code_spans(text) if len(span.split()) == 1)
    return [span for span in spans if "/" in span or _EXTENSION.search(span)]


def mask_code(text: str, filler: str = "x") -> str:
    """Overwrites each code span, keeping the length and the line breaks."""
    pieces: list[str] = []
    done = 0
    for start, end in code_ranges(text):
        hidden = "\n".join(filler * len(part) for part in text[start:end].split("\n"))
        pieces += text[done:start], hidden
        done = end
    return "".join(pieces) + text[done:]


def links(prose: Sequence[str]) -> list[Link]:
    """Inline links and images with a label, outside inline code. A label may wrap.

    A paragraph whose only links are to headings, as in a long index, is passed over.
    """
    found: list[Link] = []
    for first, text in _paragraphs_with_links(prose):
        line, line_start, seen = first, 0, 0
        for offset, target in _destinations(text):
            if breaks := text.count("\n", seen, offset):
                line, line_start = line + breaks, text.rfind("\n", seen, offset) + 1
            seen = offset
            found.append(Link(line, offset - line_start, target))
    return found


def code_ranges(text: str) -> Iterator[tuple[int, int]]:
    runs = [found.span() for found in _BACKTICKS.finditer(text)]
    by_length: dict[int, deque[int]] = {}
    for start, end in runs:
        by_length.setdefault(end - start, deque()).append(end)
    done = 0
    for start, end in runs:
        closers = by_length[end - start]
        closers.popleft()
        if start >= done and closers and text[start - 1 : start] != "\\":
            done = closers[0]
            yield start, done


def _paragraphs_with_links(prose: Sequence[str]) -> Iterator[tuple[int, str]]:
    end = 0
    for index in (index for index, line in enumerate(prose) if _may_link_to_file(line)):
        if index < end:
            continue
        start = index
        while start > end and prose[start - 1].strip() and not _BLOCK_START.match(prose[start]):
            start -= 1
        end = index + 1
        while end < len(prose) and not _BLOCK_START.match(prose[end]):
            end += 1
        yield start + 1, "\n".join(prose[start:end])


def _may_link_to_file(line: str) -> bool:
    return "](" in line and line.count("](") > line.count("](#")


def _destinations(text: str) -> Iterator[tuple[int, str]]:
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
                yield _target(text[found.start(1) : found.end(1)], found.start(1))


def _target(written: str, offset: int) -> tuple[int, str]:
    if written.startswith("<") and ">" in written:
        return offset + 1, written[1 : written.index(">")]
    title = _TITLE.search(written)
    return offset, (written[: title.start()] if title else written).strip()


def _unescape(found: re.Match[str]) -> str:
    return bytes.fromhex(found[0].replace("%", "")).decode("utf-8", "surrogateescape")
