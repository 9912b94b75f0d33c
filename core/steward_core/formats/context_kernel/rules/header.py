"""The title, the version, and a timestamp that keeps up."""

import re
from collections.abc import Iterator
from datetime import date, datetime

from steward_core.formats.context_kernel import codes
from steward_core.formats.context_kernel.journals import time_of
from steward_core.formats.context_kernel.kernel import Kernel
from steward_core.formats.context_kernel.page import Timestamp, parse_page, parse_timestamp
from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.rules.fixes import edited, line_fix
from steward_core.text.markdown import headings

_UPDATED = "Last-Updated:"
_VERSION = "Kernel-Version:"
# "- **Last updated:** x" gives both words and the value.
_ROUGH_FIELD = re.compile(r"[-*_\s]*+([A-Za-z]++)[-_ ]([A-Za-z]++)[*_]*+:(.*)")


def check(kernel: Kernel) -> Iterator[Finding]:
    titles = headings([line.text for line in kernel.page.header])
    if not any(title.level == 1 and title.title.startswith("Project Kernel") for title in titles):
        message = (
            "The kernel has no title. Open it with `# Project Kernel — ` and the project's name."
        )
        yield codes.HEADER.at(
            kernel.path, titles[0].line if titles else 1, message, subject="title"
        )
    yield from _check_version(kernel)
    yield from _check_timestamp(kernel)


def check_bump(base: Kernel, head: Kernel, change: Change) -> Iterator[Finding]:
    old, new, line = base.page.updated, head.page.updated, head.page.field(_UPDATED)
    if not (old and new and line) or _advances(old, new):
        return
    state = "is still" if new.moment == old.moment else "goes back to"
    time = _time_of_edit(head, change, old)
    yield codes.TIMESTAMP_NOT_BUMPED.at(
        head.path,
        line.number,
        f"This pull request changes the kernel, but `Last-Updated` {state} {quote(line.text)}. "
        "Set it to the time of the edit.",
        fix=line_fix(head.path, line.number, f"{_UPDATED} {time}") if time else None,
    )


def _check_version(kernel: Kernel) -> Iterator[Finding]:
    line, updated = kernel.page.field(_VERSION), kernel.page.field(_UPDATED)
    if line is None:
        fix = _respelling(kernel, _VERSION)
        if updated and not fix:
            edit = Edit.insert(updated.number + 1, f"{_VERSION} 1")
            fix = Fix(kernel.path, f"Add the line `{_VERSION} 1`", (edit,))
        message = (
            f"The kernel declares no version. Add the plain line `{_VERSION} 1` to its header."
        )
        yield codes.HEADER.at(kernel.path, 1, message, subject="version", fix=fix)
    elif line.text != "1":
        message = f"The kernel declares version {quote(line.text, 20)}, but only 1 exists. Write 1."
        fix = line_fix(kernel.path, line.number, f"{_VERSION} 1")
        yield codes.HEADER.at(kernel.path, line.number, message, subject="version", fix=fix)


def _check_timestamp(kernel: Kernel) -> Iterator[Finding]:
    line, updated, newest = kernel.page.field(_UPDATED), kernel.page.updated, _newest_day(kernel)
    if not (line and updated):
        fault = (
            f"`Last-Updated` is {quote(line.text, 80)}" if line else f"header has no `{_UPDATED}`"
        )
        yield codes.TIMESTAMP_INVALID.at(
            kernel.path,
            line.number if line else 1,
            f"The kernel's {fault}. Write a plain line with an ISO 8601 date or time, in the form "
            f"`{_UPDATED} YYYY-MM-DDTHH:MM:SSZ`.",
            fix=_timestamp_respelling(kernel),
        )
    elif _is_behind(updated, newest):
        yield codes.BEHIND_LOG.at(
            kernel.path,
            line.number,
            f"The kernel was last updated on {updated.moment.date()}, but there is a journal for "
            f"{newest}. Bring the kernel up to date with it, and set `Last-Updated`.",
        )


def _respelling(kernel: Kernel, label: str) -> Fix | None:
    for number, text in kernel.page.header:
        found = _ROUGH_FIELD.fullmatch(text)
        if found and f"{found[1]}-{found[2]}:".lower() == label.lower():
            value = found[3].strip().strip("*_`\"' \\")
            return line_fix(kernel.path, number, f"{label} {value}")
    return None


def _timestamp_respelling(kernel: Kernel) -> Fix | None:
    """None if it would only trade this error for one about a timestamp that did not advance."""
    fix, before = _respelling(kernel, _UPDATED), kernel.before
    old = before.parsed(parse_page).updated if before and kernel.is_edited else None
    new = parse_page(edited(kernel.document, fix)).updated if fix else None
    return None if old and new and not _advances(old, new) else fix


def _newest_day(kernel: Kernel) -> date | None:
    return next((journal.day for journal in reversed(kernel.journals.values())), None)


def _is_behind(updated: Timestamp, newest: date | None) -> bool:
    return newest is not None and (newest - updated.moment.date()).days > 1


def _advances(old: Timestamp, new: Timestamp) -> bool:
    return new.moment > old.moment or (
        new.moment == old.moment and not (old.has_time or new.has_time)
    )


def _time_of_edit(head: Kernel, change: Change, old: Timestamp) -> str | None:
    """When the journal says that it was made, or else the day of the commit."""
    texts = [change.authored_on.isoformat()]
    for path, journal in list(head.journals.items())[-1:]:
        is_new = path in change.files and journal.entries
        if is_new and journal.day and (time := time_of(journal.entries[-1])):
            moment = datetime.combine(journal.day, time, old.moment.tzinfo)
            texts.insert(0, moment.isoformat().replace("+00:00", "Z"))
    stamps = ((text, parse_timestamp(text)) for text in texts)
    fitting = (
        t for t, s in stamps if s and _advances(old, s) and not _is_behind(s, _newest_day(head))
    )
    return next(fitting, None)
