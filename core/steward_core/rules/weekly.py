"""Builds, dates and orders the items of the weekly review."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from steward_core.git.blame import blame
from steward_core.git.commits import Commit
from steward_core.model.findings import Finding, ItemKind, Rule
from steward_core.model.weekly import WeeklyItem, by_age
from steward_core.quoting import plural, shorten
from steward_core.records.context import Context
from steward_core.records.record import Record
from steward_core.text.lines import Line


class ListedStatus(NamedTuple):
    """A row of a format's table: records with this status wait for a person."""

    status: str
    kind: ItemKind
    summary: str  # may name the record's `{kind}` and its `{age}`
    of: tuple[str, ...] = ()  # the kinds of record, if not all
    from_days: int | None = None  # a record that is known to be younger is not listed
    hint_from_days: int | None = None  # from then on it is taken to be abandoned
    points_at: Literal["status", "heading"] = "status"


def status_items(
    table: Sequence[ListedStatus], record: Record, age: int | None, status: str | None = None
) -> Iterator[WeeklyItem]:
    """The item for a record, if a row lists it. `status` stands in for the record's own."""
    status = record.status.name if status is None else status
    for row in table:
        if status != row.status or (row.of and record.kind not in row.of):
            continue
        if age is not None and row.from_days is not None and age < row.from_days:
            continue
        line = record.status_line if row.points_at == "status" else record.line
        summary = row.summary.format(kind=record.kind, age=plural(age or 0, "day"))
        item = record_item(row.kind, record, line, summary, age)
        is_abandoned = row.hint_from_days is not None and (age or 0) >= row.hint_from_days
        yield replace(item, is_hint=is_abandoned)


def file_item(
    kind: ItemKind | Rule,
    path: str,
    line: int | None,
    title: str,
    summary: str,
    age: int | None = None,
) -> WeeklyItem:
    """An item whose next step is its kind's remedy."""
    return WeeklyItem(kind.code, path, line, title, summary, kind.remedy, age_days=age)


def record_item(
    kind: ItemKind | Rule, record: Record, line: int, summary: str, age: int | None
) -> WeeklyItem:
    item = file_item(kind, record.path, line, record.title, summary, age)
    return replace(item, id=record.id, owner=record.owner)


def finding_item(finding: Finding, summary: str, next_step: str) -> WeeklyItem:
    """The item that repeats a finding."""
    item = WeeklyItem(finding.code, finding.path, finding.line, finding.title, summary, next_step)
    return replace(item, id=finding.record, subject=finding.subject, cites=finding.cites)


def line_item(kind: ItemKind, path: str, line: Line, summary: str) -> WeeklyItem:
    """A bullet, known by its own words and as old as its line.

    It is its own record, so that the weekly issue gives each its age, owner and link.
    """
    title = shorten(line.text, 200)
    item = file_item(kind, path, line.number, title, summary)
    return replace(item, record=title, subject=line.text, aged_by_line=True)


def line_origins(ctx: Context, lines: Iterable[tuple[str, int]]) -> dict[tuple[str, int], Commit]:
    """The commit that last changed each (path, line), where there is one.

    Call it once per review, with every line that matters: each file costs a blame.
    """
    wanted = list(lines)
    documents = ctx.peek(dict.fromkeys(path for path, _ in wanted))
    files = {path: document.lines for path, document in documents.items() if document.lines}
    blamed = blame(ctx.history, ctx.tip, files)
    origins = (((p, n), blamed[p][n - 1]) for p, n in wanted if 0 < n <= len(blamed.get(p, ())))
    return {key: commit for key, commit in origins if commit}


def with_line_ages(ctx: Context, items: Sequence[WeeklyItem]) -> list[WeeklyItem]:
    """Fills in, from the last commit to change its line, what an item leaves open.

    That is the age of one marked `aged_by_line` that has none, and the owner of any that has none.
    """
    return list(map(partial(with_origin, ctx), items, item_origins(ctx, items)))


def item_origins(ctx: Context, items: Sequence[WeeklyItem]) -> list[Commit | None]:
    """For each item that lacks an age or an owner, the last commit to change its line."""
    unfinished = (item for item in items if _needs_age(item) or not (item.owner or item.is_hint))
    origins = line_origins(ctx, ((item.path, item.line) for item in unfinished if item.line))
    return [origins.get((item.path, item.line or 0)) for item in items]


def with_origin(ctx: Context, item: WeeklyItem, origin: Commit | None) -> WeeklyItem:
    if origin is None:
        return item
    age = max((ctx.today - origin.authored_on).days, 0) if _needs_age(item) else item.age_days
    return replace(item, age_days=age, owner=item.owner or origin.author)


def oldest_first(items: Iterable[WeeklyItem]) -> list[WeeklyItem]:
    """Those without an age come last, and ties keep their order."""
    return sorted(items, key=by_age)


def _needs_age(item: WeeklyItem) -> bool:
    return item.aged_by_line and item.age_days is None
