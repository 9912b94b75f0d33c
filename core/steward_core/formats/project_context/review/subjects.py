"""What a record is about: its paths and its words."""

import re
from collections.abc import Iterable, Iterator

from steward_core.formats.project_context.parsing import citations
from steward_core.formats.project_context.parsing.pages import Page
from steward_core.formats.project_context.parsing.records import Record
from steward_core.formats.project_context.pins import candidates, link_targets
from steward_core.records.context import Context
from steward_core.text.markdown import Line

_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_-]{2,}+")
_STOP_WORDS = frozenset(
    """
    about add after all also and any are back because been before being but can change changed check
    code context could decision decisions did does doing done down each even every file files fix
    fixed for from get give going had has have her here him his how into its just keep know learning
    learnings like made make many may more most much must need new not note notes now off once one
    only other our out over own project put question questions ran record records repo repository
    run said same see set should show since some still such take task tasks than that the their them
    then there these they this those through too under until update upon use used using very was way
    well were what when where which while who why will with within would you your
    """.split()  # noqa: SIM905 - as a list this would take 150 lines
)


def words_in(text: str) -> set[str]:
    return {word.lower() for word in _WORD.findall(text)} - _STOP_WORDS


def record_words(record: Record) -> set[str]:
    first = record.frontmatter.end if record.frontmatter else record.line
    return words_in("\n".join([record.title, *record.document.lines[first : record.end]]))


def record_paths(ctx: Context, page: Page, record: Record) -> set[str]:
    listed = [item.text for item in record.frontmatter.items("files")] if record.frontmatter else []
    for value in record.values("Files"):
        # A link's label and destination are two items.
        items = (item.strip("`'\"[]()<>") for item in re.split(r"[,\s]+|\]\(", value))
        listed += [item for item in items if "/" in item or "." in item]
    named = (ctx.candidates(citations.unformatted(item).partition("@")[0]) for item in listed)
    return {*_chosen(ctx, named), *anchored_paths(ctx, page, record.line, record.end)}


def anchored_paths(ctx: Context, page: Page, first: int, last: int) -> Iterator[str]:
    """Of every anchor in those lines, whether or not on an `Evidence` field."""
    prose = page.document.prose
    lines = [Line(n, prose[n - 1]) for n in range(first, last + 1) if "@" in prose[n - 1]]
    if lines:
        links = (link for line in lines for link in page.links_by_line.get(line.number, ()))
        anchors = [
            *citations.text_anchors(citations.without_destinations(lines, page.links_by_line)),
            *filter(None, map(citations.link_anchor, links)),
        ]
        yield from _chosen(ctx, (candidates(ctx, page, anchor) for anchor in anchors))


def evidence_links(ctx: Context, page: Page) -> Iterator[Line]:
    """The path of each plain link on an `Evidence` field, which is how many registries cite."""
    on_evidence = {line.number for line in page.evidence}
    for number, path in page.linked_paths:
        if number in on_evidence:
            targets = _chosen(ctx, [link_targets(ctx, page, path)])
            yield from (Line(number, target) for target in targets)


def _chosen(ctx: Context, choices: Iterable[list[str]]) -> Iterator[str]:
    for paths in choices:
        existing = [path for path in paths if ctx.tree.exists(path)] if paths[1:] else []
        yield from filter(None, (existing or paths)[:1])
