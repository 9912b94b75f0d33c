"""Finds the versions that a node states, which belong on a library page."""

import re
from collections.abc import Iterator

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.pages import Page
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.text.lines import Line, collapse
from steward_core.text.markdown import paragraphs
from steward_core.text.spans import mask_code

_PROSE_KEYS = ("title", "description", "prevents", "reason", "scope", "ends_when")
_VERSION = re.compile(
    r"(?<![\w./§-])(?:[v^~]?[0-9]++(?:\.[0-9]++){1,2}|draft-[0-9]++|(?:RFC|STD)\s++[0-9]++)"
    r"(?![\w.])(?:-\w++(?:\.\w++)*+)?"
)
_MIGHT_HOLD_ONE = re.compile(r"\.[0-9]|draft-|RFC|STD")
_DOCUMENT_NUMBER = re.compile(r"\b(?:SPEC|ADR|RFC|PRD|RUNBOOK|ISSUE|PR)[-\s]?#?[0-9]++\s++\Z")
_OPENING_LINK = re.compile(r"^[ \t]*+\[[^\]\n]*+\](?:\([^)\n]*+\)|:.*)", re.MULTILINE)
_LOOK_BACK = 40


def check_version_leaks(graph: Graph) -> Iterator[Finding]:
    for node in graph.project_nodes:
        if any(fact.text.endswith((".version", ".versions")) for fact in node.values("owns")):
            continue
        first_lines: dict[str, int] = {}
        for line, version in (found for passage in _passages(node) for found in _versions(passage)):
            first_lines.setdefault(version, line)
        for version, line in first_lines.items():
            message = (
                f"{node.label} states the version {quote(version)}. Link to the library page that "
                "pins it, or put it in backticks if it is a quotation or not a version."
            )
            yield node.record.finding(codes.VERSION_LEAK, line, message, version)


def _passages(node: Page) -> Iterator[Line]:
    if _MIGHT_HOLD_ONE.search(node.document.text):
        yield from (value for key in _PROSE_KEYS for value in node.values(key))
        for number, text in paragraphs(node.prose):
            yield Line(number, _OPENING_LINK.sub("", mask_code(text, "`")))


def _versions(passage: Line) -> Iterator[Line]:
    number, text = passage
    seen = 0
    for found in _VERSION.finditer(text):
        start = found.start()
        number, seen = number + text.count("\n", seen, start), start
        if not _DOCUMENT_NUMBER.search(text, max(start - _LOOK_BACK, 0), start):
            yield Line(number, collapse(found[0]))
