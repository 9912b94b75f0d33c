"""One repository, job or process that goes wrong does not take the others with it."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.e2e.test_schedule import asking
from tests.support.bot import BROKEN, CLEAN, DOCTOR_FAILS, FAILING, PASSING
from tests.support.polling import wait_for
from tests.support.records import DECISIONS, healthy_install
from tests.support.server import is_alive

DOCTOR = "context-steward / doctor"


@pytest.fixture
def buoys(github):
    repo = github.create_repository("acme/buoys", healthy_install())
    github.withhold()
    return repo


def git_processes(server):
    everything = psutil.Process(server.process.pid).children(recursive=True)
    return set(everything) - set(server.children())


def test_pull_requests_that_wait_for_a_first_clone_hold_no_worker(github, tides, buoys, serve):
    server = serve()
    clone = github.faults.hold(f"{tides.full_name}.git/info/refs", times=None)
    waiting = [tides.open_pull({f"{number}.txt": "\n"}) for number in range(4)]
    github.deliver()
    clone.wait()
    wait_for(lambda: server.metric("steward_job_seconds_count", outcome="busy"))
    wait_for(lambda: server.metric("steward_jobs", state="running") == 1)

    small = buoys.open_pull(CLEAN)
    github.deliver()
    github.wait_for(lambda: small.conclusions == PASSING)

    clone.release()
    github.wait_for(lambda: all(pull.conclusions == PASSING for pull in waiting))
    assert server.metric("steward_job_failures_total") == 0


def test_a_job_past_its_time_is_killed_with_its_git_and_no_other_is(github, tides, buoys, serve):
    server = serve(job_timeout=15, retry_delay=60)
    clone = github.faults.hold(f"{tides.full_name}.git/info/refs")
    slow = tides.open_pull(CLEAN)
    github.deliver()
    clone.wait()
    doomed = git_processes(server)
    (worker,) = {git.parent() for git in doomed} & set(server.workers())
    worker.suspend()  # as deaf as a thread in an endless loop
    other = buoys.open_pull(CLEAN)
    github.deliver()

    wait_for(lambda: not any(map(is_alive, [worker, *doomed])))

    github.wait_for(lambda: other.conclusions == PASSING)
    wait_for(lambda: "The job ran out of time after 15 s." in server.log)
    assert (server.metric("steward_job_failures_total"), slow.conclusions) == (1, {})


def test_a_job_past_its_memory_is_killed_and_its_checks_say_so(github, tides, buoys, serve):
    server = serve(job_memory_mb=170)
    entries = "".join(f"## D-{n}: Tide {n}\n\n- Status: `accepted`\n\n" for n in range(90_000))
    huge, other = tides.open_pull({DECISIONS: entries}), buoys.open_pull(CLEAN)
    github.deliver()

    github.wait_for(lambda: (huge.conclusions, other.conclusions) == (FAILING, PASSING), 180)
    assert "more than 170 MiB" in huge.checks[DOCTOR].summary
    server.restart().wait_until_idle()
    assert server.metric("steward_job_failures_total") == 0


@pytest.mark.parametrize("remedy", ["push", "re-run"])
def test_a_job_that_kills_its_process_five_times_stays_down(github, tides, serve, remedy):
    server = serve()
    fetch = github.faults.hold("info/refs", times=None)
    pull = tides.open_pull(CLEAN)
    github.send(github.withhold()[-1])
    for crash in range(1, 6):
        wait_for(lambda crash=crash: fetch.hits == crash)
        server.kill_workers()
    github.wait_for(lambda: pull.conclusions == FAILING)
    assert "crashed 5 times" in pull.checks[DOCTOR].summary
    fetch.release()
    server.wait_until_idle()

    server.restart().wait_until_idle()  # with a sweep
    assert server.metric("steward_job_seconds_count", kind="pull", outcome="stopped") == 1
    assert pull.conclusions == FAILING

    if remedy == "push":
        pull.push({"more.txt": "\n"})
        github.withhold()  # the sweep must notice the push by itself
        server.restart()
    else:
        pull.rerun()
        github.deliver()
    github.wait_for(lambda: pull.conclusions == PASSING)
    wait_for(lambda: server.sql("SELECT * FROM steward_failures") == [])


def test_every_process_that_dies_is_replaced_and_its_job_is_finished(github, tides, serve):
    server = serve()
    pull = tides.open_pull(BROKEN)
    hold = github.faults.hold("issues.create_comment", landed=True)
    github.deliver()
    hold.wait()
    for child in server.children():
        child.kill()
    hold.release()

    github.wait_for(lambda: pull.conclusions == DOCTOR_FAILS)
    server.wait_until_idle()
    assert len(pull.comments) == 1
    assert server.metric("steward_webhooks_total", status="202")  # counted by the dead receiver


def test_a_killed_worker_leaves_no_git_running(github, tides, serve):
    server = serve(retry_delay=60)
    clone = github.faults.hold("info/refs")
    tides.open_pull(CLEAN)
    github.deliver()
    clone.wait()
    fetching = git_processes(server)
    assert fetching

    server.kill_workers()

    wait_for(lambda: not any(map(is_alive, fetching)), timeout=10)


@pytest.mark.parametrize("how", ["kill", "ctrl-c"])
def test_no_process_outlives_serve(github, tides, serve, how):
    server = serve(shutdown_grace=0.5)
    clone = github.faults.hold("info/refs")
    tides.open_pull(CLEAN)
    github.deliver()
    clone.wait()
    processes = [*server.children(), *git_processes(server)]

    server.process.kill() if how == "kill" else server.signal_all(signal.SIGINT)

    assert server.process.wait(60) == (-9 if how == "kill" else 0)
    wait_for(lambda: not any(map(is_alive, processes)), timeout=20)
    assert "Traceback" not in server.log


def test_the_weekly_command_waits_for_a_postgresql_servers_lock(github, serve, postgres, tmp_path):
    server = serve(database_url=postgres.emptied_database())
    posting = github.faults.hold("issues.create")
    repo = github.create_repository("acme/tides", healthy_install() | asking(1))
    github.deliver()
    posting.wait()

    environment = os.environ | server.environment | {"STEWARD_DATA_DIR": str(tmp_path / "other")}
    command = [sys.executable, "-m", "steward_bot", "weekly", repo.full_name]
    with subprocess.Popen(command, env=environment) as weekly:
        try:
            wait_for(lambda: postgres.lock_waiters() or weekly.poll() is not None)
        finally:
            posting.release()
    server.wait_until_idle()

    assert (weekly.returncode, len(repo.issues)) == (0, 1)


def test_a_hung_receiver_and_dispatcher_are_replaced(github, tides, serve):
    server = serve()
    hung = set(server.children()) - set(server.workers())
    for process in hung:
        process.suspend()

    wait_for(lambda: not any(map(is_alive, hung)), 90)
    server.wait_until_ready()
    pull = tides.open_pull(CLEAN)
    github.deliver()

    github.wait_for(lambda: pull.conclusions == PASSING)
    for name in ("receiver", "dispatcher"):
        assert server.log.count(f"The {name} has not responded for 20 s") == 1


def test_a_new_worker_counts_on_in_a_dead_workers_metric_files(github, tides, serve, tmp_path):
    server = serve(workers=1)
    files = []
    for count in (1, 2, 3):
        pull = tides.open_pull({f"{count}.txt": "\n"})
        github.deliver()
        github.wait_for(lambda pull=pull: pull.conclusions == PASSING)
        server.wait_until_idle()
        dead = server.workers()
        server.kill_workers()
        wait_for(lambda dead=dead: not any(worker.is_running() for worker in dead))

        assert server.metric("steward_verdicts_total") == count
        files.append(set(tmp_path.glob("*/steward-metrics-*/*.db")))

    assert files[0]
    assert files[0] == files[1] == files[2]
