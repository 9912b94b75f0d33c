"""What agents may do: the automation mode, the hard stops, and a work order's envelope."""

import re
from collections.abc import Iterator

from steward_core.formats.context_spine import codes
from steward_core.formats.context_spine.layout import AGENTS, STATE
from steward_core.formats.context_spine.orders import Order
from steward_core.formats.context_spine.spine import Spine
from steward_core.formats.context_spine.syntax import body, section, without_bullet
from steward_core.model.findings import Finding, Fix
from steward_core.quoting import quote
from steward_core.rules.fixes import edited, heading_fix, line_fix
from steward_core.text.document import Document
from steward_core.text.markdown import Line
from steward_core.text.preserved import same_lines, significant

_PROFILE = "Automation profile"
_HARD_STOPS = "Hard-stop areas"
_MODES = ("Manual", "Read-only", "Bounded-write")  # from the least authority to the most
_MODE = re.compile(rf"\s*+[-*]?\s*+(?:Mode:\s*+)?({'|'.join(_MODES)})\s*+(?:$|[—:-])")
_ROUGH_MODE = re.compile(
    r"(\s*+[-*] )?[\s*_`]*+(?:mode[*_]*+:[\s*_`]*+)?(manual|read[- ]?only|bounded[- ]?write)"
    r"[*_`]*+\s*+(?:$|[.,;:—–-][*_]*+(.*))",
    re.IGNORECASE | re.ASCII,
)
_CONFIRM = "Check that whoever may grant this has agreed."


def check_mode(spine: Spine) -> Iterator[Finding]:
    state = spine.files.get(STATE)
    if not (state and spine.is_v2) or _mode(state):
        return
    found, line = section(state, _PROFILE), _first_line(state)
    if line:
        fault = f"starts its automation profile with {quote(line.text.strip(), 80)}"
        fix = _respelling(spine, state, line)
    else:
        fault = f"names no mode under a level-2 heading `{_PROFILE}`"
        fix = heading_fix(state, _PROFILE, level=2)
    yield codes.AUTOMATION_MODE.at(
        state.path,
        line.number if line else found.heading.line if found else 1,
        f"`CURRENT_STATE.md` {fault}. Start that section with `Manual`, `Read-only` or "
        "`Bounded-write`, followed by nothing, or by a dash and a note.",
        fix=fix,
    )


def check_change(base: Spine, head: Spine) -> Iterator[Finding]:
    yield from _check_rise(base.files.get(STATE), head.files.get(STATE))
    if agents := head.files.get(AGENTS):
        yield from _check_hard_stops(base.files.get(AGENTS), agents)
    for old in base.orders.values():
        new = head.order_like(old.path)
        if old.is_approved and new and new is not old:
            yield from _check_envelope(old, new)


def _first_line(state: Document | None) -> Line | None:
    found = section(state, _PROFILE)
    return found.first_line if found and found.heading.level == 2 else None


def _mode(state: Document | None) -> Line | None:
    line = _first_line(state)
    found = _MODE.match(line.text) if line else None
    return Line(line.number, found[1]) if line and found else None


def _respelling(spine: Spine, state: Document, line: Line) -> Fix | None:
    """Never one that raises the mode: that is not for a click to grant."""
    found = _ROUGH_MODE.fullmatch(line.text)
    if not found:
        return None
    mode = next(mode for mode in _MODES if mode[0] == found[2][0].upper())
    base = spine.ctx.base
    before = _mode(base.peek([state.path]).get(state.path)) if base else None
    if before and _rises(before.text, mode):
        return None
    text = " — ".join(filter(None, (mode, (found[3] or "").strip())))
    return line_fix(state.path, line.number, (found[1] or "") + text)


def _rises(old: str, new: str) -> bool:
    return _MODES.index(new) > _MODES.index(old)


def _check_rise(before: Document | None, after: Document | None) -> Iterator[Finding]:
    old, new = _mode(before), _mode(after)
    if after and old and new and _rises(old.text, new.text):
        message = f"The automation mode rises from `{old.text}` to `{new.text}`. {_CONFIRM}"
        yield codes.AUTHORITY_CHANGED.at(after.path, new.number, message, subject=new.text)


def _check_hard_stops(before: Document | None, after: Document) -> Iterator[Finding]:
    kept, found = _hard_stops(after), section(after, _HARD_STOPS)
    for text in _hard_stops(before):
        if text not in kept:
            message = f"{quote(text, 120)} is no longer under `{_HARD_STOPS}`. {_CONFIRM}"
            line = found.heading.line if found else 1
            yield codes.AUTHORITY_CHANGED.at(after.path, line, message, subject=text)


def _hard_stops(agents: Document | None) -> dict[str, None]:
    lines = significant(body(agents, _HARD_STOPS))
    return dict.fromkeys(without_bullet(line.text) for line in lines)


def _check_envelope(old: Order, new: Order) -> Iterator[Finding]:
    for title in ("Scope", "Authority envelope"):
        if not same_lines(_terms(old, title), _terms(new, title)):
            found = section(new.document, title)
            message = f"The `{title}` of {quote(new.id)} changes after it was accepted. {_CONFIRM}"
            line = found.heading.line if found else 1
            yield new.finding(codes.AUTHORITY_CHANGED, line, message, subject=title)


def _terms(order: Order, title: str) -> list[Line]:
    """Fenced code counts here, and so does a section whose heading is only misspelt."""
    document = order.document
    if not section(document, title) and (fix := heading_fix(document, title)):
        document = edited(document, fix)
    return [Line(n, without_bullet(document.lines[n - 1])) for n, _ in body(document, title)]
