"""The App's jobs, run in this process against the stand-in, with no server or queue."""

import asyncio
from concurrent.futures import Future
from threading import Thread

import pytest

from steward_bot.github.app import App
from steward_bot.github.connection import Host
from steward_bot.github.merge_queue import MergeGroup
from steward_bot.github.repos import RepoRef
from steward_bot.mirror import clone
from steward_bot.mirror.store import GitCache
from steward_bot.tasks.group import check_group
from steward_bot.tasks.pull import check_pull
from steward_bot.tasks.session import AppContext
from steward_bot.tasks.sweep import find_outdated
from steward_bot.tasks.weekly import post_weekly
from tests.support.records import D1, DECISIONS, decisions, detail, entry, healthy_install

PASSING = {"doctor": "success", "index": "success"}
DOCTOR_FAILS = {"doctor": "failure", "index": "success"}
FAILING = {"doctor": "failure", "index": "failure"}
SKIPPED = {"doctor": "skipped", "index": "skipped"}

CLEAN = {"src/notes.txt": "Nothing that a record cites.\n"}
RECORD = "project-context/decisions/D-020-poll.md"
BROKEN = {RECORD: detail("D-020", status="approved")}  # a retired status, which has a fix
MENDED = {RECORD: detail("D-020")}


class Bot:
    def __init__(self, github, folder, max_bytes=2**30, lock_timeout=None):
        self.calls, self.outcomes, self.folder = [], [], folder
        host = Host(github.api_url, github.web_url)
        self.app = App(str(github.app.id), github.app.private_key, host, self.calls.append)
        self.cache = GitCache(folder, max_bytes, lock_timeout)
        self.steward = AppContext(self.app, self.cache, on_verdict=self.outcomes.append)
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.wait(self.steward.aclose())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def wait(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(120)

    def start(self, job, repo, *args, name=None, **options) -> Future:
        """`name` is the repository's name as an old event had it."""
        installation = repo.github.installation_of(repo.owner).id
        ref = RepoRef(repo.id, name or repo.full_name)

        async def work():
            return await job(await self.steward.session(installation), ref, *args, **options)

        return asyncio.run_coroutine_threadsafe(work(), self._loop)

    def run(self, job, repo, *args, **options):
        return self.start(job, repo, *args, **options).result(120)

    def review(self, pull, **options):
        return self.run(check_pull, pull.repo, pull.number, **options)

    def review_group(self, group, **options):
        return self.run(check_group, group.repo, as_queued(group), **options)

    def outdated(self, repo):
        return set(self.run(find_outdated, repo).pulls)

    def weekly(self, repo, period="a Monday"):
        return self.run(post_weekly, repo, period)


def as_queued(group):
    return MergeGroup(group.head_sha, group.head_ref, group.base_sha)


def decide(id="D-002", title="Poll buoys hourly", status="accepted", after=(D1,)):
    """A change that adds a decision to the registry and to its index."""
    return {DECISIONS: decisions(*after, entry(id, title, status, date="2026-09-20"))}


@pytest.fixture
def bot(github, tmp_path, monkeypatch):
    monkeypatch.setattr(clone, "_DELAYS", (0.01,) * len(clone._DELAYS))
    with Bot(github, tmp_path / "cache") as bot:
        try:
            yield bot
        finally:
            github.faults.clear()


@pytest.fixture
def tides(github):
    return github.create_repository("acme/tides", healthy_install())
