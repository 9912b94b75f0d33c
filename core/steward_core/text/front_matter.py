"""Finds the block between two `---` lines at the top of a file. Each format reads its values."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from steward_core.text.lines import Line, numbered

_KEY = re.compile(r"""["']?\w[\w .-]*+["']?:""")


class FrontMatter(NamedTuple):
    lines: list[Line]  # between the delimiters; none if it is never closed
    end: int  # the line that closes it, or 0

    @property
    def is_closed(self) -> bool:
        return self.end > 0


def find_front_matter(lines: Sequence[str]) -> FrontMatter | None:
    """Finds the front matter; None if the file does not start with `---`."""
    if not lines or lines[0].rstrip() != "---":
        return None
    for index in range(1, len(lines)):
        if lines[index].rstrip() in ("---", "..."):
            return FrontMatter(numbered(lines[1:index], 2), index + 1)
    return FrontMatter([], 0)


def front_matter_end(lines: Sequence[str]) -> int:
    """How many lines at the top are not Markdown. Text between two horizontal rules is Markdown."""
    found = find_front_matter(lines)
    if not found or not found.lines:
        return found.end if found else 0
    texts = (text for _, text in found.lines if text.strip())
    if found.lines[0].text.strip():
        return found.end if any(map(_KEY.match, texts)) else 0
    return found.end if _KEY.match(next(texts, "")) else 0
