"""Kinds, ids and the facts that nodes own."""

import re
from collections import Counter
from collections.abc import Iterator

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.graph import Graph, others
from steward_core.formats.knowledge_graph.pages import Page
from steward_core.formats.knowledge_graph.rules.size import keeping_estimate
from steward_core.formats.knowledge_graph.settings import Settings
from steward_core.model.findings import Finding, Fix
from steward_core.quoting import quote, quote_all

_ORDERING = re.compile("^[0-9]+-")


def check_identity(graph: Graph) -> Iterator[Finding]:
    kinds = quote_all(sorted(graph.settings.kinds), 15, "or") or "a known kind"
    for node in graph.nodes:
        yield from _kind(node, graph.settings, kinds)
        if node.field("id"):
            yield from _id(node, graph.settings)
    yield from _shared_ids(graph)
    yield from _shared_facts(graph)


def _kind(node: Page, settings: Settings, kinds: str) -> Iterator[Finding]:
    if not node.field("kind"):
        return
    has, wanted = f"{node.label} has the kind {quote(node.kind)}", node.machinery_kind
    if wanted and node.kind != wanted:
        message = f"{has}, in a folder for `{wanted}` nodes. Change the kind, or move the node."
        fix = _kind_fix(node, wanted, settings)
        yield node.finding(codes.KIND_INVALID, node.line("kind"), message, node.kind, fix=fix)
    elif node.kind not in settings.kinds:
        message = f"{has}. Use {kinds}, or add it to `KINDS` in `graph-lint.py`."
        yield node.finding(codes.KIND_INVALID, node.line("kind"), message, node.kind)


def _kind_fix(node: Page, kind: str, settings: Settings) -> Fix | None:
    """When the id agrees with the folder, and nothing else in the node rests on the old kind."""
    is_certain = kind in settings.kinds and node.id.startswith(settings.prefix(kind))
    is_plain = node.field("load_when") and not node.status and node.kind != "expertise"
    fix = node.setting("kind", kind) if is_certain and is_plain and ":" not in node.kind else None
    return keeping_estimate(node, fix)


def _id(node: Page, settings: Settings) -> Iterator[Finding]:
    line, prefix = node.line("id"), settings.prefix(node.kind)
    is_root = node.id == settings.root_id
    if node.kind in settings.kinds and not is_root and not node.id.startswith(prefix):
        message = (
            f"The id {quote(node.id)} does not start with {quote(prefix)}, as one of the kind "
            f"{quote(node.kind)} must. Change the id or the kind."
        )
        yield node.finding(codes.ID_MISMATCH, line, message, "kind")
    stem, wanted = node.stem, node.id
    if node.machinery_kind:
        stem, wanted = _ORDERING.sub("", stem), node.id.split(".", 1)[-1]
    if stem != wanted:
        message = (
            f"The id {quote(node.id)} does not match its file, {quote(node.name)}. "
            f"Rename the file to {quote(wanted + '.md')}, or change the id."
        )
        yield node.finding(codes.ID_MISMATCH, line, message, f"file {node.name}")


def _shared_ids(graph: Graph) -> Iterator[Finding]:
    holders: dict[str, list[Page]] = {}
    for node in graph.nodes:
        holders.setdefault(node.id, []).append(node)
    for node in (node for node in graph.nodes if node.id and holders[node.id][1:2]):
        message = (
            f"{node.label} is also the id of {others(holders[node.id], node)}. "
            "Merge the nodes, or give one another id."
        )
        yield node.finding(codes.ID_DUPLICATE, node.line("id"), message, node.name)


def _shared_facts(graph: Graph) -> Iterator[Finding]:
    owners: dict[str, list[Page]] = {}
    for node in graph.nodes:
        for fact in node.distinct("owns"):
            owners.setdefault(fact, []).append(node)
    for node in graph.nodes:
        times = Counter(fact.text for fact in node.values("owns"))
        for fact, line in node.distinct("owns").items():
            if rivals := others(owners[fact], node):
                problem = f", and so does {rivals}. Keep it in one node, which the others require"
            elif times[fact] > 1:
                problem = " more than once. Remove the repeat"
            else:
                continue
            message = f"{node.label} owns {quote(fact)}{problem}."
            yield node.finding(codes.FACT_DUPLICATE, line, message, fact)
