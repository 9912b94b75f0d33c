"""Gathers the standing review from every format and root."""

from dataclasses import replace
from datetime import date

from steward_core.config.model import Config
from steward_core.engine.audit import read_tree, tree_findings
from steward_core.engine.finishing import run_notes
from steward_core.engine.policy import counts
from steward_core.engine.reading import format_names
from steward_core.git.repository import Repository
from steward_core.standing import StandingReview


def standing_review(
    repository: Repository, head: str | None, config: Config, today: date
) -> StandingReview:
    """`head` is a revision, or None for the working tree."""
    readings = read_tree(repository, head, config, today)
    notes = run_notes(repository, config, bool(readings))
    if not readings:
        return StandingReview((), today, notes=notes)
    items = [
        replace(item, root=reading.site.root)
        for reading in readings
        for item in reading.format.waiting(reading.facts)
        if counts(config, item.kind, item.path, item.cites)
    ]
    listed = {(item.kind, item.path) for item in items}
    errors = [
        finding
        for finding in tree_findings(readings)
        if finding.severity == "error" and (finding.code, finding.path) not in listed
    ]
    commit = readings[0].site.tip if head else None
    return StandingReview(format_names(readings), today, commit, tuple(items), tuple(errors), notes)
