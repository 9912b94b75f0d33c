"""Project Context, as the engine sees it."""

from steward_core.formats.project_context import (
    details,
    hub,
    index,
    install,
    lifecycle,
    links,
    statuses,
    unread,
)
from steward_core.formats.project_context.layout import INDEXED, install_of
from steward_core.formats.project_context.project import ProjectContext, all_records, read
from steward_core.formats.project_context.reading import reading
from steward_core.formats.project_context.related import related
from steward_core.formats.project_context.watch import watch
from steward_core.formats.project_context.weekly import weekly_items
from steward_core.model.weekly import by_age
from steward_core.records.change import Change
from steward_core.records.contract import Format
from steward_core.text.paths import name_of


def may_be_affected(project: ProjectContext, change: Change) -> bool:
    """Outside its folder, the rules read only instructions, hook settings and anchored paths."""
    return (
        change.deletes_files
        or bool(change.under(project.path("")))
        or any(path.lower().endswith((".md", ".json")) for path in change.files)
        or any(map(change.under, project.anchored_paths))
    )


FORMAT = Format(
    detect=lambda ctx: install_of(ctx) is not None,
    read=read,
    watch=watch,
    tree_rules=(
        install.check_core_files,
        install.check_marker,
        install.check_review_date,
        install.check_delivery,
        details.check_frontmatter,
        statuses.check_statuses,
        unread.check_entries,
        unread.check_evidence,
        lifecycle.check_duplicates,
        index.check_indexes,
        links.check_links,
        links.check_references,
        hub.check_pushed_files,
        hub.check_plan,
    ),
    change_rules=(
        lifecycle.check_install_kept,
        lifecycle.check_lifecycle,
        lifecycle.check_supersessions,
        details.check_newly_missing_keys,
        hub.check_stamps,
    ),
    weekly_items=weekly_items,
    related=related,
    item_order=lambda item: (*by_age(item), name_of(item.path) != "NOW.md", item.path),
    indexes=lambda project: map(project.path, INDEXED),
    records=all_records,
    reading=reading,
    may_be_affected=may_be_affected,
)
