"""Things that this process has found out. Forgetting one costs only some API calls."""

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from steward_bot.publish.checks import ExistingChecks

T = TypeVar("T")

_MAX_ENTRIES = 20_000


class Recent(Generic[T]):
    """A mapping that forgets its oldest entries."""

    def __init__(self) -> None:
        self._entries: OrderedDict[Hashable, T] = OrderedDict()

    def get(self, key: Hashable) -> T | None:
        return self._entries.get(key)

    def keep(self, key: Hashable, value: T) -> None:
        self._entries[key] = value
        self._entries.move_to_end(key)
        if len(self._entries) > _MAX_ENTRIES:
            self._entries.popitem(last=False)

    def drop(self, key: Hashable) -> None:
        self._entries.pop(key, None)


@dataclass(frozen=True, slots=True)
class Sighting:
    shown: ExistingChecks
    circumstances: object  # it is trusted only while these stay the same
    at: float


@dataclass(frozen=True, slots=True)
class Memory:
    # The checks that a sweep last saw, by repository id and commit.
    sightings: Recent[Sighting] = field(default_factory=Recent)
    # The base tip against which a verdict last held; "" if any would do. A move of the base that
    # leaves the verdict as it was is not written to the checks, so only this knows of it.
    bases: Recent[str] = field(default_factory=Recent)
