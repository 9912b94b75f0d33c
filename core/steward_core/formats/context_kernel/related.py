"""The items that bear on a pull request's files."""

from collections.abc import Iterable

from steward_core.claims.citations import Cited, candidates
from steward_core.claims.related import distinct, related_record
from steward_core.formats.context_kernel.items import compare_decisions
from steward_core.formats.context_kernel.kernel import Kernel
from steward_core.model.verdict import Related
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.records.record import Record

_NAMES = {"threat": "a threat", "question": "an open question", "hand-off": "a pending hand-off"}


def related(base: Kernel, head: Kernel, change: Change, _: Iterable[Cited]) -> list[Related]:
    found = []
    for record in (*(artifact.record for artifact in head.artifacts), *head.decisions, *head.notes):
        paths = (path for c in record.citations for path in candidates(head.ctx, record, c))
        if path := next(filter(change.under, paths), None):
            current = _in_force(head, record)
            role = "supersedes a decision about" if current is not record else _role(record)
            found.append(related_record(current, f"{role} {quote(path)}"))
    reason = "is a new locked decision: confirm or correct it"
    found += [related_record(added, reason) for added in compare_decisions(base, head)[1]]
    # Each reason already says what the item is, and the order is the format's own.
    return distinct(each._replace(status="", settled=True) for each in found)


def _role(record: Record) -> str:
    if record.kind == "artifact":
        return "summarises"
    return f"is {_NAMES.get(record.kind, 'a decision')} about"


def _in_force(kernel: Kernel, record: Record) -> Record:
    while record in kernel.page.successors:
        record = kernel.page.successors[record]
    return record
