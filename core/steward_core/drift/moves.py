"""Follows the code that a record is about from the file that it cites into another."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from steward_core.drift.claim import holds, read_claim
from steward_core.drift.comparison import Comparison
from steward_core.drift.outline import block_at, defined_at, enclosing
from steward_core.drift.revision import Revision
from steward_core.drift.signals import names_in_file
from steward_core.drift.words import words_of
from steward_core.model.findings import DiffLine

# Shorter lines, such as `return None`, are in every file.
_TELLING_CHARACTERS = 16
_FEWEST_LINES = 3
_MAX_LINES = 2000


class Departure(NamedTuple):
    """Code that has left a file."""

    name: str | None  # what to call it
    lines: frozenset[str]  # without their indentation
    was_defined: bool = False  # the record names it, and the file defined it
    is_stated: bool = False  # the record names it
    is_partial: bool = False  # the record is also about code that stayed

    def destination(self, others: Iterable[Revision]) -> str | None:
        """The changed file that took it in, if any did."""
        scores = {other.path: self._score(other.comparison) for other in others if other.comparison}
        return max((path for path in scores if scores[path]), key=scores.__getitem__, default=None)

    def _score(self, texts: Comparison) -> int:
        shared = len(self.lines & texts.gained_lines)
        if not (self.is_stated and self.name):
            return shared if shared >= _FEWEST_LINES and 2 * shared > len(self.lines) else 0
        name = self.name
        using = [line for line in texts.gained_lines if holds(line, name)]
        if self.was_defined:
            return 1 + shared if any(defined_at(line) == name for line in using) else 0
        return shared if not self.lines.isdisjoint(using) else 0


def departure(claim: str, revision: Revision, shown: Sequence[DiffLine]) -> Departure | None:
    """What the record names and the file has lost; else the routine around the `shown` lines."""
    texts = revision.comparison
    if texts is None:
        return None
    record, code = read_claim(claim), texts.old.code
    names = sorted(names_in_file(record, texts), key=lambda name: not name.definitions)
    is_partial = any(texts.new.defines(name.text) for name in names)
    for name in names:
        if name.definitions and not texts.new.defines(name.text):
            lines = _telling(texts, block_at(code, name.definitions[0]))
            return Departure(
                name.text, lines, was_defined=True, is_stated=True, is_partial=is_partial
            )
        if not texts.new.holds(name.text):
            lines = _telling(texts, name.mentions)
            return Departure(name.text, lines, is_stated=True, is_partial=is_partial)
    removed = (line for line in shown if line.sign == "-")
    near = max(removed, key=lambda line: len(record.words & words_of(line.text)), default=None)
    owner = enclosing(code, near.number - 1) if near else None
    starts = texts.find(owner).definitions if owner and not texts.new.defines(owner) else []
    if not starts:
        return None
    lines = _telling(texts, block_at(code, starts[0]))
    went = record.words & words_of("\n".join(lines))
    stayed = record.words & words_of("\n".join(texts.new.code))
    is_partial = is_partial or texts.rarity(stayed) >= texts.rarity(went - stayed)
    return Departure(owner, lines, is_partial=is_partial) if len(went) > 1 else None


def _telling(texts: Comparison, indexes: Iterable[int]) -> frozenset[str]:
    statements = filter(texts.old.is_statement, list(indexes)[:_MAX_LINES])
    lines = (texts.old.code[index].strip() for index in statements)
    return frozenset(line for line in lines if len(line) >= _TELLING_CHARACTERS)
