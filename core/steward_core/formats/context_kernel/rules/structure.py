"""The kernel as a whole: there, with its sections in order, and small."""

from collections.abc import Iterator
from itertools import pairwise

from steward_core.formats.context_kernel import codes
from steward_core.formats.context_kernel.kernel import Kernel
from steward_core.formats.context_kernel.page import HISTORY, ORDER, REQUIRED
from steward_core.model.findings import Edit, Finding, Fix, Rule
from steward_core.quoting import quote
from steward_core.rules.fixes import heading_fix
from steward_core.text.markdown import Section

COMPACT_ABOVE = 20 * 1024
SIZE_LIMIT = 25 * 1024
COMPACTION = f"Compact `{HISTORY}` until the file is under {COMPACT_ABOVE:,} bytes."


def check(kernel: Kernel) -> Iterator[Finding]:
    missing = [name for name in REQUIRED if not kernel.page.section(name)]
    yield from (_missing(kernel, name) for name in missing)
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


def _missing(kernel: Kernel, name: str) -> Finding:
    fix = heading_fix(kernel.document, name, level=2)
    if name == HISTORY:
        fix = fix or heading_fix(kernel.document, f"{name} (compacted)", level=2)
    advice = "Respell this one to match." if fix else "Add it, even if the section stays empty."
    message = f"The kernel has no heading that reads exactly `## {name}`. {advice}"
    line = fix.edits[0].start if fix else 1
    return codes.SECTION_MISSING.at(kernel.path, line, message, subject=name, fix=fix)


def _check_order(kernel: Kernel) -> Iterator[Finding]:
    firsts: dict[str, Section] = {}
    twins: dict[str, Section] = {}
    for name, section in kernel.page.known:
        (twins if name in firsts else firsts).setdefault(name, section)
    for name, twin in twins.items():
        message = f"The kernel has `{name}` more than once. Merge them into one section."
        yield codes.SECTION_ORDER.at(kernel.path, twin.heading.line, message, subject=name)
    for above, below in pairwise(firsts):
        if ORDER.index(above) > ORDER.index(below):
            message = f"The kernel has `{below}` after `{above}`. Move it up: the order is fixed."
            fix = None if twins else _reordering(kernel, firsts)
            yield codes.SECTION_ORDER.at(kernel.path, firsts[below].heading.line, message, fix=fix)
            break


def _reordering(kernel: Kernel, sections: dict[str, Section]) -> Fix:
    """The known sections trade places, and all else stays where it is."""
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
