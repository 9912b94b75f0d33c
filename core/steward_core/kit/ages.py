"""Dates and orders the items of a standing review."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from steward_core.git.blame import blame
from steward_core.git.commits import Commit
from steward_core.kit.site import Site
from steward_core.standing import Item


def line_origins(site: Site, lines: Iterable[tuple[str, int]]) -> dict[tuple[str, int], Commit]:
    """The commit that last changed each (path, line), where there is one.

    Call it once per review, with every line that matters: each file costs a blame.
    """
    wanted = list(lines)
    documents = site.peek(dict.fromkeys(path for path, _ in wanted))
    files = {path: document.lines for path, document in documents.items() if document.lines}
    blamed = blame(site.history, site.tip, files)
    origins = (((p, n), blamed[p][n - 1]) for p, n in wanted if 0 < n <= len(blamed.get(p, ())))
    return {key: commit for key, commit in origins if commit}


def with_line_ages(site: Site, items: Sequence[Item]) -> list[Item]:
    """Fills in, from the last commit to change its line, what an item leaves open.

    That is the age of one marked `aged_by_line` that has none, and the owner of any that has none.
    """
    unfinished = (item for item in items if _needs_age(item) or not (item.owner or item.is_hint))
    origins = line_origins(site, ((item.path, item.line) for item in unfinished if item.line))
    return [with_origin(site, item, origins.get((item.path, item.line or 0))) for item in items]


def with_origin(site: Site, item: Item, origin: Commit | None) -> Item:
    if origin is None:
        return item
    age = max((site.today - origin.authored_on).days, 0) if _needs_age(item) else item.age_days
    return replace(item, age_days=age, owner=item.owner or origin.author)


def oldest_first(items: Iterable[Item]) -> list[Item]:
    """Those without an age come last, and ties keep their order."""
    return sorted(items, key=lambda item: (item.age_days is None, -(item.age_days or 0)))


def _needs_age(item: Item) -> bool:
    return item.aged_by_line and item.age_days is None
