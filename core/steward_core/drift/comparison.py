"""Two versions of a text file, indexed so that each record is weighed in a few look-ups."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from steward_core.caching import cached_property
from steward_core.drift.claim import holds
from steward_core.drift.hunks import Hunk, find_hunks
from steward_core.drift.outline import defined_at
from steward_core.drift.words import TOKEN, words_of
from steward_core.startup import lazy_pattern

_COSMETIC = re.compile(r"""[\s"'(),;\\]+""")
# Not versions or hashes, which robots bump every day.
_VALUE = lazy_pattern(r"\d[\d_]*(?:\.\d+)?[a-z]{0,3}|true|false|not|and|or", re.IGNORECASE)
_SMALL_EDIT_LINES = 3


class Name(NamedTuple):
    """A name, with the old lines that hold it and those of them that define it."""

    text: str
    mentions: list[int]
    definitions: list[int]


class Comparison:
    def __init__(self, before: str, after: str) -> None:
        self.old = _lines(before)
        self.new = _lines(after)
        self._names: dict[str, Name] = {}

    @cached_property
    def hunks(self) -> list[Hunk]:
        """The hunks that matter: those that only reformat are left out, if there are others."""
        hunks = find_hunks(self.old, self.new)
        filled = [hunk for hunk in hunks if any(side.strip() for side in self.sides(hunk))]
        return [hunk for hunk in filled if not self._is_cosmetic(hunk)] or filled or hunks

    def sides(self, hunk: Hunk) -> tuple[str, str]:
        went, came = (
            self.old[hunk.old.start : hunk.old.stop],
            self.new[hunk.new.start : hunk.new.stop],
        )
        return "\n".join(went), "\n".join(came)

    @cached_property
    def changed_words(self) -> dict[str, list[Hunk]]:
        """Each word that the change touches, with the hunks that touch it."""
        tokens = [[TOKEN.findall(side) for side in self.sides(hunk)] for hunk in self.hunks]
        balance = Counter(token for went, _ in tokens for token in went)
        balance.subtract(token for _, came in tokens for token in came)
        places = defaultdict(list)
        for hunk, (went, came) in zip(self.hunks, tokens, strict=True):
            # What merely moved, and the rest of an edited line, are as frequent as they were.
            touched = [token for token in {*went, *came} if balance[token]]
            if _is_tweak(hunk, touched):
                touched = went + came
            for word in words_of(" ".join(touched)):
                places[word].append(hunk)
        return dict(places)

    @cached_property
    def edited_words(self) -> set[str]:
        """All the words of the old lines in small edits, changed or not."""
        small = (hunk for hunk in self.hunks if len(hunk.old) <= _SMALL_EDIT_LINES)
        return words_of("\n".join(self.sides(hunk)[0] for hunk in small))

    @cached_property
    def old_words(self) -> dict[str, list[int]]:
        """Each word of the old text, with the lines that hold it."""
        places = defaultdict(list)
        for index, line in enumerate(self.old):
            for word in words_of(line):
                places[word].append(index)
        return dict(places)

    def find(self, name: str) -> Name:
        if name not in self._names:
            places = (self.old_words.get(word, []) for word in words_of(name))
            candidates: list[int] = min(places, key=len, default=[])
            mentions = [index for index in candidates if holds(self.old[index], name)]
            definitions = [index for index in mentions if defined_at(self.old[index]) == name]
            self._names[name] = Name(name, mentions, definitions)
        return self._names[name]

    def still_holds(self, name: str) -> bool:
        return holds(self._new_text, name)

    @cached_property
    def old_lines(self) -> frozenset[str]:
        return frozenset(self.old)

    @cached_property
    def new_lines(self) -> frozenset[str]:
        return frozenset(self.new)

    @cached_property
    def first_difference(self) -> int:
        pairs = enumerate(zip(self.old, self.new, strict=False))
        shorter = min(len(self.old), len(self.new))
        return next((index for index, (went, came) in pairs if went != came), shorter)

    @cached_property
    def _new_text(self) -> str:
        return "\n".join(self.new)

    def _is_cosmetic(self, hunk: Hunk) -> bool:
        went, came = self.sides(hunk)
        return _COSMETIC.sub("", went) == _COSMETIC.sub("", came)


def _is_tweak(hunk: Hunk, touched: list[str]) -> bool:
    """A new number, operator or order has no words of its own: its line says what it means."""
    return max(map(len, hunk)) <= _SMALL_EDIT_LINES and all(map(_VALUE.fullmatch, touched))


def _lines(text: str) -> list[str]:
    """Split as git does, so that line numbers agree with its diff."""
    return [line.rstrip() for line in text.removesuffix("\n").split("\n")] if text else []
