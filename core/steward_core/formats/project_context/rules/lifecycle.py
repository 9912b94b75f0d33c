"""What a pull request does to records that already stand: removal, rewording, going backwards."""

from collections.abc import Iterator

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.layout import install_of
from steward_core.formats.project_context.parsing.records import Record
from steward_core.formats.project_context.vocabulary import (
    ID_IN_TEXT,
    STAGES,
    UNSETTLED,
    is_sample,
)
from steward_core.model.findings import Finding, Rule
from steward_core.quoting import plural, quote
from steward_core.records.change import Change
from steward_core.text.wording import plain_wording, word_diff


def check_install_kept(base: Facts, head: Facts, change: Change) -> Iterator[Finding]:
    if install_of(base.ctx) and not (install_of(head.ctx) or head.registries or head.details):
        count = plural(len(base.parts), "record")
        message = f"This pull request removes {quote(head.path(''))}, with its {count}."
        yield codes.RECORDS_REMOVED.at(
            head.path(""), None, f"{message} {codes.RECORDS_REMOVED.remedy}"
        )


def check_lifecycle(base: Facts, head: Facts, change: Change) -> Iterator[Finding]:
    # In free text, only an entry with a status or a statement is surely a record and not a remark.
    archived = [record for record in base.archived if record.status or record.statement]
    touched = (record.id for record in base.records + archived if record.path in change.files)
    # One of two records that shared an ID is meant to be given a new one.
    renumbered = {r.title for r in head.records if r.id not in base.parts}
    for id in dict.fromkeys(touched):
        before, after = base.parts[id], head.parts.get(id, [])
        if is_sample(id) or not ID_IN_TEXT.fullmatch(id):
            continue
        if after:
            kept = [old for old in before if not (before[1:] and old.title in renumbered)]
            yield from _check_statement(head, kept, after)
            yield from _check_progress(before, after)
        else:
            yield from _check_removal(head, before)


def check_supersessions(base: Facts, head: Facts, change: Change) -> Iterator[Finding]:
    for record in (record for record in head.records if record.path in change.files):
        for line, target in record.supersessions:
            if target in head.ids or target in head.upstream_ids:
                continue
            old = (
                link.text for part in base.parts.get(record.id, ()) for link in part.supersessions
            )
            if target not in old:
                rule = codes.UNKNOWN_RECORD
                message = f"{quote(record.id)} is linked to {quote(target)}, which no record is."
                yield _about(rule, record, line, f"{message} {rule.remedy}", target)


def _check_removal(head: Facts, parts: list[Record]) -> Iterator[Finding]:
    stated = [part for part in parts if part.status] or parts
    record = next((p for p in stated if p.standing not in UNSETTLED and p.kind != "capsule"), None)
    if record is None or _is_only_broken(head, record):
        return
    ending = "dropped" if record.kind == "task" else "superseded"
    how = "keep it as it was" if record.standing == ending else f"mark it `{ending}` instead"
    was = f", which was {quote(record.standing)}" if record.status else ""
    if record.id in head.ids:
        advice = f"A heading is not enough: keep {quote(f'## {record.id}: title')} and its text."
    else:
        advice = f"Restore it, and {how}: later readers need to know what once held."
    message = f"This pull request removes {quote(record.id)}{was}. {advice}"
    yield _about(codes.RECORD_REMOVED, record, None, message)


def _is_only_broken(head: Facts, record: Record) -> bool:
    """The file is still there and has lost its ID, which has a finding of its own."""
    page = head.pages.get(record.path.removeprefix(head.path("") + "/"))
    return bool(page and page.frontmatter and not page.frontmatter.text("id"))


def _check_statement(head: Facts, before: list[Record], after: list[Record]) -> Iterator[Finding]:
    for old in before[:2]:
        if not old.statement or old.kind != "decision" or old.standing in UNSETTLED:
            continue
        was = old.statement.text
        if any(_still_says(part, was) for part in after):
            continue
        new = _counterpart(old, after)
        now = new.statement
        message = (
            f"{quote(old.id)} is {quote(old.standing)}, and this pull request rewords it: "
            f"{quote(word_diff(was, now.text if now else ''), 500)}. If the meaning changes, "
            f"restore it and supersede it (next free ID: {quote(head.next_free_id(old.id))})."
        )
        yield _about(codes.RECORD_REWRITTEN, new, now.number if now else new.line, message)
        return


def _still_says(record: Record, statement: str) -> bool:
    if own := record.statement:
        return own.text == statement or plain_wording(own.text) == plain_wording(statement)
    return plain_wording(statement) in plain_wording(record.claim)


def _check_progress(before: list[Record], after: list[Record]) -> Iterator[Finding]:
    for old in before[:2]:
        new, stages = _counterpart(old, after), STAGES.get(old.kind, {})
        is_stated = new.status is not None and (old.status is not None or not old.is_detail)
        # Renumbering one of two records that shared an ID is not a step back for the other.
        was_there = any(p.standing == new.standing and p.is_detail == new.is_detail for p in before)
        if (
            is_stated
            and not was_there
            and stages.get(new.standing, 9) < stages.get(old.standing, 0)
        ):
            rule = codes.STATUS_REGRESSED
            moved = (
                f"{quote(old.id)} goes back from {quote(old.standing)} to {quote(new.standing)}."
            )
            line = new.written_status.number if new.written_status else new.line
            yield _about(rule, new, line, f"{moved} {rule.remedy}")
            return


def _counterpart(old: Record, after: list[Record]) -> Record:
    return min(after, key=lambda new: (new.is_detail != old.is_detail, new.title != old.title))


def _about(
    rule: Rule, record: Record, line: int | None, message: str, subject: str = ""
) -> Finding:
    return rule.at(
        record.path, line, message, record=record.id, title=record.title, subject=subject
    )
