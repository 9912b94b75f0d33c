"""Finds and reads one Context Kernel, with its artifacts and journals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from functools import cached_property
from typing import NamedTuple

from steward_core.claims.citations import candidates
from steward_core.formats.context_kernel.parse import (
    ABSOLUTE,
    ARTIFACTS,
    DECISIONS,
    HANDOFFS,
    QUESTIONS,
    REQUIRED,
    THREATS,
    URL,
    VERSION,
    KernelPage,
    date_after,
    item_text,
    parse_page,
    with_tails,
)
from steward_core.quoting import shorten
from steward_core.records.context import Context
from steward_core.records.parsing import intended_sections, path_citation
from steward_core.records.record import Record
from steward_core.text.dates import parse_date
from steward_core.text.document import Document
from steward_core.text.markdown import Heading, Section
from steward_core.text.normalize import same_words
from steward_core.text.paths import join, name_of

KERNEL = ".kernel/KERNEL.md"
LOG = ".kernel/log"

_SPAN = re.compile(r"`([^`\n]{1,1024}+)`")
_TIME = re.compile(r"[*_`\[]*+([01][0-9]|2[0-3]):([0-5][0-9])(?![0-9])")


class Artifact(NamedTuple):
    """An item of Active Artifacts, and where in the tree it leads."""

    record: Record
    cited: str | None  # the path as written
    path: str | None
    touched: date | None

    @property
    def is_missing(self) -> bool:
        """Whether a relative path is not found. An absolute one may be on its author's machine."""
        cited = self.cited
        return bool(cited and self.path is None and not (URL.match(cited) or ABSOLUTE.match(cited)))


@dataclass(frozen=True, slots=True)
class Journal:
    document: Document
    day: date | None  # from its name; a file without one is not a journal
    title: Heading | None
    entries: Sequence[Section]


@dataclass(frozen=True, eq=False)
class Kernel:
    ctx: Context
    exists: bool
    document: Document  # empty if it does not exist
    log: Sequence[Journal]  # every Markdown file in the folder, in the order of their names

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def page(self) -> KernelPage:
        return self.document.parsed(parse_page)

    @property
    def decisions(self) -> Sequence[Record]:
        return self.page.records[DECISIONS]

    @property
    def notes(self) -> list[Record]:
        return [item for name in (THREATS, QUESTIONS, HANDOFFS) for item in self.page.records[name]]

    @property
    def records(self) -> list[Record]:
        return [*self.decisions, *(artifact.record for artifact in self.artifacts), *self.notes]

    @cached_property
    def artifacts(self) -> list[Artifact]:
        return [_artifact(self.ctx, item) for item in self.page.records[ARTIFACTS]]

    @cached_property
    def journals(self) -> dict[str, Journal]:
        """By path, oldest first."""
        return {journal.document.path: journal for journal in self.log if journal.day}

    @cached_property
    def before(self) -> Document | None:
        """The file at a pull request's merge base; in an audit, the file itself."""
        base = self.ctx.base
        return base.peek_one(self.path) if base else self.document

    @cached_property
    def is_edited(self) -> bool:
        """Whether a pull request changes its words, other than to follow a file that it moves."""
        old = self.before
        if old is self.document:
            return False
        return old is None or not same_words(*map(self._without_moves, (old, self.document)))

    def _without_moves(self, document: Document) -> str:
        def masked(span: re.Match[str]) -> str:
            readings = with_tails(path_citation(0, span[1])).readings
            sides = {
                any(map(ctx.locate, readings)) for ctx in (self.ctx, self.ctx.base or self.ctx)
            }
            return span[0] if len(sides) == 1 else "`moved`"

        return _SPAN.sub(masked, "\n".join(document.visible))


def detect(ctx: Context) -> bool:
    document = ctx.peek_one(ctx.path(KERNEL))
    if document is None:
        return False
    if document.problem:
        # A kernel that cannot be read is recognised by its journals, so that it is reported.
        titles = (found.parsed(parse_journal).title for found in ctx.peek(_log_paths(ctx)).values())
        return any(title and title.title.startswith("Kernel Log") for title in titles)
    page = document.parsed(parse_page)
    names = {name for name, _ in page.known}
    is_versioned = any(line.startswith(f"{VERSION}:") for line in document.lines)
    return is_versioned or VERSION in page.fields or len(names.intersection(REQUIRED)) >= 3


def read(ctx: Context) -> Kernel:
    path = ctx.path(KERNEL)
    found = ctx.documents([path, *_log_paths(ctx)])
    log = [document.parsed(parse_journal) for document in found.values() if document.path != path]
    return Kernel(ctx, path in found, found.get(path, Document(path)), log)


def parse_journal(document: Document) -> Journal:
    found = intended_sections(document, lambda title: bool(_TIME.match(title)))
    entries = [section for section in found if section.heading.level == 2]
    return Journal(
        document,
        parse_date(name_of(document.path).removesuffix(".md")),
        next((section.heading for section in found if section.heading.level == 1), None),
        entries or [section for section in found if time_of(section)],
    )


def time_of(entry: Section) -> time | None:
    found = _TIME.match(entry.title)
    return time(int(found[1]), int(found[2])) if found else None


def _artifact(ctx: Context, item: Record) -> Artifact:
    text, cited, path = item_text(item), None, None
    for citation in item.citations:
        cited = citation.written
        paths = candidates(ctx, item, citation) + (
            ctx.candidates(cited) if citation.is_link else []
        )
        path = ctx.root if cited in (".", "./") else next(filter(ctx.tree.exists, paths), None)
    kind = re.split(r"`|\[[^\[\]]*+\]\(", text)[0].strip(" :*_[]—–-")
    title = shorten(": ".join(filter(None, (kind, path or cited))), 200)
    return Artifact(replace(item, title=title), cited, path, date_after(text, "last touched"))


def _log_paths(ctx: Context) -> list[str]:
    folder = ctx.path(LOG)
    return [join(folder, name) for name in sorted(ctx.tree.children(folder)) if name[-3:] == ".md"]
