"""A project's status, in the index and in its context."""

from collections.abc import Iterator

from steward_core.formats.synthesis import codes
from steward_core.formats.synthesis.index_edits import value_fix
from steward_core.formats.synthesis.projects import Project
from steward_core.formats.synthesis.workspace import Workspace
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all

_VALID = ("active", "paused", "ongoing", "completed", "archived")
_RETIRED = {
    "new": "`active`, or `paused` until work starts",
    "complete": "`completed`",
    "superseded": "`archived`, with `superseded_by`",
}


def check(workspace: Workspace) -> Iterator[Finding]:
    for project in (project for project in workspace.written if project.entry.id):
        yield from _in_context(project)
        if project.entry.status not in ("", *_VALID):
            yield _unknown(workspace, project)


def _in_context(project: Project) -> Iterator[Finding]:
    verdict, place = project.context.verdict, project.in_context(project.context.verdict_line)
    if verdict and (verdict == "finished") != project.entry.is_terminal:
        status = quote(project.entry.status) if project.entry.status else "no status"
        message = (
            f"The context of {project.label} says that it is {verdict}, but the index gives it "
            f"{status}. Correct whichever is wrong."
        )
        yield project.finding(codes.STATUS_MISMATCH, place, message, verdict)
    if not verdict and project.is_live:
        stated = project.context.field("Status")
        has = f"has the status {quote(stated.text, 80)}" if stated else "has no `**Status:**`"
        message = (
            f"The context of {project.label} {has}, so it reads as neither open nor finished. "
            "Start the status with Active, Paused or Completed."
        )
        yield project.finding(codes.STATUS_UNREADABLE, place, message)


def _unknown(workspace: Workspace, project: Project) -> Finding:
    status = project.entry.status
    is_retired = status in _RETIRED
    message = (
        f"{project.label} has the {'retired' if is_retired else 'unknown'} status {quote(status)}. "
        f"Use {_RETIRED.get(status) or quote_all(_VALID, joint='or')}."
    )
    return project.finding(
        codes.STATUS_UNKNOWN,
        project.in_index("status"),
        message,
        status,
        fix=value_fix(workspace, project, "status", "completed") if status == "complete" else None,
        severity="warning" if is_retired else None,
    )
