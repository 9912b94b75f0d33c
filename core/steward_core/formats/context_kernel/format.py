"""Context Kernel, as the engine sees it."""

from collections.abc import Iterator
from dataclasses import replace

from steward_core.formats.context_kernel import items, journals, structure
from steward_core.formats.context_kernel.kernel import Kernel, detect, read
from steward_core.formats.context_kernel.related import related
from steward_core.formats.context_kernel.watch import watch
from steward_core.formats.context_kernel.weekly import weekly_items
from steward_core.model.findings import Finding, Fix
from steward_core.model.weekly import by_age
from steward_core.records.change import Change
from steward_core.records.contract import Format
from steward_core.rules.fixes import edited, verified


def check_tree(kernel: Kernel) -> Iterator[Finding]:
    def recheck(fix: Fix) -> Iterator[Finding]:
        return _check_page(replace(kernel, document=edited(kernel.document, fix)))

    if kernel.exists:
        yield from verified(_check_page(kernel), recheck)
        yield from journals.check(kernel)


def check_change(base: Kernel, head: Kernel, change: Change) -> Iterator[Finding]:
    yield from structure.check_removal(base, head)
    yield from journals.check_rewrites(base, head)
    if not (base.exists and head.exists) or base.document.problem:
        return
    if head.is_edited:
        yield from items.check_decisions_kept(base, head)
        yield from structure.check_timestamp_advances(base, head, change)
        yield from journals.check_logged(base, head, change)


def _check_page(kernel: Kernel) -> Iterator[Finding]:
    yield from structure.check_header(kernel)
    yield from structure.check_sections(kernel)
    yield from items.check(kernel)


FORMAT = Format(
    detect,
    read,
    watch,
    tree_rules=(check_tree,),
    change_rules=(check_change,),
    weekly_items=weekly_items,
    related=related,
    item_order=by_age,
    documents=lambda kernel: [kernel.document, *(journal.document for journal in kernel.log)],
)
