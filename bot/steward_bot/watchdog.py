"""Tells the supervisor that a child process hangs: it is alive, but its event loop has stopped."""

import asyncio
import mmap

TIMEOUT = 20  # seconds without a beat
_BEAT_SECONDS = 1


class Watchdog:
    """Make it before the fork. The child calls `start_beating`, and its parent `has_expired`."""

    def __init__(self) -> None:
        self._has_beaten = mmap.mmap(-1, 1)  # one byte that both processes see
        self._checked_at = 0.0
        self._silence = 0.0

    def start_beating(self, loop: asyncio.AbstractEventLoop) -> None:
        self._has_beaten[0] = 1
        loop.call_later(_BEAT_SECONDS, self.start_beating, loop)

    def has_expired(self, now: float) -> bool:
        # A long gap between two checks counts little: the whole machine may have been paused.
        elapsed, self._checked_at = min(now - self._checked_at, _BEAT_SECONDS), now
        self._silence = 0 if self._has_beaten[0] else self._silence + elapsed
        self._has_beaten[0] = 0
        return self._silence >= TIMEOUT
