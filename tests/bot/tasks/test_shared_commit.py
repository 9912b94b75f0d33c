"""One commit heads two pull requests: it is broken against `main`, and clean against `lax`."""

import pytest

from steward_bot.mirror import store
from steward_bot.tasks.failure import report_pull_failure
from steward_bot.tasks.pull import check_pull, refresh_commit
from tests.support.bot import BROKEN, CLEAN, DOCTOR_FAILS, FAILING, MENDED, PASSING


@pytest.fixture
def pulls(tides):
    tides.push(BROKEN, branch="lax")
    lenient = tides.open_pull(CLEAN, base="lax")
    tides.move_branch("twin", lenient.head_sha)
    return tides.open_pull(branch="twin"), lenient


@pytest.mark.parametrize("step", [1, -1])
def test_a_failure_in_either_shows_whichever_is_judged_last(github, bot, tides, pulls, step):
    strict, lenient = pulls
    for pull in pulls[::step]:
        bot.review(pull)

    assert lenient.conclusions == DOCTOR_FAILS
    assert f"#{strict.number}" in lenient.checks["context-steward / doctor"].summary
    assert (len(strict.comments), lenient.comments) == (1, [])

    github.clear_log()
    for pull in pulls:
        bot.review(pull)
    assert github.writes == [] and bot.outdated(tides) == set()


def test_two_jobs_at_once_take_turns(github, bot, tides, pulls, monkeypatch):
    strict, lenient = pulls
    waiting, lock = [], store.named_lock
    monkeypatch.setattr(store, "named_lock", lambda path: waiting.append(path) or lock(path))
    hold = github.faults.hold("checks.create")
    first = bot.start(check_pull, tides, lenient.number)
    hold.wait()
    second = bot.start(check_pull, tides, strict.number)
    github.wait_for(lambda: len(waiting) == 2)
    github.wait_until_quiet(0.2)
    hold.release()
    first.result(60), second.result(60)

    assert lenient.conclusions == DOCTOR_FAILS
    assert bot.outdated(tides) == set()


def test_the_failure_goes_when_its_pull_request_closes(bot, pulls):
    strict, lenient = pulls
    bot.review(strict), bot.review(lenient)
    strict.close()
    bot.review(strict)
    assert lenient.conclusions == PASSING


def test_the_failure_goes_when_its_pull_request_moves_on(bot, tides, pulls):
    strict, lenient = pulls
    bot.review(strict), bot.review(lenient)
    strict.push(MENDED)
    bot.run(refresh_commit, tides, lenient.head_sha)
    assert lenient.conclusions == PASSING


def test_a_sweep_notices_if_that_event_was_lost(bot, tides, pulls):
    strict, lenient = pulls
    bot.review(strict), bot.review(lenient)
    strict.close()

    assert bot.outdated(tides) == {lenient.number}
    bot.review(lenient)
    assert (lenient.conclusions, bot.outdated(tides)) == (PASSING, set())


def test_our_failure_on_one_does_not_make_us_forget_the_other(bot, tides, pulls):
    strict, lenient = pulls
    bot.review(strict)
    bot.run(report_pull_failure, tides, lenient.number, "GitHub is down")
    assert lenient.conclusions == FAILING

    bot.review(lenient)
    assert lenient.conclusions == DOCTOR_FAILS
