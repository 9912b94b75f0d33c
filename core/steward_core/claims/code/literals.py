"""Reads a literal value, so that `30_000`, `"30000"` and `30 * 1000` are one, and "30 s" too."""

import re
from math import isclose, prod
from typing import NamedTuple

from steward_core.text.patterns import lazy_re

NUMBER = r"-?\d{1,18}+(?:(?:_|,(?=\d{3}(?!\d)))\d{1,18}+){0,6}+(?:\.\d{1,18}+)?+"
STRING = r"""(?:"[^"\n]{0,200}+"|'[^'\n]{0,200}+')"""
NUMBER_WORDS = (
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
)

# What one of each may be in code, which counts in whatever unit suits it.
_UNITS = {
    "ms milliseconds millisecond": (0.001,),
    "s sec secs seconds second": (1000,),
    "m min mins minutes minute": (60, 60_000),
    "h hours hour": (60, 3600, 3_600_000),
    "d days day": (24, 86_400, 86_400_000),
    "k kb kib": (1000, 1024),
    "mb mib": (1000**2, 1024**2),
    "gb gib": (1000**3, 1024**3),
    "%": (0.01,),
}
UNIT = rf"(?:[ -]?(?P<unit>(?i:{'|'.join(' '.join(_UNITS).split())}))(?!\w))?"
QUANTITY = lazy_re(rf"(?P<number>{NUMBER}){UNIT}")
_SCALES = {unit: scales for units, scales in _UNITS.items() for unit in units.split()}

_WORDS = {"true": "true", "false": "false", "none": "null", "null": "null", "nil": "null"}
_FACTOR = re.compile(
    rf"({NUMBER})(?:[LlfFdu]|_?[iuf](?:\d\d?|size))?(?!\w)|[A-Za-z]++|[^\s*().:=_]"
)
# The words that may stand in a product. A duration is counted in seconds.
_FACTORS = {"milli": 0.001, "millisecond": 0.001, "sec": 1, "second": 1, "min": 60, "minute": 60}
_FACTORS |= {"hour": 3600, "day": 86400}
_FACTORS |= dict.fromkeys(("time", "duration", "timedelta", "datetime", "span", "from", "of"), 1)
_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Value(NamedTuple):
    text: str  # as written, without quotes
    meaning: float | str
    is_quoted: bool = False


def literal(text: str, is_bare: bool = False) -> Value | None:
    """None for an expression. With `is_bare`, as in YAML, a string needs no quotes."""
    text = text.strip()
    is_quoted = bool(re.fullmatch(STRING, text))
    if is_quoted or (is_bare and not re.search(r"^[\[&*|>]|[${]", text)):
        text = text[1:-1] if is_quoted else text
        if re.fullmatch(NUMBER, text):
            return Value(text, _number(text), is_quoted)
        return Value(text, _WORDS.get(text.lower(), text), is_quoted) if text else None
    if text.lower() in _WORDS:
        return Value(text, _WORDS[text.lower()])
    return _product(text)


def scale(stated: str, value: Value) -> float | None:
    """What the code has for each one that is stated, as 1000 for "30 s". None if they differ."""
    if (amount := QUANTITY.fullmatch(in_digits(stated))) and isinstance(value.meaning, float):
        number = float(re.sub("[,_]", "", amount["number"]))
        scales = (1, *_SCALES.get((amount["unit"] or "").lower(), ()))
        return next((each for each in scales if isclose(number * each, value.meaning)), None)
    own = literal({"on": "true", "off": "false"}.get(stated.lower(), stated), is_bare=True)
    return 1 if stated == value.text or (own and own.meaning == value.meaning) else None


def in_digits(text: str) -> str:
    return str(NUMBER_WORDS.index(text.lower())) if text.lower() in NUMBER_WORDS else text


def spelled_like(stated: str, number: str) -> str:
    """In a word, if the one that it replaces is and it is small enough."""
    if stated.isalpha() and number.isdigit() and int(number) < len(NUMBER_WORDS):
        word = NUMBER_WORDS[int(number)]
        return word.capitalize() if stated.istitle() else word
    return number


def _product(text: str) -> Value | None:
    tokens = list(_FACTOR.finditer(_CAPITAL.sub(" ", text)))
    numbers = [_number(token[1]) for token in tokens if token[1]]
    words = [token[0].lower().removesuffix("s") for token in tokens if not token[1]]
    if not numbers or "**" in text or not all(word in _FACTORS for word in words):
        return None
    return Value(text, float(prod(numbers) * prod(_FACTORS[word] for word in words)))


def _number(text: str) -> float:
    return float(text.replace(",", "").replace("_", ""))
