"""Synthesis, as the engine sees it."""

from collections.abc import Iterator

from steward_core.formats.synthesis.layout import INDEX, detect
from steward_core.formats.synthesis.related import related
from steward_core.formats.synthesis.rules import (
    archiving,
    closing,
    freshness,
    items,
    lessons,
    logs,
    membership,
    status,
    tiers,
)
from steward_core.formats.synthesis.weekly import waiting
from steward_core.formats.synthesis.workspace import Workspace, read
from steward_core.model.findings import Finding
from steward_core.records.change import Change
from steward_core.records.contract import Format


def check_tree(workspace: Workspace) -> Iterator[Finding]:
    for rules in (membership, tiers, status, freshness, items, closing, lessons):
        yield from rules.check(workspace)


def check_change(base: Workspace, head: Workspace, change: Change) -> Iterator[Finding]:
    yield from membership.check_change(base, head)
    yield from archiving.check_change(base, head, change)
    for id, project in head.projects.items():
        if id in base.projects:
            yield from logs.check_change(base.projects[id], project)
        yield from logs.check_attributions(base.projects.get(id), project)


FORMAT = Format(detect, read, check_tree, check_change, waiting, related, (INDEX,))
