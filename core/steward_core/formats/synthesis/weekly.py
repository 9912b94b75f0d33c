"""The weekly review's items for a Synthesis workspace."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from steward_core.formats.synthesis import codes
from steward_core.formats.synthesis.freshness import REVIEW_STEP, overdue_clause
from steward_core.formats.synthesis.parse import first_date, without_stamp
from steward_core.formats.synthesis.statuses import (
    ACTIVITY_STEP,
    ITEMS_STEP,
    active_after_closing,
    late_activity,
)
from steward_core.formats.synthesis.structure import CONTEXT_LINES
from steward_core.formats.synthesis.workspace import Location, Project, Workspace
from steward_core.git.commits import Commit
from steward_core.model.weekly import WeeklyItem
from steward_core.quoting import plural, quote
from steward_core.rules.weekly import oldest_first, with_line_ages
from steward_core.text.dates import days_since

_QUIET_DAYS = 30
_ARCHIVE_AT_LINES = 120
_NO_BLOCKER = re.compile(r"[\W_]*+(?:none\b(?! of\b)|n/a\b|$)", re.IGNORECASE)


def weekly_items(workspace: Workspace) -> list[WeeklyItem]:
    review = _Review(workspace)
    groups = (
        review.overdue(),
        review.held_up(),
        review.paused(),
        review.quiet(),
        review.unfinished(),
        review.overgrown(),
    )
    return [review.owned(item) for group in groups for item in oldest_first(group)]


class _Review:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._ctx = workspace, workspace.ctx
        self._live = [project for project in workspace.written if project.is_live]
        self._open = [project for project in workspace.written if not project.entry.is_terminal]
        self._commits: dict[str, Commit] = workspace.activity.last_commits(workspace.projects)

    def overdue(self) -> Iterator[WeeklyItem]:
        for project in self._live:
            for bullet in project.state.bullets:
                if (stamp := bullet.stamp) and stamp.is_overdue(self._ctx.today):
                    summary = f"{quote(bullet.text)} {overdue_clause(stamp)}."
                    location, kind = project.in_context(bullet.line), codes.ITEM_OVERDUE.code
                    item = self._item(kind, project, location, summary, REVIEW_STEP, stamp.day)
                    yield replace(item, subject=bullet.key)

    def held_up(self) -> list[WeeklyItem]:
        """Blocked and waiting items, except those that are listed as overdue."""
        stamped: list[WeeklyItem] = []
        unstamped: list[WeeklyItem] = []
        for project in self._live:
            for line, summary, subject, day in self._holdups(project):
                location = project.in_context(line)
                kind, step = codes.WAITING.code, codes.WAITING.remedy
                item = self._item(kind, project, location, summary, step, day)
                item = replace(item, subject=subject, aged_by_line=not day)
                (stamped if day else unstamped).append(item)
        return stamped + with_line_ages(self._ctx, unstamped)

    def paused(self) -> Iterator[WeeklyItem]:
        for project in self._open:
            entry, is_paused = project.entry, project.entry.status == "paused"
            reasons = ["It is paused."] * is_paused + [
                f"It {phrase} {quote(entry.text(key))}."
                for key, phrase in (("blocked_by", "is blocked by"), ("wake_when", "wakes when"))
                if entry.text(key)
            ]
            if reasons:
                location, step = project.in_index("status"), codes.PAUSED.remedy
                day = self._last_activity(project)
                yield self._item(codes.PAUSED.code, project, location, " ".join(reasons), step, day)

    def quiet(self) -> Iterator[WeeklyItem]:
        for project in (project for project in self._open if project.entry.status == "active"):
            day = self._last_activity(project)
            is_bounded = project.entry.text("bounded").lower() not in ("false", "no", "off")
            if is_bounded and day and (self._ctx.today - day).days > _QUIET_DAYS:
                summary = f"It is active, but has been quiet since `{day}`."
                step = codes.QUIET.remedy
                yield self._item(
                    codes.QUIET.code, project, project.in_context(), summary, step, day
                )

    def unfinished(self) -> Iterator[WeeklyItem]:
        late = set(active_after_closing(self._workspace))
        for project in (p for p in self._workspace.written if p.entry.is_terminal):
            day = first_date(project.entry.text("completed_date"))
            if items := [bullet for bullet in project.state.bullets if bullet.is_open]:
                summary = f"It is finished, but has {plural(len(items), 'open item')}."
                kind, location = (
                    codes.CLOSED_WITH_OPEN_ITEMS.code,
                    project.in_context(items[0].line),
                )
                yield self._item(kind, project, location, summary, ITEMS_STEP, day)
            if project in late:
                summary = f"It {late_activity(project)}."
                kind, location = codes.ACTIVITY_AFTER_CLOSE.code, project.in_index("status")
                yield self._item(kind, project, location, summary, ACTIVITY_STEP, day)

    def overgrown(self) -> Iterator[WeeklyItem]:
        long = {p.document.path: p for p in self._open if p.document.lines[_ARCHIVE_AT_LINES:]}
        history = self._ctx.history
        commits = history.last_touches(self._ctx.tip, long) if history.is_complete else {}
        for path, project in long.items():
            summary = f"Its context has {len(project.document.lines):,} of {CONTEXT_LINES} lines."
            step = codes.ARCHIVE_DUE.remedy
            day = commits[path].authored_on if path in commits else None
            location = project.in_context(_ARCHIVE_AT_LINES + 1)
            yield self._item(codes.ARCHIVE_DUE.code, project, location, summary, step, day)

    def owned(self, item: WeeklyItem) -> WeeklyItem:
        """Assigns an item that has no owner to whoever last committed to its project."""
        commit = self._commits.get(item.id or "")
        return replace(item, owner=commit.author) if commit and not item.owner else item

    def _holdups(self, project: Project) -> Iterator[tuple[int, str, str, date | None]]:
        for bullet in (bullet for bullet in project.state.bullets if bullet.is_waiting):
            stamp = bullet.stamp
            if not (stamp and stamp.is_overdue(self._ctx.today)):
                summary = f"It is waiting on {quote(bullet.text)}."
                yield bullet.line, summary, bullet.key, stamp.day if stamp else None
        for line, value in project.state.blockers:
            if not _NO_BLOCKER.match(value):
                text, stamp = without_stamp(value)
                day = stamp.day if stamp else None
                yield line, f"It is blocked by {quote(text)}.", f"blockers {text}", day

    def _last_activity(self, project: Project) -> date | None:
        commit = self._commits.get(project.id)
        return project.last_activity or (commit.authored_on if commit else None)

    def _item(
        self,
        kind: str,
        project: Project,
        location: Location,
        summary: str,
        step: str,
        day: date | None,
    ) -> WeeklyItem:
        age = days_since(day, self._ctx.today)
        return WeeklyItem(kind, *location, project.title, summary, step, project.id, age)
