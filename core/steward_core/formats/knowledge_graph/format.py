"""The knowledge graph, as the engine sees it."""

from collections.abc import Iterator

from steward_core.formats.knowledge_graph.graph import Graph, detect, read
from steward_core.formats.knowledge_graph.layout import ADR_INDEX, FOLDER
from steward_core.formats.knowledge_graph.related import related
from steward_core.formats.knowledge_graph.rules.adr_index import check_adr_index
from steward_core.formats.knowledge_graph.rules.code import check_anchor, check_cited_code
from steward_core.formats.knowledge_graph.rules.contracts import check_specs
from steward_core.formats.knowledge_graph.rules.decisions import check_adr_history, check_adr_links
from steward_core.formats.knowledge_graph.rules.edges import check_edges
from steward_core.formats.knowledge_graph.rules.expertise import check_expertise
from steward_core.formats.knowledge_graph.rules.identity import check_identity
from steward_core.formats.knowledge_graph.rules.keys import check_keys, check_syntax
from steward_core.formats.knowledge_graph.rules.leaves import check_leaves
from steward_core.formats.knowledge_graph.rules.plant import check_plant
from steward_core.formats.knowledge_graph.rules.sessions import check_sessions
from steward_core.formats.knowledge_graph.rules.size import check_sizes
from steward_core.formats.knowledge_graph.rules.status import check_status_dates, check_statuses
from steward_core.formats.knowledge_graph.rules.versions import check_versions
from steward_core.formats.knowledge_graph.weekly import waiting
from steward_core.model.findings import Finding
from steward_core.records.change import Change
from steward_core.records.contract import Format

_TREE_RULES = (
    check_keys,
    check_identity,
    check_edges,
    check_expertise,
    check_leaves,
    check_versions,
    check_sizes,
    check_statuses,
    check_plant,
    check_anchor,
    check_specs,
    check_adr_links,
    check_adr_index,
)


def check_tree(graph: Graph) -> Iterator[Finding]:
    yield from check_syntax(graph)
    # With a node unread, sound edges would look broken and sound nodes unreachable.
    if not any(node.front.fault for node in graph.nodes):
        yield from (finding for check in _TREE_RULES for finding in check(graph))


def check_change(base: Graph, head: Graph, change: Change) -> Iterator[Finding]:
    yield from check_cited_code(base, head, change)
    yield from check_adr_history(base, head)
    yield from check_status_dates(base, head, change)
    yield from check_sessions(base, head)


FORMAT = Format(
    detect, read, check_tree, check_change, waiting, related, (f"{FOLDER}/{ADR_INDEX}",)
)
