"""What waits on a person in a Context Spine install."""

from collections.abc import Iterator, Sequence

from steward_core.formats.context_spine.codes import STATE_STALE
from steward_core.formats.context_spine.core_files import STALE_ADVICE, lags
from steward_core.formats.context_spine.layout import HANDOFF, body, under_label
from steward_core.formats.context_spine.orders import status_line
from steward_core.formats.context_spine.spine import Spine
from steward_core.model.weekly import WeeklyItem
from steward_core.quoting import plural
from steward_core.rules.weekly import line_item, oldest_first, with_line_ages, with_origin
from steward_core.text.dates import days_since
from steward_core.text.document import Document
from steward_core.text.fields import read_fields
from steward_core.text.markdown import Line, indent_of, list_items, numbered
from steward_core.text.paths import name_of

_PENDING = "pending approvals"
_EMPTY = ("", "none", "none yet", "none recorded", "unknown")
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
    failed = under_label(body(handoff, "Validation"), "Failed", until="Not run")
    approvals = (field for field in read_fields(everything, [_PENDING]) if field.name == _PENDING)
    lines = {
        "spine-human-input": _entries(body(handoff, "Needs human input")),
        "spine-blocker": _entries(body(handoff, "Blockers")),
        "spine-pending-approval": [Line(field.line, field.value) for field in approvals],
        "spine-failed-validation": _entries(failed or under_label(everything, "Failed", "Not run")),
    }
    for kind, wording in _WORDING.items():
        filled = (line for line in lines[kind] if line.text.strip("-*_`(). ").lower() not in _EMPTY)
        yield from (line_item(kind, handoff.path, line, *wording) for line in filled)


def _entries(lines: Sequence[Line]) -> list[Line]:
    """Bullets and paragraphs, also where the whole list is nested under its label."""
    margin = next((indent_of(line.text) for line in lines if line.text.strip()), 0)
    flush = [Line(n, text.lstrip() if indent_of(text) <= margin else text) for n, text in lines]
    return list_items(flush, paragraphs=True)


def _decisions(spine: Spine) -> Iterator[WeeklyItem]:
    for decision in (d for d in spine.decisions if d.status.name == "Proposed"):
        age = days_since(decision.date, spine.ctx.today)
        yield WeeklyItem(
            "spine-proposed-decision",
            decision.path,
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
        status = order.status.name or ""
        if status in _ORDER_STEPS:
            yield WeeklyItem(
                f"spine-{status.lower()}-task",
                order.path,
                status_line(order),
                order.title,
                f"This work order is {status}.",
                _ORDER_STEPS[status],
                id=order.id,
                aged_by_line=True,
            )


def _stale_files(spine: Spine) -> Iterator[WeeklyItem]:
    for path, last_touch, commits in lags(spine):
        summary = f"{plural(commits, 'commit')} have landed since it last changed."
        item = WeeklyItem(
            STATE_STALE.code, path, 1, name_of(path), summary, STALE_ADVICE, aged_by_line=True
        )
        yield with_origin(spine.ctx, item, last_touch)
