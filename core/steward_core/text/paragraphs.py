"""Paragraphs that keep their line breaks, for what must read the same once it is re-wrapped."""

import re
from collections.abc import Iterable, Iterator

from steward_core.text.inline import code_ranges
from steward_core.text.markdown import BULLET, Line

_ONE_LINE_BLOCK = re.compile(r"[ \t]*+(?:#{1,6}(?:\s|$)|\||(?:[-*_] *+){3,}+$)")


def paragraphs(body: Iterable[Line]) -> Iterator[Line]:
    """Each paragraph, bullet (nested ones too), heading and table row, by its first line."""
    first = 0
    texts: list[str] = []
    for number, text in body:
        is_whole = _ONE_LINE_BLOCK.match(text)
        if texts and (is_whole or not text.strip() or BULLET.match(text)):
            yield Line(first, "\n".join(texts))
            texts = []
        if is_whole:
            yield Line(number, text)
        elif text.strip():
            first = first if texts else number
            texts.append(text)
    if texts:
        yield Line(first, "\n".join(texts))


def located_spans(paragraph: Line) -> Iterator[Line]:
    """The text of each inline-code span, with the line on which it starts."""
    number, text = paragraph
    seen = 0
    for start, end in code_ranges(text):
        number, seen = number + text.count("\n", seen, start), start
        yield Line(number, text[start:end].strip("`").strip())
