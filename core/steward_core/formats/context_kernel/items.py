"""Checks that the kernel's items are complete, and that locked decisions are kept."""

from collections.abc import Iterator
from dataclasses import replace

from steward_core.formats.context_kernel import codes
from steward_core.formats.context_kernel.kernel import Artifact, Kernel
from steward_core.formats.context_kernel.parse import (
    CHECKPOINT,
    DECISIONS,
    QUESTIONS,
    item_text,
    split_at,
    unlisted_decisions,
    wording,
)
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.records.record import Record
from steward_core.rules.codes import UNREAD_TEXT
from steward_core.rules.immutable import match_by_words, with_moved_paths
from steward_core.rules.required import Required, missing_parts

_CHECKPOINT_LABELS = Required(
    codes.CHECKPOINT_INCOMPLETE,
    "bullet",
    ("Created", "From-context", "Resume instructions"),
    "Add it, or clear the checkpoint if it has been used.",
    "{}:",
)


def check(kernel: Kernel) -> Iterator[Finding]:
    for decision in kernel.decisions:
        if faults := " and ".join(_faults(decision)):
            message = f"The decision {decision.label} {faults}. Add that, and keep the other words."
            yield decision.finding(codes.DECISION_FORMAT, decision.line, message, wording(decision))
    yield from _check_unlisted(kernel)
    for question in kernel.page.records[QUESTIONS]:
        if split_at(text := item_text(question), "blocking")[1] is None:
            message = (
                f"The question {question.label} does not say what it blocks. "
                "Add `— blocking:` and what depends on the answer."
            )
            yield question.finding(codes.QUESTION_FORMAT, question.line, message, text)
    yield from _check_checkpoint(kernel)
    for artifact in kernel.artifacts:
        record = artifact.record
        if lacking := " and ".join(_lacking(artifact)):
            name = artifact.cited or item_text(record)
            message = f"The artifact {quote(name, 100)} is incomplete. Give it {lacking}."
            yield record.finding(codes.ARTIFACT_FORMAT, record.line, message, name)
        if artifact.is_missing:
            yield _missing(kernel, artifact)


def check_decisions_kept(base: Kernel, head: Kernel) -> Iterator[Finding]:
    lost, added = compare_decisions(base, head)
    section = head.page.section(DECISIONS)
    # A new item with the date of a lost one is most likely that one, reworded.
    rewordings = {decision.date: decision.line for decision in added}
    for old in lost:
        line = rewordings.get(old.date) or (section.heading.line if section else 1)
        text = quote(item_text(old), 160)
        message = (
            f"The decision {text} was reworded or removed from `{DECISIONS}`. "
            "Restore it. To replace it, add `[date] SUPERSEDES: old — new direction: new`."
        )
        yield old.finding(codes.DECISION_REMOVED, line, message, wording(old))


def compare_decisions(base: Kernel, head: Kernel) -> tuple[list[Record], list[Record]]:
    """The decisions that a pull request loses, and those that it adds."""
    if base.document is head.document:
        return [], []
    before = with_moved_paths(head.ctx, base.decisions, head.decisions)
    return match_by_words(before, head.decisions)


def _missing(kernel: Kernel, artifact: Artifact) -> Finding:
    record, cited = artifact.record, artifact.cited or ""
    message = (
        f"The artifact {quote(cited)} is not in the repository. Correct the path, or remove it."
    )
    cites = next(iter(kernel.ctx.candidates(cited)), None)
    return record.finding(codes.ARTIFACT_MISSING, record.line, message, cited, cites=cites)


def _check_unlisted(kernel: Kernel) -> Iterator[Finding]:
    for line, text in unlisted_decisions(kernel.page):
        message = (
            f"{quote(text, 100)} is not read as a decision, so it is not locked. "
            "If it is one, write it as `- [YYYY-MM-DD] text — rationale: why`."
        )
        # Without a rationale, it may be an introduction.
        finding = UNREAD_TEXT.at(kernel.path, line, message, subject=text)
        yield finding if split_at(text, "rationale")[1] else replace(finding, severity="notice")


def _faults(decision: Record) -> Iterator[str]:
    if decision.date is None:
        yield "does not start with a valid date as `[YYYY-MM-DD]`"
    label = "new direction" if decision.supersessions else "rationale"
    if split_at(item_text(decision), label)[1] is None:
        yield f"has no `{label}:`"


def _lacking(artifact: Artifact) -> Iterator[str]:
    if artifact.cited is None:
        yield "a path in backticks"
    if artifact.touched is None:
        yield "`last touched:` with a valid date, as `YYYY-MM-DD`"


def _check_checkpoint(kernel: Kernel) -> Iterator[Finding]:
    items, section = kernel.page.items(CHECKPOINT), kernel.page.section(CHECKPOINT)

    def has(label: str) -> bool:
        return any(split_at(item.text, label)[1] is not None for item in items)

    if items and section:
        called, line = f"`{CHECKPOINT}`", section.heading.line
        yield from missing_parts(_CHECKPOINT_LABELS, kernel.document, called, has, line=line)
