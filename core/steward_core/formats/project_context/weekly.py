"""The weekly review's items for Project Context, oldest first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.hub import check_plan, check_pushed_files
from steward_core.formats.project_context.install import check_review_date, review_line
from steward_core.formats.project_context.layout import MARKER
from steward_core.formats.project_context.marker import stamp_text
from steward_core.formats.project_context.pairs import pair_items
from steward_core.formats.project_context.parse import is_detail, key_of, status_word
from steward_core.formats.project_context.project import ProjectContext
from steward_core.model.weekly import WeeklyItem, by_age
from steward_core.quoting import quote
from steward_core.records.record import Record
from steward_core.rules.weekly import (
    ListedStatus,
    file_item,
    finding_item,
    item_origins,
    record_item,
    status_items,
    with_origin,
)
from steward_core.text.dates import days_since, parse_date
from steward_core.text.paths import name_of

_LISTED = (
    ListedStatus(
        "proposed",
        codes.PROPOSED_RECORD,
        "This {kind} is still only proposed.",
        of=("decision", "learning"),
        points_at="heading",
    ),
    ListedStatus(
        "proposed",
        codes.UNPROMOTED_CAPSULE,
        "This capsule is still in the inbox.",
        of=("capsule",),
        points_at="heading",
    ),
    ListedStatus(
        "open",
        codes.OPEN_QUESTION,
        "This question is still open.",
        of=("question",),
        points_at="heading",
    ),
)
_SNAPSHOT = "The files from the Hub"
# The findings that the review repeats, each with what it says of them.
_REPEATED = {
    codes.STALE_CURRENT_STATE: "It is due for review.",
    codes.MISSING_REVIEW_DATE: "It has no line `Last reviewed: YYYY-MM-DD`.",
    codes.PUSHED_FILE_MODIFIED: "This copy from the Hub no longer matches its stamp.",
    codes.EPIC_ITEM_UNSERVED: "No plan item serves this epic item.",
}


def weekly_items(project: ProjectContext) -> Iterator[WeeklyItem]:
    records, now = project.topical_records, project.path("NOW.md")
    sourced = [
        *((item, item.path) for item in _record_items(project, records)),
        *pair_items(project, records),
        *((item, item.path) for item in (*_snapshot(project), *_repeated_findings(project))),
    ]
    sourced.sort(key=lambda entry: (by_age(entry[0]), entry[1] != now, entry[1]))
    return _with_history(project, [item for item, _ in sourced])


def _record_items(project: ProjectContext, records: Sequence[Record]) -> Iterator[WeeklyItem]:
    """Items for open records and assumptions. An entry and its detail record give one item."""
    listed: dict[tuple[str, str], Record] = {}
    for record in records:
        parts = [record, *project.parts.get(key_of(record), ())[:2]]
        age = days_since(next((part.date for part in parts if part.date), None), project.ctx.today)
        status = status_word(record).lower()
        is_open = record.kind == "question" and status == "open"
        if is_open and age is not None and age < project.ctx.config.review.open_days:
            continue
        owner = next((part.owner for part in parts if part.owner), None)
        for item in (*status_items(_LISTED, record, age, status), *_assumed(record, parts, age)):
            first = listed.setdefault((item.kind, key_of(record)), record)
            if is_detail(first) == is_detail(record):
                yield replace(item, id=key_of(record), owner=owner)


def _assumed(record: Record, parts: list[Record], age: int | None) -> Iterator[WeeklyItem]:
    field = next((f for f in record.fields if f.name == "assumption" and f.value), None)
    checks = (f for part in parts for f in part.fields if f.name in ("confirmed", "verified"))
    if field and not any(check.value for check in checks):
        summary = f"Nobody has confirmed its assumption: {quote(field.value)}."
        yield record_item(codes.UNCONFIRMED_ASSUMPTION, record, field.line, summary, age)


def _snapshot(project: ProjectContext) -> Iterator[WeeklyItem]:
    stamps = project.marker.stamps.values() if project.marker else ()
    valid = (stamp for stamp in stamps if stamp_text(stamp, "sha256") is not None)
    days = (parse_date((stamp_text(stamp, "pushed_at") or "")[:10]) for stamp in valid)
    oldest = min(filter(None, days), default=None)
    age = days_since(oldest, project.ctx.today)
    if project.marker and age is not None and age >= project.ctx.config.review.snapshot_days:
        line, summary = project.marker.line_of("pushed"), f"The oldest was pushed on {oldest}."
        yield file_item(codes.STALE_SNAPSHOT, project.path(MARKER), line, _SNAPSHOT, summary, age)


def _repeated_findings(project: ProjectContext) -> Iterator[WeeklyItem]:
    for finding in (
        *check_review_date(project),
        *check_pushed_files(project),
        *check_plan(project),
    ):
        if summary := _REPEATED.get(finding.rule):
            reviewed = review_line(project) if finding.rule is codes.STALE_CURRENT_STATE else None
            yield replace(
                finding_item(finding, summary, finding.rule.remedy),
                title=finding.title or name_of(finding.path),
                id=None,
                record=finding.record,
                since=parse_date(reviewed.text) if reviewed else None,
            )


def _with_history(project: ProjectContext, items: list[WeeklyItem]) -> Iterator[WeeklyItem]:
    """Fills in a missing owner or date from the last commit to change the item's line."""
    for item, origin in zip(items, item_origins(project.ctx, items), strict=True):
        is_undated = item.age_days is None and item.since is None and item.id is not None
        dated = replace(item, since=origin.authored_on) if origin and is_undated else item
        yield with_origin(project.ctx, dated, origin)
