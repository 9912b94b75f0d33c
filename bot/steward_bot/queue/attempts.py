"""Runs a job once, and decides what follows a failure: wait, try again, or own up in a check."""

import asyncio
import logging
import random
import time
from dataclasses import dataclass
from typing import Protocol

from steward_bot import logs
from steward_bot.github.errors import Gone, RateLimited
from steward_bot.metrics import Metrics
from steward_bot.queue.job import Again, Job, Kind
from steward_bot.queue.ledger import Run
from steward_bot.settings import Settings
from steward_core.errors import LimitError, StewardError

log = logging.getLogger(__name__)

REPORT_AFTER = 6  # failures; with the default backoff that is half a minute
GIVE_UP_AFTER = 35  # about a day for a weekly review; a sweep brings back the rest
MAX_STARTS = 5  # a job that was cut short this often may be what kills the process
# A slow failure counts once more for each such span, so that its check is not long in coming.
SLOW_FAILURE = 15
WARM_TIMEOUT = 100

_WITH_CHECKS = (Kind.PULL, Kind.GROUP)


class Work(Protocol):
    async def perform(self, job: Job) -> None: ...

    async def report_failure(self, job: Job, reason: str) -> None: ...

    def is_warm(self, job: Job) -> bool: ...


@dataclass(frozen=True, slots=True)
class Attempts:
    work: Work
    settings: Settings
    metrics: Metrics

    async def run(self, run: Run) -> Again | None:
        job, started = run.job, time.monotonic()
        with logs.context(
            delivery=job.delivery,
            job=job.kind.value,
            installation=job.installation,
            repository=job.name or job.repository,
            subject=job.subject,
        ):
            outcome, again = await self._attempt(run, started)
            seconds = time.monotonic() - started
            self.metrics.job_seconds.labels(job.kind, outcome).observe(seconds)
            fields = {"outcome": outcome, "seconds": round(seconds, 3)}
            fields |= {"retry_in": round(again.delay, 1)} if again else {}
            is_routine = outcome == "done" and not job.prompted and job.kind not in _WITH_CHECKS
            log.log(logging.DEBUG if is_routine else logging.INFO, "Job ended", extra=fields)
        return again

    async def _attempt(self, run: Run, started: float) -> tuple[str, Again | None]:
        try:
            if run.starts > MAX_STARTS:
                raise LimitError(f"The server stopped {MAX_STARTS} times while working on this.")
            async with asyncio.timeout(self._timeout(run)):
                await self.work.perform(run.job)
        except RateLimited as limit:
            return "rate_limited", _after(limit, run.failures)
        except Gone as error:
            log.info("%s", error)
            return "gone", None
        except Exception as error:
            self.metrics.job_failures.inc()
            _log_failure(error)
            failures = _count_failure(run, time.monotonic() - started)
            return "failed", await self._after_failure(run.job, error, failures)
        return "done", None

    async def _after_failure(self, job: Job, error: Exception, failures: int) -> Again | None:
        is_permanent = isinstance(error, LimitError)
        if job.kind not in _WITH_CHECKS:
            return None if is_permanent else self._backoff(failures, doublings=12)
        if failures < REPORT_AFTER and not is_permanent:
            return self._backoff(failures, doublings=6)
        try:
            async with asyncio.timeout(WARM_TIMEOUT):
                await self.work.report_failure(job, _reason(error))
        except RateLimited as limit:
            return _after(limit, failures)
        except Gone:
            return None
        except Exception as second:
            _log_failure(second)
            return self._backoff(failures, doublings=6)
        # One more round soon, as most causes pass; after that it is left to the sweep.
        is_worth_more = job.prompted and not is_permanent
        return Again(60 * self.settings.retry_delay, 0, answered=True) if is_worth_more else None

    def _backoff(self, failures: int, doublings: int) -> Again | None:
        if failures >= GIVE_UP_AFTER:
            log.error("Giving up on a job that keeps failing")
            return None
        delay = self.settings.retry_delay * 2 ** min(failures - 1, doublings)
        return Again(delay * random.uniform(0.8, 1), failures)

    def _timeout(self, run: Run) -> float:
        """Somebody who waits on a cached repository hears soon; the later round gets longer."""
        is_awaited = run.job.prompted and run.job.kind in _WITH_CHECKS
        is_quick = is_awaited and self.work.is_warm(run.job)
        return min(self.settings.job_timeout, WARM_TIMEOUT if is_quick else float("inf"))


def _count_failure(run: Run, seconds: float) -> int:
    failures = run.failures + 1
    if run.job.kind not in _WITH_CHECKS:
        return failures
    return max(failures, min(failures + int(seconds // SLOW_FAILURE), REPORT_AFTER))


def _after(limit: RateLimited, failures: int) -> Again:
    return Again(max(limit.retry_after, 0.5), failures)


def _reason(error: Exception) -> str:
    """For the check, where anyone may read it. A bug's own message could hold anything."""
    if isinstance(error, StewardError):
        return logs.redact(str(error))
    if isinstance(error, TimeoutError):
        return "The review ran out of time."
    return "Context Steward hit an internal error; its log has the details."


def _log_failure(error: Exception) -> None:
    if isinstance(error, StewardError | TimeoutError):
        log.warning("%s", _reason(error))
    else:
        log.error("Internal error", exc_info=error)
