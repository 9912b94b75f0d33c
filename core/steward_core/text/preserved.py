"""Whether the old lines are still there. Spacing and a formatter's spelling count for nothing."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from steward_core.text.markdown import Line, collapse

_STAR_BULLET = re.compile(r"^[*+] ")
_RULE = re.compile(r"[-*|: ]{3,}+")


class Loss(NamedTuple):
    old: Line  # the first old line that is not where it should be
    near: int | None  # the line of the new text at which it was due


def significant(lines: Iterable[Line]) -> list[Line]:
    return [Line(number, text.rstrip()) for number, text in lines if text.strip()]


def unformatted(lines: Iterable[Line]) -> list[Line]:
    """The significant lines, spelt alike before and after a Markdown formatter has run."""
    return [Line(number, _respelt(text)) for number, text in significant(lines)]


def same_lines(old: Iterable[Line], new: Iterable[Line]) -> bool:
    return [line.text for line in significant(old)] == [line.text for line in significant(new)]


def lost_from_start(old: Iterable[Line], new: Iterable[Line]) -> Loss | None:
    """For a text that may only be added to at its end."""
    near = None
    for was, now in zip_longest(significant(old), significant(new)):
        near = now.number if now else near
        if was and (not now or _respelt(was.text) != _respelt(now.text)):
            return Loss(was, near)
    return None


def lost_in_order(old: Iterable[Line], new: Iterable[Line]) -> Loss | None:
    """For a text that may be added to anywhere."""
    lines = unformatted(new)
    position = 0
    for was in significant(old):
        due, wanted = position, _respelt(was.text)
        while position < len(lines) and lines[position].text != wanted:
            position += 1
        if position == len(lines):
            return Loss(was, lines[min(due, len(lines) - 1)].number if lines else None)
        position += 1
    return None


def added_lines(old: Iterable[Line], new: Iterable[Line]) -> list[Line]:
    """The new lines whose text the old ones do not have, or not as often."""
    spare = Counter(line.text for line in significant(old))
    added = []
    for line in significant(new):
        spare[line.text] -= 1
        if spare[line.text] < 0:
            added.append(line)
    return added


def _respelt(text: str) -> str:
    text = collapse(text.replace("\\", "").replace("_", "*").replace("|", " | "))
    return "---" if _RULE.fullmatch(text) else _STAR_BULLET.sub("- ", text)
