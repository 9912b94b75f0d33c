"""Reports retired and invalid statuses, with a fix where only one value can be meant."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.index_rows import alignment_of
from steward_core.formats.project_context.layout import RETIRED_STATUSES, STATUSES
from steward_core.formats.project_context.parse import RecordFile, is_detail, status_word
from steward_core.formats.project_context.project import ProjectContext
from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote, quote_all
from steward_core.records.record import Record
from steward_core.rules.required import invalid_status
from steward_core.text.lines import Line


class BadStatus(NamedTuple):
    record: Record
    line: int
    word: str
    replacement: str | None
    edit: Edit | None

    @property
    def code(self) -> str:
        rule = codes.RETIRED_STATUS if self.word in RETIRED_STATUSES else codes.INVALID_STATUS
        return rule.code


def check_statuses(project: ProjectContext) -> Iterator[Finding]:
    for page in project.registries + project.details:
        if bad := list(bad_statuses(page)):
            rows = _current_rows(page) if page is project.pages.get("DECISIONS.md") else {}
            yield from (_finding(status, rows.get(status.line)) for status in bad)


def bad_statuses(page: RecordFile) -> Iterator[BadStatus]:
    for record in page.records:
        kind = page.frontmatter.text("kind") if page.frontmatter else record.kind
        allowed, written = STATUSES.get(kind or ""), record.status.written
        if written is None or (
            allowed and not page.frontmatter and written.text.strip("`") in allowed
        ):
            continue
        word = status_word(record)
        # The format does not say how a record without frontmatter spells its status.
        spelt = word.lower() if is_detail(record) and not page.frontmatter else word
        if word in RETIRED_STATUSES or (allowed and spelt not in allowed):
            meant = RETIRED_STATUSES.get(word.lower(), word.lower())
            replacement = meant if not allowed or meant in allowed else None
            edit = _edit(page, written.number, word, replacement)
            yield BadStatus(record, written.number, word, replacement, edit)


def _edit(page: RecordFile, line: int, word: str, replacement: str | None) -> Edit | None:
    text = page.document.lines[line - 1]
    start = text.find(word, max(text.lower().find("status"), 0))
    if not replacement or start < 0:
        return None
    return Edit.replace(line, text[:start] + replacement + text[start + len(word) :])


def _current_rows(page: RecordFile) -> dict[int | None, Line]:
    """The index rows that are right as they stand, by the line of the status that they show."""
    alignment = alignment_of(page)
    if not (alignment.block and alignment.block.has_its_preamble):
        return {}
    return {row.cell_line: line for row, line, is_right in alignment.rows if line and is_right}


def _finding(status: BadStatus, row: Line | None) -> Finding:
    record, line, word, replacement, edit = status
    fix = None
    if edit and replacement:
        edits = (*_row_edit(record, row, word, replacement), edit)
        fix = Fix(record.path, f"Change {quote(word)} to `{replacement}`", edits)
    if word not in RETIRED_STATUSES:
        return invalid_status(codes.INVALID_STATUS, record, STATUSES[record.kind], word, fix)
    advice = f"Change it to `{replacement}`."
    if not replacement:
        advice = (
            f"Its replacement, `{RETIRED_STATUSES[word]}`, is not valid for a {record.kind}. "
            f"Change it to {quote_all(STATUSES[record.kind], joint='or')}."
        )
    message = f"{record.label} has the retired status {quote(word)}. {advice}"
    return record.finding(codes.RETIRED_STATUS, line, message, word, fix=fix)


def _row_edit(record: Record, row: Line | None, old: str, new: str) -> Iterator[Edit]:
    """The edit to a status's index row, without which the fix would leave the index stale."""
    if row:
        text = record.document.lines[row.number - 1]
        if cells := list(re.finditer(rf"(?<!\\)\|(?:[^\w|]|_)*+(?={re.escape(old)})", text)):
            start = cells[-1].end()
            yield Edit.replace(row.number, text[:start] + new + text[start + len(old) :])
