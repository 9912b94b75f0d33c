"""Synthesis, as the engine sees it."""

from steward_core.claims.watch import Advice, Watch
from steward_core.formats.synthesis.changes import check_archiving, check_logs
from steward_core.formats.synthesis.freshness import check_freshness, check_items
from steward_core.formats.synthesis.layout import INDEX, LESSONS, PROJECTS, detect
from steward_core.formats.synthesis.related import related
from steward_core.formats.synthesis.statuses import check_finished, check_statuses
from steward_core.formats.synthesis.structure import (
    check_files,
    check_index,
    check_index_change,
    check_lessons,
)
from steward_core.formats.synthesis.weekly import weekly_items
from steward_core.formats.synthesis.workspace import Workspace, read
from steward_core.quoting import quote
from steward_core.records.contract import Format
from steward_core.text.paths import is_within, name_of


def watch(workspace: Workspace) -> Watch:
    own = workspace.ctx.path(PROJECTS), workspace.ctx.path(LESSONS)
    return Watch(
        workspace.ctx,
        list(workspace.documents),
        lambda: workspace.records,
        is_lasting=lambda record: record.kind != "project",
        is_factual=lambda record: record.kind != "lesson",  # which tells what once happened
        watches=lambda _, __, path: not any(is_within(path, folder) for folder in own),
        advice=lambda cited: Advice(f"update {quote(name_of(cited.record.path))}"),
    )


FORMAT = Format(
    detect,
    read,
    watch,
    tree_rules=(
        check_index,
        check_files,
        check_statuses,
        check_freshness,
        check_items,
        check_finished,
        check_lessons,
    ),
    change_rules=(check_index_change, check_archiving, check_logs),
    weekly_items=weekly_items,
    related=related,
    indexes=lambda workspace: [workspace.ctx.path(INDEX)],
)
