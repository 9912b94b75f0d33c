"""Context Spine, as the engine sees it."""

from collections.abc import Iterator

from steward_core.formats.context_spine.related import related
from steward_core.formats.context_spine.rules import (
    authority,
    decisions,
    freshness,
    handoff,
    permanence,
    structure,
    tasks,
    versions,
)
from steward_core.formats.context_spine.spine import Spine, detect, read
from steward_core.formats.context_spine.weekly import waiting
from steward_core.model.findings import Finding
from steward_core.records.change import Change
from steward_core.records.contract import Format
from steward_core.rules.fixes import verified


def check_tree(spine: Spine) -> Iterator[Finding]:
    yield from verified(_check_core_files(spine), lambda fix: _check_core_files(spine.after(fix)))
    yield from decisions.check_entries(spine)
    yield from freshness.check(spine)


def check_change(base: Spine, head: Spine, change: Change) -> Iterator[Finding]:
    yield from permanence.check(base, head)
    yield from tasks.check_change(base, head, change)
    yield from authority.check_change(base, head)


def _check_core_files(spine: Spine) -> Iterator[Finding]:
    """The rules in which one fix can wake another: a new version marker, a corrected heading."""
    yield from structure.check(spine)
    yield from versions.check(spine)
    yield from handoff.check(spine)
    yield from authority.check_mode(spine)
    yield from decisions.check_references(spine)
    yield from tasks.check_orders(spine)


FORMAT = Format(detect, read, check_tree, check_change, waiting, related)
