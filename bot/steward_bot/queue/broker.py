"""DBOS as a plain queue of tickets. No other module knows it."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence

from dbos import DBOS, DBOSClient, DBOSConfig, EnqueueOptions, WorkflowSerializationFormat, error
from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from steward_bot.queue.database import POSTGRES_OPTIONS, Database, unusable
from steward_bot.queue.ledger import Ticket
from steward_bot.settings import SettingError, Settings

# These are stored with every ticket, and DBOS recovers only tickets of its own version.
# They must not change with a release.
_APPLICATION, _VERSION, _QUEUE, _WORKFLOW = "context-steward", "jobs-v1", "jobs", "job"
_SPENT = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
_URGENT, _ROUTINE = 1, 2


class Broker:
    """DBOS is one per process, and so is this. Methods that read or write the database block."""

    def __init__(self, settings: Settings, database: Database, replica: str) -> None:
        self.replica = replica
        self._settings = settings
        self._workers = workers = settings.workers
        # Installations take turns, and a third of the workers is kept from any one of them.
        self._share = max(1, workers - max(1, workers // 3))
        self._config = _configuration(settings, database, replica)
        self._client = DBOSClient(
            system_database_engine=database.engine,
            application_name=_APPLICATION,
            retry_connection_errors=False,
            lazy=True,
        )
        self._is_running = False

    async def start(self, redeem: Callable[[str], Awaitable[None]]) -> None:
        """From now on `redeem` is awaited, on this event loop, for each ticket whose turn comes."""

        @DBOS.workflow(name=_WORKFLOW)
        async def job(ticket: str) -> None:
            # The worker is free only once DBOS has stored the outcome, at the task's end.
            if task := asyncio.current_task():
                task.add_done_callback(lambda _: self.wake())
            await redeem(ticket)

        # With a handler in place DBOS adds none of its own, and its lines take our form.
        logging.getLogger("dbos").addHandler(logging.NullHandler())
        logging.getLogger("dbos").propagate = True
        try:
            DBOS(config=self._config)
            DBOS.launch()
        except (SQLAlchemyError, error.DBOSException) as failure:
            raise SettingError(unusable(self._settings, failure)) from None
        self._is_running = True
        await DBOS.register_queue_async(
            _QUEUE,
            worker_concurrency=self._workers,
            partition_worker_concurrency=self._share,
            polling_interval_sec=0.5,
            on_conflict="always_update",
        )

    def stop(self) -> None:
        self._is_running = False
        DBOS.destroy(destroy_registry=True)

    def enqueue(self, connection: Connection, ticket: Ticket) -> None:
        """As part of the caller's transaction."""
        options: EnqueueOptions = {
            "workflow_name": _WORKFLOW,
            "workflow_id": ticket.id,
            "app_version": _VERSION,
            "queue_name": _QUEUE,
            "queue_partition_key": str(ticket.installation),
            "priority": _URGENT if ticket.prompted else _ROUTINE,
            "serialization_type": WorkflowSerializationFormat.PORTABLE,
        }
        if (delay := ticket.due - time.time()) > 0:
            options["delay_seconds"] = delay
        self._client.enqueue_in_transaction(connection, options, ticket.id)

    def wake(self) -> None:
        """Spares a new ticket the wait for the next poll."""
        if self._is_running:
            DBOS.wake_queue(_QUEUE)

    def has_room(self, running: Counter[int], installation: int) -> bool:
        """Whether one more could start here, given how many of each installation's are running."""
        return running.total() < self._workers and running[installation] < self._share

    def claims(self) -> dict[str, str]:
        """The replica that holds each ticket now being redeemed."""
        running = self._client.list_workflows(status="PENDING", load_input=False, load_output=False)
        return {workflow.workflow_id: workflow.executor_id or "" for workflow in running}

    def take_over(self, replicas: Sequence[str]) -> int:
        """Puts their unfinished tickets back in the queue, and says how many."""
        return len(DBOS.recover_workflows(list(replicas)))

    def void(self, tickets: Sequence[str]) -> None:
        """They count as spent."""
        self._client.cancel_workflows(list(tickets))

    def spent_tickets(self, limit: int) -> list[str]:
        spent = self._client.list_workflows(
            status=_SPENT, limit=limit, load_input=False, load_output=False
        )
        return [workflow.workflow_id for workflow in spent]

    def delete(self, tickets: Sequence[str]) -> None:
        self._client.delete_workflows(list(tickets))


def _configuration(settings: Settings, database: Database, replica: str) -> DBOSConfig:
    return {
        "name": _APPLICATION,
        "application_version": _VERSION,
        "executor_id": replica,
        "system_database_url": database.engine.url.render_as_string(hide_password=False),
        "db_engine_kwargs": {"connect_args": dict(POSTGRES_OPTIONS) if database.is_shared else {}},
        "sys_db_pool_size": 6,
        "sys_db_idle_transaction_timeout_sec": max(settings.takeover_after, 5),
        "use_listen_notify": False,
        "enable_otlp": False,
        "log_level": "WARNING",
    }
