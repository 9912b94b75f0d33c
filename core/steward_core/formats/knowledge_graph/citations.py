"""The code that nodes cite."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.layout import is_code
from steward_core.formats.knowledge_graph.pages import Page
from steward_core.quoting import shorten
from steward_core.text.inline import located_spans
from steward_core.text.markdown import BULLET, Line, collapse, paragraphs
from steward_core.text.paths import resolve

_POSITION = re.compile(r":[0-9]++(?:[:-][0-9]++)?$")
_LONGEST_PATH = 1024
_LONGEST_STATEMENT = 2000


class Mention(NamedTuple):
    """Text that would be a citation if a file had that path."""

    line: int
    written: str  # without a fragment or position
    statement: str  # the paragraph around it


class Citation(NamedTuple):
    node: Page
    path: str
    mentions: list[Mention]


def without_position(span: str) -> str:
    return _POSITION.sub("", span.partition("#")[0])


def citations(graph: Graph, is_file: Callable[[str], bool]) -> Iterator[Citation]:
    """One for each file that each node cites."""
    for node in graph.project_nodes:
        by_path: dict[str, list[Mention]] = {}
        for mention in _mentions(node):
            paths = graph.ctx.candidates(mention.written)
            if path := next((p for p in paths if is_file(p) and is_code(graph.ctx, p)), None):
                by_path.setdefault(path, []).append(mention)
        yield from (Citation(node, path, mentions) for path, mentions in by_path.items())


def mentioned_paths(graph: Graph) -> set[str]:
    """Every path that would be cited if it were a file."""
    mentions = (mention for node in graph.project_nodes for mention in _mentions(node))
    return {path for mention in mentions for path in graph.ctx.candidates(mention.written)}


def _mentions(node: Page) -> Iterator[Mention]:
    """Those of the body first, since they say something about the file."""
    blocks = list(paragraphs(node.prose))
    for block in (block for block in blocks if "`" in block.text):
        yield from _located(located_spans(block), _statement(block))
    opening = next((_statement(block) for block in blocks if not block.text.startswith("#")), "")
    yield from _located(node.values("repo"), opening)


def _located(spans: Iterable[Line], statement: str) -> Iterator[Mention]:
    short = (span for span in spans if len(span.text) <= _LONGEST_PATH)
    found = (Mention(span.number, without_position(span.text), statement) for span in short)
    # `./run.sh` is a command and `/health` a route: only the plain path is a citation.
    return (mention for mention in found if resolve("", mention.written) == mention.written)


def _statement(block: Line) -> str:
    bullet = BULLET.match(block.text)
    return shorten(collapse(block.text[bullet.end() if bullet else 0 :]), _LONGEST_STATEMENT)
