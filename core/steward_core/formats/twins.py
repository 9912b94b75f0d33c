"""Tells apart findings, or review items, that are alike in all but their line."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from steward_core.findings import Finding
from steward_core.standing import Item

T = TypeVar("T", Finding, Item)


def told_apart(things: Iterable[T]) -> Iterator[T]:
    """The second of a kind gets a 2 in its subject, and so on. The first stays as it is."""
    seen = Counter[Hashable]()
    for thing in things:
        key = thing.identity if isinstance(thing, Finding) else thing.key
        seen[key] += 1
        yield thing if seen[key] == 1 else replace(thing, subject=f"{thing.subject}\n{seen[key]}")
