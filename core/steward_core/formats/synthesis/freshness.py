"""Checks that the context and the index keep up with the log, the commits and the calendar."""

import re
from collections.abc import Iterator, Mapping
from datetime import date

from steward_core.formats.synthesis import codes
from steward_core.formats.synthesis.parse import Stamp, dates_in, first_date, ordinals
from steward_core.formats.synthesis.statuses import value_fix
from steward_core.formats.synthesis.workspace import LastSession, Project, Workspace
from steward_core.git.commits import Commit
from steward_core.model.findings import Finding, Fix
from steward_core.quoting import plural, quote
from steward_core.rules.fixes import line_fix
from steward_core.text.lines import Line

_GRACE_DAYS = 1


def check_freshness(workspace: Workspace) -> Iterator[Finding]:
    dated = [p for p in workspace.written if p.last_sessions and not p.is_over]
    commits = workspace.activity.last_work([project.id for project in dated])
    for project in dated:
        for field in project.last_sessions:
            if project.is_live and project.newest_day:
                yield from _against_log(workspace, project, field, project.newest_day)
            if project.id in commits:
                yield from _against_commit(project, field, commits[project.id])
    for project in workspace.written:
        for subject, line, problem in _behind(project):
            message = f"In the context of {project.label}, {problem}. Bring it up to date."
            yield project.finding(codes.HEADER_BEHIND, project.in_context(line), message, subject)


def _states(project: Project, field: LastSession) -> str:
    return f"`{field.label}` of {project.label} is `{field.day}`"


def _against_log(
    workspace: Workspace, project: Project, field: LastSession, newest: date
) -> Iterator[Finding]:
    states = f"{_states(project, field)}, but its newest session entry is dated `{newest}`."
    if field.day < newest:
        fix = _date_fix(workspace, project, field, newest)
        message = f"{states} Set it to that date."
        yield project.finding(
            codes.LAST_SESSION_STALE, field.location, message, field.label, fix=fix
        )
    elif field.day > newest and str(field.day) not in dates_in(project.document.headings):
        message = f"{states} Log that session, or correct the date."
        yield project.finding(codes.LAST_SESSION_AHEAD, field.location, message, field.label)


def _date_fix(workspace: Workspace, project: Project, field: LastSession, day: date) -> Fix | None:
    """A fix for a bare date only, since words beside a date describe the earlier session."""
    path, line = field.location
    if path == project.index_path:
        return value_fix(workspace, project, field.label, str(day))
    stated = project.state.field(field.label)
    if not (line and stated and stated.text == str(field.day)):
        return None
    old = project.document.lines[line - 1]
    new = re.sub(rf"(?i)(session[*_:\s]++){field.day}", rf"\g<1>{day}", old, count=1)
    return line_fix(path, line, new) if new != old else None


def _against_commit(project: Project, field: LastSession, commit: Commit) -> Iterator[Finding]:
    if (commit.authored_on - field.day).days > _GRACE_DAYS:
        message = (
            f"{_states(project, field)}, but commit `{commit.id[:7]}` changed the project on "
            f"`{commit.authored_on}`. Log that session, and update the date."
        )
        yield project.finding(codes.BEHIND_COMMITS, field.location, message, field.label)


def _behind(project: Project) -> Iterator[tuple[str, int, str]]:
    """Yields a subject, a line and a problem."""
    logged: dict[str, int] = {}
    for session in project.newest_sessions:
        logged |= {w: max(n, logged.get(w, n)) for w, n in ordinals(session.title).items()}
    phase, last = (project.state.field(n) or Line(1, "") for n in ("Phase", "Last session"))
    yield from _below("Phase", phase, logged, "the log")
    yield from _below("Last session", last, logged, "the log")
    reported = {word for word, n in ordinals(last.text).items() if n < logged.get(word, n)}
    ahead = {word: n for word, n in ordinals(phase.text).items() if word not in reported}
    yield from _below("Last session", last, ahead, "`Phase`")
    for count, state in enumerate(project.state.states):
        day, newest = first_date(state.text), project.newest_day
        if day and newest and day < newest:
            problem = f"`State as of` is `{day}`, while the newest session is dated `{newest}`"
            yield f"state {count}", state.number, problem
        elif below := next(_below("State as of", state, logged, "the log"), None):
            yield f"state {count}", state.number, below[2]


def _below(
    label: str, field: Line, reached: Mapping[str, int], source: str
) -> Iterator[tuple[str, int, str]]:
    for word, number in ordinals(field.text).items():
        if number < reached.get(word, number):
            problem = (
                f"`{label}` is at {word} {number}, while {source} is at {word} {reached[word]}"
            )
            yield f"{label} {word}", field.number, problem


def check_items(workspace: Workspace) -> Iterator[Finding]:
    today = workspace.ctx.today
    for project in (project for project in workspace.written if project.is_live):
        for bullet in project.state.bullets:
            location = project.in_context(bullet.line)
            item = f"The item {quote(bullet.text, 100)} of {project.label}"
            if bullet.stamp and bullet.stamp.is_overdue(today):
                message = f"{item} {overdue_clause(bullet.stamp)}. {codes.ITEM_OVERDUE.remedy}"
                yield project.finding(codes.ITEM_OVERDUE, location, message, bullet.key)
            elif not bullet.stamp and bullet.is_open and project.state.has_stamps:
                message = f"{item} has no date stamp. End it with `(as of YYYY-MM-DD)`."
                yield project.finding(codes.ITEM_UNSTAMPED, location, message, bullet.key)


def overdue_clause(stamp: Stamp) -> str:
    """Says that a stamp is overdue. It gives no age, so that a comment does not change daily."""
    if stamp.day is None:
        return f"is stamped `{stamp.written}`, which is not a valid date"
    period = plural(stamp.review_days, "day")
    return f"is stamped `{stamp.written}`, and was due for review {period} later"
