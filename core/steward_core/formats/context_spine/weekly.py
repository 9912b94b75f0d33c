"""The weekly review's items for a Context Spine install."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from steward_core.formats.context_spine import codes
from steward_core.formats.context_spine.core_files import lags
from steward_core.formats.context_spine.layout import HANDOFF, body, under_label
from steward_core.formats.context_spine.spine import Spine
from steward_core.model.weekly import WeeklyItem
from steward_core.quoting import plural
from steward_core.rules.weekly import (
    ListedStatus,
    file_item,
    line_item,
    oldest_first,
    status_items,
    with_line_ages,
    with_origin,
)
from steward_core.text.dates import days_since
from steward_core.text.document import Document
from steward_core.text.fields import read_fields
from steward_core.text.lines import Line, indent_of, numbered
from steward_core.text.markdown import list_items
from steward_core.text.paths import name_of

_PENDING = "pending approvals"
_EMPTY = ("", "none", "none yet", "none recorded", "unknown")
_SUMMARIES = {
    codes.HUMAN_INPUT: "The handoff needs a person's input.",
    codes.BLOCKER: "The handoff lists this as a blocker.",
    codes.PENDING_APPROVAL: "This needs approval.",
    codes.FAILED_VALIDATION: "The handoff reports this check as failing.",
}
_LISTED = (
    ListedStatus(
        "Proposed",
        codes.PROPOSED_DECISION,
        "This decision is still Proposed.",
        of=("decision",),
        points_at="heading",
    ),
    ListedStatus("Proposed", codes.PROPOSED_TASK, "This work order is Proposed.", ("work order",)),
    ListedStatus("Blocked", codes.BLOCKED_TASK, "This work order is Blocked."),
)


def weekly_items(spine: Spine) -> list[WeeklyItem]:
    handoff = spine.files.get(HANDOFF)
    items = [*(_handoff_items(handoff) if handoff else ()), *_by_status(spine)]
    return oldest_first([*with_line_ages(spine.ctx, items), *_stale_files(spine)])


def _handoff_items(handoff: Document) -> Iterator[WeeklyItem]:
    everything = numbered(handoff.prose)
    failed = under_label(body(handoff, "Validation"), "Failed", until="Not run")
    approvals = (field for field in read_fields(everything, [_PENDING]) if field.name == _PENDING)
    lines = {
        codes.HUMAN_INPUT: _entries(body(handoff, "Needs human input")),
        codes.BLOCKER: _entries(body(handoff, "Blockers")),
        codes.PENDING_APPROVAL: [Line(field.line, field.value) for field in approvals],
        codes.FAILED_VALIDATION: _entries(failed or under_label(everything, "Failed", "Not run")),
    }
    for kind, summary in _SUMMARIES.items():
        filled = (line for line in lines[kind] if line.text.strip("-*_`(). ").lower() not in _EMPTY)
        for line in filled:
            yield line_item(kind, handoff.path, line, summary)


def _entries(lines: Sequence[Line]) -> list[Line]:
    """Bullets and paragraphs, also where the whole list is nested under its label."""
    margin = next((indent_of(line.text) for line in lines if line.text.strip()), 0)
    flush = [Line(n, text.lstrip() if indent_of(text) <= margin else text) for n, text in lines]
    return list_items(flush, paragraphs=True)


def _by_status(spine: Spine) -> Iterator[WeeklyItem]:
    for record in (*spine.decisions, *spine.orders.values()):
        age = days_since(record.date, spine.ctx.today)
        for item in status_items(_LISTED, record, age and max(age, 0)):
            yield replace(item, aged_by_line=True)


def _stale_files(spine: Spine) -> Iterator[WeeklyItem]:
    for path, last_touch, commits in lags(spine):
        summary = f"{plural(commits, 'commit')} have landed since it last changed."
        item = file_item(codes.STATE_STALE, path, 1, name_of(path), summary)
        yield with_origin(spine.ctx, replace(item, aged_by_line=True), last_touch)
