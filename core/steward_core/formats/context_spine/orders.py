"""What agents may do: work orders, the automation mode and the hard stops."""

import re
from collections.abc import Iterator
from functools import partial

from steward_core.claims.citations import candidates, changed_under
from steward_core.formats.context_spine import codes
from steward_core.formats.context_spine.layout import (
    AGENTS,
    FOLDER,
    STATE,
    TASKS,
    WORK_ORDER,
    body,
    has_heading,
    section,
)
from steward_core.formats.context_spine.parse import ORDER_STATUSES, forbidden_lines, is_approved
from steward_core.formats.context_spine.spine import Spine
from steward_core.model.findings import Finding, Fix
from steward_core.quoting import quote, quote_all
from steward_core.records.change import Change
from steward_core.records.parsing import visible_lines
from steward_core.records.record import Record
from steward_core.rules.codes import UNREAD_TEXT
from steward_core.rules.fixes import heading_fix, line_fix
from steward_core.rules.required import Required, invalid_status, missing_parts
from steward_core.text.document import Document
from steward_core.text.lines import Line, collapse
from steward_core.text.markdown import paragraphs, without_bullet
from steward_core.text.normalize import same_words, words
from steward_core.text.paths import is_within

_PROFILE = "Automation profile"
_HARD_STOPS = "Hard-stop areas"
_MODES = ("Manual", "Read-only", "Bounded-write")  # from the least authority to the most
_MODE = re.compile(rf"\s*+[-*]?\s*+(?:Mode:\s*+)?({'|'.join(_MODES)})\s*+(?:$|[—:-])")
_ROUGH_MODE = re.compile(
    r"(\s*+[-*] )?[\s*_`]*+(?:mode[*_]*+:[\s*_`]*+)?(manual|read[- ]?only|bounded[- ]?write)"
    r"[*_`]*+\s*+(?:$|[.,;:—–-][*_]*+(.*))",
    re.IGNORECASE | re.ASCII,
)
_CONFIRM = codes.AUTHORITY_CHANGED.remedy


def check_orders(spine: Spine) -> Iterator[Finding]:
    required = Required(codes.TASK_INVALID, "heading", WORK_ORDER.headings(spine.is_v2))
    for order in spine.orders.values():
        if order.status.name is None:
            yield invalid_status(codes.TASK_INVALID, order, ORDER_STATUSES, "Status")
        if is_approved(order):
            has, fix = partial(has_heading, order.document), partial(heading_fix, order.document)
            yield from missing_parts(required, order, order.label, has, fix)


def check_order_names(spine: Spine) -> Iterator[Finding]:
    tasks = spine.ctx.path(TASKS)
    for name in spine.ctx.tree.children(tasks):
        path = f"{tasks}/{name}"
        if path not in spine.orders and re.match(r"t[-_ ]?[0-9].*\.md$", name, re.IGNORECASE):
            message = f"{quote(name)} is not read as a work order. Name it like `T-0001.md`."
            yield UNREAD_TEXT.at(path, 1, message)


def check_mode(spine: Spine) -> Iterator[Finding]:
    state = spine.files.get(STATE)
    if not (state and spine.is_v2) or _mode(state):
        return
    found, line = section(state, _PROFILE), _first_line(state)
    if line:
        fault = (
            f"starts its automation profile with {quote(line.text.strip(), 80)}, which is not a "
            "valid mode"
        )
        fix = _mode_fix(spine, state, line)
    else:
        fault = f"names no mode under a level-2 heading `{_PROFILE}`"
        fix = heading_fix(state, _PROFILE, level=2)
    yield codes.AUTOMATION_MODE.at(
        state.path,
        line.number if line else found.heading.line if found else 1,
        f"`CURRENT_STATE.md` {fault}. Start that section with `Manual`, `Read-only` or "
        "`Bounded-write`, alone or followed by a dash and a note.",
        fix=fix,
    )


def check_change(base: Spine, head: Spine, change: Change) -> Iterator[Finding]:
    for old in base.orders.values():
        new = head.order_like(old.path)
        if new and old.stage == "retired" and new.status.name and new.stage != "retired":
            message = (
                f"This pull request reopens {new.label}, from {old.status.name} to "
                f"{new.status.name}. Leave it closed, and write a new work order for what remains."
            )
            yield new.finding(codes.TASK_REOPENED, new.status_line, message)
        elif new and new is not old and is_approved(old):
            yield from _check_envelope(old, new)
    order = head.intended_order
    if order and order.status.name == "Proposed":
        yield from _check_acceptance(head, order, change)
    elif order and is_approved(order):
        yield from _check_scope(head, base.order_like(order.path) or order, change)
    yield from _check_rise(base.files.get(STATE), head.files.get(STATE))
    agents = head.files.get(AGENTS)
    if agents and agents is not base.files.get(AGENTS):
        yield from _check_hard_stops(base.files.get(AGENTS), agents)


def _check_acceptance(head: Spine, order: Record, change: Change) -> Iterator[Finding]:
    own = change.under(head.ctx.root) if head.ctx.root else change.files
    folder, agents = head.ctx.path(FOLDER), head.path(AGENTS)
    if work := [path for path in own if path != agents and not is_within(path, folder)]:
        message = (
            f"The active task {order.label} is only Proposed, but this pull request already "
            f"changes {quote_all(work, 3)}. Have it accepted, and set its status."
        )
        yield order.finding(codes.TASK_UNACCEPTED, order.status_line, message)


def _check_scope(head: Spine, order: Record, change: Change) -> Iterator[Finding]:
    listed = {line.number: line.text for line in forbidden_lines(order)}
    breaches: dict[str, str] = {}
    for citation in order.citations:
        if citation.written in listed.get(citation.line, ""):
            paths = candidates(head.ctx, order, citation) if citation.is_link else citation.readings
            for path in (p for cited in paths for p in changed_under(head.ctx, change, cited)):
                breaches.setdefault(path, citation.written)
    for path, cited in breaches.items():
        message = (
            f"This pull request changes {quote(path)}, but the active task {order.label} "
            f"forbids {quote(cited)}. Move the change to its own work order, or have the wider "
            "scope approved first."
        )
        yield codes.SCOPE_FORBIDDEN.at(
            path, None, message, record=order.id, title=order.title, subject=path, cites=order.path
        )


def _first_line(state: Document | None) -> Line | None:
    found = section(state, _PROFILE)
    is_exact = found and (found.heading.level, found.title) == (2, _PROFILE)
    return found.first_line if found and is_exact else None


def _mode(state: Document | None) -> Line | None:
    line = _first_line(state)
    found = _MODE.match(line.text) if line else None
    return Line(line.number, found[1]) if line and found else None


def _mode_fix(spine: Spine, state: Document, line: Line) -> Fix | None:
    """A fix for a misspelt mode, unless it would raise the mode, which needs approval."""
    found = _ROUGH_MODE.fullmatch(line.text)
    if not found:
        return None
    mode = next(mode for mode in _MODES if mode[0] == found[2][0].upper())
    base = spine.ctx.base
    before = _mode(base.peek_one(state.path)) if base else None
    if before and _rises(before.text, mode):
        return None
    text = " — ".join(filter(None, (mode, (found[3] or "").strip())))
    return line_fix(state.path, line.number, (found[1] or "") + text)


def _rises(old: str, new: str) -> bool:
    return _MODES.index(new) > _MODES.index(old)


def _check_rise(before: Document | None, after: Document | None) -> Iterator[Finding]:
    old, new = _mode(before), _mode(after)
    if after and old and new and _rises(old.text, new.text):
        message = (
            f"This pull request raises the automation mode from `{old.text}` to `{new.text}`. "
            f"{_CONFIRM}"
        )
        yield codes.AUTHORITY_CHANGED.at(after.path, new.number, message, subject=new.text)


def _check_hard_stops(before: Document | None, after: Document) -> Iterator[Finding]:
    old, new = (_hard_stops(agents) for agents in (before, after))
    kept, found = {tuple(words(text)) for text in new}, section(after, _HARD_STOPS)
    kept_lines = {without_bullet(text) for _, text in body(after, _HARD_STOPS)}
    if same_words(body(before, _HARD_STOPS), body(after, _HARD_STOPS)):
        return
    for text in dict.fromkeys(text for text in old if tuple(words(text)) not in kept):
        # The fingerprint is that of one line, which is the first that the item has lost.
        lines = [without_bullet(line) for line in text.split("\n")]
        subject = next((line for line in lines if line not in kept_lines), lines[0])
        message = f"{quote(collapse(text), 120)} is no longer under `{_HARD_STOPS}`. {_CONFIRM}"
        line = found.heading.line if found else 1
        yield codes.AUTHORITY_CHANGED.at(after.path, line, message, subject=subject)


def _hard_stops(agents: Document | None) -> list[str]:
    return [without_bullet(text) for _, text in paragraphs(body(agents, _HARD_STOPS))]


def _check_envelope(old: Record, new: Record) -> Iterator[Finding]:
    for title in ("Scope", "Authority envelope"):
        if not same_words(_terms(old, title), _terms(new, title)):
            found = section(new.document, title)
            message = (
                f"This pull request changes the `{title}` of {new.label}, which was already "
                f"accepted. {_CONFIRM}"
            )
            line = found.heading.line if found else 1
            yield new.finding(codes.AUTHORITY_CHANGED, line, message, title)


def _terms(order: Record, title: str) -> list[Line]:
    found = section(order.document, title)
    return visible_lines(order.document, found.heading.line + 1, found.end) if found else []
