"""Statuses that are not their kind's, and the one right answer where there is one."""

from collections.abc import Iterator
from typing import NamedTuple

from steward_core.formats.project_context.layout import REGISTRY_KINDS
from steward_core.formats.project_context.parsing.pages import Page, status_lines
from steward_core.formats.project_context.vocabulary import RETIRED_STATUSES, STAGES
from steward_core.model.findings import Edit
from steward_core.text.paths import name_of


class BadStatus(NamedTuple):
    line: int
    word: str
    kind: str | None  # None for a record whose kind is missing or unknown
    replacement: str | None
    edit: Edit | None

    @property
    def code(self) -> str:
        return "retired-status" if self.word in RETIRED_STATUSES else "invalid-status"


def bad_statuses(page: Page) -> Iterator[BadStatus]:
    if page.frontmatter:
        declared = page.frontmatter.text("kind")
        kind = declared if declared in STAGES else None
        written = list(filter(None, [page.records[0].written_status]))
    else:
        kind, written = REGISTRY_KINDS[name_of(page.path)], status_lines(page.fields)
    for line, word in written:
        if word in RETIRED_STATUSES or (kind and word not in STAGES[kind]):
            meant = RETIRED_STATUSES.get(word.lower(), word.lower())
            replacement = meant if not kind or meant in STAGES[kind] else None
            yield BadStatus(line, word, kind, replacement, _edit(page, line, word, replacement))


def _edit(page: Page, line: int, word: str, replacement: str | None) -> Edit | None:
    label, colon, value = page.document.lines[line - 1].partition(":")
    if not (replacement and word in value):
        return None
    return Edit.replace(line, label + colon + value.replace(word, replacement, 1))
