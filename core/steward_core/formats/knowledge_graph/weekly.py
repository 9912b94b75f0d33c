"""The weekly review's items for a knowledge graph."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.anchor import ANCHOR, DELETED, Anchor
from steward_core.formats.knowledge_graph.code import ADVICE
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.layout import INDEX, is_code
from steward_core.formats.knowledge_graph.leaves import unanswered
from steward_core.formats.knowledge_graph.pages import Page
from steward_core.git.history import Span
from steward_core.git.objects import Entry
from steward_core.model.findings import ItemKind
from steward_core.model.weekly import StandingDrift, WeeklyItem
from steward_core.quoting import quote
from steward_core.rules.citations import Cited, candidates
from steward_core.rules.standing_drift import Drifted, weigh_since
from steward_core.rules.weekly import oldest_first, with_origin
from steward_core.text.dates import days_since


class _ListedStatus(NamedTuple):
    status: str
    kind: ItemKind
    summary: str
    of_kind: str = ""  # if it concerns one kind of page alone
    condition: str = ""  # the key that says when the status ends


_LISTED_STATUSES = (
    _ListedStatus("hotfix", codes.HOTFIX, "This hotfix still needs a proper fix."),
    _ListedStatus("open", codes.OPEN, "It is still open."),
    _ListedStatus("proposed", codes.PROPOSED, "The decision is still proposed.", "adr"),
    _ListedStatus("draft", codes.DRAFT, "The spec is still a draft.", "spec"),
    _ListedStatus("deferred", codes.DEFERRED, "It is deferred.", "", "reopen_when"),
    _ListedStatus(
        "standing", codes.STANDING, "The deviation is in place.", "deviation", "ends_when"
    ),
)


def weekly_items(graph: Graph) -> list[WeeklyItem]:
    items = [item for each in _LISTED_STATUSES for item in oldest_first(_with_status(graph, each))]
    return _with_owners(graph, [*items, *_plant_questions(graph), *_unanchored(graph)])


def _item(page: Page, kind: str, line: int, summary: str, step: str, age: int | None) -> WeeklyItem:
    owner = page.text("owner") or None
    return WeeklyItem(
        kind, page.path, line, page.title, summary, step, page.id or None, age, owner=owner
    )


def _with_status(graph: Graph, listed: _ListedStatus) -> Iterator[WeeklyItem]:
    for page in graph.pages.values():
        status = page.record.status
        if (status.name or page.status) == listed.status and listed.of_kind in ("", page.kind):
            summary, age = listed.summary, days_since(page.status_date, graph.ctx.today)
            if condition := listed.condition and page.text(listed.condition):
                summary = f"{summary.removesuffix('.')} until: {quote(condition)}."
            kind = listed.kind.code
            yield _item(
                page,
                kind,
                status.written.number if status.written else 1,
                summary,
                listed.kind.remedy,
                age,
            )


def _plant_questions(graph: Graph) -> Iterator[WeeklyItem]:
    ctx, questions = graph.ctx, list(unanswered(graph))
    if not questions:
        return
    index = graph.pages[INDEX]
    touches = ctx.history.log(ctx.tip, [index.path]) if ctx.history.is_complete else []
    age = days_since(touches[-1].commit.authored_on, ctx.today) if touches else None
    for key, line, problem, step in questions:
        item = _item(index, codes.PLANT_INCOMPLETE.code, line, problem, step, age)
        yield replace(item, subject=key)


def _unanchored(graph: Graph) -> Iterator[WeeklyItem]:
    """Citations of code that is not, or is not known to be, as the anchor recorded it."""
    ctx, anchor = graph.ctx, graph.anchor
    if not (isinstance(anchor, Anchor) and anchor.commit):
        return
    # A cited file that is gone by now is known only by having been there.
    mentions = [
        (node, citation, candidates(ctx, node.record, citation))
        for node in graph.project_nodes
        if node.record.stage != "retired"
        for citation in node.record.citations
        if not citation.is_link
    ]
    held = anchor.contents(ctx, {path for _, _, paths in mentions for path in paths})
    doubt = _doubt(graph, anchor, anchor.commit)
    cited: dict[tuple[Page, str], Cited] = {}
    for node, citation, paths in mentions:
        files = (p for p in paths if ctx.tree.is_file(p) or held.get(p, DELETED) != DELETED)
        if path := next((file for file in files if is_code(ctx, file)), None):
            cited.setdefault((node, path), Cited(node.record, path, (citation,)))
    now = {path: entry.id if (entry := ctx.tree.entry(path)) else DELETED for path in held}
    moved = [each for each in cited.values() if held.get(each.path) != now.get(each.path)]
    weighed = {} if doubt else _weighed(graph, anchor.commit, moved, held)
    age = days_since(anchor.recorded_on, ctx.today)
    listed = set(moved)
    for (node, path), each in cited.items():
        if doubt or each in listed:
            yield replace(_drift_item(node, each.line, path, doubt, age), drift=weighed.get(each))


def _weighed(
    graph: Graph, written: str, moved: list[Cited], held: Mapping[str, str]
) -> dict[Cited, StandingDrift]:
    """Weighs each file's drift, unless it was anchored uncommitted and git lacks that text."""
    history, tip = graph.ctx.history, graph.ctx.tip
    if not (moved and tip and (commit := history.resolve(written))):
        return {}
    then: dict[str, Entry | None] = {
        path: entry
        for (_, path), entry in history.entries_at((commit, each.path) for each in moved).items()
        if held[path] == (entry.id if entry else DELETED)
    }
    changes = history.changes_in({Span(path, commit, tip) for path in then})
    drifted = {
        each: Drifted(each, then[each.path], changes[Span(each.path, commit, tip)])
        for each in moved
        if each.path in then
    }
    return weigh_since(graph.ctx, drifted)


def _doubt(graph: Graph, anchor: Anchor, commit: str) -> str:
    history = graph.ctx.history
    if anchor.overflows:
        return "the anchor does not list every uncommitted file"
    if history.is_complete and not history.resolve(commit):
        return f"the anchor's commit `{commit[:7]}` is not in this history"
    return ""


def _drift_item(node: Page, line: int, path: str, doubt: str, age: int | None) -> WeeklyItem:
    kind, state, step = codes.CODE_MOVED.code, "has changed since the anchor was recorded", ADVICE
    if doubt:
        kind, state = codes.CODE_UNVERIFIED.code, f"cannot be checked against the anchor: {doubt}"
        step = f"Re-read the node, then record `{ANCHOR}` again on this branch."
    item = _item(node, kind, line, f"It cites {quote(path)}, which {state}.", step, age)
    return replace(item, subject=path, cites=path)


def _with_owners(graph: Graph, items: list[WeeklyItem]) -> list[WeeklyItem]:
    """Assigns each page that names no owner to whoever changed it last."""
    ctx, paths = graph.ctx, {item.path for item in items if not item.owner}
    commits = ctx.history.last_touches(ctx.tip, paths) if ctx.history.is_complete else {}
    return [with_origin(ctx, item, commits.get(item.path)) for item in items]
