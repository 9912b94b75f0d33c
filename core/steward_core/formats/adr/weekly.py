"""The weekly review's items: old proposals and existing findings."""

from collections.abc import Iterator
from dataclasses import replace

from steward_core.formats.adr import codes
from steward_core.formats.adr.checks import check_folder
from steward_core.formats.adr.folders import Adrs, Folder
from steward_core.model.weekly import WeeklyItem
from steward_core.records.context import Context
from steward_core.rules.weekly import (
    ListedStatus,
    finding_item,
    line_origins,
    oldest_first,
    status_items,
)
from steward_core.text.dates import days_since

_LISTED = (
    ListedStatus(
        "proposed",
        codes.PROPOSED,
        "It has been proposed for {age}.",
        from_days=31,
        hint_from_days=366,
    ),
)


def weekly_items(adrs: Adrs) -> list[WeeklyItem]:
    proposals = [item for folder in adrs.folders for item in _proposals(adrs.ctx, folder)]
    findings = [item for folder in adrs.folders for item in _findings(adrs, folder)]
    return [*oldest_first(proposals), *findings]


def _proposals(ctx: Context, folder: Folder) -> Iterator[WeeklyItem]:
    records = (file.record for file in folder.records)
    lines = {r: r.status.written.number for r in records if r.stage == "open" and r.status.written}
    origins = line_origins(ctx, ((record.path, line) for record, line in lines.items()))
    for record, line in lines.items():
        origin = origins.get((record.path, line))
        since = origin.authored_on if origin and ctx.history.is_complete else record.date
        owner = record.owner or (origin.author if origin else None)
        for item in status_items(_LISTED, record, days_since(since, ctx.today)) if since else ():
            yield replace(item, subject=folder.key, owner=owner)


def _findings(adrs: Adrs, folder: Folder) -> Iterator[WeeklyItem]:
    found = [finding for finding in check_folder(adrs, folder) if finding.severity != "notice"]
    found.sort(key=lambda finding: finding.rule is not codes.DUPLICATE_ID)
    return (finding_item(finding, finding.message, "") for finding in found)
