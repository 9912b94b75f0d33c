"""The kernel as a whole: its header, its sections and its size."""

import re
from collections.abc import Iterator
from datetime import date, datetime
from functools import partial
from itertools import pairwise

from steward_core.formats.context_kernel import codes
from steward_core.formats.context_kernel.kernel import Kernel, time_of
from steward_core.formats.context_kernel.parse import (
    HISTORY,
    ORDER,
    REQUIRED,
    UPDATED,
    VERSION,
    Timestamp,
    parse_page,
    parse_timestamp,
)
from steward_core.model.findings import Edit, Finding, Fix, Rule
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.rules.fixes import edited, heading_fix, line_fix
from steward_core.rules.required import Required, missing_parts
from steward_core.text.lines import Line
from steward_core.text.markdown import Section

COMPACT_ABOVE = 20 * 1024
SIZE_LIMIT = 25 * 1024
COMPACTION = f"Shorten `{HISTORY}` until the file is under {COMPACT_ABOVE:,} bytes."
_SECTIONS = Required(
    codes.SECTION_MISSING, "heading", REQUIRED, "Add it, even if the section stays empty.", "## {}"
)
# "- **Last updated:** x" gives both words and the value.
_ROUGH_FIELD = re.compile(r"[-*_\s]*+([A-Za-z]++)[-_ ]([A-Za-z]++)[*_]*+:(.*)")


def check_sections(kernel: Kernel) -> Iterator[Finding]:
    has, respelling = kernel.page.section, partial(_heading_fix, kernel)
    yield from missing_parts(_SECTIONS, kernel.document, "The kernel", has, respelling)
    yield from _check_order(kernel)
    if rule := size_rule(kernel):
        yield rule.at(kernel.path, history_line(kernel), f"{size_sentence(kernel)} {COMPACTION}")


def check_removal(base: Kernel, head: Kernel) -> Iterator[Finding]:
    if base.exists and not head.exists:
        yield codes.REMOVED.at(
            base.path,
            None,
            f"This pull request deletes {quote(base.path)}, and its locked decisions with it. "
            "Restore it, or ask a maintainer for the override label if that is the intent.",
        )


def size_rule(kernel: Kernel) -> Rule | None:
    size = kernel.document.size
    return (
        codes.SIZE_OVER if size > SIZE_LIMIT else codes.SIZE_HIGH if size > COMPACT_ABOVE else None
    )


def size_sentence(kernel: Kernel) -> str:
    size = kernel.document.size
    how = "over" if size > SIZE_LIMIT else "close to"
    return f"The kernel has {size:,} bytes, {how} its limit of {SIZE_LIMIT:,}."


def history_line(kernel: Kernel) -> int:
    section = kernel.page.section(HISTORY)
    return section.heading.line if section else 1


def _heading_fix(kernel: Kernel, name: str) -> Fix | None:
    fix = heading_fix(kernel.document, name, level=2)
    if name == HISTORY and not fix:
        return heading_fix(kernel.document, f"{name} (compacted)", level=2)
    return fix


def _check_order(kernel: Kernel) -> Iterator[Finding]:
    firsts: dict[str, Section] = {}
    duplicates: dict[str, Section] = {}
    for name, section in kernel.page.known:
        (duplicates if name in firsts else firsts).setdefault(name, section)
    for name, duplicate in duplicates.items():
        message = f"The kernel has `{name}` more than once. Merge them into one section."
        yield codes.SECTION_ORDER.at(kernel.path, duplicate.heading.line, message, subject=name)
    for above, below in pairwise(firsts):
        if ORDER.index(above) > ORDER.index(below):
            message = f"The kernel has `{below}` after `{above}`. Move it up: the order is fixed."
            fix = None if duplicates else _reordering(kernel, firsts)
            yield codes.SECTION_ORDER.at(kernel.path, firsts[below].heading.line, message, fix=fix)
            break


def _reordering(kernel: Kernel, sections: dict[str, Section]) -> Fix:
    """A fix that puts the known sections in order, and moves nothing else."""
    lines = kernel.document.lines
    ordered = [sections[name] for name in ORDER if name in sections]
    moves = [
        (here, due) for here, due in zip(sections.values(), ordered, strict=True) if here is not due
    ]
    result: list[str] = []
    done = moves[0][0].heading.line - 1
    for here, due in moves:
        result += lines[done : here.heading.line - 1]
        result += lines[due.heading.line - 1 : _last_filled(lines, due)]
        done = _last_filled(lines, here)
    edit = Edit(moves[0][0].heading.line, done, tuple(result))
    return Fix(kernel.path, "Put the sections in order", (edit,))


def _last_filled(lines: list[str], section: Section) -> int:
    return next(n for n in range(section.end, 0, -1) if lines[n - 1].strip())


def check_header(kernel: Kernel) -> Iterator[Finding]:
    titles = [h for h in kernel.document.headings if h.line <= len(kernel.page.header)]
    if not any(title.level == 1 and "Project Kernel" in title.title[:20] for title in titles):
        message = (
            "The kernel has no title. Start it with `# Project Kernel — ` and the project's name."
        )
        yield codes.HEADER.at(
            kernel.path, titles[0].line if titles else 1, message, subject="title"
        )
    yield from _check_version(kernel)
    yield from _check_timestamp(kernel)


def check_timestamp_advances(base: Kernel, head: Kernel, change: Change) -> Iterator[Finding]:
    old, new, line = base.page.updated, head.page.updated, head.page.fields.get(UPDATED)
    if not (old and new and line) or _advances(old, new):
        return
    state = "is still" if new.moment == old.moment else "goes back to"
    time = _time_of_edit(head, change, old)
    yield codes.TIMESTAMP_NOT_BUMPED.at(
        head.path,
        line.number,
        f"This pull request changes the kernel, but `Last-Updated` {state} {quote(line.text)}. "
        "Set it to the time of the edit.",
        fix=_value_fix(head, line, time) if time else None,
    )


def _check_version(kernel: Kernel) -> Iterator[Finding]:
    line, updated = kernel.page.fields.get(VERSION), kernel.page.fields.get(UPDATED)
    if line is None:
        fix = _label_fix(kernel, VERSION)
        if updated and not fix:
            edit = Edit.insert(updated.number + 1, f"{VERSION}: 1")
            fix = Fix(kernel.path, f"Add the line `{VERSION}: 1`", (edit,))
        message = f"The kernel declares no version. Add the line `{VERSION}: 1` to its header."
        yield codes.HEADER.at(kernel.path, 1, message, subject="version", fix=fix)
    elif line.text != "1":
        message = f"The kernel declares version {quote(line.text, 20)}, but only 1 exists. Write 1."
        fix = _value_fix(kernel, line, "1")
        yield codes.HEADER.at(kernel.path, line.number, message, subject="version", fix=fix)


def _check_timestamp(kernel: Kernel) -> Iterator[Finding]:
    line, updated, newest = (
        kernel.page.fields.get(UPDATED),
        kernel.page.updated,
        _newest_day(kernel),
    )
    if not (line and updated):
        fault = (
            f"`{UPDATED}`, {quote(line.text, 80)}, is not a valid date"
            if line
            else f"header has no `{UPDATED}:`"
        )
        yield codes.TIMESTAMP_INVALID.at(
            kernel.path,
            line.number if line else 1,
            f"The kernel's {fault}. Write an ISO 8601 date or time, in the form "
            f"`{UPDATED}: YYYY-MM-DDTHH:MM:SSZ`.",
            fix=_timestamp_label_fix(kernel),
        )
    elif _is_behind(updated, newest):
        yield codes.BEHIND_LOG.at(
            kernel.path,
            line.number,
            f"The kernel was last updated on {updated.moment.date()}, but there is a journal for "
            f"{newest}. Bring the kernel up to date with it, and set `Last-Updated`.",
        )


def _label_fix(kernel: Kernel, label: str) -> Fix | None:
    for number, text in kernel.page.header:
        found = _ROUGH_FIELD.fullmatch(text)
        if found and f"{found[1]}-{found[2]}".lower() == label.lower():
            value = found[3].strip().strip("*_`\"' \\")
            return line_fix(kernel.path, number, f"{label}: {value}")
    return None


def _timestamp_label_fix(kernel: Kernel) -> Fix | None:
    """A fix for a misspelt label, unless the timestamp would then fail for not advancing."""
    fix, before = _label_fix(kernel, UPDATED), kernel.before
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
    """The time of the new journal entry, or else the day of the commit."""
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


def _value_fix(kernel: Kernel, field: Line, value: str) -> Fix:
    """Replaces the value alone, since a formatter may have put both fields on one line."""
    text = kernel.document.lines[field.number - 1]
    found = re.search(rf"(?<![\w:.+-]){re.escape(field.text)}(?![\w:.+-])", text)
    start, end = found.span() if found and field.text else (len(text), len(text))
    space = " " if start == end else ""
    return line_fix(kernel.path, field.number, f"{text[:start]}{space}{value}{text[end:]}")
