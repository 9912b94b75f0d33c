"""The facts in `index.md` that only the project's owner can give."""

from collections.abc import Iterator
from typing import NamedTuple

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.front_matter import opens_block
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.layout import INDEX, STATE_FOLDER
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all
from steward_core.text.markdown import Line

_KEYS = ("environment_class", "commit_attribution", "deliverable_language", "comment_language")
_CLASSES = ("ephemeral-test", "staging", "real-production", "mixed")


class Question(NamedTuple):
    key: str
    line: int
    problem: str
    step: str


def unanswered(graph: Graph) -> Iterator[Question]:
    index = graph.pages.get(INDEX)
    if index is None or (index.front.fault and opens_block(index.document)):
        return
    plant = index.field("plant")
    for key in _KEYS:
        line, value = (plant.entries if plant else {}).get(key, Line(index.line("plant"), ""))
        is_class = key == "environment_class"
        choice = f" with {quote_all(_CLASSES, joint='or')}" if is_class else ""
        step = f"Ask the project's owner, and fill it in{choice}."
        if not value or (value.startswith("<") and value.endswith(">")):
            yield Question(key, line, f"`{key}` is unanswered under `plant:`.", step)
        elif is_class and value not in _CLASSES:
            yield Question(key, line, f"`{key}` under `plant:` cannot be {quote(value)}.", step)


def check_plant(graph: Graph) -> Iterator[Finding]:
    for key, line, problem, step in unanswered(graph):
        index = graph.pages[INDEX]
        has_coverage = graph.ctx.tree.exists(graph.ctx.path(f"{STATE_FOLDER}/coverage.json"))
        is_grown = has_coverage or index.text("grown").lower() in ("true", "yes", "1")
        # The pull request that grows the graph is the one that turns these into errors.
        subject = f"{key} grown" if is_grown else key
        yield index.finding(
            codes.PLANT_INCOMPLETE,
            line,
            f"{problem} {step}",
            subject,
            severity=None if is_grown else "warning",
        )
