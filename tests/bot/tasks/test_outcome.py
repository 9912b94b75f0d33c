"""What the operator is told of each pull request."""

import logging

import pytest

from steward_bot.metrics import Metrics
from steward_bot.tasks.failure import report_pull_failure
from steward_core.model.verdict import OVERRIDE_LABEL
from tests.support.bot import BROKEN, CLEAN
from tests.support.records import CONFIG


@pytest.fixture
def lines(caplog):
    caplog.set_level(logging.INFO, "steward_bot.tasks.outcome")
    return lambda: [each for each in caplog.records if each.name == "steward_bot.tasks.outcome"]


def test_each_verdict_is_logged_and_counted_once(github, bot, tides, lines):
    pull = tides.open_pull(BROKEN)
    bot.review(pull)
    bot.review(pull)
    pull.label(OVERRIDE_LABEL)
    bot.review(pull)
    tides.push({CONFIG: "block: none\n"})
    bot.review(pull)
    bot.review_group(tides.open_pull(CLEAN).enqueue())
    bot.review(github.create_repository("acme/plain").open_pull(CLEAN))

    assert bot.outcomes == ["blocked", "overridden", "waived", "passed", "skipped"]
    assert [(line.repository, line.pull, line.verdict, line.published) for line in lines()] == [
        ("acme/tides", 1, "blocked", True),
        ("acme/tides", 1, "blocked", False),
        ("acme/tides", 1, "overridden", True),
        ("acme/tides", 1, "waived", True),
        ("acme/tides", 2, "passed", True),
        ("acme/plain", 1, "skipped", True),
    ]


def test_the_reason_for_no_verdict_is_logged(bot, tides, lines):
    pull = tides.open_pull(CLEAN)
    bot.run(report_pull_failure, tides, pull.number, "GitHub answered 502")
    pull.close()
    bot.review(pull)
    tides.archive()
    bot.review(pull)

    assert bot.outcomes == ["error"]
    assert [line.getMessage() for line in lines()] == [
        "acme/tides#1: no verdict. GitHub answered 502",
        "acme/tides#1: no verdict. The pull request is closed",
        "acme/tides#1: no verdict. The repository is archived",
    ]


def test_the_metrics_count_verdicts_and_overrides():
    metrics = Metrics()
    for outcome in ("passed", "overridden", "passed"):
        metrics.count_verdict(outcome)
    shown = metrics.render({}).decode().splitlines()
    assert 'steward_verdicts_total{outcome="passed"} 2.0' in shown
    assert "steward_overrides_total 1.0" in shown
