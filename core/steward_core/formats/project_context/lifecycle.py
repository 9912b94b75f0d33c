"""Checks that each ID has one record, and that settled records are kept as they are."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.layout import (
    ID_IN_TEXT,
    STATUSES,
    install_of,
    is_sample_id,
)
from steward_core.formats.project_context.parse import (
    effective_status,
    frontmatter_of,
    is_detail,
    key_of,
)
from steward_core.formats.project_context.project import ProjectContext, read
from steward_core.model.findings import Finding
from steward_core.quoting import plural, quote
from steward_core.records.change import Change
from steward_core.records.record import Record, by_id
from steward_core.rules.ids import duplicate_id, id_clashes
from steward_core.rules.immutable import (
    is_another,
    is_settled,
    record_removed,
    record_reopened,
    record_rewritten,
    removed_records,
    reopened_records,
    replaced_records,
    rewrite_of,
    rewritten_records,
    spaced_words,
)
from steward_core.rules.supersession import unknown_targets
from steward_core.rules.weekly import line_origins
from steward_core.text.lines import Line
from steward_core.text.normalize import same_words

# Outside a registry, only this heading claims an ID. Any other merely mentions the record.
_CLAIMS_ID = re.compile(r"##\s++[DL]-")
_PROGRESS = {
    **dict.fromkeys(("proposed", "open"), 0),
    **dict.fromkeys(("accepted", "answered", "active"), 1),
    **dict.fromkeys(("superseded", "rejected", "done", "dropped"), 2),
}
_MOST_VERSIONS = 3  # of one record; each costs a reading of all records
_MOST_RECORDS = 10


def check_duplicates(project: ProjectContext) -> Iterator[Finding]:
    """Reports IDs that are used twice. An entry and one detail record may share an ID."""
    claims = [record for page in project.registries for record in page.records]
    claims += [r for r in project.other_headings if _CLAIMS_ID.match(r.document.prose[r.line - 1])]
    claims += [page.records[0] for page in project.details]

    def scope(record: Record) -> str:
        return "detail" if is_detail(record) else "" if key_of(record)[0] in "DL" else record.path

    def landed() -> Iterator[Record]:
        yield from project.at_base.records + project.at_base.archived if project.at_base else ()

    for clash in id_clashes(claims, landed(), scope):
        free, front = project.next_free_id(key_of(clash.record)), frontmatter_of(clash.record)
        finding = duplicate_id(codes.DUPLICATE_RECORD_ID, clash, free)
        yield replace(finding, line=front.keys["id"].line) if front else finding


def check_install_kept(base: ProjectContext, head: ProjectContext, _: Change) -> Iterator[Finding]:
    if install_of(base.ctx) and not (install_of(head.ctx) or head.registries or head.details):
        count, rule = plural(len(base.parts), "record"), codes.RECORDS_REMOVED
        message = f"This pull request removes {quote(head.path(''))}, with its {count}."
        yield rule.at(head.path(""), None, f"{message} {rule.remedy}")


def check_lifecycle(
    base: ProjectContext, head: ProjectContext, change: Change
) -> Iterator[Finding]:
    # In free text, only an entry with a status or a statement is surely a record and not a remark.
    archived = [record for record in base.archived if record.status.written or record.frozen]
    extended = [record for record in head.records if record.id in base.parts]
    records = base.records + archived + extended
    touched = dict.fromkeys(record.id for record in records if record.path in change.files)
    ids = [id for id in touched if id and ID_IN_TEXT.fullmatch(id) and not is_sample_id(id)]
    before = [record for id in ids for record in base.parts.get(id, ())]
    # A record under a new ID may be one of these, renumbered.
    added = [id for id in head.parts if id not in base.parts]
    after = [record for id in ids + added for record in head.parts.get(id, ())]
    for old in removed_records(before, after, lambda record: _is_protected(base, head, record)):
        yield record_removed(codes.RECORD_REMOVED, old, _how_to_keep(head, old))
    lost = list(_check_lost_in_place(base, head, before, after))
    yield from lost
    kept = set(ids) - {finding.record for finding in lost}
    yield from _check_wording(head, [record for record in before if record.id in kept], after)
    for id in ids:
        if id in kept and id in base.parts and id in head.parts:
            yield from _check_progress(base.parts[id], head.parts[id])


def _check_lost_in_place(
    base: ProjectContext, head: ProjectContext, before: list[Record], after: list[Record]
) -> Iterator[Finding]:
    """Reports the ways to lose a record and keep its ID. A task may be replanned or put off."""
    lasting = [record for record in before if record.kind != "task"]
    was_settled, is_still = partial(_is_settled_in, base), partial(_is_settled_in, head)
    replaced = replaced_records(lasting, after, was_settled)
    replaced += _replaced_in_steps(
        base, [r for r in lasting if r not in replaced], after, was_settled
    )
    for old in replaced:
        new, free = head.parts[key_of(old)][0], quote(head.next_free_id(key_of(old)))
        advice = f"Its ID now has another title and text. Restore it, and supersede it as {free}."
        finding = record_removed(codes.RECORD_REMOVED, old, advice)
        yield replace(finding, path=new.path, line=new.line)
    for old, new in reopened_records(lasting, after, was_settled, is_still):
        if old not in replaced:
            yield record_reopened(codes.STATUS_REGRESSED, old, new)


def check_supersessions(
    base: ProjectContext, head: ProjectContext, change: Change
) -> Iterator[Finding]:
    for record in head.records:
        if record.path in change.files and record.supersessions:
            parts = base.parts.get(key_of(record), ())
            old = {link.target for part in parts for link in part.supersessions}
            targets = (link.target for link in record.supersessions)
            known = {id for id in targets if id in head.ids or id in old or id in head.upstream_ids}
            for finding in unknown_targets(codes.UNKNOWN_RECORD, [record], known):
                yield replace(finding, record=key_of(record))


def _is_settled_in(project: ProjectContext, record: Record) -> bool:
    parts = project.parts[key_of(record)]
    if not record.status.written and any(part.status.written for part in parts):
        return False  # the part that has a status speaks for the record
    return is_settled(record) and record.kind != "capsule"


def _is_protected(base: ProjectContext, head: ProjectContext, record: Record) -> bool:
    # A file that is still there and has lost its ID has a finding of its own.
    page = head.pages.get(record.path.removeprefix(head.path("") + "/"))
    is_only_broken = page and page.frontmatter and not page.frontmatter.text("id")
    return _is_settled_in(base, record) and not is_only_broken


def _how_to_keep(head: ProjectContext, record: Record) -> str:
    if record.id in head.ids:
        return "A heading is not enough: keep its text too."
    ending = "dropped" if record.kind == "task" else "superseded"
    how = "keep it as it was" if record.status.name == ending else f"mark it `{ending}` instead"
    return f"Restore it, and {how}: later readers need the history."


def _check_wording(
    head: ProjectContext, before: list[Record], after: list[Record]
) -> Iterator[Finding]:
    reported: set[str] = set()
    decisions = [record for record in before if record.kind == "decision"]
    for rewrite in rewritten_records(decisions, after, "nowhere"):
        id = key_of(rewrite.old)
        was = spaced_words(rewrite.old.frozen)
        # A record that has no field or section for its statement may have it anywhere.
        free = (Line(1, new.claim) for new in head.parts[id][:3] if not new.frozen)
        is_kept = any(was in spaced_words([text]) for text in free)
        if not is_kept and id not in reported:
            reported.add(id)
            advice = (
                "If the meaning changes, restore it and supersede it "
                f"(next free ID: {quote(head.next_free_id(id))})."
            )
            yield record_rewritten(codes.RECORD_REWRITTEN, rewrite, advice)


def _check_progress(before: list[Record], after: list[Record]) -> Iterator[Finding]:
    for old in before[:2]:
        new = (
            after[0]
            if len(after) == 1
            else min(after, key=lambda r: (is_detail(r) != is_detail(old), r.title != old.title))
        )
        was, now = effective_status(old), effective_status(new)
        if was == now or not new.status.written or not {was, now} <= {*STATUSES.get(old.kind, ())}:
            continue
        # Renumbering one of two records that shared an ID is not a step back for the other.
        same = (part for part in before if is_detail(part) == is_detail(new))
        if _PROGRESS[now] < _PROGRESS[was] and now not in map(effective_status, same):
            rule = codes.STATUS_REGRESSED
            message = f"{old.label} goes back from {quote(was)} to {quote(now)}. {rule.remedy}"
            yield new.finding(rule, new.status_line, message, severity="warning")
            return


def _replaced_in_steps(
    base: ProjectContext,
    before: Sequence[Record],
    after: Sequence[Record],
    is_protected: Callable[[Record], bool],
) -> list[Record]:
    """The records that are replaced over several pull requests: their title, then their text."""
    heirs = by_id(after)
    edited = [
        (old, heirs[key_of(old)])
        for old in before
        if old.id in heirs and is_protected(old)
        if all(_differs(old, new) for new in heirs[key_of(old)])
    ]
    return [
        old
        for old, news in edited[:_MOST_RECORDS]
        if any(
            # What was replaced already was let through then.
            not is_another(was, old) and all(_has_replaced(was, new) for new in news)
            for was in _earlier_versions(base, old)
        )
    ]


def _differs(old: Record, new: Record) -> bool:
    return not same_words(old.title, new.title) or bool(rewrite_of(old, new, "anywhere"))


def _has_replaced(was: Record, new: Record) -> bool:
    """Most of the text must be gone, so that a new title does not make a small edit block."""
    rewrite, size = rewrite_of(was, new, "anywhere"), sum(len(x.text.split()) for x in was.frozen)
    return is_another(was, new) and rewrite is not None and 2 * rewrite.words_lost > size


def _earlier_versions(base: ProjectContext, record: Record) -> Iterator[Record]:
    """The record before the last edits of its title and its text, if it was settled by then."""
    ctx, history = base.ctx, base.ctx.history
    lines = [record.line, *(line.number for line in record.frozen)]
    edits = line_origins(ctx, ((record.path, line) for line in lines)).values()
    parents = list(dict.fromkeys(commit.parents[0] for commit in edits if commit.parents))
    for commit in history.commits(parents[:_MOST_VERSIONS]):
        then = replace(ctx, tree=history.tree(commit), tip=commit.id, unreadable={}, notes=set())
        parts = read(then).parts.get(key_of(record), [])
        same = [part for part in parts if part.path == record.path]
        if len(same) == 1 and all(map(is_settled, parts)):
            yield same[0]
