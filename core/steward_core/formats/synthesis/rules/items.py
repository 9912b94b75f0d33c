"""The stamps that bring a live project's items up for review."""

from collections.abc import Iterator

from steward_core.formats.synthesis import codes
from steward_core.formats.synthesis.context import Stamp
from steward_core.formats.synthesis.workspace import Workspace
from steward_core.model.findings import Finding
from steward_core.quoting import plural, quote

REVIEW_STEP = "Check that it is still true, then restamp, tick or remove it."


def check(workspace: Workspace) -> Iterator[Finding]:
    today = workspace.ctx.today
    for project in (project for project in workspace.written if project.is_live):
        for bullet in project.context.bullets:
            place = project.in_context(bullet.line)
            item = f"The item {quote(bullet.text, 100)} of {project.label}"
            if bullet.stamp and bullet.stamp.is_overdue(today):
                message = f"{item} {overdue(bullet.stamp)}. {REVIEW_STEP}"
                yield project.finding(codes.ITEM_OVERDUE, place, message, bullet.key)
            elif not bullet.stamp and bullet.is_open and project.context.has_stamps:
                message = f"{item} has no stamp. End it with `(as of YYYY-MM-DD)`."
                yield project.finding(codes.ITEM_UNSTAMPED, place, message, bullet.key)


def overdue(stamp: Stamp) -> str:
    """The same words from day to day, so that a comment is not rewritten as time passes."""
    if stamp.day is None:
        return f"is stamped `{stamp.written}`, which no calendar has"
    period = plural(stamp.review_days, "day")
    return f"is stamped `{stamp.written}`, and was due for review {period} later"
