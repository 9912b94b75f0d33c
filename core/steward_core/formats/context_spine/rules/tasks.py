"""Work orders: complete, closed for good, and kept to."""

from collections.abc import Iterator

from steward_core.formats.context_spine import codes
from steward_core.formats.context_spine.layout import AGENTS, FOLDER, WORK_ORDER
from steward_core.formats.context_spine.orders import STATUSES, Order
from steward_core.formats.context_spine.rules.structure import missing_heading
from steward_core.formats.context_spine.spine import Spine
from steward_core.formats.context_spine.syntax import has_heading
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all
from steward_core.records.change import Change
from steward_core.rules.citations import changed_under
from steward_core.rules.fixes import heading_fix
from steward_core.text.paths import is_within


def check_orders(spine: Spine) -> Iterator[Finding]:
    for order in spine.orders.values():
        if order.status is None:
            yield _without_status(order)
        for title in _missing_headings(spine, order):
            fix = heading_fix(order.document, title)
            line = fix.edits[0].start if fix else 1
            message = missing_heading(order.id, title, fix)
            yield order.finding(codes.TASK_INVALID, line, message, title, fix)


def _missing_headings(spine: Spine, order: Order) -> list[str]:
    titles = WORK_ORDER.headings(spine.is_v2) if order.is_approved else ()
    return [title for title in titles if not has_heading(order.document, title)]


def check_change(base: Spine, head: Spine, change: Change) -> Iterator[Finding]:
    for old in base.orders.values():
        new = head.order_like(old.path)
        if old.is_closed and new and new.status and not new.is_closed:
            message = (
                f"{quote(new.id)} was {old.status} and is {new.status} again. "
                "Leave it closed, and write a new work order for what remains."
            )
            yield new.finding(codes.TASK_REOPENED, new.line, message)
    order = head.intended_order
    if order and order.status == "Proposed":
        yield from _check_acceptance(head, order, change)
    elif order and order.is_approved:
        yield from _check_scope(head, base.order_like(order.path) or order, change)


def _without_status(order: Order) -> Finding:
    name, line = quote(order.id), order.status_line
    fault = (
        f"The status of {name} is {quote(line.text.strip(), 80)}"
        if line
        else f"{name} has no status"
    )
    message = f"{fault}. Under `## Status`, write {quote_all(STATUSES, 6, 'or')}."
    return order.finding(codes.TASK_INVALID, order.line, message, "Status")


def _check_acceptance(head: Spine, order: Order, change: Change) -> Iterator[Finding]:
    own = (path for path in change.files if is_within(path, head.ctx.root))
    folder, agents = head.ctx.path(FOLDER), head.path(AGENTS)
    if work := [path for path in own if path != agents and not is_within(path, folder)]:
        message = (
            f"The active task {quote(order.id)} is only Proposed, but this pull request already "
            f"changes {quote_all(work, 3)}. Have it accepted, and set its status."
        )
        yield order.finding(codes.TASK_UNACCEPTED, order.line, message)


def _check_scope(head: Spine, order: Order, change: Change) -> Iterator[Finding]:
    rules = reversed(order.forbidden)
    breaches = {path: cited for cited in rules for path in changed_under(head.ctx, change, cited)}
    for path, cited in breaches.items():
        message = (
            f"This pull request changes {quote(path)}, but the active task {quote(order.id)} "
            f"forbids {quote(cited)}. Move the change to its own work order, or have the wider "
            "scope approved first."
        )
        yield codes.SCOPE_FORBIDDEN.at(
            path, None, message, record=order.id, title=order.title, subject=path, cites=order.path
        )
