"""Numbered lines, which every reader in this package takes and returns."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple


class Line(NamedTuple):
    number: int  # from 1
    text: str


def numbered(lines: Sequence[str], start: int = 1) -> list[Line]:
    # Unlike `Line(…)`, this runs no Python code for each line.
    return list(map(tuple.__new__, repeat(Line), enumerate(lines, start)))


def collapse(text: str) -> str:
    """Trims, and makes each run of whitespace one space."""
    return " ".join(text.split())


def indent_of(text: str) -> int:
    return len(text[: len(text) - len(text.lstrip())].expandtabs(4))
