"""The table of ADRs in `decisions/README.md`."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass

from steward_core.caching import cached_property
from steward_core.formats.knowledge_graph import codes
from steward_core.formats.knowledge_graph.graph import Graph
from steward_core.formats.knowledge_graph.layout import ADR_INDEX
from steward_core.formats.knowledge_graph.pages import Page
from steward_core.formats.knowledge_graph.statuses import STATUS_WORD, allowed_statuses
from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote
from steward_core.text.paths import name_of
from steward_core.text.tables import Row, Table, tables, with_cell

_NAMED_NUMBER = re.compile(r"adr-([0-9]{1,9})(?![0-9])", re.IGNORECASE)
_ANY_NUMBER = re.compile(r"(?<![0-9])([0-9]{1,9})(?![0-9])")


@dataclass(frozen=True)
class _Index:
    page: Page
    tables: list[Table]  # those with a Status column

    @cached_property
    def rows(self) -> dict[int, list[tuple[Row, int]]]:
        """By ADR number, each with the column of its status."""
        found: dict[int, list[tuple[Row, int]]] = {}
        for table in self.tables:
            column = _columns(table).index("status")
            for row in table.rows:
                if number := _NAMED_NUMBER.search(row.cell(0)) or _ANY_NUMBER.search(row.cell(0)):
                    found.setdefault(int(number[1]), []).append((row, column))
        return found

    @cached_property
    def numbers(self) -> list[int]:
        return sorted(self.rows)

    def line_before(self, number: int) -> int:
        """The line after which a new row keeps the table's order, rising or falling."""
        numbers, at = self.numbers, bisect(self.numbers, number)
        is_falling = len(numbers) > 1 and self._line(numbers[0]) > self._line(numbers[-1])
        at = at if is_falling else at - 1
        return self._line(numbers[at]) if 0 <= at < len(numbers) else self.tables[0].header.line + 1

    def _line(self, number: int) -> int:
        return self.rows[number][-1][0].line


def check_adr_index(graph: Graph) -> Iterator[Finding]:
    page = graph.pages.get(ADR_INDEX)
    found = [table for table in tables(page.prose if page else ()) if "status" in _columns(table)]
    if not (page and found):
        return
    index = _Index(page, found)
    for number, adrs in sorted(graph.adrs.items()):
        if adr := next((adr for adr in adrs if adr.status), None):
            is_certain = len(adrs) == 1 and adr.status in allowed_statuses(adr.kind)
            statuses = {adr.status for adr in adrs}
            wrong = [(r, c) for r, c in index.rows.get(number, ()) if _status(r, c) not in statuses]
            if number not in index.rows:
                yield _missing(index, adr, number, is_certain)
            elif wrong:
                yield _misstated(index, adr, wrong, is_certain)


def _missing(index: _Index, adr: Page, number: int, is_certain: bool) -> Finding:
    line = index.line_before(number)
    row = _new_row(index, adr, number) if is_certain and len(index.tables) == 1 else None
    edits = (Edit.insert(line + 1, row),) if row else ()
    message = f"{adr.label} has no row in the table of ADRs. Add one, as {quote(adr.status)}."
    return _finding(index, adr, line, message, f"Add the row of {adr.label}", edits)


def _misstated(index: _Index, adr: Page, wrong: list[tuple[Row, int]], is_certain: bool) -> Finding:
    first, column = wrong[0]
    lines = index.page.document.lines
    edits = tuple(
        Edit.replace(row.line, with_cell(lines[row.line - 1], at, adr.status))
        for row, at in wrong
        if is_certain and 0 < at < len(row.cells)
    )
    message = (
        f"The table of ADRs gives {adr.label} as {quote(first.cell(column))}, but it is "
        f"{quote(adr.status)}. Correct the row."
    )
    action = f"Give {adr.label} as {quote(adr.status)}"
    return _finding(index, adr, first.line, message, action, edits * (len(edits) == len(wrong)))


def _finding(
    index: _Index, adr: Page, line: int, message: str, action: str, edits: tuple[Edit, ...]
) -> Finding:
    path = index.page.path
    fix = Fix(path, action, edits) if edits else None
    return codes.ADR_INDEX_STALE.at(
        path, line, message, record=adr.id, title=adr.title, cites=adr.path, fix=fix
    )


def _new_row(index: _Index, adr: Page, number: int) -> str | None:
    """None if the table has a column that only a person could fill."""
    [table] = index.tables
    title = adr.title.replace("\\|", "|").replace("|", "\\|")
    known = {"title": title, "status": adr.status, "date": str(adr.status_date or "")}
    first, *columns = _columns(table)
    if first == "status" or not known.keys() >= set(columns) or columns[len(known) :]:
        return None
    model = table.rows[-1].cell(0) if table.rows else ""
    name = adr.id if model.lstrip("[").upper().startswith("ADR") else f"{number:04}"
    if "](" in model and "|" not in adr.name:
        name = f"[{name}]({name_of(adr.name).replace(' ', '%20')})"
    return f"| {' | '.join([name, *(known[column] for column in columns)])} |"


def _columns(table: Table) -> list[str]:
    return [cell.strip("*_` ").lower() for cell in table.header.cells]


def _status(row: Row, column: int) -> str:
    """A cell may say more, as in "Superseded by ADR-0002"."""
    word = STATUS_WORD.search(row.cell(column))
    return (word[1] if word else row.cell(column).strip("*_` ")).lower()
