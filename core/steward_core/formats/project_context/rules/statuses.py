"""Retired and invalid statuses."""

import re
from collections.abc import Iterator
from dataclasses import replace

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.alignment import alignment_of
from steward_core.formats.project_context.corrections import BadStatus, bad_statuses
from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.parsing.pages import Page
from steward_core.formats.project_context.vocabulary import RETIRED_STATUSES, STAGES
from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote, quote_all
from steward_core.text.markdown import Line


def check_statuses(facts: Facts) -> Iterator[Finding]:
    for page in facts.registries + facts.details:
        if bad := list(bad_statuses(page)):
            rows = _current_rows(page) if page is facts.pages.get("DECISIONS.md") else {}
            yield from (_finding(page, status, rows.get(status.line)) for status in bad)


def _current_rows(page: Page) -> dict[int | None, Line]:
    """The index rows that are right as they stand, by the line of the status that they show."""
    alignment = alignment_of(page)
    if not (alignment.block and alignment.block.has_its_preamble):
        return {}
    return {row.cell_line: line for row, line, is_right in alignment.rows if line and is_right}


def _finding(page: Page, status: BadStatus, row: Line | None) -> Finding:
    name, word = quote(page.name_at(status.line)), quote(status.word)
    allowed = quote_all(STAGES[status.kind or "decision"], joint="or")
    advice = f"Change it to {quote(status.replacement) if status.replacement else allowed}."
    if status.word in RETIRED_STATUSES:
        rule, problem = codes.RETIRED_STATUS, f"{name} has the retired status {word}."
        if not status.replacement:
            problem += (
                f" Its successor, `{RETIRED_STATUSES[status.word]}`, is not for a {status.kind}."
            )
    else:
        rule, problem = (
            codes.INVALID_STATUS,
            f"{name} has the status {word}, which no {status.kind} can.",
        )
    finding = page.report(rule, status.line, f"{problem} {advice}", status.word)
    if not (status.edit and status.replacement):
        return finding
    edits = (*_row_edit(page, row, status.word, status.replacement), status.edit)
    return replace(finding, fix=Fix(page.path, f"Change {word} to `{status.replacement}`", edits))


def _row_edit(page: Page, row: Line | None, old: str, new: str) -> Iterator[Edit]:
    """Correcting the status alone would leave the index stale."""
    if row:
        text = page.document.lines[row.number - 1]
        if cells := list(re.finditer(rf"(?<!\\)\|[\s`*_]*+(?={re.escape(old)})", text)):
            start = cells[-1].end()
            yield Edit.replace(row.number, text[:start] + new + text[start + len(old) :])
