"""The links and code spans in prose, each with its line."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import pyromark

from steward_core.text.encoding import to_text
from steward_core.text.lines import Line, numbered
from steward_core.text.markdown import paragraphs
from steward_core.text.patterns import lazy_re
from steward_core.text.spans import code_ranges, link_destinations

_DEFINED = lazy_re(r"\]:[ \t]*+(<[^<>]*+>|\S++)")
_NOT_LINKED = lazy_re(r"(?<!\]: )(?<!\]:)<|\[(?=\^)")
_TITLE = lazy_re(r"""\s["'(]""")
_SCHEME = lazy_re(r"[A-Za-z][A-Za-z0-9+.-]*+:|//")
# People are linked to as `@ada` or `ada@example.org`. `logo@2x.png` is a file.
_PERSON = lazy_re(
    r"(?:@[\w-]++|[\w.+-]++@(?:[\w-]++\.)++(?!(?:md|png|jpe?g|svg|gif|webp|json)$)[a-z]{2,}+)$"
)
_ESCAPED = lazy_re(r"\\([!-/:-@\[-`{-~])")
_PERCENT_ESCAPES = lazy_re("(?:%[0-9A-Fa-f]{2})+")


class Link(NamedTuple):
    line: int
    column: int  # where `target` starts in that line
    target: str  # as written, without a title or angle brackets

    @property
    def path(self) -> str | None:
        """The decoded path, without fragment or query; None for a URL, a person or a heading."""
        if _SCHEME.match(self.target) or ("@" in self.target and _PERSON.match(self.target)):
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
    if not _may_link_to_file("\n".join(prose)):
        return []
    blocks = list(_with_brackets(prose))
    found = [link for each in blocks if _may_link_to_file(each.text) for link in _inline(each)]
    if any("]:" in each.text for each in blocks):
        found += _definitions_in_use(blocks)
    return sorted(found)


def _with_brackets(prose: Sequence[str]) -> Iterator[Line]:
    """Scans only the runs of lines that may hold a link, since most of a file holds none."""
    number = 1
    for run in "\n".join(prose).split("\n\n"):
        if "]" in run:
            lines = numbered(run.split("\n"), number)
            yield from (each for each in paragraphs(lines) if "]" in each.text)
        number += run.count("\n") + 2


def _may_link_to_file(text: str) -> bool:
    return "]:" in text or text.count("](") > text.count("](#")


def _inline(paragraph: Line) -> Iterator[Link]:
    line, text = paragraph
    line_start = seen = 0
    for start, end in link_destinations(text):
        written = text[start + 1 : end - 1].lstrip()
        offset, target = _target(written, end - 1 - len(written))
        if breaks := text.count("\n", seen, offset):
            line, line_start = line + breaks, text.rfind("\n", seen, offset) + 1
        seen = offset
        yield Link(line, offset - line_start, target)


def _definitions_in_use(blocks: Sequence[Line]) -> Iterator[Link]:
    """The parser gets each block by itself, without its indentation, HTML and footnotes."""
    lines = [line for first, text in blocks for line in numbered(f"{text}\n".split("\n"), first)]
    texts = [
        _NOT_LINKED.sub("x", text.lstrip(" \t>")).encode(errors="replace") for _, text in lines
    ]
    starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
    source = b"\n".join(texts).decode()
    events: Iterable[Any] = pyromark.events(source)
    tags = (event["Start"] for event in events if "Start" in event)
    labels = (tag[name]["id"] for tag in tags for name in ("Link", "Image") if name in tag)
    used = {label.casefold() for label in labels if label}
    for label, definition in pyromark.reference_definitions(source).items():
        number, text = lines[bisect_right(starts, definition["span"]["start"]) - 1]
        if label.casefold() in used and (found := _DEFINED.search(text)):
            yield Link(number, *_target(found[1], found.start(1)))


def _target(written: str, offset: int) -> tuple[int, str]:
    if written.startswith("<") and ">" in written:
        return offset + 1, written[1 : written.index(">")]
    title = _TITLE.search(written)
    return offset, (written[: title.start()] if title else written).strip()


def _unescape(found: re.Match[str]) -> str:
    return to_text(bytes.fromhex(found[0].replace("%", "")))
