"""Checks that each ADR has a number of its own, and that settled ones stay as they are."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.layout import ADR_NAME, in_graph
from steward_core.formats.knowledge_graph.pages import STATUS_WORD, Page, adr_id
from steward_core.formats.knowledge_graph.statuses import stated_statuses
from steward_core.model.findings import Finding
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.records.record import Record
from steward_core.rules.ids import duplicate_id, free_ids, id_clashes
from steward_core.rules.immutable import (
    record_removed,
    record_reopened,
    record_rewritten,
    removed_records,
    reopened_records,
    rewritten_records,
    with_moved_paths,
)
from steward_core.rules.supersession import unknown_targets
from steward_core.text.paths import name_of

_SETTLED = ("accepted", "superseded", "rejected", "closed")


def check_adr_links(graph: Graph) -> Iterator[Finding]:
    sharing = [adr.record for adrs in graph.adrs.values() if len(adrs) > 1 for adr in adrs]
    free = _next_free(graph) if sharing else ""
    for clash in id_clashes(sharing):
        yield duplicate_id(codes.ADR_LINK, clash, free, _name)
    superseded = (page.record for page in graph.pages.values() if page.field("superseded_by"))
    yield from unknown_targets(codes.ADR_LINK, superseded, set(map(adr_id, graph.adrs)))


def check_adr_history(base: Graph, head: Graph, _: Change) -> Iterator[Finding]:
    gone = [adr.record for n, adrs in base.adrs.items() if n not in head.adrs for adr in adrs]
    for record in removed_records(gone, [], _is_protected):
        advice = "Restore it, and mark it `superseded` or `rejected` instead."
        yield record_removed(codes.ADR_REMOVED, record, advice, _name)
    for number, olds in base.adrs.items():
        # A file's number says which ADR it is, whatever ID its front matter gives.
        before, after = (
            [replace(adr.record, id=adr_id(number)) for adr in adrs]
            for adrs in (olds, head.adrs.get(number, ()))
        )
        for was, now in reopened_records(before, after, _is_protected, _is_protected):
            yield record_reopened(codes.ADR_REMOVED, was, now, _name)
    free = _next_free(head, base.adrs)
    for number, olds in base.adrs.items():
        renamed = next((p for p in head.adrs.get(number, ()) if p.name not in base.pages), None)
        for old in olds:
            new = head.pages.get(old.name, renamed if len(olds) == 1 else None)
            if new and new.document is not old.document and old.record.status.name in _SETTLED:
                yield from _rewritten(head.ctx, old, new, free)


def _is_protected(adr: Record) -> bool:
    return adr.status.name != "proposed"


def _rewritten(ctx: Context, old: Page, new: Page, free: str) -> Iterator[Finding]:
    """Reports a reworded ADR. An amendment that keeps every old word is only a warning."""
    outdated, restated = _status_lines(old, new)
    before = [_without_lines(old.record, outdated)]
    after = [_without_lines(new.record, restated)]
    supersede = f"supersede it with a new ADR (next free number: `{free}`)."
    for rewrite in rewritten_records(with_moved_paths(ctx, before, after), after, "nowhere"):
        advice = "If that changes the decision," if rewrite.only_adds else "Restore it, and"
        finding = record_rewritten(codes.ADR_REWRITTEN, rewrite, f"{advice} {supersede}")
        severity = "warning" if rewrite.only_adds else finding.severity
        yield replace(finding, subject=new.name, severity=severity)


def _without_lines(record: Record, free: set[int]) -> Record:
    return record.with_frozen([line for line in record.frozen if line.number not in free])


def _name(record: Record) -> str:
    return f"decisions/{name_of(record.path)}"


def _status_lines(old: Page, new: Page) -> tuple[set[int], set[int]]:
    """The old lines that contradict the new status, and the new ones that take their place.

    They are free to change, since leaving them would be a status conflict.
    """
    was, status = old.record.status, new.record.status.name
    outdated = {line for line, word in stated_statuses(old) if word != status}
    if was.written and was.name != status and not old.status:
        outdated.add(was.written.number)
    known = {line.text for line in old.status_lines}
    fresh = (line for line in new.status_lines if line.text not in known)
    restated = (n for n, text in fresh if status in STATUS_WORD.findall(text.lower()))
    return outdated, set(islice(restated, len(outdated)))


def _next_free(graph: Graph, also_taken: Iterable[int] = ()) -> str:
    """The ID after every number in use, here or on the base branch as it is now."""
    upstream = graph.ctx.upstream
    names = upstream.tree.children(in_graph(upstream, "decisions")) if upstream else {}
    theirs = (int(found[1]) for found in map(ADR_NAME.fullmatch, names) if found)
    return next(free_ids("ADR-", map(adr_id, (0, *also_taken, *graph.adrs, *theirs))))
