"""The weekly review's items for a Synthesis workspace."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from steward_core.formats.synthesis import codes
from steward_core.formats.synthesis.freshness import overdue_clause
from steward_core.formats.synthesis.parse import first_date, without_stamp
from steward_core.formats.synthesis.statuses import (
    active_after_closing,
    late_activity,
)
from steward_core.formats.synthesis.structure import CONTEXT_LIMIT
from steward_core.formats.synthesis.workspace import Location, Project, Workspace
from steward_core.git.commits import Commit
from steward_core.model.findings import ItemKind, Rule
from steward_core.model.weekly import WeeklyItem
from steward_core.quoting import plural, quote
from steward_core.rules.weekly import file_item, oldest_first, with_line_ages
from steward_core.text.dates import days_since

_QUIET_DAYS = 30
_ARCHIVE_AT_LINES = 120
_NO_BLOCKER = re.compile(r"[\W_]*+(?:none\b(?! of\b)|n/a\b|$)", re.IGNORECASE)
_PAUSING_KEYS = {"blocked_by": "is blocked by", "wake_when": "wakes when"}


def weekly_items(workspace: Workspace) -> list[WeeklyItem]:
    """An item that has no owner goes to whoever last committed to its project."""
    ctx, commits = workspace.ctx, workspace.activity.last_commits(workspace.projects)
    live = [project for project in workspace.written if project.is_live]
    unfinished = [project for project in workspace.written if not project.entry.is_terminal]
    committed_on = {id: commit.authored_on for id, commit in commits.items()}
    last_active = {p: p.last_activity or committed_on.get(p.id) for p in unfinished}
    holdups = [item for project in live for item in _holdups(project, ctx.today)]
    unstamped = with_line_ages(ctx, [item for item in holdups if item.aged_by_line])
    groups = (
        [item for project in live for item in _overdue(project, ctx.today)],
        [item for item in holdups if not item.aged_by_line] + unstamped,
        [item for p, day in last_active.items() for item in _paused(p, days_since(day, ctx.today))],
        [item for p, day in last_active.items() for item in _quiet(p, day, ctx.today)],
        list(_closed_early(workspace)),
        list(_overgrown(workspace, unfinished)),
    )
    items = (item for group in groups for item in oldest_first(group))
    return [_owned(item, commits.get(item.id or "")) for item in items]


def _owned(item: WeeklyItem, commit: Commit | None) -> WeeklyItem:
    return replace(item, owner=commit.author) if commit and not item.owner else item


def _overdue(project: Project, today: date) -> Iterator[WeeklyItem]:
    for bullet in project.state.bullets:
        if (stamp := bullet.stamp) and stamp.is_overdue(today):
            summary = f"{quote(bullet.text)} {overdue_clause(stamp)}."
            location, age = project.in_context(bullet.line), days_since(stamp.day, today)
            item = _item(codes.ITEM_OVERDUE, project, location, summary, age)
            yield replace(item, subject=bullet.key)


def _holdups(project: Project, today: date) -> Iterator[WeeklyItem]:
    """Blocked and waiting items, except those that are listed as overdue."""
    found = [
        (bullet.line, f"It is waiting on {quote(bullet.text)}.", bullet.key, bullet.stamp)
        for bullet in project.state.bullets
        if bullet.is_waiting and not (bullet.stamp and bullet.stamp.is_overdue(today))
    ]
    for line, value in project.state.blockers:
        if not _NO_BLOCKER.match(value):
            text, stamp = without_stamp(value)
            found.append((line, f"It is blocked by {quote(text)}.", f"blockers {text}", stamp))
    for line, summary, subject, stamp in found:
        age = days_since(stamp.day if stamp else None, today)
        item = _item(codes.WAITING, project, project.in_context(line), summary, age)
        yield replace(item, subject=subject, aged_by_line=age is None)


def _paused(project: Project, age: int | None) -> Iterator[WeeklyItem]:
    entry = project.entry
    reasons = ["It is paused."] if entry.status == "paused" else []
    for key, phrase in _PAUSING_KEYS.items():
        if value := entry.text(key):
            reasons.append(f"It {phrase} {quote(value)}.")
    if reasons:
        yield _item(codes.PAUSED, project, project.in_index("status"), " ".join(reasons), age)


def _quiet(project: Project, last_active: date | None, today: date) -> Iterator[WeeklyItem]:
    age = days_since(last_active, today)
    is_bounded = project.entry.text("bounded").lower() not in ("false", "no", "off")
    if project.entry.status == "active" and is_bounded and (age or 0) > _QUIET_DAYS:
        summary = f"It is active, but has been quiet since `{last_active}`."
        yield _item(codes.QUIET, project, project.in_context(), summary, age)


def _closed_early(workspace: Workspace) -> Iterator[WeeklyItem]:
    late = set(active_after_closing(workspace))
    for project in (p for p in workspace.written if p.entry.is_terminal):
        age = days_since(first_date(project.entry.text("completed_date")), workspace.ctx.today)
        if items := [bullet for bullet in project.state.bullets if bullet.is_open]:
            summary = f"It is finished, but has {plural(len(items), 'open item')}."
            location = project.in_context(items[0].line)
            yield _item(codes.CLOSED_WITH_OPEN_ITEMS, project, location, summary, age)
        if project in late:
            summary, location = f"It {late_activity(project)}.", project.in_index("status")
            yield _item(codes.ACTIVITY_AFTER_CLOSE, project, location, summary, age)


def _overgrown(workspace: Workspace, projects: list[Project]) -> Iterator[WeeklyItem]:
    ctx = workspace.ctx
    long = {p.document.path: p for p in projects if p.document.lines[_ARCHIVE_AT_LINES:]}
    commits = ctx.last_touches(long)
    for path, project in long.items():
        summary = f"Its context has {len(project.document.lines):,} of {CONTEXT_LIMIT.lines} lines."
        age = days_since(commits[path].authored_on if path in commits else None, ctx.today)
        location = project.in_context(_ARCHIVE_AT_LINES + 1)
        yield _item(codes.ARCHIVE_DUE, project, location, summary, age)


def _item(
    kind: ItemKind | Rule, project: Project, location: Location, summary: str, age: int | None
) -> WeeklyItem:
    return replace(file_item(kind, *location, project.title, summary, age), id=project.id)
