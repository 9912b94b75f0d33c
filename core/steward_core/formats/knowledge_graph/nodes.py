"""Checks each node: its keys, kind, id, facts and size."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.front_matter import KeyValue, opens_block
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.layout import INDEX
from steward_core.formats.knowledge_graph.pages import Page
from steward_core.formats.knowledge_graph.script import LintSettings
from steward_core.model.findings import Finding, Fix
from steward_core.quoting import quote, quote_all
from steward_core.rules.ids import duplicate_id, id_clashes
from steward_core.rules.required import LineLimit, Required, missing_parts, too_long

_KEYS = Required(
    codes.KEY_MISSING,
    "key",
    ("id", "tier", "kind", "title", "owns", "requires", "load_when", "est_tokens"),
    "Add it to the front matter.",
)
_LISTS = ("owns", "requires", "peers", "composes", "libraries", "artifacts", "load_when")
_BODY_LIMIT = LineLimit(
    codes.BODY_TOO_LONG, 170, "Split the node, or move detail to a page listed under `artifacts`."
)


def check_syntax(graph: Graph) -> Iterator[Finding]:
    index = graph.pages.get(INDEX)
    nodes = graph.with_role("node")
    for page in [*nodes, index] if index and opens_block(index.document) else nodes:
        if fault := page.front.fault:
            message = f"The front matter of {page.label} {fault.reason}."
            yield page.record.finding(codes.FRONTMATTER_INVALID, fault.line, message)


def check_keys(graph: Graph) -> Iterator[Finding]:
    for node in graph.nodes:
        yield from _missing(node)
        yield from _not_lists(node)
        yield from _unportable(node)
        for key, wanted in _unmet(node):
            has = f"has {quote(node.text(key))}" if node.text(key) else "has nothing"
            message = f"{node.label} {has} in `{key}`, which is not valid. Give it {wanted}."
            yield node.record.finding(
                codes.KEY_INVALID, node.line(key), message, key, fix=_fix(node, key)
            )


def _missing(node: Page) -> Iterator[Finding]:
    def has(key: str) -> bool:
        has_triggers = (
            key == "load_when" and node.kind == "agent" and node.field("routing_triggers")
        )
        return bool(node.field(key) or has_triggers)

    for finding in missing_parts(_KEYS, node.record, node.label, has):
        yield replace(finding, fix=_fix(node, finding.subject))


def _unmet(node: Page) -> Iterator[tuple[str, str]]:
    tier, estimate, owns = map(node.field, ("tier", "est_tokens", "owns"))
    if not tier or tier.integer != 2:
        yield "tier", "the number 2, which is the tier of every node"
    if not estimate or estimate.integer is None:
        yield "est_tokens", "a whole number"
    if not owns or (owns.is_list and not owns.items):
        yield "owns", "at least one fact that no other node owns"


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
            yield node.record.finding(codes.KEY_INVALID, field.line, message, key, fix=fix)


def _unportable(node: Page) -> Iterator[Finding]:
    for key, field in node.front.fields.items():
        if field.is_bare_text and (": " in field.written or field.written.endswith(":")):
            message = (
                f"The {quote(key)} of {node.label} contains a colon, which a strict YAML parser "
                "reads as the start of a map. Put the value in quotes."
            )
            fix = None if key in ("tier", "est_tokens") else _quoting(node, key, field)
            yield node.record.finding(codes.YAML_UNPORTABLE, field.line, message, key, fix=fix)


def _quoting(node: Page, key: str, field: KeyValue) -> Fix | None:
    """A fix that quotes the value. The format has no escapes, so it picks an unused mark."""
    mark = "'" if set(field.written) & set('"\\') else '"'
    return None if mark in field.written else node.setting(key, f"{mark}{field.written}{mark}")


def check_identity(graph: Graph) -> Iterator[Finding]:
    kinds = quote_all(sorted(graph.settings.kinds), 15, "or") or "a known kind"
    for node in graph.nodes:
        yield from _kind(node, graph.settings, kinds)
        if node.field("id"):
            yield from _id(node, graph.settings)
    yield from _shared_ids(graph)
    yield from _shared_facts(graph)


def _kind(node: Page, settings: LintSettings, kinds: str) -> Iterator[Finding]:
    if not node.field("kind"):
        return
    has, wanted = f"{node.label} has the kind {quote(node.kind)}", node.machinery_kind
    if wanted and node.kind != wanted:
        message = (
            f"{has}, but its folder is for `{wanted}` nodes. Change the kind, or move the node."
        )
        fix = _kind_fix(node, wanted, settings)
        yield node.record.finding(
            codes.KIND_INVALID, node.line("kind"), message, node.kind, fix=fix
        )
    elif node.kind not in settings.kinds:
        message = (
            f"{has}, which is not known. Use {kinds}, or add it to `KINDS` in `graph-lint.py`."
        )
        yield node.record.finding(codes.KIND_INVALID, node.line("kind"), message, node.kind)


def _kind_fix(node: Page, kind: str, settings: LintSettings) -> Fix | None:
    """A fix for the kind, if the id agrees with the folder and nothing depends on the old one."""
    is_certain = kind in settings.kinds and node.id.startswith(settings.prefix(kind))
    is_plain = node.field("load_when") and not node.status and node.kind != "expertise"
    fix = node.setting("kind", kind) if is_certain and is_plain and ":" not in node.kind else None
    return keeping_estimate(node, fix)


def _id(node: Page, settings: LintSettings) -> Iterator[Finding]:
    line, prefix = node.line("id"), settings.prefix(node.kind)
    is_root = node.id == settings.root_id
    if node.kind in settings.kinds and not is_root and not node.id.startswith(prefix):
        message = (
            f"The id {quote(node.id)} does not start with {quote(prefix)}, which the kind "
            f"{quote(node.kind)} requires. Change the id or the kind."
        )
        yield node.record.finding(codes.ID_MISMATCH, line, message, "kind")
    stem, wanted = node.stem, node.id
    if node.machinery_kind:
        stem, wanted = node.short_name, node.id.split(".", 1)[-1]
    if stem != wanted:
        message = (
            f"The id {quote(node.id)} does not match its file, {quote(node.name)}. "
            f"Rename the file to {quote(wanted + '.md')}, or change the id."
        )
        yield node.record.finding(codes.ID_MISMATCH, line, message, f"file {node.name}")


def _shared_ids(graph: Graph) -> Iterator[Finding]:
    shared = {node.id for node in graph.nodes if node.id and graph.by_id[node.id] is not node}
    nodes = {node.record: node for node in graph.nodes if node.id in shared}
    for clash in id_clashes(nodes):
        node = nodes[clash.record]
        finding = duplicate_id(codes.ID_DUPLICATE, clash, None)
        yield replace(finding, line=node.line("id"), subject=node.name)


def _shared_facts(graph: Graph) -> Iterator[Finding]:
    owners: dict[str, list[Page]] = {}
    for node in graph.nodes:
        for fact in node.distinct("owns"):
            owners.setdefault(fact, []).append(node)
    for node in graph.nodes:
        times = Counter(fact.text for fact in node.values("owns"))
        for fact, line in node.distinct("owns").items():
            if rivals := quote_all(
                other.name for other in islice(owners[fact], 4) if other is not node
            ):
                problem = (
                    f", and so does {rivals}. "
                    "Keep it in one node, and list that node under `requires` in the others"
                )
            elif times[fact] > 1:
                problem = " more than once. Remove the repeat"
            else:
                continue
            message = f"{node.label} owns {quote(fact)}{problem}."
            yield node.record.finding(codes.FACT_DUPLICATE, line, message, fact)


def check_sizes(graph: Graph) -> Iterator[Finding]:
    for node in graph.nodes:
        if _is_off(node, count := _word_count(node)):
            message = (
                f"{node.label} estimates {node.text('est_tokens')} tokens, but measures about "
                f"{_tokens(count)}. Set `est_tokens` to that."
            )
            line = node.line("est_tokens")
            yield node.record.finding(codes.TOKENS_OFF, line, message, fix=estimate_fix(node))
    for node in (n for n in graph.project_nodes if len(n.document.lines) > _BODY_LIMIT.lines):
        if filled := [number for number, text in node.body if text.strip()]:
            called, length = f"The body of {node.label}", filled[-1] - filled[0] + 1
            yield from too_long(_BODY_LIMIT, node.record, called, length, first=filled[0])


def estimate_fix(node: Page) -> Fix | None:
    """A fix that sets `est_tokens` to the size that the file has after the fix."""
    trial = node.setting("est_tokens", "0")
    return trial and node.setting("est_tokens", str(_tokens(_word_count_after(node, trial))))


def keeping_estimate(node: Page, fix: Fix | None) -> Fix | None:
    """The fix, unless the words that it adds or removes would make `est_tokens` wrong."""
    spoils = (
        fix and _is_off(node, _word_count_after(node, fix)) and not _is_off(node, _word_count(node))
    )
    return None if spoils else fix


def _word_count(node: Page) -> int:
    return len(node.document.text.split())


def _word_count_after(node: Page, fix: Fix) -> int:
    [edit] = fix.edits
    old = node.document.lines[edit.start - 1 : edit.end]
    return _word_count(node) + len(" ".join(edit.lines).split()) - len(" ".join(old).split())


def _tokens(count: int) -> int:
    return count * 135 // 100


def _is_off(node: Page, count: int) -> bool:
    field, measured = node.field("est_tokens"), _tokens(count)
    estimate = field.integer if field else None
    return estimate is not None and (measured > 2 * estimate or estimate > 2 * measured)
