"""The job queue as the rest of the server sees it: submit jobs, and have them performed."""

import asyncio
import contextlib
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TypeVar

from sqlalchemy import Connection

from steward_bot.queue import ledger
from steward_bot.queue.broker import Broker
from steward_bot.queue.database import Database, DatabaseDown
from steward_bot.queue.intake import Intake
from steward_bot.queue.job import Again, Job
from steward_bot.queue.ledger import Run
from steward_bot.queue.pace import Pace

T = TypeVar("T")
Perform = Callable[[Run], Awaitable[Again | None]]

log = logging.getLogger(__name__)

_PRUNE_BATCH = 200
_SUBMIT_BATCH = 20


class Queue:
    def __init__(self, database: Database, broker: Broker) -> None:
        self._database = database
        self._broker = broker
        self._intake = Intake(self._note)
        self._pace = Pace()
        self._active: dict[asyncio.Task[object], str] = {}  # each with its ticket
        self._running: Counter[int] = Counter()
        self._unattended: set[str] = set()
        self._noted = asyncio.Event()
        self._is_closing = False

    async def start(self, perform: Perform) -> None:
        self._perform = perform
        await self._broker.start(self._redeem)

    async def accept(self, jobs: Sequence[Job], patience: float) -> None:
        """For a webhook. Returns once the jobs would survive a crash, or raises DatabaseDown."""
        self._pace.note_webhook()
        await self._intake.add(jobs, patience)

    async def submit(self, jobs: Sequence[Job]) -> None:
        """In parts, so that a long list does not keep webhooks waiting for the database."""
        for start in range(0, len(jobs), _SUBMIT_BATCH):
            await self._submit_part(jobs[start : start + _SUBMIT_BATCH])

    async def submit_with(self, decide: Callable[[Connection], Iterable[Job]]) -> bool:
        """Commits what `decide` writes together with the jobs that it returns. False if none."""

        def store(connection: Connection) -> list[Job]:
            # In one order, so that two replicas cannot deadlock.
            jobs = sorted(decide(connection), key=lambda job: job.key)
            for job in jobs:
                self._issue(connection, ledger.ask(connection, job))
            return jobs

        jobs = await self._database.run(store)
        self._wake_for(job.installation for job in jobs)
        return bool(jobs)

    async def enqueue_accepted(self) -> None:
        """Gives accepted jobs their tickets, which takes too long for a webhook to wait for.

        It also looks each second, for those that a process accepted just before it died.
        """
        while True:
            self._noted.clear()
            while ticket := await self._database.run(self._enqueue_next):
                self._wake_for([ticket.installation])
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._noted.wait()

    async def depth(self, patience: float) -> dict[str, int]:
        return await self._database.run(ledger.depth, patience)

    async def prune(self) -> None:
        """Deletes spent tickets, first replacing any that failed with its job still open."""
        await self._void_dropped()
        while spent := await asyncio.to_thread(self._broker.spent_tickets, _PRUNE_BATCH):
            for run in await self._database.run(lambda link: ledger.holding(link, spent)):
                log.warning("A job lost its place in the queue", extra={"job": run.job.key})
                await self._end(run, Again(0, run.failures + 1))
            await asyncio.to_thread(self._broker.delete, spent)
            if len(spent) < _PRUNE_BATCH:
                return

    async def drain(self, grace: float) -> None:
        """Starts no more jobs, and interrupts those that outlast `grace`. Nothing is dropped."""
        self._is_closing = True
        if self._active:
            await asyncio.wait(self._active, timeout=grace)
        for task in self._active:
            task.cancel()
        if self._active:
            await asyncio.wait(self._active, timeout=2)

    async def _void_dropped(self) -> None:
        """A ticket that we hold and nobody works on, twice in a row, would block its key."""
        claims = await asyncio.to_thread(self._broker.claims)
        ours = {ticket for ticket, replica in claims.items() if replica == self._broker.replica}
        earlier, self._unattended = self._unattended, ours - set(self._active.values())
        if dropped := earlier & self._unattended:
            await asyncio.to_thread(self._broker.void, sorted(dropped))

    async def _note(self, jobs: Sequence[Job]) -> None:
        in_order = sorted(jobs, key=lambda job: job.key)
        await self._database.run(lambda connection: ledger.note(connection, in_order))
        self._noted.set()

    def _enqueue_next(self, connection: Connection) -> ledger.Ticket | None:
        self._issue(connection, ticket := ledger.hand_over(connection))
        return ticket

    def _wake_for(self, installations: Iterable[int]) -> None:
        """A poll costs more than a webhook. Without room, the next job to end brings one on."""
        if any(self._broker.has_room(self._running, each) for each in installations):
            self._broker.wake()

    async def _submit_part(self, jobs: Sequence[Job]) -> None:
        await self.submit_with(lambda _: jobs)

    async def _redeem(self, ticket: str) -> None:
        if self._is_closing:
            await asyncio.Event().wait()  # keeps the ticket unspent, for whoever takes over
        task = asyncio.current_task()
        assert task is not None
        self._active[task] = ticket
        task.add_done_callback(self._active.pop)
        if run := await self._insist(lambda connection: ledger.begin(connection, ticket)):
            self._running[run.job.installation] += 1
            try:
                async with self._pace.turn():
                    again = await self._perform(run)
                await self._end(run, again)
            finally:
                self._running -= Counter([run.job.installation])

    async def _end(self, run: Run, again: Again | None) -> None:
        await self._insist(lambda link: self._issue(link, ledger.end(link, run, again)))

    def _issue(self, connection: Connection, ticket: ledger.Ticket | None) -> None:
        if ticket is not None:
            self._broker.enqueue(connection, ticket)

    async def _insist(self, work: Callable[[Connection], T]) -> T:
        while True:
            try:
                return await self._database.run(work)
            except DatabaseDown as error:
                log.warning("%s", error)
                await asyncio.sleep(1)
