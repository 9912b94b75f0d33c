"""Detects and reads a graph, with its settings."""

from dataclasses import dataclass
from functools import cached_property

from steward_core.claims.citations import candidates
from steward_core.formats.knowledge_graph.anchor import ANCHOR, Anchor, BrokenAnchor, parse_anchor
from steward_core.formats.knowledge_graph.layout import (
    ADR_INDEX,
    INDEX,
    LIBRARY_INDEX,
    in_graph,
    node_paths,
    role_of,
)
from steward_core.formats.knowledge_graph.pages import Page
from steward_core.formats.knowledge_graph.script import LintSettings, read_settings
from steward_core.records.context import Context
from steward_core.records.record import Record
from steward_core.text.document import Document
from steward_core.text.front_matter import find_front_matter

_GRAPH_SCRIPT, _SPEC_SCRIPT = "graph-lint.py", "spec-lint.py"
_SIGNS = (_GRAPH_SCRIPT, "_schema.md", INDEX)
_NODE_KEYS = {"id", "owns", "est_tokens"}
_INDEXES = (INDEX, ADR_INDEX, LIBRARY_INDEX)


@dataclass(frozen=True, eq=False)
class Graph:
    ctx: Context
    pages: dict[str, Page]  # nodes and leaves, by their path from the graph's folder
    settings: LintSettings
    test_globs: tuple[str, ...] | None
    anchor: Anchor | BrokenAnchor | None

    def with_role(self, role: str) -> list[Page]:
        return [page for page in self.pages.values() if page.role == role]

    @cached_property
    def nodes(self) -> list[Page]:
        """The nodes whose front matter can be read."""
        return [node for node in self.with_role("node") if not _is_unreadable(node)]

    @cached_property
    def unreadable(self) -> dict[str, Page]:
        """The other nodes, by each id that they may have: as written, and as their file implies."""
        found: dict[str, Page] = {}
        for node in filter(_is_unreadable, self.with_role("node")):
            kind = node.machinery_kind
            implied = self.settings.prefix(kind) + node.short_name if kind else node.stem
            found |= dict.fromkeys((implied, node.id or implied), node)
        return found

    @cached_property
    def records(self) -> list[Record]:
        """Nodes, ADRs, specs and every other page that has a status."""
        pages = [p for p in self.pages.values() if p.role in ("node", "adr", "spec") or p.status]
        return [self._citing_files(p.record) if p.role == "node" else p.record for p in pages]

    def _citing_files(self, node: Record) -> Record:
        """The node without its citations of folders, which are not watched for drift."""
        paths = ((each, candidates(self.ctx, node, each)) for each in node.citations)
        return node.with_citations([c for c, own in paths if any(map(self.ctx.tree.is_file, own))])

    @cached_property
    def project_nodes(self) -> list[Page]:
        return [node for node in self.nodes if not node.machinery_kind]

    @cached_property
    def by_id(self) -> dict[str, Page]:
        """The first node to have each id."""
        return {node.id: node for node in reversed(self.nodes) if node.id}

    @cached_property
    def adrs(self) -> dict[int, list[Page]]:
        """The ADRs by number, which several may share."""
        found: dict[int, list[Page]] = {}
        for page in self.pages.values():
            if page.adr_number is not None:
                found.setdefault(page.adr_number, []).append(page)
        return found

    def edges(self, *keys: str) -> dict[str, list[str]]:
        """From each id to the known ids that it names under those keys."""
        found: dict[str, list[str]] = {id: [] for id in self.by_id}
        for node in (node for node in self.nodes if node.id):
            named = (target.text for key in keys for target in node.values(key))
            found[node.id] += (target for target in named if target in self.by_id)
        return found


def detect(ctx: Context) -> bool:
    if not any(ctx.tree.exists(in_graph(ctx, name)) for name in _SIGNS):
        return False
    return any(map(_is_node, ctx.peek(node_paths(ctx)).values()))


def read(ctx: Context) -> Graph:
    start = len(in_graph(ctx)) + 1
    roles = {p: role for p in ctx.tree.files(in_graph(ctx)) if (role := role_of(p[start:]))}
    scripts = [in_graph(ctx, name) for name in (_GRAPH_SCRIPT, _SPEC_SCRIPT)]
    found = ctx.peek([*roles, *scripts, ctx.path(ANCHOR)])
    # A plain leaf may be a saved web page of any size. Little is asked of it, so it may go unread.
    ctx.documents(p for p, role in roles.items() if role != "leaf" or p[start:] in _INDEXES)
    graph, spec = (found.get(path, Document(path)).parsed(read_settings) for path in scripts)
    anchor = found[ctx.path(ANCHOR)].parsed(parse_anchor) if ctx.path(ANCHOR) in found else None
    pages = {path[start:]: Page(found[path], path[start:], role) for path, role in roles.items()}
    return Graph(ctx, pages, graph, spec.test_globs, anchor)


def _is_unreadable(node: Page) -> bool:
    return bool(node.front.fault or node.document.problem)


def _is_node(document: Document) -> bool:
    block = find_front_matter(document.lines)
    keys = (line.text.partition(":") for line in (block.lines if block else ()))
    return {key for key, colon, _ in keys if colon} >= _NODE_KEYS
