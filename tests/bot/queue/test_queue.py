"""The queue on the real DBOS."""

import asyncio
import contextlib
import random
from collections import Counter
from dataclasses import replace

import pytest

from steward_bot.queue.broker import Broker
from steward_bot.queue.job import Job, Kind
from steward_bot.queue.queue import Queue


def pull(number, installation=9, **fields):
    return Job(Kind.PULL, installation, 5, "acme/tides", str(number), **fields)


@contextlib.asynccontextmanager
async def running(settings, database, perform):
    broker = Broker(settings, database, "here")
    queue = Queue(database, broker)
    await queue.start(perform)
    enqueuing = asyncio.create_task(queue.enqueue_accepted())
    try:
        async with asyncio.timeout(120):
            yield queue
    finally:
        enqueuing.cancel()
        await queue.drain(0)
        await asyncio.to_thread(broker.stop)


async def until(condition):
    while True:
        if await condition():
            return
        await asyncio.sleep(0.05)


async def is_empty(queue):
    return not any((await queue.depth(60)).values())


def test_runs_of_a_key_never_overlap_and_the_last_request_is_always_seen(settings, database):
    chance, truth, shown, inside, peaks = random.Random(1), Counter(), {}, Counter(), set()

    async def perform(run):
        number = run.job.subject
        inside[number] += 1
        peaks.add(inside[number])
        seen = truth[number]
        await asyncio.sleep(chance.random() / 20)
        shown[number] = seen
        inside[number] -= 1

    async def story():
        async with running(settings, database, perform) as queue:
            for _ in range(80):
                truth[number := str(chance.randrange(4))] += 1
                is_event = chance.random() < 0.5
                jobs = [pull(number, prompted=is_event)]
                await (queue.accept(jobs, 60) if is_event else queue.submit(jobs))
                await asyncio.sleep(chance.random() / 100)
            await until(lambda: is_empty(queue))

    asyncio.run(story())
    assert (shown, peaks) == (truth, {1})


def test_events_go_before_sweeps_and_a_small_installation_before_a_long_line(settings, database):
    order = []

    async def perform(run):
        order.append(run.job.subject)

    async def both_ran():
        return {"event", "small"} <= set(order)

    async def story():
        async with running(replace(settings, workers=1), database, perform) as queue:
            line = [pull(number, prompted=False) for number in range(60)]
            await queue.submit_with(lambda _: [*line, pull("event"), pull("small", 99)])
            await until(both_ran)

    asyncio.run(story())
    # Each turn is a toss of a coin between the two installations.
    assert "event" in order[:2] and order.index("small") < 30


@pytest.mark.parametrize("bug", [RuntimeError, asyncio.CancelledError])
def test_a_spoiled_ticket_is_replaced_and_no_history_is_kept(settings, database, bug):
    failures = []

    async def perform(run):
        failures.append(run.failures)
        if not run.failures:
            raise bug("outside the job's own handling")

    async def story():
        async with running(settings, database, perform) as queue:
            await queue.submit([pull(3)])
            table = "dbos.workflow_status" if database.is_shared else "workflow_status"
            while await database.run(lambda c: c.exec_driver_sql(f"SELECT 1 FROM {table}").all()):
                if failures:
                    await queue.prune()
                await asyncio.sleep(0.5)

    asyncio.run(story())
    assert failures[0] == 0 and failures[-1] > 0
