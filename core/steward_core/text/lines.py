"""Numbered lines, which every reader in this package takes and returns."""

from collections.abc import Sequence
from typing import NamedTuple


class Line(NamedTuple):
    number: int  # from 1
    text: str


def numbered(lines: Sequence[str], start: int = 1) -> list[Line]:
    return list(map(Line._make, enumerate(lines, start)))


def collapse(text: str) -> str:
    """Trims, and makes each run of whitespace one space."""
    return " ".join(text.split())


def indent_of(text: str) -> int:
    return len(text[: len(text) - len(text.lstrip())].expandtabs(4))
