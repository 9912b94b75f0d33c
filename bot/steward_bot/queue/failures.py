"""The last error of each job that has not succeeded since, and which jobs are stopped."""

import time

from sqlalchemy import Connection, text

from steward_bot.queue.job import Job, Kind

KEEP_SECONDS = 7 * 86_400

_RECORD = text("""
    INSERT INTO steward_failures
    VALUES (:key, :installation, :repository, :kind, :name, :subject, :error, :at, :stopped_on)
    ON CONFLICT (key) DO UPDATE SET
        name = excluded.name, error = excluded.error, at = excluded.at,
        stopped_on = excluded.stopped_on""")
_STOPPED_ON = text("SELECT stopped_on FROM steward_failures WHERE key = :key")
_CLEAR = text("DELETE FROM steward_failures WHERE key = :key")
_CLEAR_ALL = text("""DELETE FROM steward_failures
    WHERE installation = :installation AND (repository = :repository OR :repository = 0)""")
_PRUNE = text(f"""DELETE FROM steward_failures
    WHERE at < :before AND (stopped_on IS NULL OR kind <> '{Kind.PULL}')""")


def record(connection: Connection, job: Job, error: str, stopped_on: str | None = None) -> None:
    """Stores a job's error. With `stopped_on`, the job is skipped until its input changes."""
    fields = ("key", "installation", "repository", "name", "subject")
    values = {field: getattr(job, field) for field in fields} | {
        "kind": job.kind.value,
        "error": error.replace("\0", "").encode(errors="replace").decode(),
        "at": time.time(),
        "stopped_on": stopped_on,
    }
    connection.execute(_RECORD, values)


def stopped_on(connection: Connection, job: Job) -> str | None:
    version: str | None = connection.scalar(_STOPPED_ON, {"key": job.key})
    return version


def clear(connection: Connection, job: Job) -> None:
    connection.execute(_CLEAR, {"key": job.key})


def clear_all(connection: Connection, installation: int, repository: int) -> None:
    """Deletes the errors of one repository or, with 0, of the whole installation."""
    connection.execute(_CLEAR_ALL, {"installation": installation, "repository": repository})


def prune(connection: Connection) -> None:
    """Deletes old errors. A stopped pull request is kept, or the sweep would start it again."""
    connection.execute(_PRUNE, {"before": time.time() - KEEP_SECONDS})
