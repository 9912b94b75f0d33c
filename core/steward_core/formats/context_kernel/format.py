"""Context Kernel, as the engine sees it."""

from collections.abc import Iterator
from dataclasses import replace

from steward_core.formats.context_kernel.kernel import Kernel, detect, read
from steward_core.formats.context_kernel.related import related
from steward_core.formats.context_kernel.rules import (
    artifacts,
    decisions,
    header,
    items,
    journals,
    structure,
)
from steward_core.formats.context_kernel.weekly import waiting
from steward_core.model.findings import Finding, Fix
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
    yield from artifacts.check_change(base, head, change)
    if head.is_edited:
        yield from decisions.check_change(base, head)
        yield from header.check_bump(base, head, change)
        yield from journals.check_logged(base, head, change)


def _check_page(kernel: Kernel) -> Iterator[Finding]:
    for rules in (header, structure, decisions, items, artifacts):
        yield from rules.check(kernel)


FORMAT = Format(detect, read, check_tree, check_change, waiting, related)
