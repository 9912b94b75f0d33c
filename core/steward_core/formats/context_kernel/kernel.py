"""Finds and reads one Context Kernel."""

from collections.abc import Sequence
from dataclasses import dataclass

from steward_core.caching import cached_property
from steward_core.formats.context_kernel.artifacts import Artifact, read_artifact
from steward_core.formats.context_kernel.decisions import Decision, parse_decisions
from steward_core.formats.context_kernel.journals import Journal, parse_journal
from steward_core.formats.context_kernel.page import ARTIFACTS, REQUIRED, Page, parse_page
from steward_core.records.context import Context
from steward_core.text.document import Document
from steward_core.text.markdown import numbered
from steward_core.text.paths import join
from steward_core.text.preserved import same_lines

KERNEL = ".kernel/KERNEL.md"
LOG = ".kernel/log"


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
    def page(self) -> Page:
        return self.document.parsed(parse_page)

    @property
    def decisions(self) -> list[Decision]:
        return self.document.parsed(parse_decisions)

    @cached_property
    def artifacts(self) -> list[Artifact]:
        return [read_artifact(self.ctx, item) for item in self.page.items[ARTIFACTS]]

    @cached_property
    def journals(self) -> dict[str, Journal]:
        """By path, oldest first."""
        return {journal.document.path: journal for journal in self.log if journal.day}

    @cached_property
    def before(self) -> Document | None:
        """The file at a pull request's merge base; in an audit, the file itself."""
        base = self.ctx.base
        return base.peek([self.path]).get(self.path) if base else self.document

    @cached_property
    def is_edited(self) -> bool:
        """Whether a pull request changes more than its blank lines and trailing spaces."""
        old = self.before
        if old is self.document:
            return False
        return old is None or not same_lines(numbered(old.lines), numbered(self.document.lines))


def detect(ctx: Context) -> bool:
    document = ctx.peek([ctx.path(KERNEL)]).get(ctx.path(KERNEL))
    if document is None:
        return False
    if document.problem:
        # It cannot speak for itself, but its journals can, and its owner should hear of it.
        titles = (found.parsed(parse_journal).title for found in ctx.peek(_log_paths(ctx)).values())
        return any(title and title.title.startswith("Kernel Log") for title in titles)
    names = {name for name, _ in document.parsed(parse_page).known}
    is_versioned = any(line.startswith("Kernel-Version:") for line in document.lines)
    return is_versioned or len(names.intersection(REQUIRED)) >= 3


def read(ctx: Context) -> Kernel:
    path = ctx.path(KERNEL)
    found = ctx.documents([path, *_log_paths(ctx)])
    log = [document.parsed(parse_journal) for document in found.values() if document.path != path]
    return Kernel(ctx, path in found, found.get(path, Document(path)), log)


def _log_paths(ctx: Context) -> list[str]:
    folder = ctx.path(LOG)
    return [join(folder, name) for name in sorted(ctx.tree.children(folder)) if name[-3:] == ".md"]
