"""Several processes on one database."""

import signal

import psycopg

from tests.support.bot import BROKEN, CLEAN, DOCTOR_FAILS, PASSING
from tests.support.polling import wait_for
from tests.support.postgres import PASSWORD


def deliver_to_each(github, servers):
    for delivery in github.withhold():
        assert {github.send(delivery, server.hook_url) for server in servers} <= {200, 202}


def assert_nothing_is_doubled(github, tides, servers):
    pulls = [tides.open_pull(BROKEN, message=f"Try {number}") for number in range(4)]
    deliver_to_each(github, servers)
    servers[0].wait_until_idle()

    for pull in pulls:
        assert (pull.conclusions, len(pull.comments), len(pull.reviews)) == (DOCTOR_FAILS, 1, 1)
    assert len(tides.check_runs) == 2 * len(pulls)
    assert {server.metric("steward_jobs_taken_over_total") for server in servers} == {0}


def test_two_processes_on_one_sqlite_file_share_the_work(github, tides, serve):
    first = serve()
    assert_nothing_is_doubled(github, tides, [first, serve(data_dir=first.data_dir)])
    assert first.sql("PRAGMA integrity_check") == [("ok",)]


def test_replicas_on_postgresql_share_the_work(github, tides, serve, postgres):
    url = postgres.emptied_database()
    assert_nothing_is_doubled(github, tides, [serve(database_url=url), serve(database_url=url)])


def test_the_job_and_lock_of_a_replica_that_falls_silent_are_taken_over(
    github, tides, serve, postgres
):
    settings = {"database_url": postgres.emptied_database(), "takeover_after": 3}
    frozen = serve(**settings)
    pull = tides.open_pull(BROKEN)
    hold = github.faults.hold("issues.create_comment", landed=True)
    github.deliver()
    hold.wait()
    frozen.signal_all(signal.SIGSTOP)  # as a lost machine, it closes no connection
    hold.release()

    survivor = serve(**settings)

    assert (pull.conclusions, len(pull.comments)) == (DOCTOR_FAILS, 1)
    assert survivor.metric("steward_jobs_taken_over_total") >= 1


def test_while_the_database_is_down_webhooks_get_503_and_nothing_taken_is_lost(
    github, tides, serve, postgres
):
    server = serve(database_url=postgres.emptied_database())
    taken = tides.open_pull(BROKEN)
    hold = github.faults.hold("pulls.get")
    github.deliver()
    hold.wait()

    postgres.stop()
    hold.release()
    refused = tides.open_pull(CLEAN)
    opened = github.withhold()[-1]

    assert github.send(opened) == 503
    assert (server.get("/healthz").status_code, server.get("/readyz").status_code) == (200, 503)
    assert (server.metric("steward_database_up"), server.metric("steward_jobs")) == (0, None)
    wait_for(lambda: "The heartbeat timer failed: STEWARD_DATABASE_URL" in server.log)
    wait_for(lambda: "The queue cleanup timer failed: STEWARD_DATABASE_URL" in server.log)
    assert server.log.count("Exception polling schedules") == 1
    assert not any("traceback" in entry for entry in server.entries if "logger" not in entry)

    postgres.start()
    wait_for(lambda: github.send(opened) == 202)

    github.wait_for(lambda: (taken.conclusions, refused.conclusions) == (DOCTOR_FAILS, PASSING))
    assert PASSWORD not in server.log

    postgres.stop()
    assert server.stop() == 0


def test_a_postgresql_that_turns_read_only_makes_it_unready(serve, postgres):
    url = postgres.create_database()
    server = serve(database_url=url)
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(
            f"ALTER DATABASE {connection.info.dbname} SET default_transaction_read_only = on"
        )
    postgres.stop()
    postgres.start()

    assert server.get("/readyz").status_code == 503
    assert "read-only transaction" in server.log
