"""Markdown tables, by their cells, so that padding counts for nothing.

pyromark is not used: like GitHub, it drops the cells past the header's, and sees no table if the
row of dashes is a cell short. People and agents read those cells in the file all the same.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from steward_core.text.lines import Line

_PIPE = re.compile(r"(?<!\\)\|")
_DASHES = re.compile(r":?-++:?")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table(NamedTuple):
    header: Row  # the row of dashes is the line after it
    rows: list[Row]


def cells(text: str) -> list[str]:
    """A row's cells, trimmed. The pipes at either end of the row are optional."""
    parts = _PIPE.split(text.strip().removeprefix("|"))
    return [part.strip() for part in (parts if parts[-1] else parts[:-1])]


def tables(body: Iterable[Line]) -> list[Table]:
    found: list[Table] = []
    previous: Row | None = None
    is_open = False
    for number, text in body:
        row = Row(number, cells(text)) if "|" in text else None
        if row is None:
            is_open = False
        elif is_open:
            found[-1].rows.append(row)
        elif previous and row.cells and all(map(_DASHES.fullmatch, row.cells)):
            found.append(Table(previous, []))
            is_open = True
        previous = row
    return found


def with_cell(text: str, column: int, value: str) -> str:
    """The row with one of its cells replaced, as wide as it was if the row is padded."""
    parts = _PIPE.split(text)
    at = column + text.lstrip().startswith("|")
    is_padded = parts[at].endswith("  ") or len(value) < len(parts[at].strip())
    parts[at] = f" {value} ".ljust(len(parts[at]) if is_padded and "  " in text else 0)
    return "|".join(parts)
