"""Front matter: that it can be read, and that each key has the right sort of value."""

from collections.abc import Iterator

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.front_matter import Field, opens_block
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.layout import INDEX
from steward_core.formats.knowledge_graph.pages import Page
from steward_core.formats.knowledge_graph.rules.size import estimate_fix, keeping_estimate
from steward_core.model.findings import Finding, Fix
from steward_core.quoting import quote

_REQUIRED = ("id", "tier", "kind", "title", "owns", "requires", "load_when", "est_tokens")
_LISTS = ("owns", "requires", "peers", "composes", "libraries", "artifacts", "load_when")


def check_syntax(graph: Graph) -> Iterator[Finding]:
    index = graph.pages.get(INDEX)
    for page in [*graph.nodes, index] if index and opens_block(index.document) else graph.nodes:
        if fault := page.front.fault:
            message = f"The front matter of {page.label} {fault.reason}."
            yield page.finding(codes.FRONTMATTER_INVALID, fault.line, message)


def check_keys(graph: Graph) -> Iterator[Finding]:
    for node in graph.nodes:
        yield from _missing(node)
        yield from _not_lists(node)
        yield from _unportable(node)
        for key, wanted in _unmet(node):
            has = f"has {quote(node.text(key))}" if node.text(key) else "has nothing"
            message = f"{node.label} {has} in `{key}`. Give it {wanted}."
            yield node.finding(codes.KEY_INVALID, node.line(key), message, key, fix=_fix(node, key))


def _missing(node: Page) -> Iterator[Finding]:
    has_triggers = node.kind == "agent" and node.field("routing_triggers")
    for key in _REQUIRED:
        if not (node.field(key) or (key == "load_when" and has_triggers)):
            message = f"{node.label} has no `{key}`. Add it to the front matter."
            yield node.finding(codes.KEY_MISSING, 1, message, key, fix=_fix(node, key))


def _unmet(node: Page) -> Iterator[tuple[str, str]]:
    tier, estimate, owns = map(node.field, ("tier", "est_tokens", "owns"))
    if not tier or tier.integer != 2:
        yield "tier", "the number 2, which is the tier of every node"
    if not estimate or estimate.integer is None:
        yield "est_tokens", "a whole number"
    if not owns or (owns.is_list and not owns.items):
        yield "owns", "at least one fact of which it is the only home"


def _fix(node: Page, key: str) -> Fix | None:
    if key == "tier":
        return keeping_estimate(node, node.setting(key, "2"))
    return estimate_fix(node) if key == "est_tokens" else None


def _not_lists(node: Page) -> Iterator[Finding]:
    for key in _LISTS:
        if (field := node.field(key)) and not field.is_list:
            message = (
                f"{node.label} has {quote(field.text)} in `{key}`, which takes a list. "
                "Write it in brackets, or as indented `- item` lines."
            )
            is_one_value = field.written and not set(field.written) & set(",:[]{}#")
            fix = node.setting(key, f"[{field.written}]") if is_one_value else None
            yield node.finding(codes.KEY_INVALID, field.line, message, key, fix=fix)


def _unportable(node: Page) -> Iterator[Finding]:
    for key, field in node.front.fields.items():
        if field.is_bare_text and (": " in field.written or field.written.endswith(":")):
            message = (
                f"The {quote(key)} of {node.label} holds a colon, which a strict YAML reader "
                "takes for the start of a map. Put the value in quotes."
            )
            fix = None if key in ("tier", "est_tokens") else _quoting(node, key, field)
            yield node.finding(codes.YAML_UNPORTABLE, field.line, message, key, fix=fix)


def _quoting(node: Page, key: str, field: Field) -> Fix | None:
    """The format knows no escapes, so it takes quotes that the value does not hold."""
    mark = "'" if set(field.written) & set('"\\') else '"'
    return None if mark in field.written else node.setting(key, f"{mark}{field.written}{mark}")
