"""The knowledge graph, as the engine sees it."""

from steward_core.formats.knowledge_graph.adr_table import check_adr_index
from steward_core.formats.knowledge_graph.adrs import check_adr_history, check_adr_links
from steward_core.formats.knowledge_graph.edges import check_edges, check_expertise
from steward_core.formats.knowledge_graph.graph import detect, read
from steward_core.formats.knowledge_graph.layout import ADR_INDEX, in_graph
from steward_core.formats.knowledge_graph.leaves import check_leaves, check_plant, check_sessions
from steward_core.formats.knowledge_graph.nodes import (
    check_identity,
    check_keys,
    check_sizes,
    check_syntax,
)
from steward_core.formats.knowledge_graph.related import related
from steward_core.formats.knowledge_graph.specs import check_specs
from steward_core.formats.knowledge_graph.statuses import check_status_dates, check_statuses
from steward_core.formats.knowledge_graph.versions import check_version_leaks
from steward_core.formats.knowledge_graph.watch import check_anchor, watch
from steward_core.formats.knowledge_graph.weekly import weekly_items
from steward_core.records.contract import Format

FORMAT = Format(
    detect,
    read,
    watch,
    tree_rules=(
        check_syntax,
        check_keys,
        check_identity,
        check_edges,
        check_expertise,
        check_leaves,
        check_version_leaks,
        check_sizes,
        check_statuses,
        check_plant,
        check_anchor,
        check_specs,
        check_adr_links,
        check_adr_index,
    ),
    change_rules=(check_adr_history, check_status_dates, check_sessions),
    weekly_items=weekly_items,
    related=related,
    indexes=lambda graph: [in_graph(graph.ctx, ADR_INDEX)],
    records=lambda graph: graph.records,
    documents=lambda graph: (page.document for page in graph.pages.values()),
)
