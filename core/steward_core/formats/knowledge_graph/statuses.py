"""Checks lifecycle statuses, on nodes and on leaves."""

import re
from collections.abc import Iterator
from dataclasses import replace

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.pages import STATUS_WORD, Page, allowed_statuses
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all
from steward_core.records.change import Change
from steward_core.rules.required import Required, missing_parts
from steward_core.text.lines import Line

NEEDED_KEYS = {
    "open": ("owner",),
    "hotfix": ("owner",),
    "deferred": ("owner", "reopen_when"),
    "superseded": ("superseded_by",),
    "closed": ("status_evidence",),
    "standing": ("ends_when",),
}

# After markup, an emoji or a struck-out status, but not after a bullet.
_LEADING_STATUS = re.compile(
    rf"(?!\s*+[-+*]\s)(?:~~[^~]*+~~|[\s*_`\u2190-\u2bff\ufe0f\U0001f000-\U0001faff])*+{STATUS_WORD.pattern}",
    re.IGNORECASE | re.ASCII,
)
_STANDS_ALONE = re.compile(r"[\s*_`]*+(?:[-–—(\[:,]|$)")

_DEVIATION_KEYS = Required(
    codes.DEVIATION_INCOMPLETE,
    "key",
    ("departs_from", "reason", "scope", "ends_when", "recorded_in"),
    "Add it to the front matter.",
)


def stated_statuses(page: Page) -> list[Line]:
    """Each status word that the body gives as the page's own."""
    stated = []
    for number, text in page.status_lines:
        found = _LEADING_STATUS.match(text)
        if found and (page.role == "node" or _STANDS_ALONE.match(text, found.end())):
            stated.append(Line(number, found[1].lower()))
    return stated


def check_statuses(graph: Graph) -> Iterator[Finding]:
    for page in [*graph.nodes, *(page for page in graph.pages.values() if page.role != "node")]:
        if page.field("status"):
            for key, message in _faults(page):
                line = page.line(key if page.field(key) else "status")
                subject = f"status {page.status}" if key == "status" else key
                yield page.record.finding(codes.STATUS_INVALID, line, message, subject)
            yield from _conflicts(page)
        if page.role == "node" and page.kind == "deviation":
            yield from _deviation(page)


def check_status_dates(base: Graph, head: Graph, change: Change) -> Iterator[Finding]:
    for page in (page for page in head.pages.values() if page.path in change.files):
        old, day = base.pages.get(page.name), page.status_date
        is_restated = old and page.status not in ("", old.status) and day == old.status_date
        if is_restated and day and day < change.authored_on:
            today = change.authored_on.isoformat()
            message = (
                f"{page.label} becomes {quote(page.status)}, but its `status_date` is still "
                f"`{day}`. Set it to `{today}`."
            )
            fix = page.setting("status_date", today)
            yield page.record.finding(
                codes.STATUS_DATE_STALE, page.line("status_date"), message, fix=fix
            )


def _faults(page: Page) -> Iterator[tuple[str, str]]:
    has, allowed = f"{page.label} has the status {quote(page.status)}", allowed_statuses(page.kind)
    if page.status not in allowed:
        yield "status", f"{has}, which is not allowed here. Use {quote_all(allowed, 10, 'or')}."
    else:
        empty = (key for key in NEEDED_KEYS.get(page.status, ()) if not page.text(key))
        yield from ((key, f"{has}, which needs `{key}`. Fill it in.") for key in empty)
    if not page.status_date:
        written = page.text("status_date")
        problem = (
            f"its `status_date`, {quote(written)}, is not a valid date" if written else "no date"
        )
        yield "status_date", f"{has}, but {problem}. Give `status_date` as `YYYY-MM-DD`."


def _conflicts(page: Page) -> Iterator[Finding]:
    first_lines = {word: line for line, word in reversed(stated_statuses(page))}
    for word, line in first_lines.items():
        if page.status and word != page.status:
            message = (
                f"The body of {page.label} says `{word}`, but its front matter says "
                f"{quote(page.status)}. Put the right status in the front matter, and remove it "
                "from the body."
            )
            yield page.record.finding(codes.STATUS_CONFLICT, line, message, word)


def _deviation(node: Page) -> Iterator[Finding]:
    if node.status != "standing":
        message = (
            f"The deviation {node.label} is not `standing`. "
            "Give it that status, or remove the node if the deviation has ended."
        )
        yield node.record.finding(
            codes.DEVIATION_INCOMPLETE, node.line("status"), message, "status"
        )
    called = f"The deviation {node.label}"
    for finding in missing_parts(_DEVIATION_KEYS, node.record, called, node.text):
        yield replace(finding, line=node.line(finding.subject))
