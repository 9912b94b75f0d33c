"""Checks a project's status in the index and its context, and what a finished one leaves open."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from steward_core.formats.synthesis import codes
from steward_core.formats.synthesis.index import STATUSES
from steward_core.formats.synthesis.parse import first_date
from steward_core.formats.synthesis.workspace import Project, Workspace
from steward_core.model.findings import Finding, Fix
from steward_core.quoting import plural, quote, quote_all
from steward_core.rules.fixes import line_fix

_RETIRED = {
    "new": "`active`, or `paused` until work starts",
    "complete": "`completed`",
    "superseded": "`archived`, with `superseded_by`",
}

_REVIEWED = "post_close_reviewed_through"

_PLAIN_PAIR = re.compile(r"""([ -]*+(\w++): ++["']?)([\w-]++)(["']?\s*+(?:#.*)?)""")


def check_statuses(workspace: Workspace) -> Iterator[Finding]:
    for project in (project for project in workspace.written if project.entry.id):
        yield from _in_context(project)
        if project.entry.status not in ("", *STATUSES):
            yield _unknown(workspace, project)


def _in_context(project: Project) -> Iterator[Finding]:
    verdict, location = project.state.verdict, project.in_context(project.state.verdict_line)
    if verdict and (verdict == "finished") != project.entry.is_terminal:
        status = quote(project.entry.status) if project.entry.status else "no status"
        message = (
            f"The context of {project.label} says that it is {verdict}, but the index gives it "
            f"{status}. Correct whichever is wrong."
        )
        yield project.finding(codes.STATUS_MISMATCH, location, message, verdict)
    if not verdict and project.is_live:
        stated = project.state.field("Status")
        has = f"has the status {quote(stated.text, 80)}" if stated else "has no `**Status:**`"
        message = (
            f"The context of {project.label} {has}, so it is not clear whether the project is open "
            "or finished. Start the status with Active, Ongoing, Paused or Completed."
        )
        yield project.finding(codes.STATUS_UNREADABLE, location, message)


def _unknown(workspace: Workspace, project: Project) -> Finding:
    status = project.entry.status
    is_retired = status in _RETIRED
    message = (
        f"{project.label} has the {'retired' if is_retired else 'unknown'} status {quote(status)}. "
        f"Use {_RETIRED.get(status) or quote_all(STATUSES, joint='or')}."
    )
    return project.finding(
        codes.STATUS_UNKNOWN,
        project.in_index("status"),
        message,
        status,
        fix=value_fix(workspace, project, "status", "completed") if status == "complete" else None,
        severity="warning" if is_retired else None,
    )


def check_finished(workspace: Workspace) -> Iterator[Finding]:
    for project in (project for project in workspace.written if project.entry.is_terminal):
        yield from _loose_ends(project)
        reviewed = project.entry.text(_REVIEWED)
        is_knowable = reviewed and workspace.ctx.history.is_complete
        if is_knowable and not workspace.activity.resolve(reviewed):
            message = (
                f"`{_REVIEWED}` of {project.label} is {quote(reviewed)}, which is not a commit in "
                "this history. Give the id of the commit as it was merged."
            )
            location = project.in_index(_REVIEWED)
            yield project.finding(codes.REVIEW_COMMIT_UNKNOWN, location, message, reviewed)
    for project in active_after_closing(workspace):
        message = f"{project.label} {late_activity(project)}. {codes.ACTIVITY_AFTER_CLOSE.remedy}"
        yield project.finding(codes.ACTIVITY_AFTER_CLOSE, project.in_index("status"), message)


def closed_on(project: Project) -> date | None:
    return first_date(project.entry.text("completed_date") or project.entry.text("last_session"))


def late_activity(project: Project) -> str:
    return f"closed on `{closed_on(project)}`, but has a session on `{project.last_activity}`"


def active_after_closing(workspace: Workspace) -> list[Project]:
    """Finished projects with a later session, unless that work was or may have been reviewed."""
    late = [project for project in workspace.written if _has_later_session(project)]
    outdated = _reviewed_too_early(workspace, [p for p in late if p.entry.text(_REVIEWED)])
    return [p for p in late if p.id in outdated or not p.entry.text(_REVIEWED)]


def _loose_ends(project: Project) -> Iterator[Finding]:
    closed = f"{project.label} is `{project.entry.status}`"
    if not project.entry.text("completed_date"):
        message = f"{closed}, but has no completion date. Add `completed_date: YYYY-MM-DD`."
        yield project.finding(codes.COMPLETED_DATE, project.in_index("status"), message)
    if boxes := [b for b in project.state.bullets if b.is_open and b.has_box]:
        message = (
            f"{closed}, but has {plural(len(boxes), 'unticked item')}, starting with "
            f"{quote(boxes[0].text, 100)}. {codes.CLOSED_WITH_OPEN_ITEMS.remedy}"
        )
        yield project.finding(
            codes.CLOSED_WITH_OPEN_ITEMS, project.in_context(boxes[0].line), message
        )


def _has_later_session(project: Project) -> bool:
    closed = closed_on(project) if project.entry.is_terminal else None
    return closed is not None and (project.last_activity or closed) > closed


def _reviewed_too_early(workspace: Workspace, projects: Sequence[Project]) -> set[str]:
    """The ids of those whose folder has changed since the commit that was reviewed."""
    activity = workspace.activity
    reviews = {p.id: id for p in projects if (id := activity.resolve(p.entry.text(_REVIEWED)))}
    latest = activity.last_commits(reviews)
    if not latest:
        return set()
    bits, reached_by = workspace.ctx.history.graph.reach(reviews.values())
    return {id for id, commit in latest.items() if not reached_by[commit.id] & bits[reviews[id]]}


def value_fix(workspace: Workspace, project: Project, key: str, value: str) -> Fix | None:
    """A fix for an index value. None unless the old value is one word on a line of its own."""
    line = project.entry.line(key)
    lines = workspace.index_document.lines if workspace.index_document else []
    found = _PLAIN_PAIR.fullmatch(lines[line - 1]) if line <= len(lines) else None
    if not found or (found[2], found[3]) != (key, project.entry.text(key)):
        return None
    # A value that an alias or `<<` brings in may belong to other projects too.
    if workspace.line_uses[line] > 1:
        return None
    return line_fix(project.index_path, line, f"{found[1]}{value}{found[4]}")
