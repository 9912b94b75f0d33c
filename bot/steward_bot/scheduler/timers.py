"""What the server does on timers. Every replica runs all of it; the database picks who acts."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from sqlalchemy import Connection

from steward_bot.metrics import Metrics
from steward_bot.mirror.store import GitCache
from steward_bot.queue.broker import Broker
from steward_bot.queue.database import Database
from steward_bot.queue.job import Job, Kind
from steward_bot.queue.queue import Queue
from steward_bot.queue.replicas import Replica, Watch, strike_off
from steward_bot.scheduler import repositories as roster
from steward_bot.scheduler import schedule
from steward_bot.settings import Settings
from steward_core.errors import StewardError

log = logging.getLogger(__name__)

PRUNE_EVERY = 10


@dataclass(slots=True)
class Upkeep:
    settings: Settings
    database: Database
    broker: Broker
    queue: Queue
    replica: Replica
    cache: GitCache
    metrics: Metrics
    _strays: set[int] = field(default_factory=set)

    def start(self) -> list[asyncio.Task[None]]:
        watch, interval = Watch(self.settings.takeover_after), self.settings.sweep_interval
        timers: list[tuple[float, Callable[[], Awaitable[None]]]] = [
            (min(2, self.settings.takeover_after / 8), lambda: self._take_over(watch)),
            (1, self.queue.enqueue_accepted),
            (1, self._fire_reviews),
            (min(10, interval / 4), lambda: self.sweep(unless_within=interval)),
            (interval, self._delete_stray_clones),
            (PRUNE_EVERY, self.queue.prune),
        ]
        return [asyncio.create_task(_repeat(*timer)) for timer in timers]

    async def sweep(self, unless_within: float) -> None:
        """Starts a round, unless some replica has done so within that many seconds."""

        def claim(connection: Connection) -> list[Job]:
            is_ours = roster.claim_round(connection, "sweep", time.time(), unless_within)
            return [Job(Kind.APP, prompted=False)] if is_ours else []

        await self.queue.submit_with(claim)

    async def _take_over(self, watch: Watch) -> None:
        # In this order: a replica signs in before it takes a job, so none is missed.
        busy = set((await asyncio.to_thread(self.broker.claims)).values())
        beats = await self.database.run(self.replica.beat)
        if silent := watch.silent(beats):
            await self.database.run(lambda connection: strike_off(connection, silent))
        if dead := busy - (beats.keys() - silent):
            count = await asyncio.to_thread(self.broker.take_over, sorted(dead))
            self.metrics.takeovers.inc(count)
            self.broker.wake()
            log.info("Resumed the jobs of a process that stopped", extra={"jobs": count})

    async def _fire_reviews(self) -> None:
        while await self.queue.submit_with(lambda link: schedule.take_due(link, time.time())):
            pass

    async def _delete_stray_clones(self) -> None:
        """For removals that another replica heard of. A new repository has a round to enrol."""
        enrolled = await self.database.run(roster.installations)
        strays = self.cache.repository_ids() - enrolled.keys()
        for repository in strays & self._strays:
            await self.cache.forget(repository)
        self._strays = strays


async def _repeat(every: float, work: Callable[[], Awaitable[None]]) -> None:
    complaint = ""
    while True:
        try:
            await work()
            complaint = ""
        except Exception as error:
            if str(error) != complaint:  # once for an outage, not once a second
                log.warning(
                    "Upkeep failed: %s", error, exc_info=not isinstance(error, StewardError)
                )
            complaint = str(error)
        await asyncio.sleep(every)
