"""Numbered record IDs."""

import re
from collections.abc import Iterable, Iterator
from itertools import count


def free_ids(prefix: str, taken: Iterable[str]) -> Iterator[str]:
    """The IDs after the highest that is taken, padded like it: `D-0013`, `D-0014`, …"""
    pattern = re.compile(re.escape(prefix) + "([0-9]{1,18})")
    numbers = (found[1] for found in map(pattern.fullmatch, taken) if found)
    highest = max(numbers, key=int, default="0")
    return (f"{prefix}{number:0{len(highest)}}" for number in count(int(highest) + 1))
