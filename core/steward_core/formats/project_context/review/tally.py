"""A counter for each of many things, kept in the bits of a few integers.

Bit N of plane K is bit K of thing N's count. Adding one to a whole set of things, or finding all
that reach a count, then takes a few integer operations instead of a loop over the things.
"""

from collections.abc import Iterable
from itertools import zip_longest


def bits(numbers: Iterable[int], size: int) -> int:
    """The set of those things, out of `size`."""
    flags = bytearray(size // 8 + 1)
    for number in numbers:
        flags[number >> 3] |= 1 << (number & 7)
    return int.from_bytes(flags, "little")


class Tally:
    def __init__(self, planes: Iterable[int] = ()) -> None:
        self._planes = list(planes)

    @classmethod
    def of(cls, counts: list[int]) -> "Tally":
        depth = max(counts, default=0).bit_length()
        planes = ((n for n, count in enumerate(counts) if count >> k & 1) for k in range(depth))
        return cls(bits(plane, len(counts)) for plane in planes)

    def add(self, things: int) -> None:
        carry = things
        for depth, plane in enumerate(self._planes):
            if not carry:
                return
            self._planes[depth], carry = plane ^ carry, plane & carry
        if carry:
            self._planes.append(carry)

    def count(self, thing: int) -> int:
        return sum((plane >> thing & 1) << depth for depth, plane in enumerate(self._planes))

    def at_least(self, least: int, among: int) -> int:
        planes = (among * (least >> k & 1) for k in range(max(least, 0).bit_length()))
        return self.reaches(Tally(planes), among)

    def reaches(self, other: "Tally", among: int) -> int:
        """Those of `among` whose count here is at least their count in `other`."""
        reached = among
        for mine, theirs in zip_longest(self._planes, other._planes, fillvalue=0):
            reached = (mine & ~theirs) | (reached & ~(mine ^ theirs))
        return reached & among
