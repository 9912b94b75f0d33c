"""Tracks GitHub's primary and secondary rate limits for one installation."""

import time

import httpx

from steward_bot.github.errors import RateLimited

_FIRST_DELAY = 60  # what GitHub asks for when it names no time
_LONGEST_DELAY = 3600


def calls_left(response: httpx.Response) -> int | None:
    return _number(response, "x-ratelimit-remaining")


def _number(response: httpx.Response, header: str) -> int | None:
    value: str = response.headers.get(header, "").strip()
    return int(value) if value.isdecimal() else None


def is_rate_limited(response: httpx.Response) -> bool:
    """Whether a response is a rate limit. Most 403s are about permissions instead."""
    if response.status_code != 403:
        return response.status_code == 429
    if "retry-after" in response.headers or calls_left(response) == 0:
        return True
    text = response.text.lower()
    return "rate limit" in text or "abuse detection" in text


class RateLimit:
    def __init__(self) -> None:
        self._until = 0.0
        self._refusals = 0
        self._low_until = 0.0

    @property
    def until(self) -> float:
        return self._until if self._until > time.time() else 0.0

    @property
    def is_low(self) -> bool:
        """Whether so few calls are left this hour that only events may use them."""
        return self._low_until > time.time()

    def check(self) -> None:
        if until := self.until:
            raise RateLimited(until)

    def observe(self, response: httpx.Response) -> None:
        """Updates the limits from a response, and raises `RateLimited` if it is a refusal."""
        left, reset = calls_left(response), _number(response, "x-ratelimit-reset")
        if left is not None and reset:
            allowance = _number(response, "x-ratelimit-limit") or 0
            self._low_until = reset if left < allowance / 5 else 0.0
        if is_rate_limited(response):
            self._block_for(self._seconds_asked(response, reset if left == 0 else None))
            raise RateLimited(self._until)
        if left == 0 and reset and reset > time.time():
            self._block_for(reset - time.time())
        if response.is_success and response.request.method != "GET":
            self._refusals = 0  # reads pass even while writes are held back

    def _seconds_asked(self, response: httpx.Response, reset: int | None) -> float:
        if (seconds := _number(response, "retry-after")) is not None:
            return seconds
        if reset:
            return reset - time.time()
        if not self.until:  # requests that were already on their way count once
            self._refusals += 1
        return _FIRST_DELAY << min(max(self._refusals - 1, 0), 4)

    def _block_for(self, seconds: float) -> None:
        self._until = max(self._until, time.time() + min(max(seconds, 1), _LONGEST_DELAY))
