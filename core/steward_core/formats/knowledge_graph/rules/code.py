"""What a pull request does to the code that nodes cite, and the anchor that vouches for it."""

import re
from collections.abc import Iterator, Mapping, Sequence

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.anchor import ANCHOR, Anchor, BrokenAnchor
from steward_core.formats.knowledge_graph.citations import Citation, citations, without_position
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.layout import is_code
from steward_core.formats.knowledge_graph.pages import Page
from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.rules.drift import weighed_drift

ADVICE = f"If it holds, record `{ANCHOR}` again. If not, update the node."

_SPAN = re.compile("`([^`]++)`")
_CITABLE = re.compile(r"""[^\s`#:,|"']++""")


def check_anchor(graph: Graph) -> Iterator[Finding]:
    if isinstance(graph.anchor, BrokenAnchor):
        message = f"The anchor {graph.anchor.reason}. Record it again, rather than editing it."
        yield codes.ANCHOR_INVALID.at(graph.ctx.path(ANCHOR), graph.anchor.line, message)


def changed_citations(base: Graph, head: Graph, change: Change) -> list[Citation]:
    if not any(is_code(head.ctx, path) for path in change.files):
        return []
    trees = base.ctx.tree, head.ctx.tree
    found = citations(head, lambda path: any(tree.is_file(path) for tree in trees))
    return [citation for citation in found if citation.path in change.files]


def check_cited_code(base: Graph, head: Graph, change: Change) -> Iterator[Finding]:
    changed = changed_citations(base, head, change)
    edited = [c for c in changed if change.files[c.path].is_edit]
    yield from _moved(head, change, [c for c in edited if c.node.path not in change.files])
    yield from _broken(head, change, [c for c in changed if not change.files[c.path].after])


def _moved(head: Graph, change: Change, unseen: Sequence[Citation]) -> Iterator[Finding]:
    paths = {citation.path for citation in unseen}
    revisions = change.revisions(sorted(paths - _vouched_for(head, change, paths)))
    for node, path, (mention, *_) in (
        citation for citation in unseen if citation.path in revisions
    ):
        yield weighed_drift(
            codes.CODE_MOVED,
            node.path,
            mention.line,
            record=node.id or None,
            title=node.title,
            statement=mention.statement,
            cited=path,
            revisions=revisions[path],
            advice=ADVICE,
        )


def _vouched_for(head: Graph, change: Change, paths: set[str]) -> set[str]:
    """The files whose new content is in an anchor that this pull request records."""
    ctx, anchor = head.ctx, head.anchor
    if not (paths and isinstance(anchor, Anchor) and ctx.path(ANCHOR) in change.files):
        return set()
    held = anchor.contents(ctx, paths)
    current = {path for path, id in held.items() if (e := ctx.tree.entry(path)) and e.id == id}
    # Without the whole history, a commit that is not found may hold any of them.
    return current if ctx.history.is_complete else current | (paths - held.keys())


def _broken(head: Graph, change: Change, gone: Sequence[Citation]) -> Iterator[Finding]:
    renames = change.renames(citation.path for citation in gone) if gone else {}
    by_node: dict[Page, list[Citation]] = {}
    for citation in gone:
        by_node.setdefault(citation.node, []).append(citation)
    for node, cited in by_node.items():
        edits = _recited(head, node, cited, renames)
        for _, path, mentions in cited:
            lines = sorted({mention.line for mention in mentions})
            what, fix = "deletes. Rewrite or remove what it says of the file", None
            if new := renames.get(path):
                what = f"moves to {quote(new)}. Cite the new path"
                if _CITABLE.fullmatch(new) and all(line in edits for line in lines):
                    fix = Fix(node.path, f"Cite {quote(new)}", tuple(edits[n] for n in lines))
            message = f"{node.label} cites {quote(path)}, which this pull request {what}."
            yield node.finding(codes.CITATION_BROKEN, lines[0], message, path, fix=fix, cites=path)


def _recited(
    head: Graph, node: Page, cited: Sequence[Citation], renames: Mapping[str, str]
) -> dict[int, Edit]:
    """One edit for each line, however many moved files it cites, so that fixes never collide."""
    by_line: dict[int, dict[str, str]] = {}
    for _, path, mentions in cited:
        for line, written, _ in mentions if _CITABLE.fullmatch(renames.get(path, "")) else ():
            prefix = "" if written == path else f"{head.ctx.root}/"
            by_line.setdefault(line, {})[written] = renames[path].removeprefix(prefix)
    lines = node.document.lines
    texts = {n: _with_paths(lines[n - 1], new, n < node.front.end) for n, new in by_line.items()}
    return {n: Edit.replace(n, text) for n, text in texts.items() if text != lines[n - 1]}


def _with_paths(text: str, new_paths: Mapping[str, str], is_front_matter: bool) -> str:
    def moved(found: re.Match[str]) -> str:
        old = without_position(found[0].strip("` "))
        return found[0].replace(old, new_paths[old], 1) if old in new_paths else found[0]

    return (_CITABLE if is_front_matter else _SPAN).sub(moved, text)
