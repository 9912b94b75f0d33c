"""The weekly review's items for a knowledge graph."""

from collections.abc import Iterator
from dataclasses import replace

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.anchor import ANCHOR, Anchor
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.layout import INDEX
from steward_core.formats.knowledge_graph.leaves import plant_questions
from steward_core.formats.knowledge_graph.watch import anchored_files
from steward_core.model.weekly import WeeklyItem
from steward_core.quoting import quote
from steward_core.rules.weekly import (
    ListedStatus,
    oldest_first,
    record_item,
    status_items,
    with_origin,
)
from steward_core.text.dates import days_since

_LISTED = (
    ListedStatus("hotfix", codes.HOTFIX, "This hotfix still needs a proper fix."),
    ListedStatus("open", codes.OPEN, "It is still open."),
    ListedStatus("proposed", codes.PROPOSED, "The decision is still proposed.", of=("adr",)),
    ListedStatus("draft", codes.DRAFT, "The spec is still a draft.", of=("spec",)),
    ListedStatus("deferred", codes.DEFERRED, "It is deferred."),
    ListedStatus("standing", codes.STANDING, "The deviation is in place.", of=("deviation",)),
)
_ENDED_BY = {"deferred": "reopen_when", "standing": "ends_when"}  # the key that says when


def weekly_items(graph: Graph) -> list[WeeklyItem]:
    order = [row.kind.code for row in _LISTED]
    items = sorted(oldest_first(_by_status(graph)), key=lambda item: order.index(item.kind))
    return _with_owners(graph, [*items, *_unanswered(graph), *_unverified(graph)])


def _by_status(graph: Graph) -> Iterator[WeeklyItem]:
    for page in graph.pages.values():
        record = replace(page.record, kind=page.kind)  # a node's own kind, such as `deviation`
        status, age = record.status.name or page.status, days_since(record.date, graph.ctx.today)
        for item in status_items(_LISTED, record, age, status):
            until = page.text(_ENDED_BY.get(status, ""))
            summary = f"{item.summary.removesuffix('.')} until: {quote(until)}."
            yield replace(item, summary=summary) if until else item


def _unanswered(graph: Graph) -> Iterator[WeeklyItem]:
    ctx, questions = graph.ctx, list(plant_questions(graph))
    if not questions:
        return
    index = graph.pages[INDEX]
    touches = ctx.log([index.path])
    age = days_since(touches[-1].commit.authored_on, ctx.today) if touches else None
    for key, line, problem, step in questions:
        item = record_item(codes.PLANT_INCOMPLETE, index.record, line, problem, age)
        yield replace(item, subject=key, next_step=step)


def _unverified(graph: Graph) -> Iterator[WeeklyItem]:
    """Citations of code that cannot be held against the anchor."""
    ctx, anchor = graph.ctx, graph.anchor
    if not (isinstance(anchor, Anchor) and anchor.commit):
        return
    commit = anchor.counts_from(ctx)
    if anchor.overflows:
        doubt = "the anchor does not list every uncommitted file"
    elif ctx.history.is_complete and not commit:
        doubt = f"the anchor's commit `{anchor.commit[:7]}` is not in this history"
    else:
        return
    step = f"Re-read the node, then record `{ANCHOR}` again on this branch."
    age = days_since(anchor.recorded_on, ctx.today)
    for cited, *_ in anchored_files(graph, commit):
        summary = (
            f"It cites {quote(cited.path)}, which cannot be checked against the anchor: {doubt}."
        )
        item = record_item(codes.CODE_UNVERIFIED, cited.record, cited.line, summary, age)
        yield replace(item, subject=cited.path, cites=cited.path, next_step=step)


def _with_owners(graph: Graph, items: list[WeeklyItem]) -> list[WeeklyItem]:
    """Assigns each page that names no owner to whoever changed it last."""
    ctx, paths = graph.ctx, {item.path for item in items if not item.owner}
    commits = ctx.last_touches(paths)
    return [with_origin(ctx, item, commits.get(item.path)) for item in items]
