"""Looks for many names in a text at once, in a time that does not grow with their number."""

from collections.abc import Callable, Iterable

from steward_core.text.encoding import to_bytes

_FEW = 20  # up to here, looking for each is quicker than splitting a text into words
_WORD_BYTES = bytes(b if bytes([b]).isalnum() or b == ord("_") else 32 for b in range(256))


def ascii_words(content: bytes) -> list[bytes]:
    """Its runs of ASCII letters, digits and underscores."""
    return content.translate(_WORD_BYTES).split()


class Phrases:
    """One counts as found where it stands in a text that has its longest word as a whole word."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_word: dict[bytes, list[tuple[str, bytes]]] = {}
        for phrase in phrases:
            spelt = to_bytes(phrase)
            word = max(ascii_words(spelt), key=len, default=b"")
            self._by_word.setdefault(word, []).append((phrase, spelt))

    def __bool__(self) -> bool:
        return bool(self._by_word)

    def screen(self) -> Callable[[str], bool] | None:
        """Whether a text has any. None if there is none to look for."""
        return (lambda text: bool(self.found_in(text))) if self else None

    def found_in(self, text: str | bytes) -> set[str]:
        content = to_bytes(text) if isinstance(text, str) else text
        if len(self._by_word) > _FEW:
            words = self._by_word.keys() & {b"", *ascii_words(content)}
        elif words := {word for word in self._by_word if word in content}:
            spaced = b" %s " % content.translate(_WORD_BYTES)
            words = {word for word in words if not word or b" %s " % word in spaced}
        found = ((word, *each) for word in words for each in self._by_word[word])
        return {phrase for word, phrase, spelt in found if spelt == word or spelt in content}
