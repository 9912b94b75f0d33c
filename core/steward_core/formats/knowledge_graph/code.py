"""Reports changes to the code that nodes, ADRs and specs cite, and checks the anchor."""

from collections.abc import Iterator

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.anchor import ANCHOR, Anchor, BrokenAnchor
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.layout import is_code
from steward_core.model.findings import Finding
from steward_core.records.change import Change
from steward_core.rules.citations import Cited, broken_citations, cited_paths, lost_paths
from steward_core.rules.codes import EVIDENCE_DRIFT
from steward_core.rules.drift import code_drift, lost_code
from steward_core.rules.silenced import repinned_elsewhere

ADVICE = f"If it holds, record `{ANCHOR}` again with `code-anchor.py`. If not, update the node."


def check_anchor(graph: Graph) -> Iterator[Finding]:
    if isinstance(graph.anchor, BrokenAnchor):
        message = f"The anchor {graph.anchor.reason}. Record it again with `code-anchor.py`."
        yield codes.ANCHOR_INVALID.at(graph.ctx.path(ANCHOR), graph.anchor.line, message)


def changed_code(graph: Graph, change: Change) -> list[Cited]:
    """The changed code that nodes, ADRs and specs cite. For a node, only a file counts."""
    ctx = graph.ctx
    if not any(is_code(ctx, path) for path in change.files):
        return []
    citing = [*graph.project_nodes, *graph.with_role("adr"), *graph.with_role("spec")]
    return [
        each
        for each in cited_paths(ctx, (page.record for page in citing), change)
        if is_code(ctx, each.path) and (each.record.kind != "node" or each.path in change.files)
    ]


def check_code(graph: Graph, change: Change) -> Iterator[Finding]:
    ctx = graph.ctx
    cited = [each for each in changed_code(graph, change) if each.record.stage != "retired"]
    of_nodes = [each for each in cited if each.record.kind == "node"]
    of_leaves = [each for each in cited if each.record.kind != "node"]
    yield from broken_citations(codes.CITATION_BROKEN, lost_paths(ctx, change, of_nodes))
    yield from lost_code(EVIDENCE_DRIFT, ctx, change, lost_paths(ctx, change, of_leaves), _advice)

    unseen = [each for each in of_nodes if each.record.path not in change.files]
    anchored = _newly_anchored(graph, change, {each.path for each in unseen})
    edited = (each for each in unseen if each.path in anchored and change.files[each.path].is_edit)
    yield from repinned_elsewhere(ctx, change, edited)
    unseen = [each for each in unseen if each.path not in anchored]
    yield from code_drift(codes.CODE_MOVED, ctx, change, unseen, _advice, always=_is_anchored)
    unseen = [each for each in of_leaves if each.record.path not in change.files]
    yield from code_drift(EVIDENCE_DRIFT, ctx, change, unseen, _advice)


def _is_anchored(cited: Cited) -> bool:
    """Whether every change to the file counts, as in the graph's own rules. Links do not."""
    return not cited.citations[0].is_link


def _advice(cited: Cited) -> str:
    if cited.record.kind == "node":
        return ADVICE
    is_settled_adr = cited.record.kind == "adr" and cited.record.stage != "open"
    return "If not, supersede it with a new ADR." if is_settled_adr else "If not, update it."


def _newly_anchored(head: Graph, change: Change, paths: set[str]) -> set[str]:
    """The files whose new content is in an anchor that this pull request records."""
    ctx, anchor = head.ctx, head.anchor
    if not (paths and isinstance(anchor, Anchor) and ctx.path(ANCHOR) in change.files):
        return set()
    held = anchor.contents(ctx, paths)
    current = {path for path, id in held.items() if (e := ctx.tree.entry(path)) and e.id == id}
    # Without the whole history, a commit that is not found may hold any of them.
    return current if ctx.history.is_complete else current | (paths - held.keys())
