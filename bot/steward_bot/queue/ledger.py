"""What has been asked for and not yet done: one row per key, with one live ticket in the queue.

A request adds to its row's counts, and a finished run answers those that it saw when it began.
So a burst costs one run, a request made during a run earns another, and `force` is never dropped.
Only the row's current ticket may start, which keeps two runs of a key from overlapping.
"""

import json
import time
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, bindparam, text

from steward_bot.queue.job import Again, Job, Kind

_STORED = ("kind", "name", "subject", "detail", "delivery")


@dataclass(frozen=True, slots=True)
class Ticket:
    id: str
    installation: int
    prompted: bool
    due: float


@dataclass(frozen=True, slots=True)
class Run:
    job: Job
    failures: int
    starts: int  # above 1, earlier runs on this ticket died with their process
    ticket: str
    counts: Mapping[str, int]  # asked, prompted and forced, when it began


# A waiting ticket gives way to one that is due sooner, or that an event makes urgent.
_GIVES_WAY = """steward_jobs.starts = 0 AND (steward_jobs.due > excluded.due
    OR steward_jobs.prompted = 0 AND excluded.prompted > 0)"""
_ASK = text(f"""
    INSERT INTO steward_jobs
        (key, installation, repository, job, ticket, due, queued, asked, prompted, forced)
    VALUES (:key, :installation, :repository, :job, :ticket, :due, :queued, 1, :prompted, :forced)
    ON CONFLICT (key) DO UPDATE SET
        job = CASE WHEN excluded.prompted > 0 OR steward_jobs.prompted = 0
            THEN excluded.job ELSE steward_jobs.job END,
        ticket = CASE WHEN {_GIVES_WAY} THEN excluded.ticket ELSE steward_jobs.ticket END,
        due = CASE WHEN {_GIVES_WAY} THEN excluded.due ELSE steward_jobs.due END,
        queued = CASE WHEN {_GIVES_WAY} THEN excluded.queued ELSE steward_jobs.queued END,
        asked = steward_jobs.asked + 1,
        prompted = steward_jobs.prompted + excluded.prompted,
        forced = steward_jobs.forced + excluded.forced""")
_ASK_FOR_TICKET = text(f"{_ASK.text} RETURNING ticket, installation, prompted, due")
_HAND_OVER = text("""
    UPDATE steward_jobs SET queued = 1
    WHERE queued = 0 AND key IN (SELECT key FROM steward_jobs WHERE queued = 0 ORDER BY due LIMIT 1)
    RETURNING ticket, installation, prompted, due""")
_BEGIN = text("UPDATE steward_jobs SET starts = starts + 1 WHERE ticket = :ticket RETURNING *")
# `starts` fences off a run that was given up for dead and has been started again elsewhere.
_CLOSE = text(
    "DELETE FROM steward_jobs WHERE ticket = :ticket AND starts = :starts AND asked = :asked"
)
# An event that came during the run does not wait out the run's backoff.
_RENEW = text("""
    UPDATE steward_jobs SET
        ticket = :new, starts = 0, failures = :failures,
        due = CASE WHEN prompted > :prompted THEN :now ELSE :due END,
        prompted = prompted - :prompted * :answered, forced = forced - :forced * :answered
    WHERE ticket = :ticket AND starts = :starts
    RETURNING ticket, installation, prompted, due""")
_HOLDING = text("SELECT * FROM steward_jobs WHERE ticket IN :tickets").bindparams(
    bindparam("tickets", expanding=True)
)
_DEPTH = text("""
    SELECT CASE WHEN starts > 0 THEN 'running' WHEN due > :now THEN 'delayed' ELSE 'waiting' END,
        count(*)
    FROM steward_jobs GROUP BY 1""")


def ask(connection: Connection, job: Job) -> Ticket | None:
    """Notes the request. Returns the ticket to enqueue, unless one that will do is waiting."""
    values = _request(job, is_queued=True)
    row = connection.execute(_ASK_FOR_TICKET, values).one()
    return _ticket(row) if row.ticket == values["ticket"] else None


def note(connection: Connection, jobs: Sequence[Job]) -> None:
    """Like `ask`, in one statement for all. Their tickets are left for `hand_over`."""
    connection.execute(_ASK, [_request(job, is_queued=False) for job in jobs])


def hand_over(connection: Connection) -> Ticket | None:
    """The oldest ticket that has been noted and is now to be enqueued."""
    row = connection.execute(_HAND_OVER).first()
    return None if row is None else _ticket(row)


def begin(connection: Connection, ticket: str) -> Run | None:
    """None for a ticket that has been replaced."""
    row = connection.execute(_BEGIN, {"ticket": ticket}).first()
    return None if row is None else _run(row)


def end(connection: Connection, run: Run, again: Again | None) -> Ticket | None:
    """Returns the key's next ticket, if the run failed or more was asked for meanwhile."""
    seen = {"ticket": run.ticket, "starts": run.starts, **run.counts}
    if again is None and connection.execute(_CLOSE, seen).rowcount:
        return None
    again, now = again or Again(0, 0, answered=True), time.time()
    values = seen | {
        "new": uuid.uuid4().hex,
        "failures": again.failures,
        "answered": int(again.answered),
        "now": now,
        "due": now + again.delay,
    }
    row = connection.execute(_RENEW, values).first()
    return None if row is None else _ticket(row)


def holding(connection: Connection, tickets: Sequence[str]) -> list[Run]:
    """The rows that still count on one of these tickets."""
    return [_run(row) for row in connection.execute(_HOLDING, {"tickets": list(tickets)})]


def depth(connection: Connection) -> dict[str, int]:
    counts: dict[str, int] = dict(connection.execute(_DEPTH, {"now": time.time()}).all())
    return {"waiting": 0, "delayed": 0, "running": 0} | counts


def drop_waiting(connection: Connection, installation: int, repository: int) -> None:
    """Of one repository or, with 0, of the whole installation. Other deletions still run."""
    connection.execute(
        text("""DELETE FROM steward_jobs WHERE starts = 0 AND installation = :installation
            AND (repository = :repository OR :repository = 0) AND key NOT LIKE :spared"""),
        {"installation": installation, "repository": repository, "spared": f"{Kind.FORGET}:%"},
    )


def _request(job: Job, is_queued: bool) -> dict[str, object]:
    return {
        "key": job.key,
        "installation": job.installation,
        "repository": job.repository,
        "job": json.dumps({field: getattr(job, field) for field in _STORED}),
        "ticket": uuid.uuid4().hex,
        "due": time.time() + job.delay,
        "queued": int(is_queued),
        "prompted": int(job.prompted),
        "forced": int(job.force),
    }


def _ticket(row: Row[Any]) -> Ticket:
    return Ticket(row.ticket, row.installation, row.prompted > 0, row.due)


def _run(row: Row[Any]) -> Run:
    stored = json.loads(row.job)
    job = Job(
        Kind(stored["kind"]),
        row.installation,
        row.repository,
        **{field: stored[field] for field in _STORED[1:]},
        force=row.forced > 0,
        prompted=row.prompted > 0,
    )
    counts = {"asked": row.asked, "prompted": row.prompted, "forced": row.forced}
    return Run(job, row.failures, row.starts, row.ticket, counts)
