"""One changed file, and what is worked out about it once for all the records that cite it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from steward_core.drift.hunks import Hunk, find_hunks
from steward_core.drift.words import TOKEN, words_of


@dataclass(frozen=True)
class Revision:
    """A changed file at or below a cited path. Reuse the object: it remembers its analysis."""

    path: str
    before: bytes | None  # None: added
    after: bytes | None  # None: deleted

    @cached_property
    def old(self) -> list[str]:
        return (self.before or b"").decode(errors="replace").split("\n")

    @cached_property
    def new(self) -> list[str]:
        return (self.after or b"").decode(errors="replace").split("\n")

    @cached_property
    def hunks(self) -> list[Hunk]:
        return find_hunks(self.old, self.new)

    @cached_property
    def tokens(self) -> tuple[Counter[str], Counter[str]]:
        old, new = (Counter(TOKEN.findall("\n".join(side))) for side in (self.old, self.new))
        return old, new

    @cached_property
    def spread(self) -> Counter[str]:
        return Counter(word for line in self.old for word in words_of(line))
