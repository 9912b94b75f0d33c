"""How much a node costs to load."""

from collections.abc import Iterator

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.pages import Page
from steward_core.model.findings import Finding, Fix

_MOST_LINES = 170


def check_sizes(graph: Graph) -> Iterator[Finding]:
    for node in graph.nodes:
        if _is_off(node, words := _words(node)):
            message = (
                f"{node.label} estimates {node.text('est_tokens')} tokens, but measures about "
                f"{_tokens(words)}. Set `est_tokens` to that."
            )
            line = node.line("est_tokens")
            yield node.finding(codes.TOKENS_OFF, line, message, fix=estimate_fix(node))
    for node in (node for node in graph.project_nodes if len(node.document.lines) > _MOST_LINES):
        filled = [number for number, text in node.body if text.strip()]
        if filled and (length := filled[-1] - filled[0] + 1) > _MOST_LINES:
            message = (
                f"The body of {node.label} has {length:,} lines, and the limit is {_MOST_LINES}. "
                "Split the node, or move detail to a leaf under `artifacts`."
            )
            yield node.finding(codes.BODY_TOO_LONG, filled[0] + _MOST_LINES, message)


def estimate_fix(node: Page) -> Fix | None:
    """Measures the file as the fix will leave it."""
    trial = node.setting("est_tokens", "0")
    return trial and node.setting("est_tokens", str(_tokens(_words_after(node, trial))))


def keeping_estimate(node: Page, fix: Fix | None) -> Fix | None:
    """The fix, unless the words that it adds or removes would put a good estimate off."""
    spoils = fix and _is_off(node, _words_after(node, fix)) and not _is_off(node, _words(node))
    return None if spoils else fix


def _words(node: Page) -> int:
    return len(node.document.text.split())


def _words_after(node: Page, fix: Fix) -> int:
    [edit] = fix.edits
    old = node.document.lines[edit.start - 1 : edit.end]
    return _words(node) + len(" ".join(edit.lines).split()) - len(" ".join(old).split())


def _tokens(words: int) -> int:
    return words * 135 // 100


def _is_off(node: Page, words: int) -> bool:
    field, measured = node.field("est_tokens"), _tokens(words)
    estimate = field.integer if field else None
    return estimate is not None and (measured > 2 * estimate or estimate > 2 * measured)
