"""What the values in a detail record's front matter mean. `text/front_matter.py` finds them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from steward_core.text.document import Document
from steward_core.text.front_matter import FrontMatterKey, find_front_matter, unquoted
from steward_core.text.lines import Line

_FORMATTER_WIDTH = 80


class DetailKey(NamedTuple):
    name: str
    line: int
    text: str | None  # the value, if it is a string and not empty
    below: Sequence[Line] = ()  # the lines under it that belong to it
    listed: Sequence[Line] | None = None  # its items, unless it is a string on the key's own line

    @property
    def lines(self) -> list[int]:
        return [self.line, *(each.number for each in self.below)]

    @property
    def items(self) -> Sequence[Line]:
        """The items of a list. A string counts as a list of one."""
        return [Line(self.line, self.text or "")] if self.listed is None else self.listed

    @property
    def is_empty(self) -> bool:
        return not (self.text or self.listed)


@dataclass(frozen=True, eq=False)
class DetailHeader:
    state: Literal["closed", "absent", "unclosed"]
    end: int = 0  # the line that closes it
    written: tuple[DetailKey, ...] = ()  # repeated keys too

    @cached_property
    def keys(self) -> dict[str, DetailKey]:
        return {key.name: key for key in self.written}

    def has(self, name: str) -> bool:
        return name in self.keys and not self.keys[name].is_empty

    def text(self, name: str) -> str | None:
        key = self.keys.get(name)
        return key.text if key else None

    def items(self, *names: str) -> list[Line]:
        return [item for name in names if name in self.keys for item in self.keys[name].items]


def parse_frontmatter(document: Document) -> DetailHeader:
    block = find_front_matter(document.lines)
    if block is None or not block.is_closed:
        return DetailHeader("absent" if block is None else "unclosed")
    keys = (_key(key) for key in block.keys if key.name.isascii() and key.name.isidentifier())
    return DetailHeader("closed", block.end, tuple(keys))


def _key(key: FrontMatterKey) -> DetailKey:
    name, line, value, written = key
    below = [Line(n, text.strip()) for n, text in written if text.startswith((" ", "\t", "- "))]
    if value and value[0] != "[" and not below:  # by far the commonest, so it goes first
        return DetailKey(name, line, unquoted(value) or None)
    pieces = [Line(line, value)] if value else _refolded(name, below)
    whole = " ".join(piece.text for piece in pieces)
    if whole and not (whole.startswith("[") and whole.endswith("]")):
        text = unquoted(whole)
        return DetailKey(
            name, line, text or None, below, [Line(pieces[0].number, text)] if text else []
        )
    bullets = [Line(n, text[2:]) for n, text in below if text.startswith("- ")]
    items = (Line(n, unquoted(text.strip())) for n, text in [*_split_list(pieces), *bullets])
    return DetailKey(name, line, None, below, [item for item in items if item.text])


def _refolded(name: str, below: list[Line]) -> list[Line]:
    """A value that a Markdown formatter moved under its key, because the line was too long."""
    whole = " ".join(line.text for line in below)
    is_list = whole.startswith("[") and whole.endswith("]")
    was_long = len(name) + 2 + len(whole) > _FORMATTER_WIDTH and not whole.startswith("- ")
    return below if is_list or was_long else []


def _split_list(pieces: list[Line]) -> list[Line]:
    texts = [piece.text for piece in pieces]
    if texts:
        texts[0] = texts[0][1:]
        texts[-1] = texts[-1][:-1]
    parts = zip(pieces, texts, strict=True)
    return [Line(piece.number, item) for piece, text in parts for item in text.split(",")]
