"""The signs that a change touches what a record talks about."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from steward_core.drift.claim import Claim
from steward_core.drift.comparison import Comparison, Name
from steward_core.drift.hunks import Hunk
from steward_core.drift.outline import block_at, is_under

# The strength from which a change is worth reading. docs/drift.md shows what moving it does.
THRESHOLD = 0.2
# Any change to a named block of this size reaches the threshold; a longer block counts for less.
BLOCK_LINES = 60
# A name on more lines is the whole file's business, and not one record's.
MAX_MENTIONS = 8
# A word that is new to the file weighs as one on two lines; one that it lacks, as one on twenty.
NEW_WORD_WEIGHT = 1 / 2
ABSENT_WORD_WEIGHT = 1 / 20
# How far a word counts as changed when only the rest of its line is.
BYSTANDER_SHARE = 1 / 4


class Touch(NamedTuple):
    """How much a change bears on a record, and where."""

    strength: float
    hunk: Hunk
    name: str | None = None  # the record's own name for what changed
    removed: bool = False


def strongest_touch(claim: Claim, texts: Comparison) -> Touch:
    """`texts` must have a hunk."""
    names = list(_names_in_file(claim, texts))
    if lost := next(_lost(names, texts), None):
        return lost
    words = _rare_words(claim, texts)
    block = max(_changed_blocks(names, texts), key=lambda touch: touch.strength, default=None)
    if block is None:
        return words
    clearest = block if block.strength >= min(THRESHOLD, words.strength) else words
    return clearest._replace(strength=block.strength + words.strength)


def _names_in_file(claim: Claim, texts: Comparison) -> Iterator[Name]:
    for text in claim.names:
        name = texts.find(text)
        if name.mentions:
            yield name
        # The record says `Queue.pop` where the code says `def pop`.
        elif (member := texts.find(text.rpartition(".")[2])).definitions:
            yield member
    for text in claim.proper_names:
        name = texts.find(text)
        if name.definitions or (name.mentions and not texts.still_holds(text)):
            yield name


def _lost(names: list[Name], texts: Comparison) -> Iterator[Touch]:
    for name in names:
        if not texts.still_holds(name.text):
            first = (name.definitions or name.mentions)[0]
            hunk = _hunk_in(range(first, first + 1), texts) or texts.hunks[0]
            yield Touch(float("inf"), hunk, name.text, removed=True)


def _changed_blocks(names: list[Name], texts: Comparison) -> Iterator[Touch]:
    for name in names:
        starts = name.mentions if len(name.mentions) <= MAX_MENTIONS else name.definitions
        for start in starts[:MAX_MENTIONS]:
            block = block_at(texts.old, start)
            if not (hunk := _hunk_in(block, texts)):
                continue
            strength = THRESHOLD * min(1, BLOCK_LINES / len(block))
            if start in name.definitions:
                yield Touch(strength, hunk, name.text)
            elif len(block) <= BLOCK_LINES:
                yield Touch(strength, hunk)


def _hunk_in(block: range, texts: Comparison) -> Hunk | None:
    """The first hunk that changes these old lines, or adds to them."""
    first = bisect_right(texts.hunks, block.start, key=lambda hunk: hunk.old.stop)
    if first == len(texts.hunks):
        return None
    hunk = texts.hunks[first]
    if hunk.old.start == block.stop:
        added = next(filter(None, (texts.new[index] for index in hunk.new)), "")
        return hunk if is_under(added, texts.old[block.start]) else None
    return hunk if hunk.old.start < block.stop else None


def _rare_words(claim: Claim, texts: Comparison) -> Touch:
    """The share of the record's words that changed. A word on fifty lines points nowhere."""
    total = touched = 0.0
    by_hunk: dict[Hunk, float] = defaultdict(float, {texts.hunks[0]: 0})
    for word in sorted(claim.words):
        lines, hunks = texts.old_words.get(word), texts.changed_words.get(word, [])
        weight = 1 / len(lines) if lines else NEW_WORD_WEIGHT if hunks else ABSENT_WORD_WEIGHT
        total += weight
        touched += weight * (1 if hunks else BYSTANDER_SHARE * (word in texts.edited_words))
        for hunk in hunks:
            by_hunk[hunk] += weight
    return Touch(touched / total if touched else 0, max(by_hunk, key=by_hunk.__getitem__))
