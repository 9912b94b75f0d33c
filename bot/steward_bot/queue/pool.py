"""The dispatcher's worker processes: started when needed, and killed past their time or memory."""

import asyncio
import socket
import time
from dataclasses import dataclass, field
from multiprocessing.connection import Connection

import psutil

from steward_bot.processes import kill_tree
from steward_bot.queue.messages import Outcome, Request, Status
from steward_bot.settings import Settings
from steward_core.limits import MIB

WATCH_EVERY = 0.1  # seconds between looks at a busy worker's memory
_RETIRE_ABOVE = 300 * MIB  # Python seldom gives memory back, so a worker this large is replaced

_CRASHED = Outcome(Status.CRASHED, "The worker process died during the job.")


@dataclass(eq=False, slots=True)
class _Worker:
    connection: Connection
    process: psutil.Process
    repositories: set[int] = field(default_factory=set)  # that it has worked on
    changed_installations: set[int] = field(default_factory=set)  # since its last job

    def kill(self) -> None:
        kill_tree(self.process)
        self.connection.close()


class Pool:
    """Runs each request in a worker process. The caller limits how many run at once."""

    def __init__(self, settings: Settings, supervisor: socket.socket) -> None:
        self.is_closed = False
        self._max_bytes = settings.job_memory_bytes
        self._supervisor = supervisor
        self._workers: set[_Worker] = set()
        self._idle: list[_Worker] = []  # the one that finished last comes last

    async def run(self, request: Request, seconds: float) -> Outcome:
        if self.is_closed:
            return _CRASHED
        try:
            worker = self._take_idle(request.job.repository) or await self._start_worker()
        except (EOFError, OSError, psutil.Error):
            return Outcome(Status.FAILED, "A worker process could not be started.")
        is_reusable = False
        try:
            outcome = await self._watch(worker, request, seconds)
            was_cut_short = outcome.status in (Status.TIMED_OUT, Status.OUT_OF_MEMORY)
            is_small = worker.process.memory_info().rss < min(_RETIRE_ABOVE, self._max_bytes)
            is_reusable = is_small and not was_cut_short
            return outcome
        except (EOFError, OSError, psutil.Error):
            return _CRASHED
        finally:
            if is_reusable:
                self._idle.append(worker)
            else:
                self._remove(worker)

    def drop_tokens(self, installation: int) -> None:
        """Makes every worker renew an installation's tokens, as its grants may have changed."""
        for worker in self._workers:
            worker.changed_installations.add(installation)

    def close(self) -> None:
        """Kills every worker. Requests that are running end as crashed."""
        self.is_closed = True
        for worker in self._workers:
            kill_tree(worker.process)

    def _take_idle(self, repository: int) -> _Worker | None:
        """Takes an idle worker, preferably one with this repository's tokens and checks cached."""
        # An idle worker sends nothing, so a connection with something to read has been closed.
        for dead in [worker for worker in self._idle if worker.connection.poll()]:
            self._idle.remove(dead)
            self._remove(dead)
        if not self._idle:
            return None
        worker = max(reversed(self._idle), key=lambda worker: repository in worker.repositories)
        self._idle.remove(worker)
        return worker

    async def _start_worker(self) -> _Worker:
        """Asks the supervisor to fork a worker, which a process with threads cannot do safely."""
        ours, theirs = socket.socketpair()
        connection = Connection(ours.detach())
        with theirs:
            socket.send_fds(self._supervisor, [b"w"], [theirs.fileno()])
        await _readable(connection, None)
        worker = _Worker(connection, psutil.Process(connection.recv()))
        self._workers.add(worker)
        return worker

    async def _watch(self, worker: _Worker, request: Request, seconds: float) -> Outcome:
        deadline = time.monotonic() + seconds
        worker.connection.send((request, worker.changed_installations))
        worker.changed_installations.clear()
        worker.repositories.add(request.job.repository)
        while not await _readable(worker.connection, WATCH_EVERY):
            if worker.process.memory_info().rss > self._max_bytes:
                limit = f"{self._max_bytes // MIB} MiB of memory (STEWARD_JOB_MEMORY_MB)"
                return Outcome(Status.OUT_OF_MEMORY, f"The job needed more than {limit}.")
            if time.monotonic() > deadline:
                return Outcome(Status.TIMED_OUT, f"The job ran out of time after {seconds:g} s.")
        outcome: Outcome = worker.connection.recv()
        return outcome

    def _remove(self, worker: _Worker) -> None:
        self._workers.discard(worker)
        worker.kill()


async def _readable(connection: Connection, seconds: float | None) -> bool:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection.fileno(), ready.set)
    try:
        async with asyncio.timeout(seconds):
            return await ready.wait()
    except TimeoutError:
        return False
    finally:
        loop.remove_reader(connection.fileno())
