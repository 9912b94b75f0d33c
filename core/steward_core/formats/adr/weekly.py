"""The weekly review's items: old proposals, existing findings, and paths that are gone."""

import re
from collections.abc import Iterator

from steward_core.formats.adr import codes
from steward_core.formats.adr.checks import check_folder
from steward_core.formats.adr.folders import Folder, Log
from steward_core.formats.adr.parse import decision_lines
from steward_core.model.weekly import WeeklyItem
from steward_core.quoting import plural, quote
from steward_core.records.context import Context
from steward_core.records.record import Record
from steward_core.rules.citations import candidates
from steward_core.rules.weekly import line_origins, oldest_first
from steward_core.text.dates import days_since
from steward_core.text.paths import by_enclosing_path

_PROPOSED_DAYS = 30
_FOLDED_DAYS = 365
_PATH = re.compile(r"[\w.-]++(?:/[\w.@+-]++)++")


def weekly_items(log: Log) -> list[WeeklyItem]:
    proposals = [item for folder in log.folders for item in _proposals(log.ctx, folder)]
    findings = [item for folder in log.folders for item in _findings(log, folder)]
    return [*oldest_first(proposals), *findings, *_paths_gone(log)]


def _proposals(ctx: Context, folder: Folder) -> Iterator[WeeklyItem]:
    records = (file.record for file in folder.records)
    lines = {r: r.status.written.number for r in records if r.stage == "open" and r.status.written}
    origins = line_origins(ctx, ((record.path, line) for record, line in lines.items()))
    for record, line in lines.items():
        origin = origins.get((record.path, line))
        since = origin.authored_on if origin and ctx.history.is_complete else record.date
        age = days_since(since, ctx.today)
        if age is not None and age > _PROPOSED_DAYS:
            yield WeeklyItem(
                codes.PROPOSED.code,
                record.path,
                line,
                record.title,
                f"It has been proposed for {plural(age, 'day')}.",
                codes.PROPOSED.remedy,
                id=record.id,
                age_days=age,
                subject=folder.key,
                owner=record.owner or (origin.author if origin else None),
                is_hint=age > _FOLDED_DAYS,
            )


def _findings(log: Log, folder: Folder) -> Iterator[WeeklyItem]:
    found = [finding for finding in check_folder(log, folder) if finding.severity != "notice"]
    for finding in sorted(found, key=lambda finding: finding.rule is not codes.DUPLICATE_ID):
        yield WeeklyItem(
            finding.code,
            finding.path,
            finding.line,
            finding.title,
            finding.message,
            "",
            id=finding.record,
            subject=finding.subject,
            cites=finding.cites,
        )


def _paths_gone(log: Log) -> Iterator[WeeklyItem]:
    """Cited paths that once existed and are gone. Any other may be an example, or planned."""
    ctx = log.ctx
    absent = [
        (folder, file.record, path, line)
        for folder in log.folders
        for file in folder.records
        for path, line in _absent_paths(ctx, file.record).items()
    ]
    wanted = {path for _, _, path, _ in absent}
    touched = by_enclosing_path({p for e in ctx.history.log(ctx.tip, wanted) for p in e.files})
    for folder, record, path, line in absent:
        if path in touched:
            yield WeeklyItem(
                codes.PATH_GONE.code,
                record.path,
                line,
                record.title,
                f"Its Decision cites {quote(path)}, which no longer exists.",
                codes.PATH_GONE.remedy,
                id=record.id,
                subject=f"{folder.key}\n{path}",
                cites=path,
                is_hint=True,
            )


def _absent_paths(ctx: Context, record: Record) -> dict[str, int]:
    lines = decision_lines(record.document) if record.stage != "retired" else range(0)
    absent: dict[str, int] = {}
    for citation in record.citations if lines else ():
        is_span = citation.line in lines and not citation.is_link  # a dead link is listed as one
        paths = candidates(ctx, record, citation) if is_span else []
        if paths and _PATH.fullmatch(paths[0]) and not any(map(ctx.tree.exists, paths)):
            absent.setdefault(paths[0], citation.line)
    return absent
