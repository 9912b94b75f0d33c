"""Markdown in which a repository's text stays text: it cannot ping, link or break the layout."""

import re
from collections.abc import Iterator
from itertools import count, groupby

from steward_core.quoting import shorten, visible

# GitHub's parser gives up on longer runs of backticks, so they could not close what they open.
MAX_FENCE = 80

_BACKTICKS = re.compile("`+")
_WORD = re.compile(r"(\S+)")
# What GitHub turns into a mention, a reference, a link, an emoji or mathematics, even when escaped.
_ACTIVE = re.compile(r"@|\$|#\d|gh-\d|://|www\.|:[\w+-]+:|\b(?=[a-f]*\d)[0-9a-f]{7,40}\b", re.I)
_MARKUP = re.compile(r"[\\*_\[\]<>&|~#]")
_BLOCK_START = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+=:])")

Piece = tuple[bool, str]  # whether it is code, and its text


def prose(text: str, limit: int = 1500) -> str:
    """One line of safe Markdown. Code spans stay code; nothing else in `text` has any effect."""
    pieces = _pieces(visible(shorten(text.strip(), limit)))
    runs = groupby(pieces, key=lambda piece: piece[0])  # two spans that touched would merge
    line = "".join(
        (_span if is_code else _escaped)("".join(part for _, part in run)) for is_code, run in runs
    )
    return _BLOCK_START.sub(r"\1\\\2", line)


def code(text: str, limit: int = 300) -> str:
    """All of `text` as one code span."""
    return _span(visible(shorten(text, limit)) or '""')


def fence_for(text: str) -> str:
    """A code fence that nothing in `text` can close."""
    return "`" * max(3, 1 + max(map(len, _BACKTICKS.findall(text)), default=0))


def fenced(lines: list[str], language: str) -> str | None:
    """A code block, or None if no fence could hold these lines."""
    text = "".join(f"{line}\n" for line in lines)
    fence = fence_for(text)
    return f"{fence}{language}\n{text}{fence}" if len(fence) <= MAX_FENCE else None


def link(label: str, url: str | None) -> str:
    """A link. Never start a line with it: a `]:` in the label would define a link reference."""
    return f"[{label}]({url})" if url else label


def split_spans(text: str) -> Iterator[Piece]:
    """Prose and code spans in turn, paired as Markdown pairs them, in linear time."""
    runs = list(_BACKTICKS.finditer(text))
    closers: dict[int, re.Match[str] | None] = {}
    next_of_length: dict[int, re.Match[str]] = {}
    for run in reversed(runs):
        closers[run.start()] = next_of_length.get(len(run[0]))
        next_of_length[len(run[0])] = run
    position = 0
    for run in runs:
        closer = closers[run.start()]
        if closer and run.start() >= position:
            yield False, text[position : run.start()]
            yield True, _unpadded(text[run.end() : closer.start()])
            position = closer.end()
    yield False, text[position:]


def _unpadded(text: str) -> str:
    return text[1:-1] if text[0] == text[-1] == " " and text.strip(" ") else text


def _pieces(text: str) -> Iterator[Piece]:
    for is_code, part in split_spans(text):
        found = [(True, part)] if is_code else _active_words_as_code(part)
        yield from (piece for piece in found if piece[1])


def _active_words_as_code(text: str) -> Iterator[Piece]:
    for word in _WORD.split(text):
        if not _ACTIVE.search(word):
            yield False, word
            continue
        opened = word.lstrip("(")
        core = opened.rstrip(".,;!?)")
        yield False, word[: len(word) - len(opened)]
        yield True, core
        yield False, opened[len(core) :]


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("`", "&#96;")


def _span(text: str) -> str:
    # The shortest run that the text lacks: one longer than its longest could pass MAX_FENCE.
    taken = set(map(len, _BACKTICKS.findall(text)))
    fence = "`" * next(length for length in count(1) if length not in taken)
    padding = " " if taken or _unpadded(text) != text else ""
    return f"{fence}{padding}{text}{padding}{fence}"
