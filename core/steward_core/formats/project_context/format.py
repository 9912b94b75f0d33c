"""Lists the rules, for the engine."""

from collections.abc import Iterator

from steward_core.formats.project_context.facts import Facts, read
from steward_core.formats.project_context.layout import FOLDER, INDEXED, install_of
from steward_core.formats.project_context.review.related import related
from steward_core.formats.project_context.rules import (
    delivery,
    drift,
    duplicates,
    evidence,
    frontmatter,
    index,
    install,
    lifecycle,
    moves,
    plan,
    pushed,
    repinning,
    statuses,
    sync,
    text,
)
from steward_core.model.findings import Finding
from steward_core.model.weekly import WeeklyItem
from steward_core.records.change import Change
from steward_core.records.contract import Format

TREE_RULES = (
    install.check_core_files,
    install.check_marker,
    install.check_review_date,
    delivery.check_delivery,
    frontmatter.check_frontmatter,
    statuses.check_statuses,
    duplicates.check_duplicates,
    index.check_indexes,
    text.check_links,
    text.check_references,
    text.check_conflict_markers,
    evidence.check_pins,
    pushed.check_pushed_files,
    plan.check_plan,
)
CHANGE_RULES = (
    lifecycle.check_install_kept,
    lifecycle.check_lifecycle,
    lifecycle.check_supersessions,
    frontmatter.check_newly_missing_keys,
    drift.check_caused_drift,
    moves.check_lost_paths,
    repinning.check_new_pins,
    sync.check_stamps,
)


def check_tree(facts: Facts) -> Iterator[Finding]:
    return (finding for rule in TREE_RULES for finding in rule(facts))


def check_change(base: Facts, head: Facts, change: Change) -> Iterator[Finding]:
    return (finding for rule in CHANGE_RULES for finding in rule(base, head, change))


def waiting(facts: Facts) -> list[WeeklyItem]:
    from steward_core.formats.project_context.review import waiting  # spares `check` the import

    return waiting.waiting(facts)


FORMAT = Format(
    detect=lambda ctx: install_of(ctx) is not None,
    read=read,
    check_tree=check_tree,
    check_change=check_change,
    waiting=waiting,
    related=related,
    index_files=tuple(f"{FOLDER}/{name}" for name in INDEXED),
)
