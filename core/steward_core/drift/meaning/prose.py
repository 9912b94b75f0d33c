"""Reduces Markdown and plain text to paragraphs of words; code in them is kept as it is."""

import re
from collections.abc import Iterator

_FENCES = ("```", "~~~")
_ITEM = re.compile(r"(?:[-*+]|\d{1,9}[.)])(?= )")
_RULE = re.compile(r"[-*_=|: ]{3,}")
_EMPHASIS = re.compile(r"(?<!\w)_{1,2}(?=\w)|(?<=[^\W_])_{1,2}(?!\w)")


def paragraphs(text: str) -> list[list[str]]:
    blocks: list[list[str]] = []
    for starts_block, words in _lines(text):
        if starts_block or not blocks:
            blocks.append([])
        blocks[-1] += words
    return [block for block in blocks if block]


def _lines(text: str) -> Iterator[tuple[bool, list[str]]]:
    """Each line's words, and whether the line starts a block of its own."""
    fenced = False
    closed = True  # the previous line cannot be continued
    items: list[int] = []  # the columns of the open list items
    for line in text.expandtabs(4).split("\n"):
        body = line.strip()
        column = len(line) - len(line.lstrip())
        item = _ITEM.match(body)
        is_fence = body.startswith(_FENCES)
        fenced ^= is_fence
        if fenced or is_fence or (closed and body and column >= 4 and not (item and items)):
            closed = True
            yield True, [line.rstrip()]
        elif _RULE.fullmatch(body):
            closed = True
            yield True, ["=" if "=" in body else "-"]
        elif item:
            items = [*(outer for outer in items[:20] if outer < column - 1), column]
            closed = False
            yield True, [f"{len(items)}{item[0][:-1]}-", *_words(body[item.end() :])]
        else:
            alone = not body or body.startswith(("#", "|"))
            yield closed or alone, _words(body)
            closed = alone


def _words(text: str) -> list[str]:
    spans = text.split("`")
    spans[::2] = [
        _EMPHASIS.sub(lambda mark: "*" * len(mark[0]), span).replace("|", " | ")
        for span in spans[::2]
    ]
    return "`".join(spans).split()
