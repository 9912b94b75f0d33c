"""Session records, which only ever grow."""

from collections.abc import Iterator

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.model.findings import Finding
from steward_core.rules.immutable import rewritten_record


def check_sessions(base: Graph, head: Graph) -> Iterator[Finding]:
    for old in base.with_role("session"):
        new = head.pages.get(old.name)
        yield from rewritten_record(
            codes.SESSION_REWRITTEN, old.document, new.document if new else None
        )
