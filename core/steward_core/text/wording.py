"""Compares what two sentences say, apart from how they are laid out."""

import re
from difflib import SequenceMatcher

_LINK_DESTINATION = re.compile(r"\]\([^()]*+\)")
_MARKUP = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"'} | dict.fromkeys("*_`\\[]"))
_CONTEXT_WORDS = 4
_MOST_WORDS = 300  # the comparison is quadratic


def plain_wording(text: str) -> str:
    """Without spacing, emphasis, code marks, escapes, link destinations and curly quotes."""
    return "".join(_LINK_DESTINATION.sub("", text).translate(_MARKUP).split())


def word_diff(old: str, new: str) -> str:
    """As `git diff --word-diff` shows it: `Heights are [-whole-] {+fractional+} millimetres`."""
    before, after = old.split(), new.split()
    pairs = enumerate(zip(before, after, strict=False))
    start = max(next((n for n, (a, b) in pairs if a != b), len(before)) - _CONTEXT_WORDS - 1, 0)
    start = min(start, len(after))
    before, after = before[start : start + _MOST_WORDS], after[start : start + _MOST_WORDS]
    matcher = SequenceMatcher(
        None, [*map(plain_wording, before)], [*map(plain_wording, after)], False
    )
    pieces = ["…"] if start else []
    for tag, i, j, k, m in matcher.get_opcodes():
        if tag == "equal":
            pieces += _abridged(after[k:m])
        else:
            pieces += [f"[-{' '.join(before[i:j])}-]"] * (j > i)
            pieces += [f"{{+{' '.join(after[k:m])}+}}"] * (m > k)
    return " ".join(pieces)


def _abridged(words: list[str]) -> list[str]:
    if len(words) <= 2 * _CONTEXT_WORDS + 1:
        return words
    return [*words[:_CONTEXT_WORDS], "…", *words[-_CONTEXT_WORDS:]]
