"""Checks decisions: their fields, IDs and links, and that settled ones are not rewritten."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from steward_core.formats.context_spine import codes
from steward_core.formats.context_spine.layout import DECISIONS, PROGRESS_LOG, STATE, body
from steward_core.formats.context_spine.parse import DECISION_ID, DECISION_STATUSES
from steward_core.formats.context_spine.spine import Spine
from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote, quote_all
from steward_core.records.change import Change
from steward_core.records.record import Record, by_id
from steward_core.rules.ids import duplicate_id, id_clashes
from steward_core.rules.immutable import (
    record_removed,
    record_reopened,
    record_rewritten,
    removed_records,
    reopened_records,
    rewritten_records,
    with_moved_paths,
)
from steward_core.rules.logs import rewritten_log
from steward_core.rules.required import invalid_status
from steward_core.rules.supersession import replacements, successors, unknown_targets
from steward_core.rules.unread import misspelt_ids
from steward_core.text.markdown import BULLET, paragraphs
from steward_core.text.normalize import same_words

_MOST_SUCCESSORS = 20


def check_entries(spine: Spine) -> Iterator[Finding]:
    found = [finding for decision in spine.decisions for finding in _check_fields(decision)]
    found += _check_links(spine.decisions)
    yield from found
    yield from _check_ids(spine, faulty={finding.record for finding in found})
    if registry := spine.files.get(DECISIONS):
        yield from misspelt_ids(registry, spine.decisions, "D-0001")


def check_references(spine: Spine) -> Iterator[Finding]:
    registry = spine.files.get(DECISIONS)
    if registry is None or registry.problem:
        return
    seen = {decision.id for decision in spine.decisions}
    for number, text in body(spine.files.get(STATE), "Related decisions"):
        for id in DECISION_ID.findall(text):
            if id not in seen:
                seen.add(id)
                message = (
                    f"`CURRENT_STATE.md` names {quote(id)}, which is not in `DECISIONS.md`. "
                    "Correct the ID, or record the decision."
                )
                yield codes.REFERENCE_UNKNOWN.at(spine.path(STATE), number, message, subject=id)


def check_change(base: Spine, head: Spine, _: Change) -> Iterator[Finding]:
    if base.files.get(DECISIONS) is not head.files.get(DECISIONS):
        advice = "`DECISIONS.md` is append-only: restore it, and mark it Rejected or Superseded."
        for gone in removed_records(base.decisions, head.decisions, lambda _: True):
            yield record_removed(codes.DECISION_REMOVED, gone, advice)
        yield from _check_rewrites(base, head)
    old, new = base.files.get(PROGRESS_LOG), head.files.get(PROGRESS_LOG)
    if old and new:
        advice = "Restore it, and append the correction."
        yield from rewritten_log(codes.LOG_REWRITTEN, old, new, advice)


def _check_fields(decision: Record) -> Iterator[Finding]:
    if decision.date is None:
        field, name = decision.field("date"), decision.label
        problem = (
            f"{quote(field.value, 80)} is not a valid date for {name}. Write"
            if field and field.value
            else f"{name} has no date. Add a line `Date:` with"
        )
        message = f"{problem} the day that it was decided, as `YYYY-MM-DD`."
        line = field.line if field else decision.line
        yield decision.finding(codes.DECISION_FIELDS, line, message, "Date")
    if decision.status.name is None:
        yield invalid_status(codes.DECISION_FIELDS, decision, DECISION_STATUSES, "Status")


def _check_ids(spine: Spine, faulty: set[str | None]) -> Iterator[Finding]:
    if len(by_id(spine.decisions)) == len(spine.decisions):
        return
    clashes = sorted(id_clashes(spine.decisions, spine.landed), key=lambda c: c.record.line)
    for clash, id in zip(clashes, spine.free_ids(), strict=False):
        copy, fix = clash.record, None
        # Where a link names the ID, only a person can tell which of the two it means.
        if copy.id and copy.id not in spine.linked and copy.id not in faulty:
            heading = copy.document.lines[copy.line - 1].replace(copy.id, id, 1)
            fix = Fix(copy.path, f"Renumber it {quote(id)}", (Edit.replace(copy.line, heading),))
        yield duplicate_id(codes.DECISION_DUPLICATE, clash, id, _title, fix)


def _check_links(decisions: Sequence[Record]) -> Iterator[Finding]:
    rule, known = codes.SUPERSESSION_BROKEN, by_id(decisions)
    replaced = replacements(decisions, lambda _, link: next(iter(known.get(link.target, ())), None))
    yield from unknown_targets(
        rule, decisions, known, lambda x: f"{x.direction.capitalize()} {x.target}"
    )
    replaced_by: dict[Record, list[str]] = {}
    for new, old, _ in replaced:
        if new.id and new.status.name != "Rejected":
            replaced_by.setdefault(old, []).append(new.id)
    fixes = {old: _retirement(old, ids) for old, ids in replaced_by.items()}
    for old in decisions:
        if old.status.name == "Superseded" and not successors(old):
            message = (
                f"{old.label} is Superseded, but does not say by what. "
                "Name its replacement under `Superseded by:`."
            )
            field = old.field("superseded by") or old.field("status")
            line = field.line if field else old.line
            yield old.finding(rule, line, message, "no replacement", fix=fixes.get(old))
        for link in old.supersessions if old.stage == "in force" else ():
            if (link.direction, link.target) == ("supersedes", old.id):
                message = f"{old.label} supersedes itself. Correct the ID."
                yield old.finding(rule, link.line, message, f"still accepted {old.id}")
    for each in (each for each in replaced if each.is_unheeded and each.old.stage == "in force"):
        new, old, link = each
        message = (
            f"{each.conflict()} Mark {old.label} as Superseded, and name its replacement under "
            "`Superseded by:`."
        )
        yield new.finding(rule, link.line, message, f"still accepted {old.id}", fix=fixes[old])


def _retirement(old: Record, ids: list[str]) -> Fix | None:
    """A fix that marks `old` as superseded. None if links conflict or fields share a line."""
    status, link = old.field("status"), old.field("superseded by")
    is_doubtful = any((x.target in ids) == (x.direction == "supersedes") for x in old.supersessions)
    is_joined = any(field.is_joined or field.end > field.line for field in old.fields)
    if is_doubtful or is_joined or not (status and old.status.name) or len(ids) > _MOST_SUCCESSORS:
        return None
    lines = old.document.lines
    retired = lines[status.line - 1]
    bullet = BULLET.match(retired)
    start = bullet[0] if bullet else ""
    if old.status.name != "Superseded":
        retired = f"{start}Status: Superseded"
    named = f"{start}Superseded by: {', '.join(ids)}"
    edits = (
        (Edit.replace(status.line, retired), Edit.replace(link.line, named))
        if link
        else (Edit(status.line, status.line, (retired, named)),)
    )
    return Fix(old.path, f"Mark {old.label} as superseded by {quote_all(ids)}", edits)


def _check_rewrites(base: Spine, head: Spine) -> Iterator[Finding]:
    rule, before = codes.DECISION_REWRITTEN, _without_shared_footer(base.decisions, head.decisions)
    before = with_moved_paths(head.ctx, before, head.decisions)
    reported = set()
    for rewrite in rewritten_records(before, head.decisions, "at the end"):
        if not same_words(rewrite.old.lines, rewrite.new.lines):
            reported.add(rewrite.old)
            advice = (
                "Restore it, then add a note at its end or supersede it "
                f"(next free ID: {quote(head.next_id)})."
            )
            yield record_rewritten(rule, rewrite, advice, _title)
    for old, new in reopened_records(before, head.decisions):
        if old not in reported:
            reported.add(old)
            yield record_reopened(rule, old, new, _title)
    # A date that could not be read may be corrected. One that could is settled with the rest.
    current = by_id(head.decisions)
    for id, (old, *duplicates) in by_id(before).items():
        if duplicates or id not in current or old in reported or old.stage == "open":
            continue
        if old.date and all(new.date != old.date for new in current[id]):
            new = current[id][0]
            field = new.field("date")
            message = (
                f"{old.label} is {quote(old.status.name or '')}, and this pull request changes its "
                f"date from {old.date}. Restore it, and add any correction as a note at its end."
            )
            yield new.finding(rule, field.line if field else new.line, message, old.title)


def _without_shared_footer(before: Sequence[Record], after: Sequence[Record]) -> list[Record]:
    """Cuts from the last decision a closing paragraph that has stayed at the end of the file."""
    if not (before and after) or before[-1].id == after[-1].id:
        return list(before)
    last = before[-1]
    old, new = (list(paragraphs(record.prose))[-2:] for record in (last, after[-1]))
    is_shared = len(old) == 2 and new and same_words(old[-1].text, new[-1].text)
    if is_shared and not old[0].text.startswith("#"):
        last = replace(last, end=old[-1].number - 1)
    return [*before[:-1], last]


def _title(decision: Record) -> str:
    return decision.title
