"""Whether each registry's index matches its entries, and the edits that would make it."""

from collections.abc import Iterator, Mapping

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.index_rows import (
    END,
    START,
    Alignment,
    ExpectedRow,
    IndexBlock,
    alignment_of,
    marker_lines,
    shape_of,
)
from steward_core.formats.project_context.layout import INDEXED
from steward_core.formats.project_context.parse import RecordFile, read_registry
from steward_core.formats.project_context.project import ProjectContext
from steward_core.formats.project_context.statuses import BadStatus, bad_statuses
from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote_all

Corrections = Mapping[int | None, BadStatus]


def check_indexes(project: ProjectContext) -> Iterator[Finding]:
    for name in INDEXED:
        page = project.pages.get(name)
        if page is None or "\n## " not in f"\n{page.document.text}":
            continue
        start, end = marker_lines(page)
        if bool(start) != bool(end):
            message = (
                f"The index of `{name}` is missing its line `{END if start else START}`. "
                "Put it back, so that the index can be checked."
            )
            yield codes.STALE_INDEX.at(page.path, start or end, message)
        elif (start or project.install == "full") and not alignment_of(page).is_current:
            yield _stale(project, name, page)


def _stale(project: ProjectContext, name: str, page: RecordFile) -> Finding:
    alignment, corrections = alignment_of(page), _corrections(project, page)
    block = alignment.block
    if block and block.has_its_preamble:
        edits = _row_edits(alignment, block, corrections)
        rewritten = [row for row, _, is_right in alignment.rows if not is_right]
    else:
        rewritten = [row for row, _, _ in alignment.rows]
        edits = [_whole_block(page, block, [_written(row, corrections) for row in rewritten])]
    if block:
        message = f"In the index of `{name}`, {_differences(alignment)}. Regenerate it."
    else:
        message = (
            f"`{name}` has no index yet. Generate one, so that agents can choose what to read."
        )
    # A new row shows the corrected status, so the correction comes with it.
    statuses = (corrections[r.cell_line].edit for r in rewritten if r.cell_line in corrections)
    description = "Regenerate the index" if block else "Add the index"
    fix = Fix(page.path, description, (*edits, *filter(None, statuses)))
    line = min(edits[0].start, len(page.document.lines))
    if unread := [row.id for row in rewritten if row.is_guess]:
        advice = f"First write the status of {quote_all(unread)} as `- Status: VALUE`."
        return codes.STALE_INDEX.at(page.path, line, f"{message} {advice}")
    return codes.STALE_INDEX.at(page.path, line, message, fix=fix)


def _differences(alignment: Alignment) -> str:
    if alignment.block and not alignment.block.has_its_preamble:
        return "the fixed opening lines were changed"
    unplaced = dict.fromkeys(row.id for row, line, _ in alignment.rows if line is None)
    surplus = dict.fromkeys(id or line.text for id, line in alignment.surplus)
    groups = {
        "missing": [id for id in unplaced if id not in surplus],
        "out of date": [row.id for row, line, is_right in alignment.rows if line and not is_right],
        "out of order": [id for id in unplaced if id in surplus],
        "listed without an entry": [id for id in surplus if id not in unplaced],
    }
    parts = (
        f"{quote_all(ids, 8)} {'are' if ids[1:] else 'is'} {how}"
        for how, ids in groups.items()
        if ids
    )
    return "; ".join(parts)


def _corrections(project: ProjectContext, page: RecordFile) -> Corrections:
    """The status fixes that will be applied along with this one."""
    ctx = project.ctx
    blames_all = ctx.base is None or ctx.config.block == "all"
    before = None if blames_all or not ctx.base else ctx.base.peek_one(page.path)
    old = before.parsed(read_registry) if before else None
    inherited = {(old.name_at(s.line), s.word) for s in bad_statuses(old)} if old else set()
    return {
        status.line: status
        for status in bad_statuses(page)
        if status.edit
        and ctx.config.rules.get(status.code) != "off"
        and (page.name_at(status.line), status.word) not in inherited
    }


def _written(row: ExpectedRow, corrections: Corrections) -> str:
    status = corrections.get(row.cell_line)
    if status and status.replacement:
        return row.written(row.cells[0].replace(status.word, status.replacement, 1))
    return row.written()


def _whole_block(page: RecordFile, block: IndexBlock | None, rows: list[str]) -> Edit:
    inner = (*shape_of(page).preamble, *rows)
    if block:
        return Edit(block.start + 1, block.end - 1, inner)
    lines, prose = page.document.lines, page.document.prose
    first = next((n for n, line in enumerate(prose, 1) if line.startswith("## ")), len(lines) + 1)
    gap = [""] if first > 1 and lines[first - 2].strip() else []
    return Edit.insert(first, *gap, START, *inner, END, "")


def _row_edits(alignment: Alignment, block: IndexBlock, corrections: Corrections) -> list[Edit]:
    """One edit for each run of rows between two that are right."""
    edits = []
    after = block.rows[0][1].number - 1 if block.rows else block.table_end
    due: list[str] = []
    for row, line, is_right in alignment.rows:
        if line and is_right:
            edits.append(Edit(after + 1, line.number - 1, tuple(due)))
            after, due = line.number, []
        else:
            due.append(_written(row, corrections))
    edits.append(Edit(after + 1, block.table_end, tuple(due)))
    return [edit for edit in edits if edit.lines or edit.start <= edit.end]
