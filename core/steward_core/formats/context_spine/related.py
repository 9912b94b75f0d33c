"""The records that bear on a pull request, nearest first."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from steward_core.formats.context_spine.decisions import Decision
from steward_core.formats.context_spine.layout import HANDOFF, STATE
from steward_core.formats.context_spine.orders import Order
from steward_core.formats.context_spine.spine import Spine
from steward_core.formats.context_spine.syntax import body, without_bullet
from steward_core.model.verdict import Related
from steward_core.quoting import quote, shorten
from steward_core.records.change import Change
from steward_core.rules.citations import changed_under
from steward_core.text.inline import cited_paths
from steward_core.text.markdown import numbered
from steward_core.text.paths import is_within

_ID = re.compile(r"(?<![A-Za-z0-9])[DT]-[0-9]++")

Reason = Callable[[Iterable[str]], str | None]


def related(base: Spine, head: Spine, change: Change) -> list[Related]:
    reason = partial(_reason, cache(partial(changed_under, head.ctx, change)))
    found: dict[tuple[str, int | None], Related] = {}
    for record in (
        *_active(head, change),
        *_citing_records(head, reason),
        *_citing_lines(head, reason),
        *_named(head, change),
    ):
        found.setdefault((record.path, record.line), record)
    return list(found.values())


def _reason(changed: Callable[[str], list[str]], lines: Iterable[str]) -> str | None:
    cited = (path for line in lines if "`" in line for path in cited_paths(line))
    return next((f"cites {quote(path)}" for path in cited if changed(path)), None)


def _active(head: Spine, change: Change) -> Iterator[Related]:
    if head.active_order and any(is_within(path, head.ctx.root) for path in change.files):
        yield _record(head.active_order, "is the active task")


def _citing_records(head: Spine, reason: Reason) -> Iterator[Related]:
    for order in head.orders.values():
        is_open = order.is_approved or order.status == "Blocked"
        if is_open and (why := reason(order.document.prose)):
            yield _record(order, why)
    for decision in head.decisions:
        lines = decision.document.prose[decision.line - 1 : decision.end]
        if decision.status in ("Accepted", "Proposed") and (why := reason(lines)):
            yield _record(decision, why if decision.is_settled else f"is only Proposed, and {why}")


def _citing_lines(head: Spine, reason: Reason) -> Iterator[Related]:
    state = numbered(head.files[STATE].prose) if STATE in head.files else []
    touched = body(head.files.get(HANDOFF), "Files or areas touched")
    for name, lines in ((STATE, state), (HANDOFF, touched)):
        for number, text in lines:
            if why := reason([text]):
                yield Related(
                    None, shorten(without_bullet(text), 200), head.path(name), number, why
                )


def _named(head: Spine, change: Change) -> Iterator[Related]:
    texts = [("a commit message", commit.message) for commit in change.commits]
    texts += [("the description", change.pull.body), ("the title", change.pull.title)]
    places = {id: place for place, text in texts for id in _ID.findall(text)}
    records: list[Decision | Order] = [*head.decisions, *head.orders.values()]
    for record in records:
        if place := places.get(record.id):
            state = f"is {record.status} and " if record.status else ""
            yield _record(record, f"{state}is named in {place}")


def _record(record: Decision | Order, reason: str) -> Related:
    line = record.line if isinstance(record, Decision) else 1
    path = record.document.path
    return Related(record.id, record.title, path, line, reason, record.status or "")
