"""Tells a Hub sync from a hand edit of the stamps."""

import re
from collections.abc import Iterator
from dataclasses import replace

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.layout import FOLDER, MARKER, PUSHED_FOLDERS
from steward_core.formats.project_context.parsing.marker import Marker, stamp_text
from steward_core.formats.project_context.rules.plan import check_plan
from steward_core.formats.project_context.rules.pushed import HOW_TO_OBJECT, stamped_path
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.records.change import Change

_TRAILER = re.compile(r"^Source-Commit:[ \t]*+\S", re.MULTILINE)


def check_stamps(base: Facts, head: Facts, change: Change) -> Iterator[Finding]:
    if head.path(MARKER) not in change.files:
        return
    changed = _changed_stamps(base.marker, head.marker) if base.marker else {}
    objection = _why_no_sync(head, change)
    if objection is None:
        yield from _plan_errors_of_the_new_epic(base, head)
        return
    for name, verb in changed.items():
        message = (
            f"This pull request {verb} the stamp of {quote(name)}, and is no Hub sync: "
            f"{objection}. Restore the stamp, and make the change in the Hub. {HOW_TO_OBJECT}"
        )
        line = head.marker.line_of(name) if head.marker else None
        cites = stamped_path(head, name)
        yield codes.PUSHED_STAMP_CHANGED.at(
            head.path(MARKER), line, message, subject=name, cites=cites
        )


def _changed_stamps(old: Marker, new: Marker | None) -> dict[str, str]:
    if new and new.error:
        return {}  # it has a finding of its own, and nothing can be read from it
    after = new.stamps if new else {}
    if old.error:
        # Mending a broken marker brings its stamps back; only a digest that it never had is new.
        text = old.document.text
        digests = {name: stamp_text(stamp, "sha256") or "" for name, stamp in after.items()}
        return {name: "adds" for name, digest in digests.items() if text and digest not in text}
    return {
        name: "adds" if name not in old.stamps else "changes" if name in after else "removes"
        for name in {**old.stamps, **after}
        if (name in old.stamps, old.stamps.get(name)) != (name in after, after.get(name))
    }


def _why_no_sync(head: Facts, change: Change) -> str | None:
    if change.pull.from_fork:
        return "it comes from a fork"
    if other := next((path for path in change.own_files if not _is_the_hubs(path)), None):
        return f"it also changes {quote(other)}"
    if senders := [login.lower() for login in head.ctx.config.hub_senders]:
        is_sender = (change.pull.author or "").lower() in senders
        return None if is_sender else "its author is not in `hub.senders`"
    commits = [commit for commit in change.commits if len(commit.parents) < 2]
    if not (commits and change.is_committed):
        return "no commit with a `Source-Commit` trailer brings the change"
    plain = next((commit for commit in commits if not _TRAILER.search(commit.message)), None)
    return f"its commit `{plain.id[:7]}` has no `Source-Commit` trailer" if plain else None


def _is_the_hubs(path: str) -> bool:
    """In any root, since one sync may serve several."""
    _, found, name = f"/{path}".partition(f"/{FOLDER}/")
    return bool(found) and (name == MARKER or name.startswith(PUSHED_FOLDERS))


def _plan_errors_of_the_new_epic(base: Facts, head: Facts) -> Iterator[Finding]:
    before = {finding.identity for finding in check_plan(base)}
    for finding in check_plan(head):
        if finding.severity == "error" and finding.identity not in before:
            yield replace(
                finding, waiver="a Hub sync brought the new epic and cannot change the plan"
            )
