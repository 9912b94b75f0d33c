import asyncio
from contextlib import closing

from steward_bot.watchdog import TIMEOUT, Watchdog


def test_it_expires_after_the_timeout_without_a_beat():
    watchdog = Watchdog()

    expired = [watchdog.has_expired(second) for second in range(1, TIMEOUT + 1)]

    assert expired == [False] * (TIMEOUT - 1) + [True]


def test_a_beat_starts_the_count_again():
    watchdog = Watchdog()
    assert not any(map(watchdog.has_expired, range(1, TIMEOUT)))

    with closing(asyncio.new_event_loop()) as loop:
        watchdog.start_beating(loop)

    assert not any(map(watchdog.has_expired, range(TIMEOUT, 2 * TIMEOUT)))
    assert watchdog.has_expired(2 * TIMEOUT)


def test_a_pause_of_the_whole_machine_is_not_a_hang():
    watchdog = Watchdog()

    assert not any(map(watchdog.has_expired, (1, 3600, 3601)))
