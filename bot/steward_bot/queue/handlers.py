"""What each kind of job does."""

import logging
import time
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from steward_bot.github.errors import Refused, Transient
from steward_bot.github.merge_queue import MergeGroup
from steward_bot.github.repos import Repo, RepoRef, locate
from steward_bot.queue.database import Database
from steward_bot.queue.job import Job, Kind, group_detail
from steward_bot.queue.queue import Queue
from steward_bot.scheduler import repositories as roster
from steward_bot.scheduler.installations import Discovery
from steward_bot.scheduler.schedule import is_scheduled
from steward_bot.tasks.configuration import read_config
from steward_bot.tasks.failure import report_group_failure, report_pull_failure
from steward_bot.tasks.group import check_group
from steward_bot.tasks.pull import check_pull, refresh_commit
from steward_bot.tasks.session import AppContext, Session
from steward_bot.tasks.sweep import Targets, find_by_commit, find_outdated, pulls_to_revisit
from steward_bot.tasks.weekly import post_weekly
from steward_core.config.model import ReviewConfig

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Handlers:
    steward: AppContext
    database: Database
    queue: Queue

    async def perform(self, job: Job) -> None:
        discovery = Discovery(self.steward, self.database, self.queue)
        match job.kind:
            case Kind.APP:
                await discovery.list_installations(job)
            case Kind.INSTALLATION:
                await discovery.list_repositories(job)
            case Kind.OWNER:
                await discovery.revisit_all(job)
            case Kind.FORGET:
                await discovery.forget(job)
            case _:
                await self._in_repository(await self.steward.session(job.installation), job)

    async def report_failure(self, job: Job, reason: str) -> None:
        session = await self.steward.session(job.installation)
        if job.kind is Kind.PULL:
            await report_pull_failure(session, _repo(job), int(job.subject), reason, job.force)
        else:
            await report_group_failure(session, _repo(job), _group(job), reason, job.force)

    def is_warm(self, job: Job) -> bool:
        return self.steward.cache.holds(job.repository)

    async def _in_repository(self, session: Session, job: Job) -> None:
        repo = _repo(job)
        match job.kind:
            case Kind.PULL:
                await check_pull(session, repo, int(job.subject), job.force, not job.prompted)
            case Kind.GROUP:
                await check_group(session, repo, _group(job), job.force)
            case Kind.COMMIT:
                await refresh_commit(session, repo, job.subject)
            case Kind.RERUN:
                await self._follow(job, await find_by_commit(session, repo, job.subject), True)
            case Kind.BRANCH:
                pulls = await pulls_to_revisit(session, repo, job.subject)
                await self._follow(job, Targets(pulls, ()))
            case Kind.REPOSITORY:
                await self._sweep(session, job)
            case Kind.WEEKLY:
                await self._weekly(session, job)

    async def _sweep(self, session: Session, job: Job) -> None:
        if session.client.limit.is_low and not job.prompted:
            return  # what is left of the hour's calls is for events
        repo = await locate(session.client, _repo(job))
        trouble = None
        try:
            await self._read_schedule(session, job, repo)
        except (Refused, Transient) as error:
            trouble = error  # a missing check must still arrive, if only to say this
        await self._follow(job, await find_outdated(session, repo))
        if trouble:
            raise trouble

    async def _weekly(self, session: Session, job: Job) -> None:
        repo = await locate(session.client, _repo(job))
        review = await self._read_schedule(session, job, repo)
        if review.schedule and (job.force or is_scheduled(review, job.detail)):
            outcome = await post_weekly(session, repo, job.detail)
            log.info("Weekly review: %s", outcome)

    async def _read_schedule(self, session: Session, job: Job, repo: Repo) -> ReviewConfig:
        review = (await read_config(session, repo)).review

        def store(connection: Connection) -> None:
            roster.enrol(connection, job.installation, [repo], time.time())
            roster.reschedule(connection, repo.id, review, time.time())
            if job.force:
                roster.welcome(connection, [repo.id])

        await self.database.run(store)
        return review

    async def _follow(self, cause: Job, targets: Targets, is_rerun: bool = False) -> None:
        like = replace(cause, detail="", force=is_rerun, prompted=is_rerun)
        jobs = [replace(like, kind=Kind.PULL, subject=str(number)) for number in targets.pulls]
        for group in targets.groups:
            detail = group_detail(group.head_ref, group.base_sha)
            jobs.append(replace(like, kind=Kind.GROUP, subject=group.head_sha, detail=detail))
        await self.queue.submit(jobs)


def _repo(job: Job) -> RepoRef:
    return RepoRef(job.repository, job.name)


def _group(job: Job) -> MergeGroup:
    head_ref, _, base_sha = job.detail.partition(" ")
    return MergeGroup(job.subject, head_ref, base_sha or None)
