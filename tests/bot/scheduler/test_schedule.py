from datetime import datetime

import pytest

from steward_bot.github.repos import RepoRef
from steward_bot.queue import store
from steward_bot.scheduler import repositories, timestamps
from steward_bot.scheduler.installations import CACHED_SHARE, SWEEP_SIZE, choose_for_sweep
from steward_bot.scheduler.schedule import SPACING, UNSPREAD, is_scheduled, next_time, take_due
from steward_core.config.model import ReviewConfig

TIDES = RepoRef(5, "acme/tides")


def at(text):
    return datetime.fromisoformat(text).timestamp()


FRIDAY = at("2026-10-02T12:00Z")
MONDAY = at("2026-10-05T09:00Z")
WEEK = 7 * 86400


def repos(count):
    return [RepoRef(100 + number, f"huge/{number}") for number in range(count)]


@pytest.mark.parametrize(
    ("cron", "after", "expected"),
    [
        ("0 9 * * MON", "2026-10-19T07:00Z", "2026-10-26T08:00Z"),  # summer time ends
        ("30 2 * * *", "2026-03-28T02:00Z", "2026-03-29T01:00Z"),  # 02:30 is skipped
        ("30 2 * * *", "2026-10-25T00:30Z", "2026-10-26T01:30Z"),  # 02:30 comes twice
        ("30 2 * * *", "2026-10-25T01:10Z", "2026-10-26T01:30Z"),  # and we look in between
    ],
)
def test_a_schedule_keeps_to_local_time_when_the_clocks_change(cron, after, expected):
    assert next_time(cron, "Europe/Berlin", at(after)) == at(expected)
    assert is_scheduled(ReviewConfig(cron, "Europe/Berlin"), expected)
    assert not is_scheduled(ReviewConfig(cron, "Asia/Tokyo"), expected)


def test_a_period_fires_once_and_missed_ones_are_caught_up_as_one(connection):
    repositories.upsert(connection, 9, [TIDES], FRIDAY)
    assert take_due(connection, MONDAY - 1) == []

    (job,) = take_due(connection, MONDAY)
    assert (at(job.detail), job.delay, job.force) == (MONDAY, 0, False)
    assert take_due(connection, MONDAY + 1) == []

    back = MONDAY + 5 * WEEK + 60
    repositories.upsert(connection, 9, [TIDES], back)
    repositories.reschedule(connection, TIDES.id, ReviewConfig(), back)
    assert [len(take_due(connection, now)) for now in (back, back + 1)] == [1, 0]


def test_a_changed_schedule_counts_from_now_and_off_is_never_due(connection):
    repositories.upsert(connection, 9, [TIDES], FRIDAY)
    repositories.reschedule(connection, TIDES.id, ReviewConfig(timezone="Asia/Tokyo"), FRIDAY)
    assert len(take_due(connection, MONDAY - 9 * 3600)) == 1

    repositories.reschedule(connection, TIDES.id, ReviewConfig(schedule=None), MONDAY)
    assert take_due(connection, MONDAY + 9 * WEEK) == []


def test_the_first_review_comes_at_once_and_once_per_installation(connection):
    def install(installation):
        repositories.upsert(connection, installation, [TIDES], FRIDAY)
        repositories.schedule_first_review(connection, [TIDES.id])
        repositories.reschedule(connection, TIDES.id, ReviewConfig("0 0 1 1 *"), FRIDAY)
        return [job.force for job in take_due(connection, FRIDAY)]

    assert [install(9), install(9), install(10)] == [[True], [], [True]]


def test_a_large_installation_is_spread_out_and_a_small_one_is_not(connection):
    repositories.upsert(connection, 1, repos(120), FRIDAY)
    repositories.upsert(connection, 9, [RepoRef(999, "acme/tides")], FRIDAY)
    delays = {1: [], 9: []}

    while jobs := take_due(connection, MONDAY):
        for job in jobs:
            store.add(connection, job)
            delays[job.installation].append(job.delay)

    assert delays[9] == [0]
    assert delays[1] == [0] * UNSPREAD + [SPACING * n for n in range(1, 121 - UNSPREAD)]


def test_sweeps_keep_to_their_budget_favour_records_and_reach_everyone(connection):
    repositories.upsert(connection, 1, repos(100), FRIDAY)
    cached = {repo.id for repo in repos(100)[-CACHED_SHARE:]}
    swept = set()

    for now in range(1, 8):
        turns = choose_for_sweep(repositories.of_installation(connection, 1), cached)
        repositories.mark_swept(connection, turns, now)
        assert len(turns) == SWEEP_SIZE and cached <= {repo.id for repo in turns}
        swept |= set(turns)

    assert swept == set(repos(100))


def test_one_replica_claims_each_round(connection):
    claims = [timestamps.claim(connection, "sweep", now, 600) for now in (0, 1, 599, 600, 601)]
    assert claims == [True, False, False, True, False]
