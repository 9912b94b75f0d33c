"""The handoff's labels and fields, and the task that it points at."""

import re
from collections.abc import Iterator
from functools import partial

from steward_core.claims.fixes import link_to
from steward_core.formats.context_spine import codes
from steward_core.formats.context_spine.layout import HANDOFF, letters
from steward_core.formats.context_spine.spine import ACTIVE_TASK, ActiveTask, Spine
from steward_core.model.findings import Finding, Fix
from steward_core.quoting import quote
from steward_core.rules.fixes import line_fix
from steward_core.rules.required import Required, missing_parts
from steward_core.text.document import Document
from steward_core.text.lines import collapse, numbered

_RESULTS = Required(
    codes.VALIDATION_LABEL_MISSING,
    "label",
    ("Passed:", "Failed:", "Not run:"),
    "Add it under `Validation`.",
)
_CONTINUITY = Required(
    codes.FIELD_MISSING,
    "label",
    ("Revision, branch, or snapshot:", "Surface and execution host:", f"{ACTIVE_TASK}:"),
    "Add it under `Continuity context`.",
)
_AUTHORITY = Required(
    codes.FIELD_MISSING,
    "label",
    ("Authority source and status:", "Active state writer or integrator:"),
    "Add it under `Authority and write ownership`.",
)
# "- **Not Run**: x" gives the bullet, the words and the rest.
_ROUGH_LABEL = re.compile(r"(\s*+(?:[-*+] ++)?)[*_]*+([A-Za-z ,-]{1,60}+)[*_]*+:[*_]*+(.*)")


def check(spine: Spine) -> Iterator[Finding]:
    handoff = spine.files.get(HANDOFF)
    if handoff is None:
        return
    text = collapse(re.sub("[*_]", "", handoff.text))

    def has(label: str) -> bool:
        return bool(spine.active_task) if label == f"{ACTIVE_TASK}:" else label in text

    for labels in (_RESULTS, _CONTINUITY, _AUTHORITY) if spine.is_v2 else (_RESULTS,):
        yield from missing_parts(labels, handoff, "`HANDOFF.md`", has, partial(_label_fix, handoff))
    if spine.active_task:
        yield from _check_active_task(spine, handoff, spine.active_task)


def _label_fix(handoff: Document, label: str) -> Fix | None:
    for number, text in numbered(handoff.prose):
        found = _ROUGH_LABEL.fullmatch(text)
        if found and letters(found[2]) == letters(label) and text == handoff.lines[number - 1]:
            return line_fix(handoff.path, number, found[1] + label + found[3])
    return None


def _check_active_task(spine: Spine, handoff: Document, task: ActiveTask) -> Iterator[Finding]:
    order = spine.active_order
    if order and order.stage == "retired":
        yield codes.ACTIVE_TASK_CLOSED.at(
            handoff.path,
            task.line,
            f"The active task in `HANDOFF.md` is {order.label}, which is {order.status.name}. "
            "Name the next work order, or write `None`.",
            subject=order.id or "",
            cites=order.path,
        )
    if spine.is_v2 and task.written.endswith(".md") and not task.path:
        yield _missing_task(spine, handoff, task)


def _missing_task(spine: Spine, handoff: Document, task: ActiveTask) -> Finding:
    advice, fix = "Correct the path, or write `None`.", None
    if meant := spine.intended_order:
        path = meant.path.removeprefix(spine.ctx.root + "/")
        advice = f"{meant.label} is at {quote(path)}. Use that path."
        start, found, end = handoff.lines[task.line - 1].rpartition(task.written)
        if found and path.isprintable():
            new = link_to(handoff.path, meant.path) if task.is_link else path
            fix = line_fix(handoff.path, task.line, start + new + end)
    message = f"The active task in `HANDOFF.md` is {quote(task.written)}, which does not exist."
    return codes.ACTIVE_TASK_MISSING.at(
        handoff.path, task.line, f"{message} {advice}", subject=task.written, fix=fix
    )
