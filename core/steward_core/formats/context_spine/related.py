"""The records that bear on a pull request's code."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from steward_core.claims.citations import (
    Cited,
    changed_under,
    cited_paths,
    is_glob_citation,
)
from steward_core.claims.related import distinct, related_record
from steward_core.formats.context_spine.layout import HANDOFF, body
from steward_core.formats.context_spine.parse import notes_in
from steward_core.formats.context_spine.spine import Spine
from steward_core.model.verdict import Related
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.records.record import Record

_ID = re.compile(r"(?<![A-Za-z0-9])[DT]-[0-9]++")


def related(_: Spine, head: Spine, change: Change, __: Iterable[Cited]) -> list[Related]:
    """The active task, then records that cite a changed file, then those named by ID."""
    found = []
    if head.active_order and (change.under(head.ctx.root) if head.ctx.root else change.files):
        found.append(related_record(head.active_order, "is the active task"))
    handoff = head.files.get(HANDOFF)
    records = [
        *(order for order in head.orders.values() if order.stage == "in force"),
        *(d for d in head.decisions if d.status.name in ("Accepted", "Proposed")),
        *head.notes,
        *(notes_in(handoff, body(handoff, "Files or areas touched")) if handoff else ()),
    ]
    changed = cache(partial(changed_under, head.ctx, change))
    for record in records:
        if path := _changed_citation(head, record, change, changed):
            state = "is only Proposed, and " if record.stage == "open" else ""
            found.append(related_record(record, f"{state}cites {quote(path)}"))
    # The order is the format's own, so a record that is not in force keeps its place in it.
    return distinct(each._replace(settled=True) for each in (*found, *_named(head, change)))


def _changed_citation(
    spine: Spine, record: Record, change: Change, changed: Callable[[str], list[str]]
) -> str | None:
    if cited := cited_paths(spine.ctx, [record], change):
        return cited[0].citations[0].written
    return next(
        (c.written for c in record.citations if is_glob_citation(c) and changed(c.written)), None
    )


def _named(head: Spine, change: Change) -> Iterator[Related]:
    texts = [("a commit message", commit.message) for commit in change.commits]
    texts += [("the description", change.pull.body), ("the title", change.pull.title)]
    places = {id: place for place, text in texts for id in _ID.findall(text)}
    for record in (*head.decisions, *head.orders.values()):
        if place := places.get(record.id):
            state = f"is {record.status.name} and " if record.status.name else ""
            yield related_record(record, f"{state}is named in {place}")
