"""Gathers the standing review from every format and root."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from steward_core.config.model import Config
from steward_core.engine.audit import read_tree, tree_findings
from steward_core.engine.finishing import run_notes
from steward_core.engine.policy import counts
from steward_core.engine.reading import format_names
from steward_core.git.repository import Repository
from steward_core.model.weekly import StandingReview, WeeklyItem


def standing_review(
    repository: Repository, head: str | None, config: Config, today: date
) -> StandingReview:
    """`head` is a revision, or None for the working tree."""
    readings = read_tree(repository, head, config, today)
    notes = run_notes(repository, config, bool(readings))
    if not readings:
        return StandingReview((), today, notes=notes)
    items = [
        replace(item, root=reading.ctx.root)
        for reading in readings
        for item in _told_apart(reading.format.waiting(reading.facts))
        if counts(config, item.kind, item.path, item.cites)
    ]
    listed = {(item.kind, item.path) for item in items}
    errors = [
        finding
        for finding in tree_findings(readings)
        if finding.severity == "error" and (finding.code, finding.path) not in listed
    ]
    commit = readings[0].ctx.tip if head else None
    return StandingReview(format_names(readings), today, commit, tuple(items), tuple(errors), notes)


def _told_apart(items: Iterable[WeeklyItem]) -> Iterator[WeeklyItem]:
    """Numbers items that are alike in all but their line, so that a second one counts as news."""
    seen = Counter[str]()
    for item in items:
        seen[item.key] += 1
        count = seen[item.key]
        yield item if count == 1 else replace(item, subject=f"{item.subject}\n{count}")
