import asyncio
import time
from dataclasses import replace
from pathlib import Path

import pytest

from steward_bot.github.errors import Gone, RateLimited, Transient
from steward_bot.metrics import Metrics
from steward_bot.queue.attempts import GIVE_UP_AFTER, MAX_STARTS, REPORT_AFTER, Attempts
from steward_bot.queue.job import Job, Kind
from steward_bot.queue.ledger import Run
from steward_bot.settings import Settings
from steward_core.errors import LimitError

PULL = Job(Kind.PULL, 9, 5, "acme/tides", "3")
OUTAGE = Transient("GitHub answered 502")


class Failing:
    """Raises `error`, or without one hangs."""

    def __init__(self, error=None, report_error=None):
        self.error, self.report_error, self.reports = error, report_error, []

    async def perform(self, job):
        raise self.error or await asyncio.Event().wait()

    async def report_failure(self, job, reason):
        if self.report_error:
            raise self.report_error
        self.reports.append(reason)

    def is_warm(self, job):
        return True


def attempt(work, job=PULL, failures=0, starts=1):
    attempts = Attempts(work, Settings(Path(), job_timeout=0.01), Metrics())
    return asyncio.run(attempts.run(Run(job, failures, starts, "ticket", {})))


def test_failures_back_off_and_reach_the_check_within_a_minute():
    work, delays, failures = Failing(OUTAGE), [], 0
    while not (again := attempt(work, failures=failures)).answered:
        assert work.reports == []
        delays.append(again.delay)
        failures = again.failures

    assert work.reports == ["GitHub answered 502"]
    assert delays == sorted(delays) and 20 < sum(delays) < 60


def test_a_slow_failure_hastens_the_check_but_costs_other_jobs_one_try(monkeypatch):
    monkeypatch.setattr("steward_bot.queue.attempts.SLOW_FAILURE", 1e-6)
    work = Failing()

    assert attempt(work, replace(PULL, kind=Kind.WEEKLY)).failures == 1
    assert attempt(work).answered and len(work.reports) == 1


def test_the_round_after_a_reported_failure_is_the_last():
    assert attempt(Failing(OUTAGE), replace(PULL, prompted=False), REPORT_AFTER) is None


def test_a_rate_limit_is_waited_out_and_is_no_failure():
    work = Failing(RateLimited(time.time() + 900))
    again = attempt(work, failures=REPORT_AFTER)
    assert (again.failures, work.reports) == (REPORT_AFTER, []) and again.delay > 800


def test_what_is_gone_is_dropped_quietly():
    work = Failing(Gone("uninstalled"))
    assert (attempt(work), work.reports) == (None, [])


def test_a_limit_is_reported_at_once():
    work = Failing(LimitError("Too many records."))
    assert (attempt(work), work.reports) == (None, ["Too many records."])


def test_a_job_that_keeps_killing_the_server_is_reported_rather_than_run():
    work = Failing(SystemExit())
    assert attempt(work, starts=MAX_STARTS + 1) is None
    assert "server stopped" in work.reports[0]


@pytest.mark.parametrize(
    ("error", "says"), [(None, "out of time"), (KeyError("sesame"), "its log")]
)
def test_a_timeout_and_a_bug_are_reported_in_fixed_words(error, says):
    work = Failing(error)
    attempt(work, failures=REPORT_AFTER)
    assert says in work.reports[0] and "sesame" not in work.reports[0]


def test_a_report_that_fails_is_tried_again_but_not_for_ever():
    work = Failing(OUTAGE, report_error=OUTAGE)
    again = attempt(work, failures=GIVE_UP_AFTER - 2)
    assert not again.answered and again.delay <= 64
    assert attempt(work, failures=again.failures) is None


def test_a_weekly_review_outlasts_a_long_outage():
    work, weekly = Failing(OUTAGE), replace(PULL, kind=Kind.WEEKLY)
    waited = sum(attempt(work, weekly, failures).delay for failures in range(GIVE_UP_AFTER - 1))
    assert waited > 20 * 3600 and work.reports == []
