"""That the index can be read, and that it and the folders name the same projects."""

from collections import Counter
from collections.abc import Iterator

from steward_core.formats.synthesis import codes
from steward_core.formats.synthesis.index import Entry, Index
from steward_core.formats.synthesis.layout import INDEX, PROJECTS
from steward_core.formats.synthesis.workspace import Workspace
from steward_core.model.findings import Finding, Rule
from steward_core.quoting import quote

_NEEDS_NO_FOLDER = ("archived", "cancelled", "canceled")
_VAGUE_STARTS = ("do-", "work-on-", "handle-", "manage-", "run-", "support-")


def check(workspace: Workspace) -> Iterator[Finding]:
    path, index = workspace.ctx.path(INDEX), workspace.index
    if index is None:
        message = f"There is no `{INDEX}`. Add it, with an `id` and a `status` for each project."
        yield codes.INDEX_INVALID.at(path, 1, message)
    elif index.error:
        message = f"The project index cannot be read. {index.error.reason}"
        yield codes.INDEX_INVALID.at(path, index.error.line or 1, message)
    else:
        yield from _duplicates(workspace, index)
        yield from _without_folder(workspace)
        yield from _without_entry(workspace)


def check_change(base: Workspace, head: Workspace) -> Iterator[Finding]:
    for old in (project for id, project in base.projects.items() if id not in head.projects):
        message = (
            f"This pull request removes or renames the folder of {old.label}. "
            "Restore it, and retire the project with `status: archived`."
        )
        yield old.finding(codes.PROJECT_REMOVED, old.in_context(None), message)
    if base.index and base.index.error:
        return  # which ids are new cannot be told
    for id, entry in head.entries.items():
        if id.startswith(_VAGUE_STARTS) and id not in base.entries:
            problem = "says little about the project. Name it for its outcome or its subject"
            yield _of_entry(head, codes.GENERIC_NAME, entry, f"The new id {quote(id)} {problem}.")


def _duplicates(workspace: Workspace, index: Index) -> Iterator[Finding]:
    seen: Counter[str] = Counter()
    for entry in index.entries:
        seen[entry.id] += 1
        if seen[entry.id] > 1:
            message = (
                f"{quote(entry.id)} already has an entry, which this one hides. "
                "Merge the two, or give one project another id."
            )
            yield _of_entry(workspace, codes.INDEX_DUPLICATE, entry, message, str(seen[entry.id]))


def _without_folder(workspace: Workspace) -> Iterator[Finding]:
    listing = workspace.ctx.tree.children(workspace.ctx.path(PROJECTS))
    for id, entry in workspace.entries.items():
        # A symbolic link or a submodule may well be the folder.
        if (id not in listing or listing[id].is_file) and entry.status not in _NEEDS_NO_FOLDER:
            message = (
                f"{quote(id)} is in the index, but has no folder. Add "
                f"{quote(f'{PROJECTS}/{id}/CONTEXT.md')}, correct the id, or archive the entry."
            )
            yield _of_entry(workspace, codes.FOLDER_MISSING, entry, message)


def _without_entry(workspace: Workspace) -> Iterator[Finding]:
    for project in (project for project in workspace.written if not project.entry.id):
        message = (
            f"{project.label} has a folder, but no entry in `{INDEX}`. "
            f"Add one with {quote(f'id: {project.id}')} and a status."
        )
        yield project.finding(codes.PROJECT_UNINDEXED, project.in_context(), message)


def _of_entry(
    workspace: Workspace, rule: Rule, entry: Entry, message: str, subject: str = ""
) -> Finding:
    path, title = workspace.ctx.path(INDEX), entry.text("name")
    return rule.at(path, entry.line(), message, record=entry.id, title=title, subject=subject)
