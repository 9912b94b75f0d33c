"""Agent instruction files, as the engine sees them.

Most pull requests remove nothing that is cited, so the rules are imported only when one may have.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from steward_core.formats.agent_instructions.files import Instructions, detect, read
from steward_core.formats.agent_instructions.layout import may_be_manifest
from steward_core.formats.agent_instructions.loading import check_tree
from steward_core.formats.agent_instructions.symbols import Symbols, quoted_names
from steward_core.model.findings import Finding
from steward_core.records.change import Change
from steward_core.records.contract import Format
from steward_core.records.record import Record

if TYPE_CHECKING:
    from steward_core.model.packet import Passage
    from steward_core.model.weekly import WeeklyItem
    from steward_core.rules.packet import Request


def check_change(base: Instructions, head: Instructions, change: Change) -> Iterator[Finding]:
    names = {name for each in head.documents.values() for name in each.parsed(quoted_names)}
    symbols = Symbols(head.ctx.tree.objects, names)
    removed = symbols.removed(change.files, names)
    if (
        removed
        or change.deletes_files
        or any(path in head.documents or may_be_manifest(path) for path in change.files)
    ):
        from steward_core.formats.agent_instructions import changes

        yield from changes.check_change(base, head, change, symbols, removed)


def check_history(instructions: Instructions) -> list[Finding]:
    from steward_core.formats.agent_instructions.history import standing_breaks

    return [each.finding for each in standing_breaks(instructions)]


def weekly_items(instructions: Instructions) -> Iterator[WeeklyItem]:
    from steward_core.formats.agent_instructions.weekly import weekly_items

    return weekly_items(instructions)


def records(instructions: Instructions) -> Sequence[Record]:
    from steward_core.formats.agent_instructions.records import records

    return records(instructions)


def packet(instructions: Instructions, request: Request) -> Iterator[Passage]:
    from steward_core.formats.agent_instructions.packet import passages

    return passages(instructions, request)


FORMAT = Format(
    detect,
    read,
    check_tree,
    check_change,
    weekly_items,
    related=lambda *_: (),
    records=records,
    packet=packet,
    documents=lambda instructions: instructions.documents.values(),
    check_history=check_history,
)
