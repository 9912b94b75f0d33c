"""Splits prose and code into words that can be compared."""

import re
from functools import lru_cache

TOKEN = re.compile(r"\d+(?:\.\d+)+|\w+")
_PART = re.compile(r"\d+(?:\.\d+)*|[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about after all also an and any are as at be because been before being but by can
        cannot could did do does each else ever every for from had has have how however if in
        inside instead into is it its just may more most must never no nor not nothing of off on
        once one only or other our out over own per shall should since so some still such than
        that the their them then there these they this those through to too under unless until up
        us very was we were what when where whether which while who why will with without would
        you your""",
    )
)


@lru_cache(maxsize=1 << 14)
def words_in(token: str) -> tuple[str, ...]:
    parts = (part.lower() for part in _PART.findall(token))
    return tuple(_stem(part) for part in parts if len(part) > 1 and part not in _STOP_WORDS)


def words_of(text: str) -> set[str]:
    return {word for token in TOKEN.findall(text) for word in words_in(token)}


def _stem(word: str) -> str:
    for suffix, ending in (("ing", ""), ("ies", "y"), ("ed", ""), ("es", ""), ("s", "")):
        if word.endswith(suffix) and len(word) - len(suffix) >= 3:
            word = word.removesuffix(suffix) + ending
            break
    return word.removesuffix("e")


def names_of(claim: str) -> list[str]:
    quoted = {name for span in claim.split("`")[1::2] for name in TOKEN.findall(span)}
    tokens = dict.fromkeys(TOKEN.findall(claim))
    return [name for name in tokens if name in quoted or re.search(r"[_.]|[a-z][A-Z]", name)]
