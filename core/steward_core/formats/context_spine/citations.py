"""The records that bear on a pull request's code, and whether they still hold."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

from steward_core.formats.context_spine.layout import FOLDER, HANDOFF, body
from steward_core.formats.context_spine.parse import notes_in
from steward_core.formats.context_spine.spine import Spine
from steward_core.model.findings import Finding
from steward_core.model.verdict import Related
from steward_core.quoting import quote
from steward_core.records.change import MAX_FILES_PER_FOLDER, Change
from steward_core.records.record import Citation, Record
from steward_core.rules.citations import Cited, changed_under, cited_paths, lost_paths, outside
from steward_core.rules.codes import EVIDENCE_DRIFT
from steward_core.rules.drift import code_drift, lost_code, told_apart
from steward_core.rules.related import distinct, related_record
from steward_core.text.normalize import words
from steward_core.text.paths import folders_above, is_glob

_ID = re.compile(r"(?<![A-Za-z0-9])[DT]-[0-9]++")


def check_drift(base: Spine, head: Spine, change: Change) -> Iterator[Finding]:
    """Reports drift in cited code. The active work order is exempt: it asks for the change."""
    orders = (order for order in head.orders.values() if order is not head.intended_order)
    live = [r for r in (*head.decisions, *orders, *head.notes) if r.stage != "retired"]
    cited = outside(cited_paths(head.ctx, live, change), head.ctx.path(FOLDER))
    globbed = outside(_globbed(head, live, change, cited), head.ctx.path(FOLDER))
    if not (cited or globbed):
        return
    written = _written_here(base, {each.record for each in (*cited, *globbed)})

    def drift(paths: list[Cited]) -> Iterator[Finding]:
        untouched = [each for each in paths if each.record not in written]
        return code_drift(EVIDENCE_DRIFT, head.ctx, change, untouched, _advice)

    for finding in told_apart([*drift(cited), *_strongest(drift(globbed))]):
        # The protocol discourages updates of the state that record nothing new.
        if finding.record or finding.severity != "notice":
            yield finding
    lost = lost_paths(head.ctx, change, cited)
    asked = (each for each in lost if each.new_path or each.cited.record not in written)
    yield from told_apart(lost_code(EVIDENCE_DRIFT, head.ctx, change, asked, _advice))


def related(_: Spine, head: Spine, change: Change) -> list[Related]:
    """The active task, then records that cite a changed file, then those named by ID."""
    found = []
    if head.active_order and (change.under(head.ctx.root) if head.ctx.root else change.files):
        found.append(related_record(head.active_order, "is the active task"))
    handoff = head.files.get(HANDOFF)
    records = [
        *(order for order in head.orders.values() if order.stage == "in force"),
        *(d for d in head.decisions if d.status.name in ("Accepted", "Proposed")),
        *head.notes,
        *(notes_in(handoff, body(handoff, "Files or areas touched")) if handoff else ()),
    ]
    changed = cache(partial(changed_under, head.ctx, change))
    for record in records:
        if path := _changed_citation(head, record, change, changed):
            state = "is only Proposed, and " if record.stage == "open" else ""
            found.append(related_record(record, f"{state}cites {quote(path)}"))
    # The order is the format's own, so a record that is not in force keeps its place in it.
    return distinct(replace(each, settled=True) for each in (*found, *_named(head, change)))


def _globbed(
    head: Spine, records: Iterable[Record], change: Change, cited: Iterable[Cited]
) -> Iterator[Cited]:
    """The changed files that a record cites only through a glob."""
    changed = cache(partial(changed_under, head.ctx, change))
    named = {(each.record, each.path) for each in cited}
    for record in records:
        for glob in filter(_is_glob, record.citations):
            for path in changed(glob.written)[:MAX_FILES_PER_FOLDER]:
                if all((record, each) not in named for each in (path, *folders_above(path))):
                    yield Cited(record, path, (glob,))


def _strongest(findings: Iterable[Finding]) -> Iterable[Finding]:
    """One question for each record, however many files its globs match."""
    asked = (finding for finding in findings if finding.severity != "notice")
    ranked = sorted(asked, key=lambda f: bool(f.drift and f.drift.tier == "contradicted"))
    return {(f.path, f.record or f.title): f for f in ranked}.values()


def _is_glob(citation: Citation) -> bool:
    text = citation.written
    return is_glob(text) and not citation.is_link and ("/" in text or "." in text)


def _written_here(base: Spine, records: Iterable[Record]) -> set[Record]:
    """The records whose words the base does not have."""
    before = [*base.decisions, *base.orders.values(), *base.notes]
    unchanged = set(before)
    edited = [record for record in records if record not in unchanged]
    ids = {record.id for record in edited}
    known = {_wording(record) for record in before if record.id in ids}
    return {record for record in edited if _wording(record) not in known}


def _wording(record: Record) -> tuple[str | None, ...]:
    return record.id, *words("\n".join(line.text for line in record.frozen or record.prose))


def _advice(cited: Cited) -> str:
    if cited.record.kind == "decision":
        return (
            "If not, add a new decision, and give this one `Status: Superseded` and `Superseded "
            "by:`."
        )
    return f"If not, update the {cited.record.kind}."


def _changed_citation(
    spine: Spine, record: Record, change: Change, changed: Callable[[str], list[str]]
) -> str | None:
    if cited := cited_paths(spine.ctx, [record], change):
        return cited[0].citations[0].written
    return next((c.written for c in record.citations if _is_glob(c) and changed(c.written)), None)


def _named(head: Spine, change: Change) -> Iterator[Related]:
    texts = [("a commit message", commit.message) for commit in change.commits]
    texts += [("the description", change.pull.body), ("the title", change.pull.title)]
    places = {id: place for place, text in texts for id in _ID.findall(text)}
    for record in (*head.decisions, *head.orders.values()):
        if place := places.get(record.id):
            state = f"is {record.status.name} and " if record.status.name else ""
            yield related_record(record, f"{state}is named in {place}")
