"""Builds, dates and orders the items of the weekly review."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from steward_core.git.blame import blame
from steward_core.git.commits import Commit
from steward_core.model.weekly import WeeklyItem
from steward_core.quoting import shorten
from steward_core.records.context import Context
from steward_core.text.markdown import Line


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
    unfinished = (item for item in items if _needs_age(item) or not (item.owner or item.is_hint))
    origins = line_origins(ctx, ((item.path, item.line) for item in unfinished if item.line))
    return [with_origin(ctx, item, origins.get((item.path, item.line or 0))) for item in items]


def with_origin(ctx: Context, item: WeeklyItem, origin: Commit | None) -> WeeklyItem:
    if origin is None:
        return item
    age = max((ctx.today - origin.authored_on).days, 0) if _needs_age(item) else item.age_days
    return replace(item, age_days=age, owner=item.owner or origin.author)


def oldest_first(items: Iterable[WeeklyItem]) -> list[WeeklyItem]:
    """Those without an age come last, and ties keep their order."""
    return sorted(items, key=lambda item: (item.age_days is None, -(item.age_days or 0)))


def _needs_age(item: WeeklyItem) -> bool:
    return item.aged_by_line and item.age_days is None


def line_item(kind: str, path: str, line: Line, summary: str, next_step: str) -> WeeklyItem:
    """A bullet, known by its own words and as old as its line.

    It is its own record, so that the weekly issue gives each its age, owner and link.
    """
    title = shorten(line.text, 200)
    return WeeklyItem(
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
