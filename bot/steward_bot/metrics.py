"""What /metrics shows. No label names a repository or an account."""

from collections.abc import Mapping

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from steward_bot.github.connection import Call

_SECONDS = (0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 900)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.webhooks = Counter(
            "steward_webhooks", "Deliveries, by our answer.", ["status"], registry=registry
        )
        self.job_seconds = Histogram(
            "steward_job_seconds",
            "How long each run of a job took.",
            ["kind", "outcome"],
            buckets=_SECONDS,
            registry=registry,
        )
        self.job_failures = Counter(
            "steward_job_failures", "Runs that failed, retried or not.", registry=registry
        )
        self.takeovers = Counter(
            "steward_jobs_taken_over", "Jobs resumed for a dead process.", registry=registry
        )
        self._verdicts = Counter(
            "steward_verdicts", "Verdicts published, by outcome.", ["outcome"], registry=registry
        )
        self._overrides = Counter(
            "steward_overrides", "Verdicts that the override label let pass.", registry=registry
        )
        self._depth = Gauge(
            "steward_jobs", "Queue depth, across all replicas.", ["state"], registry=registry
        )
        self._database_up = Gauge(
            "steward_database_up", "Whether the database answers.", registry=registry
        )
        self._calls = Counter(
            "steward_github_requests",
            "REST API calls; status 0 is no answer.",
            ["method", "status"],
            registry=registry,
        )
        self._remaining = Gauge(
            "steward_github_rate_limit_remaining",
            "Calls left this hour, as GitHub last said, by installation id.",
            ["installation"],
            registry=registry,
        )

    def count_call(self, call: Call) -> None:
        self._calls.labels(call.method, call.status).inc()
        if call.installation is not None and call.remaining is not None:
            self._remaining.labels(call.installation).set(call.remaining)

    def count_verdict(self, outcome: str) -> None:
        self._verdicts.labels(outcome).inc()
        self._overrides.inc(outcome == "overridden")

    def render(self, depth: Mapping[str, int] | None) -> bytes:
        """Without a depth, as when the database is down, none is shown rather than a stale one."""
        self._database_up.set(depth is not None)
        self._depth.clear()
        for state, count in (depth or {}).items():
            self._depth.labels(state).set(count)
        return generate_latest(self._registry)
