"""What waits on a person in a Context Spine install."""

import re
from collections.abc import Iterator, Sequence

from steward_core.formats.context_spine.codes import STATE_STALE
from steward_core.formats.context_spine.layout import HANDOFF
from steward_core.formats.context_spine.rules import freshness
from steward_core.formats.context_spine.spine import Spine
from steward_core.formats.context_spine.syntax import body, is_empty, under_label
from steward_core.model.weekly import WeeklyItem
from steward_core.quoting import plural
from steward_core.rules.weekly import line_item, oldest_first, with_line_ages, with_origin
from steward_core.text.dates import days_since
from steward_core.text.document import Document
from steward_core.text.markdown import Line, indent_of, list_items, numbered
from steward_core.text.paths import name_of

_PENDING = re.compile(r"\s*+(?:[-*+] ++)?[*_]*+Pending approvals[*_]*+:[*_]*+(.*)")
_WORDING = {
    "spine-human-input": (
        "The handoff needs a person's input.",
        "Answer it, and take it off the handoff.",
    ),
    "spine-blocker": (
        "The handoff lists this as a blocker.",
        "Clear it, or take it off the handoff if it is gone.",
    ),
    "spine-pending-approval": (
        "This waits for approval.",
        "Grant or refuse it, and update `Pending approvals:`.",
    ),
    "spine-failed-validation": (
        "The handoff reports this check as failing.",
        "Fix it, run it again, and move it under `Passed:`.",
    ),
}
_ORDER_STEPS = {
    "Proposed": "Accept it, or mark it Superseded.",
    "Blocked": "Clear what blocks it, or mark it Superseded.",
}


def waiting(spine: Spine) -> list[WeeklyItem]:
    handoff = spine.files.get(HANDOFF)
    items = [*(_handoff_items(handoff) if handoff else ()), *_decisions(spine), *_orders(spine)]
    return oldest_first([*with_line_ages(spine.ctx, items), *_stale_files(spine)])


def _handoff_items(handoff: Document) -> Iterator[WeeklyItem]:
    everything = numbered(handoff.prose)
    checks = body(handoff, "Validation")
    checks = checks if any("Failed:" in line.text for line in checks) else everything
    approvals = ((number, _PENDING.match(text)) for number, text in everything)
    lines = {
        "spine-human-input": _entries(body(handoff, "Needs human input")),
        "spine-blocker": _entries(body(handoff, "Blockers")),
        "spine-pending-approval": [Line(n, found[1].strip()) for n, found in approvals if found],
        "spine-failed-validation": _entries(under_label(checks, "Failed:", until="Not run:")),
    }
    for kind, wording in _WORDING.items():
        filled = (line for line in lines[kind] if not is_empty(line.text))
        yield from (line_item(kind, handoff.path, line, *wording) for line in filled)


def _entries(lines: Sequence[Line]) -> list[Line]:
    """Bullets and paragraphs, also where the whole list is nested under its label."""
    margin = next((indent_of(line.text) for line in lines if line.text.strip()), 0)
    flush = [Line(n, text.lstrip() if indent_of(text) <= margin else text) for n, text in lines]
    entries = list_items(flush, paragraphs=True)
    return [entry for entry in entries if entry.text.strip("-*_ ") and entry.text[:4] != "<!--"]


def _decisions(spine: Spine) -> Iterator[WeeklyItem]:
    for decision in (d for d in spine.decisions if d.status == "Proposed"):
        age = days_since(decision.date, spine.ctx.today)
        yield WeeklyItem(
            "spine-proposed-decision",
            decision.document.path,
            decision.line,
            decision.title,
            "This decision is still Proposed.",
            "Set its status to Accepted or Rejected.",
            id=decision.id,
            age_days=age and max(age, 0),
            aged_by_line=True,
        )


def _orders(spine: Spine) -> Iterator[WeeklyItem]:
    for order in spine.orders.values():
        if order.status in _ORDER_STEPS:
            yield WeeklyItem(
                f"spine-{order.status.lower()}-task",
                order.path,
                order.line,
                order.title,
                f"This work order is {order.status}.",
                _ORDER_STEPS[order.status],
                id=order.id,
                aged_by_line=True,
            )


def _stale_files(spine: Spine) -> Iterator[WeeklyItem]:
    for path, last_touch, commits in freshness.lags(spine):
        summary = f"{plural(commits, 'commit')} have landed since it last changed."
        item = WeeklyItem(
            STATE_STALE.code, path, 1, name_of(path), summary, freshness.ADVICE, aged_by_line=True
        )
        yield with_origin(spine.ctx, item, last_touch)
