"""Keeps the roster in step with the installations, and hands out the sweep's turns."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from steward_bot.github.repos import RepoRef
from steward_bot.queue import ledger
from steward_bot.queue.database import Database
from steward_bot.queue.job import Job, Kind
from steward_bot.queue.queue import Queue
from steward_bot.scheduler import repositories as roster
from steward_bot.scheduler.schedule import spread
from steward_bot.tasks.session import AppContext

# Repositories swept in one round, per installation. This is the sweep's API budget.
SWEEP_TURNS = 40
# Of those, how many go first to repositories that hold records, as their being cached shows.
CACHED_TURNS = 30
# As an installation job's detail: the database is new, and the installation may well not be.
ADOPT = "adopt"


@dataclass(frozen=True, slots=True)
class Discovery:
    steward: AppContext
    database: Database
    queue: Queue

    async def list_installations(self, job: Job) -> None:
        # Read first: one that is enrolled while GitHub answers must not look uninstalled.
        known = set((await self.database.run(roster.installations)).values())
        listed = await self.steward.app.installations()
        removed = known - {each.id for each in listed}

        def plan(connection: Connection) -> list[Job]:
            is_first = roster.claim_round(connection, "discovery", time.time(), float("inf"))
            visit = Job(Kind.INSTALLATION, detail=ADOPT if is_first else "", prompted=False)
            return [replace(visit, installation=each.id) for each in listed if not each.suspended]

        visits = await self.database.run(plan)
        await self.queue.submit(
            [*visits, *(Job(Kind.FORGET, each, prompted=False) for each in removed)]
        )

    async def list_repositories(self, job: Job) -> None:
        if job.prompted:
            self.steward.app.forget(job.installation)  # its grants may have changed
        known = {repo.id: repo.full_name for repo in await self._members(job)}
        listed = await self.steward.app.repositories(job.installation)
        active = {repo.id for repo in listed if not repo.archived}
        changed = [repo for repo in listed if known.get(repo.id) != repo.full_name]
        newcomers = set() if job.detail == ADOPT else active - known.keys()
        removed = known.keys() - {repo.id for repo in listed}
        cached = self.steward.cache.repository_ids()

        def plan(connection: Connection) -> list[Job]:
            now = time.time()
            roster.enrol(connection, job.installation, sorted(changed, key=lambda r: r.id), now)
            roster.welcome(connection, active if job.force else newcomers)
            waiting = [r for r in roster.members(connection, job.installation) if r.id in active]
            turns = choose_turns(waiting, cached)
            roster.mark_swept(connection, turns, now)
            return [_sweep(job, repo) for repo in turns]

        await self.queue.submit_with(plan)
        await self.queue.submit(
            [replace(job, kind=Kind.FORGET, repository=each) for each in removed]
        )

    async def revisit_all(self, job: Job) -> None:
        repos = await self._members(job)
        await self.queue.submit(
            [_sweep(job, repo, spread(place)) for place, repo in enumerate(repos)]
        )

    async def forget(self, job: Job) -> None:
        self.steward.app.forget(job.installation)
        await self.database.run(
            lambda link: ledger.drop_waiting(link, job.installation, job.repository)
        )
        for each in (
            [job.repository] if job.repository else [r.id for r in await self._members(job)]
        ):
            await self._remove(job.installation, each)

    async def _remove(self, installation: int, repository: int) -> None:
        await self.steward.cache.forget(repository)
        await self.database.run(lambda link: roster.remove(link, installation, repository))

    async def _members(self, job: Job) -> list[RepoRef]:
        return await self.database.run(lambda link: roster.members(link, job.installation))


def choose_turns(longest_waiting: Sequence[RepoRef], cached: Collection[int]) -> list[RepoRef]:
    favoured = [repo for repo in longest_waiting if repo.id in cached][:CACHED_TURNS]
    others = [repo for repo in longest_waiting if repo not in favoured]
    return [*favoured, *others][:SWEEP_TURNS]


def _sweep(cause: Job, repo: RepoRef, delay: float = 0) -> Job:
    job = Job(Kind.REPOSITORY, cause.installation, repo.id, repo.full_name, prompted=False)
    return replace(job, delivery=cause.delivery, delay=delay)
