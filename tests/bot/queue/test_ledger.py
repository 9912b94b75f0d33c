import time
from dataclasses import replace

from steward_bot.queue.job import Again, Job, Kind
from steward_bot.queue.ledger import ask, begin, depth, drop_waiting, end, hand_over, holding, note

EVENT = Job(Kind.PULL, 2**40, 2**41, "acme/tides", "3", delivery="72d3")
RERUN = replace(EVENT, force=True)
SWEEP = replace(EVENT, prompted=False, delivery="")


def start(connection, job=EVENT):
    return begin(connection, ask(connection, job).id)


def test_requests_that_wait_together_are_one_run_with_all_their_flags(connection):
    ticket = ask(connection, RERUN)
    assert [ask(connection, job) for job in (EVENT, SWEEP)] == [None, None]

    run = begin(connection, ticket.id)

    assert run.job == RERUN
    assert end(connection, run, None) is None
    assert depth(connection) == {"waiting": 0, "delayed": 0, "running": 0}


def test_noted_requests_get_one_ticket_each_once_and_later(connection):
    routine = ask(connection, SWEEP)
    other = replace(EVENT, subject="4")
    note(connection, [EVENT, RERUN, other])
    assert ask(connection, SWEEP) is None

    first, second, third = (hand_over(connection) for _ in range(3))

    assert {begin(connection, ticket.id).job for ticket in (first, second)} == {RERUN, other}
    assert third is begin(connection, routine.id) is None


def test_requests_during_a_run_earn_one_more_with_only_their_own_flags(connection):
    run = start(connection, RERUN)
    assert [ask(connection, SWEEP) for _ in range(3)] == [None] * 3

    second = begin(connection, end(connection, run, None).id)
    assert (second.job.force, second.job.prompted) == (False, False)

    ask(connection, RERUN)
    third = begin(connection, end(connection, second, None).id)
    assert third.job == RERUN
    assert end(connection, third, None) is None


def test_a_retry_waits_and_keeps_its_force_until_it_has_been_answered(connection):
    ticket = end(connection, start(connection, RERUN), Again(600, failures=2))
    assert ticket.due > time.time() + 500 and depth(connection)["delayed"] == 1

    retry = begin(connection, ticket.id)
    assert (retry.job, retry.failures) == (RERUN, 2)

    later = begin(connection, end(connection, retry, Again(60, 0, answered=True)).id)
    assert (later.job.force, later.job.prompted, later.failures) == (False, False, 0)


def test_an_event_does_not_wait_out_a_backoff_but_a_later_request_does(connection):
    run = start(connection)
    ask(connection, EVENT)
    prompt = end(connection, run, Again(600, 1))
    assert prompt.due <= time.time()

    delayed = end(connection, begin(connection, prompt.id), Again(600, 2))
    assert ask(connection, replace(SWEEP, delay=900)) is None
    sooner = ask(connection, EVENT)

    assert begin(connection, delayed.id) is None
    assert begin(connection, sooner.id).failures == 2


def test_an_event_moves_a_routine_job_to_the_front(connection):
    routine, urgent = ask(connection, SWEEP), ask(connection, EVENT)

    assert (routine.prompted, urgent.prompted) == (False, True)
    assert [run.job for run in holding(connection, [routine.id, urgent.id])] == [EVENT]


def test_a_run_that_was_taken_over_can_no_longer_end_the_job(connection):
    lost = start(connection)
    successor = begin(connection, lost.ticket)

    assert end(connection, lost, None) is end(connection, lost, Again(1, 1)) is None
    assert (successor.starts, depth(connection)["running"]) == (2, 1)


def test_a_removed_repositorys_waiting_jobs_are_dropped(connection):
    forget = replace(EVENT, kind=Kind.FORGET)
    jobs = [EVENT, forget, replace(EVENT, repository=6), replace(EVENT, installation=1)]
    tickets = [ask(connection, job).id for job in jobs]

    drop_waiting(connection, EVENT.installation, EVENT.repository)
    assert {run.job for run in holding(connection, tickets)} == set(jobs[1:])

    drop_waiting(connection, EVENT.installation, 0)
    assert {run.job for run in holding(connection, tickets)} == {forget, jobs[3]}
