"""The handoff's labels and fields, and the task that it points at."""

import re
from collections.abc import Iterator

from steward_core.formats.context_spine import codes
from steward_core.formats.context_spine.layout import HANDOFF
from steward_core.formats.context_spine.spine import Spine
from steward_core.model.findings import Finding, Fix, Rule
from steward_core.quoting import quote
from steward_core.rules.fixes import line_fix
from steward_core.text.document import Document
from steward_core.text.markdown import Line, numbered

_LABELS = ("Passed:", "Failed:", "Not run:")
_FIELDS = {
    "Revision, branch, or snapshot:": "Continuity context",
    "Surface and execution host:": "Continuity context",
    "Authority source and status:": "Authority and write ownership",
    "Active state writer or integrator:": "Authority and write ownership",
}
_ACTIVE_TASK = "Active task or run:"
# "- **Not Run**: x" gives the bullet, the words and the rest.
_ROUGH_LABEL = re.compile(r"(\s*+(?:[-*+] ++)?)[*_]*+([A-Za-z ,-]{1,60}+)[*_]*+:[*_]*+(.*)")


def check(spine: Spine) -> Iterator[Finding]:
    handoff = spine.files.get(HANDOFF)
    if handoff is None:
        return
    for label in _LABELS:
        if label not in handoff.text:
            yield _missing(codes.VALIDATION_LABEL_MISSING, handoff, label, "Validation")
    for label, title in _FIELDS.items():
        if spine.is_v2 and label not in handoff.text:
            yield _missing(codes.FIELD_MISSING, handoff, label, title)
    if spine.active_task:
        yield from _check_active_task(spine, handoff, spine.active_task)
    elif spine.is_v2:
        yield _missing(codes.FIELD_MISSING, handoff, _ACTIVE_TASK, "Continuity context")


def _missing(rule: Rule, handoff: Document, label: str, title: str) -> Finding:
    fix = _respelling(handoff, label)
    written = f"- {label}" if label == _ACTIVE_TASK else label
    advice = "Respell this one to match, letter for letter." if fix else f"Add it under `{title}`."
    message = f"`HANDOFF.md` has no `{written}` line. {advice}"
    line = fix.edits[0].start if fix else 1
    return rule.at(handoff.path, line, message, subject=label, fix=fix)


def _respelling(handoff: Document, label: str) -> Fix | None:
    for number, text in numbered(handoff.prose):
        found = _ROUGH_LABEL.fullmatch(text)
        if found and _words(found[2]) == _words(label):
            bullet = found[1] if found[1].strip() or label != _ACTIVE_TASK else "- "
            return line_fix(handoff.path, number, bullet + label + found[3])
    return None


def _words(text: str) -> list[str]:
    return re.findall("[a-z]+", text.lower())


def _check_active_task(spine: Spine, handoff: Document, task: Line) -> Iterator[Finding]:
    order, ctx = spine.active_order, spine.ctx
    if order and order.is_closed:
        yield codes.ACTIVE_TASK_CLOSED.at(
            handoff.path,
            task.number,
            f"The active task in `HANDOFF.md` is {quote(order.id)}, which is {order.status}. "
            "Name the next work order, or write `None`.",
            subject=order.id,
            cites=order.path,
        )
    path = ctx.locate(task.text)
    if spine.is_v2 and task.text.endswith(".md") and (not path or ctx.tree.is_folder(path)):
        yield _missing_task(spine, handoff, task)


def _missing_task(spine: Spine, handoff: Document, task: Line) -> Finding:
    advice, fix = "Correct the path, or write `None`.", None
    if meant := spine.intended_order:
        path = meant.path.removeprefix(spine.ctx.root + "/")
        advice = f"{quote(meant.id)} is at {quote(path)}: point to that."
        start, label, value = handoff.lines[task.number - 1].partition(_ACTIVE_TASK)
        if path.isprintable():
            fix = line_fix(
                handoff.path, task.number, start + label + value.replace(task.text, path)
            )
    message = (
        f"The active task in `HANDOFF.md` is {quote(task.text)}, which does not exist. {advice}"
    )
    return codes.ACTIVE_TASK_MISSING.at(
        handoff.path, task.number, message, subject=task.text, fix=fix
    )
