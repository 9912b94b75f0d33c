"""Caches access tokens until they are due for renewal."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

_LAG_SECONDS = 10


@dataclass(slots=True)
class Token:
    secret: str = field(repr=False)
    renew_at: float
    made_at: float = field(default_factory=time.monotonic)
    has_worked: bool = False

    @property
    def is_fresh(self) -> bool:
        """Whether it is so new that GitHub may still refuse it. Replacing it would not help."""
        return time.monotonic() - self.made_at < _LAG_SECONDS


class Tokens:
    """The current token of one kind. Concurrent callers share one renewal."""

    def __init__(self, mint: Callable[[], Awaitable[Token]]) -> None:
        self._mint = mint
        self._minting = asyncio.Lock()
        self._current: Token | None = None

    @classmethod
    def fixed(cls, secret: str) -> "Tokens":
        """A token that someone else made, and that we cannot renew."""

        async def the_same() -> Token:
            return Token(secret, float("inf"), made_at=float("-inf"))

        return cls(the_same)

    async def get(self) -> Token:
        async with self._minting:
            if self._current is None or time.time() >= self._current.renew_at:
                self._current = await self._mint()
            return self._current

    def discard(self, token: Token | None = None) -> None:
        """Drops `token` unless it has been replaced already; with none given, whichever is held."""
        if token is None or token is self._current:
            self._current = None
