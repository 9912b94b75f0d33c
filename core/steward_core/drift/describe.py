"""Says what a change does and picks the line to ask about."""

from collections.abc import Set

from steward_core.drift.claim import holds
from steward_core.drift.comparison import Comparison
from steward_core.drift.outline import enclosing
from steward_core.drift.signals import Touch
from steward_core.drift.words import words_of
from steward_core.quoting import quote

_QUOTED_CHARACTERS = 60
_LINES_SEARCHED = 200
_CHARACTERS_SEARCHED = 500


def describe(touch: Touch, texts: Comparison, words: Set[str]) -> tuple[str, int | None]:
    """What happened, as in "changes `retry`", and a line of the new text within git's diff."""
    hunk = touch.hunk
    came = _best_line(texts.new, hunk.new, texts.old_lines, touch.name, words)
    went = _best_line(texts.old, hunk.old, texts.new_lines, touch.name, words)
    verb, subject = _action(touch, texts, went, came)
    if came is not None:
        index = came
    elif went is not None:
        index = hunk.new.start
    else:
        # Diffs disagree on which lines moved, but not on where the texts first part.
        index = texts.first_difference
    line = min(index + 1, len(texts.new)) or None
    change = f"{verb} {quote(subject, _QUOTED_CHARACTERS)}" if subject else "changes blank lines"
    return change, line


def _best_line(
    lines: list[str], span: range, other: Set[str], name: str | None, words: Set[str]
) -> int | None:
    """Of the lines that the other version lacks, the one nearest to the record."""

    def nearness(index: int) -> tuple[bool, bool, int]:
        line = lines[index].lstrip()[:_CHARACTERS_SEARCHED]
        is_code = not line.startswith(("#", "//", "/*", "* "))
        return is_code, bool(name and holds(line, name)), len(words & words_of(line))

    fresh = [
        index for index in span[:_LINES_SEARCHED] if lines[index] and lines[index] not in other
    ]
    return max(fresh, key=nearness, default=None)


def _action(touch: Touch, texts: Comparison, went: int | None, came: int | None) -> tuple[str, str]:
    if touch.name:
        return "removes" if touch.removed else "changes", touch.name
    if came is not None:
        verb, lines, index = "adds" if went is None else "changes a line to", texts.new, came
    elif went is not None:
        verb, lines, index = "removes", texts.old, went
    else:
        lines, span = (texts.new, touch.hunk.new) if touch.hunk.new else (texts.old, touch.hunk.old)
        verb, index = "changes the lines around", next((i for i in span if lines[i]), span.start)
    name = enclosing(lines, index)
    return (_fate(name, texts), name) if name else (verb, lines[index].strip())


def _fate(name: str, texts: Comparison) -> str:
    if words_of(name) and not texts.find(name).mentions:
        return "adds"
    return "changes" if texts.still_holds(name) else "removes"
