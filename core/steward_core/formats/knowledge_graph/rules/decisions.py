"""ADRs: their numbers, and that a settled one stays as it was."""

import re
from collections.abc import Iterator
from itertools import islice

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.graph import Graph, others
from steward_core.formats.knowledge_graph.layout import ADR_NAME, in_graph
from steward_core.formats.knowledge_graph.pages import Page, adr_id
from steward_core.formats.knowledge_graph.statuses import (
    STATUS_WORD,
    stated_statuses,
    status_places,
)
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.text.markdown import Line
from steward_core.text.preserved import lost_from_start, unformatted

_SETTLED = ("accepted", "superseded", "rejected", "closed")
_ADR_ID = re.compile(r"\bADR-([0-9]{1,9})\b", re.IGNORECASE)


def check_adr_links(graph: Graph) -> Iterator[Finding]:
    sharing = [(adr, pages) for pages in graph.adrs.values() if len(pages) > 1 for adr in pages]
    free = _next_free(graph) if sharing else ""
    for adr, pages in sharing:
        message = (
            f"{adr.label} is also the number of {others(pages, adr)}. "
            f"Give the newer one the next free number, `{free}`."
        )
        yield adr.finding(codes.ADR_LINK, 1, message, adr.name)
    for page in graph.pages.values():
        named = {int(number) for number in _ADR_ID.findall(page.text("superseded_by"))}
        for id in (adr_id(number) for number in sorted(named) if number not in graph.adrs):
            message = (
                f"{page.label} is superseded by `{id}`, which does not exist. "
                "Add that ADR, or correct the number."
            )
            yield page.finding(codes.ADR_LINK, page.line("superseded_by"), message, id)


def check_adr_history(base: Graph, head: Graph) -> Iterator[Finding]:
    free = _next_free(head, max(base.adrs, default=0))
    for number, olds in base.adrs.items():
        renamed = next((p for p in head.adrs.get(number, ()) if p.name not in base.pages), None)
        for old in olds:
            if number not in head.adrs and old.status != "proposed":
                message = (
                    f"This pull request deletes {old.label}, {quote(old.title)}. "
                    "Restore it, and mark it `superseded` or `rejected` instead."
                )
                yield old.finding(codes.ADR_REMOVED, None, message, old.name)
            new = head.pages.get(old.name, renamed if len(olds) == 1 else None)
            if new and new.document is not old.document and old.status in _SETTLED:
                yield from _rewritten(old, new, free)


def _rewritten(old: Page, new: Page, free: str) -> Iterator[Finding]:
    outdated, restated = _status_lines(old, new)
    before, after = _fixed_text(old, outdated), _fixed_text(new, restated)
    if loss := lost_from_start(before, after):
        line = loss.near
    elif len(after) > len(before):
        line = after[len(before)].number
    else:
        return
    message = (
        f"{new.label} was `{old.status}`, and this pull request changes its body. "
        f"Restore it, and supersede it with a new ADR (next free number: `{free}`)."
    )
    yield new.finding(codes.ADR_REWRITTEN, line, message, new.name)


def _status_lines(old: Page, new: Page) -> tuple[set[int], set[int]]:
    """The old lines that contradict the new status, and the new ones that take their place.

    They are free to change, since leaving them would be a status conflict.
    """
    outdated = {line for line, word in stated_statuses(old) if word != new.status}
    known = {line.text for line in status_places(old)}
    words = ((n, STATUS_WORD.search(text)) for n, text in status_places(new) if text not in known)
    restated = (line for line, word in words if word and word[1].lower() == new.status)
    return outdated, set(islice(restated, len(outdated)))


def _fixed_text(adr: Page, free: set[int]) -> list[Line]:
    return unformatted(line for line in adr.body if line.number not in free)


def _next_free(graph: Graph, at_least: int = 0) -> str:
    """Past every number in use, here or on the base branch as it is now."""
    upstream = graph.ctx.upstream
    names = upstream.tree.children(in_graph(upstream, "decisions")) if upstream else {}
    theirs = (int(found[1]) for found in map(ADR_NAME.fullmatch, names) if found)
    return adr_id(max(0, at_least, *graph.adrs, *theirs) + 1)
