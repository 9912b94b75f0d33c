"""That edges lead somewhere, never in a circle, and to every node."""

import re
from collections.abc import Iterator

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.digraph import components, reached
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.layout import INDEX, in_graph
from steward_core.model.findings import Finding
from steward_core.quoting import quote

_EDGES = ("requires", "peers", "composes")
_DOTTED_NAME = re.compile(r"[\w-]++(?:\.[\w-]++)*+")
# For ids such as `expertise.c++`.
_ANY_NAME = re.compile(r"""[^\s`*|,;()\[\]"']++""")


def check_edges(graph: Graph) -> Iterator[Finding]:
    yield from _broken(graph)
    yield from _cycles(graph, "requires")
    yield from _cycles(graph, "composes")
    root = graph.settings.root_id
    if graph.project_nodes and all(node.id != root for node in graph.project_nodes):
        message = (
            f"No project node has the id {quote(root)}, where reading starts. "
            f"Add {quote(f'nodes/{root}.md')}, or correct `ROOT_ID` in `graph-lint.py`."
        )
        yield codes.ROOT_MISSING.at(in_graph(graph.ctx, INDEX), 1, message)
    else:
        yield from _unreachable(graph)


def _broken(graph: Graph) -> Iterator[Finding]:
    for node, key in ((node, key) for node in graph.nodes for key in _EDGES):
        for target, line in node.distinct(key).items():
            if target not in graph.by_id:
                problem = f"{quote(target)} under `{key}`, and no node has that id. Correct it"
            elif target == node.id:
                problem = f"itself under `{key}`. Name the node that is meant"
            else:
                continue
            message = f"{node.label} names {problem}, or remove the edge."
            yield node.finding(codes.EDGE_BROKEN, line, message, f"{key} {target}")


def _cycles(graph: Graph, key: str) -> Iterator[Finding]:
    leaders = components(graph.edges(key))
    for node in (node for node in graph.nodes if node.id):
        own = leaders[node.id]
        if edge := next((e for e in node.values(key) if leaders.get(e.text) == own), None):
            message = (
                f"{node.label} {key} {quote(edge.text)}, from which `{key}` leads back to it. "
                "Remove one edge of the cycle, or move it to `peers`."
            )
            yield node.finding(codes.CYCLE, edge.number, message, key)


def _unreachable(graph: Graph) -> Iterator[Finding]:
    index = graph.pages.get(INDEX)
    if index and index.document.problem:
        return
    starts = {graph.settings.root_id} | _names_in(index.document.text if index else "")
    found = reached(graph.edges(*_EDGES), starts & graph.by_id.keys())
    for node in graph.nodes:
        if node.id and node.id not in found and not node.text("origin").startswith("corpus@"):
            message = (
                f"Nothing leads to {node.label}, so it is never loaded. "
                "Write its id in `index.md`, or add an edge to it from a node that is reached."
            )
            yield node.finding(codes.UNREACHABLE, node.line("id"), message)


def _names_in(text: str) -> set[str]:
    """A formatter may escape an underscore, or emphasise a name with two."""
    text = text.replace("\\_", "_")
    names = {*_DOTTED_NAME.findall(text), *(name.rstrip(".:") for name in _ANY_NAME.findall(text))}
    return names | {name.strip("_") for name in names}
