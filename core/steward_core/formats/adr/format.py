"""Plain ADR folders, as the engine sees them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from steward_core.formats.adr import codes
from steward_core.formats.adr.detection import detect, read, skipped
from steward_core.formats.adr.focus import narrow
from steward_core.formats.adr.folders import Adrs
from steward_core.formats.adr.related import related
from steward_core.formats.adr.watch import watch
from steward_core.model.findings import Finding
from steward_core.records.change import Change
from steward_core.records.contract import Format
from steward_core.text.document import Document

if TYPE_CHECKING:
    from steward_core.model.weekly import WeeklyItem


def check_tree(adrs: Adrs) -> Iterator[Finding]:
    for folder in adrs.folders:  # `narrow` leaves most pull requests none
        from steward_core.formats.adr.checks import check_folder

        yield from check_folder(adrs, folder)


def check_change(base: Adrs, head: Adrs, change: Change) -> Iterator[Finding]:
    if base.folders:
        from steward_core.formats.adr.changes import check_records

        yield from check_records(base, head, change)


def weekly_items(adrs: Adrs) -> "list[WeeklyItem]":
    from steward_core.formats.adr import weekly  # which loads every rule

    return weekly.weekly_items(adrs)


def _documents(adrs: Adrs) -> list[Document]:
    found = (d for f in adrs.folders for d in (f.documents | f.pages).values())
    return [document for document in found if adrs.is_in_focus(document.path)]


FORMAT = Format(
    detect,
    read,
    watch,
    tree_rules=(check_tree,),
    change_rules=(check_change,),
    errors_under_block=(codes.INDEX_ENTRY_MISSING, codes.INDEX_STATUS_DIFFERS),
    weekly_items=weekly_items,
    related=related,
    indexes=lambda adrs: (path for folder in adrs.folders for path in folder.pages),
    documents=_documents,
    may_be_affected=lambda _, change: not change.edits_only_code,
    skipped=skipped,
    narrow=narrow,
)
