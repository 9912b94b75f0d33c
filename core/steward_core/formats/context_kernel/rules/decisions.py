"""Locked decisions: dated, reasoned, and never taken back."""

from collections.abc import Iterator

from steward_core.formats.context_kernel import codes
from steward_core.formats.context_kernel.decisions import Decision, compare
from steward_core.formats.context_kernel.kernel import Kernel
from steward_core.formats.context_kernel.page import DECISIONS, split_at
from steward_core.model.findings import Finding
from steward_core.quoting import quote


def check(kernel: Kernel) -> Iterator[Finding]:
    for decision in kernel.decisions:
        if faults := " and ".join(_faults(decision)):
            name = quote(decision.statement, 100)
            yield codes.DECISION_FORMAT.at(
                kernel.path,
                decision.line,
                f"The decision {name} {faults}. Add what is missing, and keep its words.",
                title=decision.statement,
                subject=decision.wording,
            )


def check_change(base: Kernel, head: Kernel) -> Iterator[Finding]:
    lost, added = compare(base.decisions, head.decisions)
    section = head.page.section(DECISIONS)
    # A new item with the date of a lost one is most likely that one, reworded.
    rewordings = {decision.date: decision.line for decision in added}
    for old in lost:
        yield codes.DECISION_REMOVED.at(
            head.path,
            rewordings.get(old.date) or (section.heading.line if section else 1),
            f"The decision {quote(old.text, 160)} is no longer in `{DECISIONS}` in those words. "
            "Restore it. To change course, add `[date] SUPERSEDES: old — new direction: new`.",
            title=old.statement,
            subject=old.wording,
        )


def _faults(decision: Decision) -> Iterator[str]:
    if decision.date is None:
        yield "does not start with a real date as `[YYYY-MM-DD]`"
    label = "new direction" if decision.supersedes else "rationale"
    if split_at(decision.text, label)[1] is None:
        yield f"has no `{label}:`"
