"""Tells apart findings, or review items, that are alike in all but their line."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from steward_core.findings import Finding
from steward_core.formats.contract import Facts, Format
from steward_core.standing import Item

T = TypeVar("T", Finding, Item)


def with_twins_apart(format: Format[Facts]) -> Format[Facts]:
    return replace(
        format,
        check_tree=lambda facts: told_apart(format.check_tree(facts)),
        check_change=lambda base, head, change: told_apart(format.check_change(base, head, change)),
        waiting=lambda facts: told_apart(format.waiting(facts)),
    )


def told_apart(things: Iterable[T]) -> Iterator[T]:
    """The second of a kind gets a 2 in its subject, and so on. The first stays as it is."""
    seen = Counter[Hashable]()
    for thing in things:
        key = thing.identity if isinstance(thing, Finding) else thing.key
        seen[key] += 1
        yield thing if seen[key] == 1 else replace(thing, subject=f"{thing.subject}\n{seen[key]}")
