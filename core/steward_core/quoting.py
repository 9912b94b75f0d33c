"""Puts text from a repository into a message, where it must stay text."""

import re
from collections.abc import Iterable

# Control characters, line separators, bidirectional overrides and undecodable bytes.
_INVISIBLE = "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
_BACKTICKS = re.compile("`+")


def visible(text: str) -> str:
    """One line, with every character that could move a cursor or hide text spelled out."""
    if text.isprintable():  # as nearly all is, which spares compiling the pattern
        return text
    return re.sub(_INVISIBLE, lambda found: ascii(found[0])[1:-1], text)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def quote(value: object, limit: int = 200) -> str:
    """A Markdown code span that `value` cannot break out of."""
    text = visible(shorten(str(value), limit))
    if not text.strip():
        return '`""`'
    fence = "`" * (max(map(len, _BACKTICKS.findall(text)), default=0) + 1)
    padding = " " if len(fence) > 1 else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def quote_all(values: Iterable[object], limit: int = 5, joint: str = "and") -> str:
    """ "`a`, `b` and `c`", or "`a`, `b` and 7 more" past the limit."""
    listed = list(values)
    parts = [quote(value) for value in listed[:limit]]
    if len(listed) > limit:
        parts.append(f"{len(listed) - limit} more")
    return f"{', '.join(parts[:-1])} {joint} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"
