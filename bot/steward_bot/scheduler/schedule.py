"""When a repository's weekly review is due."""

from collections import Counter
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from cronsim import CronSim
from sqlalchemy import Connection, text

from steward_bot.queue.job import Job, Kind
from steward_core.config.model import ReviewConfig

AT_ONCE = 0  # as a repository's next review: its first, which waits for no schedule
BATCH = 50
# GitHub lets an installation create 500 things an hour, and pull requests need their share.
UNSPREAD, SPACING = 20, 10

_DUE = text("SELECT * FROM steward_repositories WHERE next_review <= :now ORDER BY id LIMIT :batch")
_ADVANCE = text("""UPDATE steward_repositories SET next_review = :next, reviewed = 1
    WHERE id = :id AND next_review = :due""")
_BACKLOG = text(f"""SELECT installation, count(*) FROM steward_jobs
    WHERE key LIKE '{Kind.WEEKLY}:%' GROUP BY 1""")


def next_time(schedule: str | None, timezone: str, after: float) -> float | None:
    if schedule is None:
        return None
    times = CronSim(schedule, datetime.fromtimestamp(after, ZoneInfo(timezone)))
    # In the hour that comes twice when the clocks go back, the first answer may lie in the past.
    return next((time.timestamp() for time in times if time.timestamp() > after), None)


def is_scheduled(review: ReviewConfig, period: str) -> bool:
    """Whether the schedule includes that time. The job may come from an older schedule."""
    time = datetime.fromisoformat(period).timestamp()
    return next_time(review.schedule, review.timezone, time - 1) == time


def spread(position: int) -> float:
    """The delay of the job at this position among an installation's, to spread their writes."""
    return max(0, position + 1 - UNSPREAD) * SPACING


def take_due(connection: Connection, now: float) -> list[Job]:
    """Returns one job for each due repository, and advances its schedule past `now`."""
    rows = connection.execute(_DUE, {"now": now, "batch": BATCH}).all()
    if not rows:
        return []
    backlog: Counter[int] = Counter(dict(connection.execute(_BACKLOG).all()))
    jobs = []
    for row in rows:
        following = next_time(row.schedule, row.timezone, now)
        change = {"id": row.id, "due": row.next_review, "next": following}
        if not connection.execute(_ADVANCE, change).rowcount:
            continue  # another replica was quicker
        is_first = row.next_review == AT_ONCE
        period = datetime.fromtimestamp(now if is_first else row.next_review, UTC)
        jobs.append(
            Job(
                Kind.WEEKLY,
                row.installation,
                row.id,
                row.name,
                detail=period.isoformat(timespec="seconds"),
                force=is_first,
                prompted=False,
                delay=spread(backlog[row.installation]),
            )
        )
        backlog[row.installation] += 1
    return jobs
