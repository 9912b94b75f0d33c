"""Keeps the repositories table in step with GitHub, and picks the repositories to sweep."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from steward_bot.github.repos import RepoRef
from steward_bot.queue import failures, store
from steward_bot.queue.job import Job, Kind
from steward_bot.queue.queue import Queue
from steward_bot.scheduler import repositories, timestamps
from steward_bot.scheduler.schedule import spread
from steward_bot.tasks.session import AppContext

# Repositories swept in one round, per installation. This is the sweep's API budget.
SWEEP_SIZE = 40
# Of those, how many go first to repositories that hold records, as any cached one does.
CACHED_SHARE = 30
# As an installation job's detail: the database is new, and the installation may well not be.
ADOPT = "adopt"


@dataclass(frozen=True, slots=True)
class Installations:
    context: AppContext
    queue: Queue

    async def list_installations(self) -> None:
        # Read first: one that is added while GitHub answers must not look uninstalled.
        known = set((await self.queue.database.run(repositories.installations)).values())
        listed = await self.context.app.installations()
        removed = known - {each.id for each in listed}

        def plan(connection: Connection) -> list[Job]:
            is_first = timestamps.claim(connection, "discovery", time.time(), float("inf"))
            visit = Job(Kind.INSTALLATION, detail=ADOPT if is_first else "", prompted=False)
            return [replace(visit, installation=each.id) for each in listed if not each.suspended]

        visits = await self.queue.database.run(plan)
        await self.queue.submit(
            [*visits, *(Job(Kind.FORGET, each, prompted=False) for each in removed)]
        )

    async def list_repositories(self, job: Job) -> None:
        known = {repo.id: repo.full_name for repo in await self._known(job)}
        listed = await self.context.app.repositories(job.installation)
        active = {repo.id for repo in listed if not repo.archived}
        changed = [repo for repo in listed if known.get(repo.id) != repo.full_name]
        newcomers = set() if job.detail == ADOPT else active - known.keys()
        removed = known.keys() - {repo.id for repo in listed}
        cached = self.context.cache.repository_ids()

        def plan(connection: Connection) -> None:
            now = time.time()
            repositories.upsert(
                connection, job.installation, sorted(changed, key=lambda r: r.id), now
            )
            repositories.schedule_first_review(connection, active if job.force else newcomers)
            stored = repositories.of_installation(connection, job.installation)
            chosen = choose_for_sweep([repo for repo in stored if repo.id in active], cached)
            repositories.mark_swept(connection, chosen, now)
            self.queue.add(connection, [_sweep(job, repo) for repo in chosen])

        await self.queue.database.run(plan)
        await self.queue.submit(
            [replace(job, kind=Kind.FORGET, repository=each) for each in removed]
        )

    async def revisit_all(self, job: Job) -> None:
        repos = await self._known(job)
        await self.queue.submit(
            [_sweep(job, repo, spread(place)) for place, repo in enumerate(repos)]
        )

    async def forget(self, job: Job) -> None:
        def drop_jobs(connection: Connection) -> None:
            store.drop_waiting(connection, job.installation, job.repository)
            failures.clear_all(connection, job.installation, job.repository)

        await self.queue.database.run(drop_jobs)
        for each in [job.repository] if job.repository else [r.id for r in await self._known(job)]:
            await self._remove(job.installation, each)

    async def _remove(self, installation: int, repository: int) -> None:
        await self.context.cache.forget(repository)
        await self.queue.database.run(
            lambda connection: repositories.remove(connection, installation, repository)
        )

    async def _known(self, job: Job) -> list[RepoRef]:
        return await self.queue.database.run(
            lambda connection: repositories.of_installation(connection, job.installation)
        )


def choose_for_sweep(longest_waiting: Sequence[RepoRef], cached: Collection[int]) -> list[RepoRef]:
    favoured = [repo for repo in longest_waiting if repo.id in cached][:CACHED_SHARE]
    others = [repo for repo in longest_waiting if repo not in favoured]
    return [*favoured, *others][:SWEEP_SIZE]


def _sweep(cause: Job, repo: RepoRef, delay: float = 0) -> Job:
    job = Job(Kind.REPOSITORY, cause.installation, repo.id, repo.full_name, prompted=False)
    return replace(job, delivery=cause.delivery, delay=delay)
