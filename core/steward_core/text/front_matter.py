"""Reads the block between two `---` lines at the top of a file, as keys and the lines below each.

No YAML library fits: `title: Fix: the #2 thing` and `globs: *.py` are not YAML, and are in common
use. What a value means, as a list, a quotation or a comment, is up to each format.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from steward_core.text.lines import Line, numbered

_KEY_LINE = re.compile(r"(?![\s#]|- )([^:]++):(.*)")
_USUAL_KEY = re.compile(r"""["']?\w[\w .-]*+["']?:""")


class FrontMatterKey(NamedTuple):
    name: str  # as written; empty for the lines before the first key
    line: int
    value: str  # all that follows the colon, trimmed
    below: list[Line]  # up to the next key, as written, without blank lines and comments

    @property
    def lines(self) -> list[Line]:
        """The value line by line, trimmed."""
        return [Line(self.line, self.value), *(Line(n, text.strip()) for n, text in self.below)]


class FrontMatter(NamedTuple):
    lines: list[Line]  # between the delimiters; none if it is never closed
    end: int  # the line that closes it, or 0

    @property
    def is_closed(self) -> bool:
        return self.end > 0

    @property
    def keys(self) -> list[FrontMatterKey]:
        """In order, and repeated ones too."""
        keys: list[FrontMatterKey] = []
        for line in self.lines:
            if found := _KEY_LINE.match(line.text):
                keys.append(FrontMatterKey(found[1].strip(), line.number, found[2].strip(), []))
            elif line.text.strip()[:1] not in ("", "#"):
                keys = keys or [FrontMatterKey("", line.number, "", [])]
                keys[-1].below.append(line)
        return keys


def find_front_matter(lines: Sequence[str]) -> FrontMatter | None:
    """Finds the front matter; None if the file does not start with `---`."""
    if not lines or lines[0].rstrip() != "---":
        return None
    for index in range(1, len(lines)):
        if lines[index].rstrip() in ("---", "..."):
            return FrontMatter(numbered(lines[1:index], 2), index + 1)
    return FrontMatter([], 0)


def front_matter_keys(lines: Sequence[str]) -> list[FrontMatterKey]:
    found = find_front_matter(lines)
    return found.keys if found else []


def front_matter_end(lines: Sequence[str]) -> int:
    """How many lines at the top are not Markdown. Text between two horizontal rules is Markdown."""
    found = find_front_matter(lines)
    if not found or not found.lines:
        return found.end if found else 0
    texts = (text for _, text in found.lines if text.strip())
    if found.lines[0].text.strip():
        return found.end if any(map(_USUAL_KEY.match, texts)) else 0
    return found.end if _USUAL_KEY.match(next(texts, "")) else 0


def is_quoted(value: str) -> bool:
    return len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"


def unquoted(value: str) -> str:
    return value[1:-1] if is_quoted(value) else value
