"""Plain ADR folders, as the engine sees them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from steward_core.formats.adr import codes
from steward_core.formats.adr.detection import detect, read
from steward_core.formats.adr.focus import narrow
from steward_core.formats.adr.folders import Log
from steward_core.formats.adr.related import related
from steward_core.formats.adr.skipped import skipped
from steward_core.formats.adr.watch import watch
from steward_core.model.findings import Finding
from steward_core.records.change import Change
from steward_core.records.contract import Format
from steward_core.text.document import Document

if TYPE_CHECKING:
    from steward_core.model.weekly import WeeklyItem


def check_tree(log: Log) -> Iterator[Finding]:
    for folder in log.folders:  # `narrow` leaves most pull requests none
        from steward_core.formats.adr.checks import check_folder

        yield from check_folder(log, folder)


def check_change(base: Log, head: Log, change: Change) -> Iterator[Finding]:
    if base.folders:
        from steward_core.formats.adr.changes import check_records

        yield from check_records(base, head, change)


def weekly_items(log: Log) -> "list[WeeklyItem]":
    from steward_core.formats.adr import weekly  # which loads every rule

    return weekly.weekly_items(log)


def _documents(log: Log) -> list[Document]:
    found = (d for f in log.folders for d in (f.documents | f.pages).values())
    return [document for document in found if log.is_in_focus(document.path)]


FORMAT = Format(
    detect,
    read,
    watch,
    tree_rules=(check_tree,),
    change_rules=(check_change,),
    errors_under_block=(codes.INDEX_ENTRY_MISSING, codes.INDEX_STATUS_DIFFERS),
    weekly_items=weekly_items,
    related=related,
    indexes=lambda log: (path for folder in log.folders for path in folder.pages),
    documents=_documents,
    skipped=skipped,
    narrow=narrow,
)
