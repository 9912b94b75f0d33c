"""Checks that edges name real nodes, form no cycle, and reach every node.

Nothing here recurses, since a chain may be as long as the graph.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.layout import INDEX, in_graph
from steward_core.formats.knowledge_graph.pages import Page
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all

_EDGES = ("requires", "peers", "composes")
_DOTTED_NAME = re.compile(r"[\w-]++(?:\.[\w-]++)*+")
# For ids such as `expertise.c++`.
_ANY_NAME = re.compile(r"""[^\s`*|,;()\[\]"']++""")

_TERM = re.compile("[a-z0-9_]{3,}")
_MOST_NODES_PER_TERM = 3

Edges = Mapping[str, Sequence[str]]


def check_edges(graph: Graph) -> Iterator[Finding]:
    yield from _broken(graph)
    yield from _cycles(graph, "requires")
    yield from _cycles(graph, "composes")
    root = graph.settings.root_id
    has_root = root in graph.unreadable or any(node.id == root for node in graph.project_nodes)
    if graph.project_nodes and not has_root:
        message = (
            f"The graph has no root: no node in `nodes/` has the id {quote(root)}. "
            f"Add {quote(f'nodes/{root}.md')}, or correct `ROOT_ID` in `graph-lint.py`."
        )
        yield codes.ROOT_MISSING.at(in_graph(graph.ctx, INDEX), 1, message)
    else:
        yield from _unreachable(graph)


def _broken(graph: Graph) -> Iterator[Finding]:
    for node, key in ((node, key) for node in graph.nodes for key in _EDGES):
        for target, line in node.distinct(key).items():
            if target not in graph.by_id and target not in graph.unreadable:
                problem = f"{quote(target)} under `{key}`, but no node has that id. Correct it"
            elif target == node.id:
                problem = f"itself under `{key}`. Name another node"
            else:
                continue
            message = f"{node.label} names {problem}, or remove the edge."
            yield node.record.finding(codes.EDGE_BROKEN, line, message, f"{key} {target}")


def _cycles(graph: Graph, key: str) -> Iterator[Finding]:
    leaders = components(graph.edges(key))
    for node in (node for node in graph.nodes if node.id):
        own = leaders[node.id]
        if edge := next((e for e in node.values(key) if leaders.get(e.text) == own), None):
            message = (
                f"{node.label} {key} {quote(edge.text)}, which is part of a cycle of `{key}` "
                "edges. Remove one edge of the cycle, or move it to `peers`."
            )
            yield node.record.finding(codes.CYCLE, edge.number, message, key)


def _unreachable(graph: Graph) -> Iterator[Finding]:
    index = graph.pages.get(INDEX)
    if index and index.document.problem:
        return
    starts = {graph.settings.root_id} | _names_in(index.document.text if index else "")
    known = graph.by_id.keys() | graph.unreadable.keys()
    edges: dict[str, list[str]] = {id: [] for id in known}
    for node in (node for node in graph.nodes if node.id):
        edges[node.id] += (e.text for key in _EDGES for e in node.values(key) if e.text in known)
    # Any id that stands in an unreadable node may be one of its edges.
    for id, node in graph.unreadable.items():
        edges[id] += _names_in(node.document.text) & known
    found = reached(edges, starts & known)
    if any(id in found and node.document.problem for id, node in graph.unreadable.items()):
        return  # its text is not known, so it may lead anywhere
    for node in graph.nodes:
        if node.id and node.id not in found and not node.text("origin").startswith("corpus@"):
            message = (
                f"{node.label} is unreachable, so it is never loaded. "
                "Write its id in `index.md`, or add an edge to it from a reachable node."
            )
            yield node.record.finding(codes.UNREACHABLE, node.line("id"), message)


def _names_in(text: str) -> set[str]:
    """The words that may be ids, also with underscores that a formatter escaped or added."""
    text = text.replace("\\_", "_")
    names = {*_DOTTED_NAME.findall(text), *(name.rstrip(".:") for name in _ANY_NAME.findall(text))}
    return names | {name.strip("_") for name in names}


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
                f"{node.label} composes {quote(target)}, but {wrong.label} is not an expertise "
                "node. Move the edge to `requires` or `peers`."
            )
            yield node.record.finding(codes.COMPOSES_INVALID, line, message, f"composes {target}")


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
        if node.id not in children.get(parent, ()) and parent not in graph.unreadable:
            step = "List it" if parent in graph.by_id else "Add that node, and list this one"
            message = (
                f"{node.label} {relation} {quote(parent)}, which does not compose it. "
                f"{step} under `composes` there."
            )
            yield node.record.finding(codes.COMPOSES_INVALID, line, message, f"child of {parent}")


def _shallow(node: Page) -> Iterator[Finding]:
    if not (node.values("libraries") or node.values("artifacts")):
        message = (
            f"{node.label} lists no library or artifact. "
            "List its library under `libraries`, or another page under `artifacts`."
        )
        yield node.record.finding(codes.EXPERTISE_SHALLOW, 1, message)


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
                    f"{child.label} shares {quote_all(vague)} in its `load_when` with other nodes. "
                    f"Move shared terms to {quote(parent)}, or use ones that only this node has."
                )
                yield child.record.finding(
                    codes.TRIGGER_VAGUE, child.line("load_when"), message, parent
                )


def _terms(node: Page) -> set[str]:
    slug = node.id.partition(".")[2].lower()
    return {*_TERM.findall(node.text("load_when").lower()), *([slug] if len(slug) >= 3 else [])}


def reached(edges: Edges, starts: Iterable[str]) -> dict[str, str | None]:
    """Every id that the starts lead to, nearest first, with the id that leads to it."""
    found: dict[str, str | None] = dict.fromkeys(starts)
    queue = deque(found)
    while queue:
        source = queue.popleft()
        for target in edges[source]:
            if target not in found:
                found[target] = source
                queue.append(target)
    return found


def components(edges: Edges) -> dict[str, str]:
    """Gives the same leader to ids that lead to each other (Kosaraju's algorithm)."""
    sources: dict[str, list[str]] = {id: [] for id in edges}
    for source, targets in edges.items():
        for target in targets:
            sources[target].append(source)
    leaders: dict[str, str] = {}
    for leader in reversed(_in_finishing_order(edges)):
        pending = [leader]
        while pending:
            if (id := pending.pop()) not in leaders:
                leaders[id] = leader
                pending += sources[id]
    return leaders


def _in_finishing_order(edges: Edges) -> list[str]:
    finished: list[str] = []
    seen: set[str] = set()
    pending = [(id, False) for id in edges]
    while pending:
        id, is_done = pending.pop()
        if is_done:
            finished.append(id)
        elif id not in seen:
            seen.add(id)
            pending += [(id, True), *((target, False) for target in edges[id])]
    return finished
