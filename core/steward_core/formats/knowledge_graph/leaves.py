"""Checks artifacts, library pages, the `plant:` values and session records."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.front_matter import opens_block
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.layout import (
    FOLDER,
    INDEX,
    LIBRARY_INDEX,
    STATE_FOLDER,
    in_graph,
)
from steward_core.formats.knowledge_graph.pages import Page
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.rules.logs import lost_lines
from steward_core.text.dates import DATE
from steward_core.text.inline import links
from steward_core.text.lines import Line, numbered
from steward_core.text.markdown import Section
from steward_core.text.paths import is_within, name_of, resolve
from steward_core.text.tables import cells, tables

_PIN = re.compile(r"0\\?\.\s++Pin\b")
_NO_VERSION = re.compile(r"[-–—:\s]*+|exact version|<.*>|latest|yyyy-mm-dd")
_UNDATED_REVIEW = re.compile(rf"\*\*Last\sreviewed:\*\*(?![\s`*_]*+{DATE})")
_UNWRITTEN = re.compile("pending|planned|unwritten|not yet|to ingest|backlog|todo", re.IGNORECASE)

_PLANT_KEYS = (
    "environment_class",
    "commit_attribution",
    "deliverable_language",
    "comment_language",
)
_CLASSES = ("ephemeral-test", "staging", "real-production", "mixed")


def artifact_path(ctx: Context, entry: str) -> str | None:
    """An artifact's path. None if the entry is blank or leaves the graph's folder."""
    path = resolve(in_graph(ctx), entry) if entry[:1] not in ("", "/") else None
    return path if path and is_within(path, in_graph(ctx)) else None


def check_leaves(graph: Graph) -> Iterator[Finding]:
    for node in graph.nodes:
        yield from _libraries(graph.ctx, node)
        yield from _artifacts(graph.ctx, node)
    index = graph.pages.get(LIBRARY_INDEX)
    listed = _listed(index) if index and not index.document.problem else None
    for page in graph.with_role("library"):
        pins = (s for s in page.sections if _PIN.match(s.title.lstrip("*_")))
        if pin := next(pins, None):
            for subject, line, problem in _unfinished(page, pin, listed):
                yield page.record.finding(
                    codes.LIBRARY_PAGE, line, f"{page.label} {problem}.", subject
                )


def _libraries(ctx: Context, node: Page) -> Iterator[Finding]:
    for entry, line in node.distinct("libraries").items():
        name = f"libraries/{entry}.md"
        if not ctx.tree.exists(in_graph(ctx, name)):
            message = (
                f"{node.label} lists the library {quote(entry)}, but {quote(name)} does not exist. "
                "Write that page, or correct the entry."
            )
            yield node.record.finding(codes.LIBRARY_MISSING, line, message, entry)


def _artifacts(ctx: Context, node: Page) -> Iterator[Finding]:
    for entry, line in node.distinct("artifacts").items():
        path = artifact_path(ctx, entry)
        if not (path and ctx.tree.exists(path)):
            message = (
                f"{node.label} lists the artifact {quote(entry)}, which is not in `{FOLDER}/`. "
                "Give its path from that folder, or remove the entry."
            )
            yield node.record.finding(codes.ARTIFACT_MISSING, line, message, entry, cites=path)


def _unfinished(
    page: Page, pin: Section, listed: set[str] | None
) -> Iterator[tuple[str, int, str]]:
    body, start = pin.body, pin.heading.line
    seconds = (cell for _, text in body if "|" in text for cell in cells(text)[1:2])
    if all(_NO_VERSION.fullmatch(_plain(cell)) for cell in seconds):
        yield "version", start, "has no exact version under `Pin`. Add it to the second column"
    text = "\n".join(line.text for line in body)
    if undated := _UNDATED_REVIEW.search(text):
        line = start + 1 + text.count("\n", 0, undated.start())
        yield "review", line, "has no date after `Last reviewed`. Give it as `YYYY-MM-DD`"
    if listed is not None and listed.isdisjoint({page.stem.lower(), f"{page.stem.lower()}.md"}):
        yield "index", 1, f"is not listed as a written page in `{LIBRARY_INDEX}`. Link to it there"


def _listed(index: Page) -> set[str]:
    """The file names that the index links to, and its cells."""
    prose = [""] * index.front.end + [line.text for line in index.prose]
    for section in index.sections:
        start = section.heading.line
        # The title of the whole page does not make its pages unwritten.
        is_title = section is index.sections[0] and section.heading.level == 1
        if _UNWRITTEN.search(section.title) and not is_title:
            prose[start : section.end] = [""] * (section.end - start)
    rows = (row for table in tables(numbered(prose)) for row in table.rows)
    targets = {name_of(link.path).lower() for link in links(prose) if link.path}
    return targets | {_plain(cell) for row in rows for cell in row.cells}


def _plain(cell: str) -> str:
    return cell.replace("\\", "").strip("`* ").lower()


class PlantQuestion(NamedTuple):
    key: str
    line: int
    problem: str
    step: str


def plant_questions(graph: Graph) -> Iterator[PlantQuestion]:
    index = graph.pages.get(INDEX)
    if index is None or (index.front.fault and opens_block(index.document)):
        return
    plant = index.field("plant")
    for key in _PLANT_KEYS:
        line, value = (plant.entries if plant else {}).get(key, Line(index.line("plant"), ""))
        is_class = key == "environment_class"
        choice = f" with {quote_all(_CLASSES, joint='or')}" if is_class else ""
        step = f"Ask the project's owner, and fill it in{choice}."
        if not value or (value.startswith("<") and value.endswith(">")):
            yield PlantQuestion(key, line, f"`{key}` under `plant:` has no value.", step)
        elif is_class and value not in _CLASSES:
            yield PlantQuestion(
                key, line, f"`{key}` under `plant:` cannot be {quote(value)}.", step
            )


def check_plant(graph: Graph) -> Iterator[Finding]:
    for key, line, problem, step in plant_questions(graph):
        index = graph.pages[INDEX]
        has_coverage = graph.ctx.tree.exists(graph.ctx.path(f"{STATE_FOLDER}/coverage.json"))
        is_grown = has_coverage or index.text("grown").lower() in ("true", "yes", "1")
        # The pull request that grows the graph is the one that turns these into errors.
        subject = f"{key} grown" if is_grown else key
        rule, message = codes.PLANT_INCOMPLETE, f"{problem} {step}"
        level = rule.severity if is_grown else "warning"
        yield index.record.finding(rule, line, message, subject, severity=level)


def check_sessions(base: Graph, head: Graph, _: Change) -> Iterator[Finding]:
    for old in base.with_role("session"):
        new = head.pages.get(old.name)
        yield from lost_lines(codes.SESSION_REWRITTEN, old.document, new.document if new else None)
