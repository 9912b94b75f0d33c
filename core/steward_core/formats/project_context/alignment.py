"""Lines an index up against the rows that its registry calls for."""

from collections import deque
from typing import NamedTuple

from steward_core.formats.project_context.parsing.index import (
    Block,
    Row,
    expected_rows,
    marker_lines,
    read_block,
)
from steward_core.formats.project_context.parsing.pages import Page, read_registry
from steward_core.text.document import Document
from steward_core.text.markdown import Line


class Alignment(NamedTuple):
    block: Block | None
    rows: list[
        tuple[Row, Line | None, bool]
    ]  # each with the line in its place, and if that is right
    surplus: list[tuple[str, Line]]  # lines that stand in no row's place

    @property
    def is_current(self) -> bool:
        is_whole = self.block is not None and self.block.has_its_preamble and not self.surplus
        return is_whole and all(is_right for _, _, is_right in self.rows)


def alignment_of(page: Page) -> Alignment:
    return page.document.parsed(_align)


def _align(document: Document) -> Alignment:
    page = document.parsed(read_registry)
    start, end = marker_lines(page)
    block = read_block(page, start, end) if start and end else None
    unplaced: dict[str, deque[Line]] = {}
    for id, line in block.rows if block else ():
        unplaced.setdefault(id, deque()).append(line)
    rows: list[tuple[Row, Line | None, bool]] = []
    reached = 0
    for row in expected_rows(page):
        lines = unplaced.get(row.id)
        if lines and lines[0].number > reached:
            reached = lines[0].number
            rows.append((row, lines[0], row.accepts(lines.popleft().text)))
        else:
            rows.append((row, None, False))
    surplus = [(id, line) for id, lines in unplaced.items() for line in lines]
    return Alignment(block, rows, sorted(surplus, key=lambda item: item[1]))
