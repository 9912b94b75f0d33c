"""Whether the context and the index keep up with the log, and with the commits."""

import re
from collections.abc import Iterator, Mapping
from datetime import date

from steward_core.formats.synthesis import codes
from steward_core.formats.synthesis.index_edits import value_fix
from steward_core.formats.synthesis.projects import LastSession, Project
from steward_core.formats.synthesis.sessions import dates_in, first_date, ordinals
from steward_core.formats.synthesis.workspace import Workspace
from steward_core.git.commits import Commit
from steward_core.model.findings import Finding, Fix
from steward_core.rules.fixes import line_fix
from steward_core.text.markdown import Line

_GRACE_DAYS = 1


def check(workspace: Workspace) -> Iterator[Finding]:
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
    states = f"{_states(project, field)}, but its newest session entry is of `{newest}`."
    if field.day < newest:
        fix = _date_fix(workspace, project, field, newest)
        message = f"{states} Set it to that date."
        yield project.finding(codes.LAST_SESSION_STALE, field.place, message, field.label, fix=fix)
    elif field.day > newest and str(field.day) not in dates_in(project.context.headings):
        message = f"{states} Log that session, or correct the date."
        yield project.finding(codes.LAST_SESSION_AHEAD, field.place, message, field.label)


def _date_fix(workspace: Workspace, project: Project, field: LastSession, day: date) -> Fix | None:
    """Only for a bare date: words beside it are about the earlier session."""
    path, line = field.place
    if path == project.index_path:
        return value_fix(workspace, project, field.label, str(day))
    stated = project.context.field(field.label)
    if not (line and stated and stated.text == str(field.day)):
        return None
    old = project.document.lines[line - 1]
    new = re.sub(rf"(\*\*Last session:\*\*\s*+){field.day}", rf"\g<1>{day}", old, count=1)
    return line_fix(path, line, new) if new != old else None


def _against_commit(project: Project, field: LastSession, commit: Commit) -> Iterator[Finding]:
    if (commit.authored_on - field.day).days > _GRACE_DAYS:
        message = (
            f"{_states(project, field)}, but `{commit.id[:7]}` worked on it on "
            f"`{commit.authored_on}`. Log that session, and update the date."
        )
        yield project.finding(codes.BEHIND_COMMITS, field.place, message, field.label)


def _behind(project: Project) -> Iterator[tuple[str, int, str]]:
    """Yields a subject, a line and a problem."""
    logged: dict[str, int] = {}
    for session in project.newest_sessions:
        logged |= {w: max(n, logged.get(w, n)) for w, n in ordinals(session.title).items()}
    phase, last = (project.context.field(n) or Line(1, "") for n in ("Phase", "Last session"))
    yield from _below("Phase", phase, logged, "the log")
    yield from _below("Last session", last, logged, "the log")
    reported = {word for word, n in ordinals(last.text).items() if n < logged.get(word, n)}
    ahead = {word: n for word, n in ordinals(phase.text).items() if word not in reported}
    yield from _below("Last session", last, ahead, "`Phase`")
    for count, state in enumerate(project.context.states):
        day, newest = first_date(state.text), project.newest_day
        if day and newest and day < newest:
            problem = f"`State as of` is `{day}`, while the newest session is of `{newest}`"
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
