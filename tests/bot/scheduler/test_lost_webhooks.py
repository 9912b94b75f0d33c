import asyncio
import time
from contextlib import aclosing

import pytest

from steward_bot.github.app import App
from steward_bot.github.connection import Host
from steward_bot.github.errors import Transient
from steward_bot.scheduler import lost_webhooks
from tests.standin.webhooks import Delivery


@pytest.fixture
def tides(github):
    repo = github.create_repository("acme/tides")
    github.withhold()
    return repo


@pytest.fixture
def recover(github, queue):
    """One round. Returns the kind and subject of each job that it stored."""

    async def read_log():
        host = Host(github.api_url, github.web_url)
        async with aclosing(App(github.app.id, github.app.private_key, host)) as app:
            await lost_webhooks.recover_lost_webhooks(app.client, queue)

    def one_round():
        asyncio.run(read_log())
        with queue.database.engine.begin() as connection:
            keys = connection.exec_driver_sql("DELETE FROM steward_jobs RETURNING key").scalars()
            return sorted(tuple(key.split(":")[::3]) for key in keys)

    return one_round


def opened(github, repo, *statuses):
    """Opens a pull request whose webhook was tried once for each status."""
    repo.open_pull({f"{len(repo.pulls)}.txt": "\n"})
    delivery = github.withhold()[-1]
    return [github.delivery_log.record(delivery, status) for status in statuses]


def test_each_webhook_that_never_got_through_is_queued_once(github, tides, recover):
    for statuses in [0], [503, 502], [202], [503, 202], [301], [401]:
        opened(github, tides, *statuses)

    assert recover() == [("pull", number) for number in "1256"]
    assert recover() == []


def test_one_that_is_listed_late_or_beyond_the_first_page_is_found(github, tides, recover):
    (late,) = opened(github, tides, 0)
    late.is_listed = False
    for _ in range(250):
        github.delivery_log.record(Delivery("ping", {}, "secret"), 200)
    assert recover() == []

    late.is_listed = True
    assert recover() == [("pull", "1")]


def test_a_round_stops_reading_at_what_earlier_rounds_have_covered(github, tides, recover):
    for _ in range(250):
        github.delivery_log.record(Delivery("ping", {}, "secret"), 0).at = time.time() - 3600
    recover()
    assert len(github.requests) == 3
    recover()
    assert len(github.requests) == 4


def test_a_round_that_fails_is_made_up_for(github, tides, recover):
    opened(github, tides, 0)[0].at = time.time() - 86_400
    outage = github.faults.fail("apps.list_webhook_deliveries", times=None)
    with pytest.raises(Transient):
        recover()
    outage.cancel()
    assert recover() == [("pull", "1")]


def test_without_a_payload_the_repository_is_swept(github, tides, recover, monkeypatch):
    opened(github, tides, 0)
    refusal = github.faults.fail("apps.get_webhook_delivery", status=422)
    assert (recover(), refusal.hits) == ([("repository", "")], 1)

    monkeypatch.setattr(lost_webhooks, "MAX_PAYLOADS", 10)
    for _ in range(11):
        opened(github, tides, 0)
    assert [kind for kind, _ in recover()] == ["pull"] * 10 + ["repository"]


def test_an_old_removal_deletes_nothing_unchecked(github, tides, recover):
    tides.installation.remove(github.create_repository("acme/buoys"))
    github.delivery_log.lose(github.withhold()[-1:])
    assert recover() == [("installation", "")]
