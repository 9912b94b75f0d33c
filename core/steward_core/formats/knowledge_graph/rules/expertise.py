"""Expertise nodes: how they are composed, and what loads a child."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.pages import Page
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all

_TERM = re.compile("[a-z0-9_]{3,}")
_MOST_NODES_PER_TERM = 3


def check_expertise(graph: Graph) -> Iterator[Finding]:
    children = {id: dict.fromkeys(ids) for id, ids in graph.edges("composes").items() if ids}
    for node in graph.nodes:
        yield from _wrong_ends(graph, node)
        if node.kind == "expertise":
            yield from _uncomposed(graph, node, children)
            yield from _shallow(node)
    if children:
        yield from _vague_triggers(graph, children)


def _wrong_ends(graph: Graph, node: Page) -> Iterator[Finding]:
    for target, line in node.distinct("composes").items():
        ends = (node, graph.by_id.get(target))
        if wrong := next((end for end in ends if end and end.kind != "expertise"), None):
            message = (
                f"{node.label} composes {quote(target)}, but {wrong.label} is no expertise node. "
                "Move the edge to `requires` or `peers`."
            )
            yield node.finding(codes.COMPOSES_INVALID, line, message, f"composes {target}")


def _uncomposed(
    graph: Graph, node: Page, children: Mapping[str, Mapping[str, None]]
) -> Iterator[Finding]:
    parents = {
        id: (line, "requires")
        for id, line in node.distinct("requires").items()
        if id in graph.by_id and graph.by_id[id].kind == "expertise"
    }
    family, _, number = node.id.rpartition("-")
    if family and number.isdecimal():
        parents.setdefault(family, (node.line("id"), "is a version of"))
    for parent, (line, relation) in parents.items():
        if node.id not in children.get(parent, ()):
            step = "List it" if parent in graph.by_id else "Add that node, and list this one"
            message = (
                f"{node.label} {relation} {quote(parent)}, which does not compose it. "
                f"{step} under `composes` there."
            )
            yield node.finding(codes.COMPOSES_INVALID, line, message, f"child of {parent}")


def _shallow(node: Page) -> Iterator[Finding]:
    if not (node.values("libraries") or node.values("artifacts")):
        message = (
            f"{node.label} leads to no detail. "
            "List its page under `libraries`, or a leaf under `artifacts`."
        )
        yield node.finding(codes.EXPERTISE_SHALLOW, 1, message)


def _vague_triggers(graph: Graph, children: Mapping[str, Mapping[str, None]]) -> Iterator[Finding]:
    terms = {id: _terms(node) for id, node in graph.by_id.items()}
    in_graph = Counter(term for found in terms.values() for term in found)
    for parent, ids in children.items():
        in_family = Counter(term for id in ids for term in terms[id])
        for child in (graph.by_id[id] for id in ids):
            own = terms[child.id] - terms[parent]
            vague = sorted(t for t in own if in_family[t] > 1 or in_graph[t] > _MOST_NODES_PER_TERM)
            if vague:
                message = (
                    f"{child.label} is loaded by {quote_all(vague)}, and so are other nodes. "
                    f"Move shared terms to {quote(parent)}, or use ones that are its alone."
                )
                yield child.finding(codes.TRIGGER_VAGUE, child.line("load_when"), message, parent)


def _terms(node: Page) -> set[str]:
    slug = node.id.partition(".")[2].lower()
    return {*_TERM.findall(node.text("load_when").lower()), *([slug] if len(slug) >= 3 else [])}
