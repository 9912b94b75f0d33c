"""Review items that have no ID."""

from steward_core.quoting import shorten
from steward_core.standing import Item
from steward_core.text.markdown import Line


def line_item(kind: str, path: str, line: Line, summary: str, next_step: str) -> Item:
    """A bullet, known by its own words and as old as its line.

    It is its own record, so that the weekly issue gives each its age, owner and link.
    """
    title = shorten(line.text, 200)
    return Item(
        kind,
        path,
        line.number,
        title,
        summary,
        next_step,
        record=title,
        subject=line.text,
        aged_by_line=True,
    )
