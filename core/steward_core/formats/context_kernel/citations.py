"""The items that bear on a pull request's files, and whether they still hold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from steward_core.formats.context_kernel import codes
from steward_core.formats.context_kernel.items import compare_decisions, missing_artifact
from steward_core.formats.context_kernel.kernel import Artifact, Kernel
from steward_core.formats.context_kernel.parse import text_of
from steward_core.model.findings import Finding
from steward_core.model.verdict import Related
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.records.record import Record
from steward_core.rules.citations import Cited, candidates, cited_paths, lost_paths, outside
from steward_core.rules.codes import EVIDENCE_DRIFT
from steward_core.rules.drift import code_drift, lost_code, told_apart
from steward_core.rules.related import distinct, related_record
from steward_core.text.normalize import words

_NAMES = {"threat": "a threat", "question": "an open question", "hand-off": "a pending hand-off"}
_ADVICE = {
    "artifact": "If the summary holds, set its `last touched:` date. If not, rewrite it too.",
    "decision": "If not, add `[date] SUPERSEDES: old — new direction: new`.",
}


def check_drift(base: Kernel, head: Kernel, change: Change) -> Iterator[Finding]:
    yield from _check_moved_artifacts(head, change)
    outdated = [
        Cited(artifact.record, artifact.path, tuple(artifact.record.citations))
        for artifact in head.artifacts
        if artifact.path and _is_outdated(artifact, change)
    ]
    stale = _unchanged(base, head, outdated)
    yield from code_drift(
        codes.ARTIFACT_STALE, head.ctx, change, stale, _advice, always=lambda _: True
    )
    live = (record for record in (*head.decisions, *head.notes) if record.stage != "retired")
    cited = outside(cited_paths(head.ctx, live, change), head.ctx.path(".kernel"))
    untouched = _unchanged(base, head, cited)
    yield from told_apart(code_drift(EVIDENCE_DRIFT, head.ctx, change, untouched, _advice))
    unchanged = {each.record for each in untouched}
    lost = (
        each
        for each in lost_paths(head.ctx, change, cited)
        if each.new_path or each.cited.record in unchanged
    )
    yield from told_apart(lost_code(EVIDENCE_DRIFT, head.ctx, change, lost, _advice))


def related(base: Kernel, head: Kernel, change: Change) -> list[Related]:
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
    return distinct(replace(each, status="", settled=True) for each in found)


def _check_moved_artifacts(head: Kernel, change: Change) -> Iterator[Finding]:
    """Reports a missing artifact with its new path, in place of the tree rule's finding."""
    missing = {artifact.record: artifact for artifact in head.artifacts if artifact.is_missing}
    cited = [
        Cited(record, path, (citation,))
        for record in missing
        for citation in record.citations
        for path in list(filter(change.under, candidates(head.ctx, record, citation)))[:1]
    ]
    for each, new_path, fix in lost_paths(head.ctx, change, cited):
        if new_path:
            artifact = missing[each.record]
            advice = f"This pull request moves it to {quote(new_path)}. Cite the new path."
            # The finding on an incomplete artifact is known by its path, and would count as new.
            yield missing_artifact(head, artifact, advice, fix if artifact.touched else None)


def _is_outdated(artifact: Artifact, change: Change) -> bool:
    file = change.files.get(artifact.path or "")
    is_modified = file is not None and file.is_edit
    return is_modified and (artifact.touched is None or artifact.touched < change.authored_on)


def _unchanged(base: Kernel, head: Kernel, cited: Sequence[Cited]) -> Sequence[Cited]:
    """Leaves out the items that the pull request writes or rewrites."""
    if not (cited and head.is_edited):
        return cited
    known = {tuple(words(text_of(record))) for record in base.records}
    records = {each.record for each in cited}
    kept = {record for record in records if tuple(words(text_of(record))) in known}
    return [each for each in cited if each.record in kept]


def _advice(cited: Cited) -> str:
    edit = _ADVICE.get(cited.record.kind, "If not, update it or remove it.")
    return f"{edit} With that edit, set `Last-Updated` and add a journal entry."


def _role(record: Record) -> str:
    if record.kind == "artifact":
        return "summarises"
    return f"is {_NAMES.get(record.kind, 'a decision')} about"


def _in_force(kernel: Kernel, record: Record) -> Record:
    while record in kernel.page.successors:
        record = kernel.page.successors[record]
    return record
