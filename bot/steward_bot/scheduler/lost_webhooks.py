"""Finds webhooks that we never accepted in the App's delivery log, and queues their jobs.

Their payloads are read from the log. Asking for redelivery would fail while we cannot be reached.
"""

import asyncio
import logging
import time
from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection, text

from steward_bot.github.client import Client
from steward_bot.github.deliveries import Delivery, list_deliveries, read_payload
from steward_bot.github.errors import Refused, Transient
from steward_bot.queue.job import Job, Kind
from steward_bot.queue.queue import Queue
from steward_bot.scheduler import repositories, timestamps
from steward_bot.server.events import jobs_for, may_need_jobs
from steward_bot.server.payload import Payload

log = logging.getLogger(__name__)

OVERLAP = 600  # seconds read again each time, as a delivery can take minutes to be listed
MAX_LISTED = 5000
MAX_PAYLOADS = 200  # in one round; for older deliveries, their repository is swept instead

_READ_UP_TO = "deliveries read"
_KEEP_SECONDS = 8 * 86_400  # longer than any GitHub keeps its log
_AT_ONCE = 10

_RECOVERED = text("SELECT guid FROM steward_deliveries WHERE at >= :since")
_MARK = text("INSERT INTO steward_deliveries VALUES (:guid, :at) ON CONFLICT (guid) DO NOTHING")
_PRUNE = text("DELETE FROM steward_deliveries WHERE at < :before")


async def recover_lost_webhooks(client: Client, queue: Queue) -> int:
    """Queues the jobs of newly found lost webhooks, and returns how many webhooks it found."""
    started = time.time()
    since, recovered = await queue.database.run(_progress)
    lost = [each for each in await _unaccepted(client, since) if each.guid not in recovered]
    for start in range(0, len(lost), _AT_ONCE):
        batch = lost[start : start + _AT_ONCE]
        found: Sequence[list[Job] | None] = [None] * len(batch)
        if start < MAX_PAYLOADS:
            found = await asyncio.gather(*(_jobs_of(client, each) for each in batch))
        await queue.database.run(partial(_store, queue=queue, batch=batch, found=found))
    await queue.database.run(partial(_finish, started=started))
    if lost:
        log.info("Recovered missed webhooks from GitHub's log", extra={"webhooks": len(lost)})
    return len(lost)


def _progress(connection: Connection) -> tuple[float, set[str]]:
    since = (timestamps.read(connection, _READ_UP_TO) or 0) - OVERLAP
    return since, set(connection.scalars(_RECOVERED, {"since": since}))


async def _unaccepted(client: Client, since: float) -> list[Delivery]:
    """The newest attempt of each delivery that we never accepted, newest first."""
    attempts: list[Delivery] = []
    async for attempt in list_deliveries(client):
        if attempt.at < since or len(attempts) >= MAX_LISTED:
            break
        attempts.append(attempt)
    settled = {attempt.guid for attempt in attempts if attempt.was_accepted}
    lost: dict[str, Delivery] = {}
    for attempt in attempts:
        if attempt.guid not in settled and may_need_jobs(attempt.event, attempt.action):
            lost.setdefault(attempt.guid, attempt)
    return list(lost.values())


async def _jobs_of(client: Client, delivery: Delivery) -> list[Job] | None:
    """A delivery's jobs; None if its payload cannot be read, which must not hold up others."""
    try:
        payload = await read_payload(client, delivery)
    except (Refused, Transient):
        return None
    return jobs_for(delivery.event, Payload(payload), delivery.guid) if payload else None


def _store(
    connection: Connection,
    queue: Queue,
    batch: Sequence[Delivery],
    found: Sequence[list[Job] | None],
) -> None:
    jobs: list[Job] = []
    for delivery, its_jobs in zip(batch, found, strict=True):
        if connection.execute(_MARK, {"guid": delivery.guid, "at": delivery.at}).rowcount:
            jobs += _sweep(connection, delivery) if its_jobs is None else map(_recheck, its_jobs)
    queue.add(connection, jobs)


def _recheck(job: Job) -> Job:
    """Turns a removal into a new listing of what is installed, as it may have been undone."""
    if job.kind is not Kind.FORGET:
        return job
    if job.repository:
        return Job(Kind.INSTALLATION, job.installation, delivery=job.delivery)
    return Job(Kind.APP, prompted=False)


def _sweep(connection: Connection, delivery: Delivery) -> list[Job]:
    if not delivery.installation:
        return []
    name = repositories.name_of(connection, delivery.repository)
    kind = Kind.REPOSITORY if delivery.repository else Kind.INSTALLATION
    return [Job(kind, delivery.installation, delivery.repository, name, prompted=False)]


def _finish(connection: Connection, started: float) -> None:
    timestamps.write(connection, _READ_UP_TO, started)
    connection.execute(_PRUNE, {"before": started - _KEEP_SECONDS})
