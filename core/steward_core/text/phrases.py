"""Looks for many names in a text at once, in a time that does not grow with their number."""

from collections import Counter
from collections.abc import Callable, Iterable

from steward_core.text.encoding import to_bytes

_FEW = 20  # up to here, looking for each is quicker than splitting a text into words
_WORD_BYTES = bytes(b if bytes([b]).isalnum() or b == ord("_") else 32 for b in range(256))


def ascii_words(content: bytes) -> list[bytes]:
    """Its runs of ASCII letters, digits and underscores."""
    return content.translate(_WORD_BYTES).split()


class Phrases:
    """One counts as found where it stands in a text that has each of its words as a whole word."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._words = {phrase: ascii_words(to_bytes(phrase)) for phrase in phrases}
        uses = Counter(word for words in self._words.values() for word in words)
        self._by_word: dict[bytes, list[str]] = {}  # by its rarest word, or b"" if it has none
        for phrase, words in self._words.items():
            rarest = min(words, key=lambda word: (uses[word], -len(word)), default=b"")
            self._by_word.setdefault(rarest, []).append(phrase)

    def __bool__(self) -> bool:
        return bool(self._by_word)

    def screen(self) -> Callable[[str], bool] | None:
        """Whether a text has any. None if there is none to look for."""
        return (lambda text: bool(self.found_in(text))) if self else None

    def found_in(self, text: str | bytes) -> set[str]:
        content = to_bytes(text) if isinstance(text, str) else text
        if len(self._by_word) > _FEW:
            present = {b"", *ascii_words(content)}
            keys = self._by_word.keys() & present
        elif keys := {word for word in self._by_word if word in content}:
            spaced = b" %s " % content.translate(_WORD_BYTES)
            words = {w for key in keys for each in self._by_word[key] for w in self._words[each]}
            present = {word for word in words if b" %s " % word in spaced}
        else:
            return set()
        return {
            phrase
            for key in keys
            for phrase in self._by_word[key]
            if present.issuperset(self._words[phrase])
            if (spelt := to_bytes(phrase)) == key or spelt in content
        }
