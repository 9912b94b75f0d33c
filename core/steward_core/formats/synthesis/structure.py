"""Checks that the index and the folders agree, and that each file exists and is well formed."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from steward_core.formats.synthesis import codes
from steward_core.formats.synthesis.index import ProjectEntry, ProjectIndex
from steward_core.formats.synthesis.layout import INDEX, PROJECTS, REFERENCE, SESSIONS, TOPICS
from steward_core.formats.synthesis.parse import first_date
from steward_core.formats.synthesis.workspace import Location, Project, Workspace
from steward_core.git.tree import Tree
from steward_core.model.findings import Finding, Rule
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.rules.codes import UNREAD_TEXT
from steward_core.rules.required import LineLimit, Required, all_missing_parts, too_long
from steward_core.text.dates import parse_date
from steward_core.text.document import Document
from steward_core.text.fields import undecorated
from steward_core.text.front_matter import front_matter_keys
from steward_core.text.paths import join, name_of

_NEEDS_NO_FOLDER = ("archived", "cancelled", "canceled")
_VAGUE_STARTS = ("do-", "work-on-", "handle-", "manage-", "run-", "support-")

_SHORTEN_CONTEXT = "Move history to `sessions/`, and stable facts to `REFERENCE.md`."
_SHORTEN_REFERENCE = "Move whole topics to `reference/`."
CONTEXT_LIMIT = LineLimit(codes.CONTEXT_BUDGET, 150, _SHORTEN_CONTEXT)
_FINISHED_LIMIT = LineLimit(
    codes.CONTEXT_BUDGET, 80, _SHORTEN_CONTEXT, "once a project is finished"
)
_REFERENCE_LIMIT = LineLimit(codes.REFERENCE_BUDGET, 300, _SHORTEN_REFERENCE)
_TOPIC_INDEX_LIMIT = LineLimit(
    codes.REFERENCE_BUDGET, 150, _SHORTEN_REFERENCE, "for the index of topic files"
)
_UNARCHIVED_CONTEXT_LINES = 80

_LESSON_HEADINGS = {
    "incident": Required(
        codes.LESSON_FORMAT,
        "heading",
        ("What Happened", "Root Cause", "Impact", "Lesson", "Prevention"),
    ),
    "pattern": Required(
        codes.LESSON_FORMAT, "heading", ("Context", "Problem", "Solution", "Examples")
    ),
}
_TYPE = re.compile(r"""["']?(\w++)["']?\s*+(?:#.*)?""")


def check_index(workspace: Workspace) -> Iterator[Finding]:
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


def check_index_change(base: Workspace, head: Workspace, _: Change) -> Iterator[Finding]:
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


def _duplicates(workspace: Workspace, index: ProjectIndex) -> Iterator[Finding]:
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
    workspace: Workspace, rule: Rule, entry: ProjectEntry, message: str, subject: str = ""
) -> Finding:
    path, title = workspace.ctx.path(INDEX), entry.text("name")
    return rule.at(path, entry.line(), message, record=entry.id, title=title, subject=subject)


def check_files(workspace: Workspace) -> Iterator[Finding]:
    tree = workspace.ctx.tree
    for project in workspace.projects.values():
        if project.is_blank:
            message = (
                f"{project.label} has no `CONTEXT.md`, or a blank one. "
                "Write down its state, or start the folder's name with `_` if it is not a project."
            )
            yield project.finding(codes.CONTEXT_MISSING, project.in_context(), message)
        else:
            yield from _context(project)
            yield from _reference(project, tree)
            yield from _log(project, tree)


def _context(project: Project) -> Iterator[Finding]:
    if not project.document.headings:
        message = f"The context of {project.label} has no heading. Give it a title and sections."
        yield project.finding(codes.CONTEXT_PLACEHOLDER, project.in_context(), message)
    limit = _FINISHED_LIMIT if project.is_over else CONTEXT_LIMIT
    yield from _too_long(project, "context", project.document, limit)


def _reference(project: Project, tree: Tree) -> Iterator[Finding]:
    path = join(project.folder, REFERENCE)
    if project.reference is None:
        if len(project.logged_dates) > 1:
            message = (
                f"{project.label} has had sessions on several days, and has no `REFERENCE.md`. "
                "Write its stable facts there."
            )
            yield project.finding(codes.REFERENCE_MISSING, Location(path, 1), message)
        return
    has_topics = tree.is_folder(join(project.folder, TOPICS))
    if project.is_live:
        limit = _TOPIC_INDEX_LIMIT if has_topics else _REFERENCE_LIMIT
        yield from _too_long(project, "reference", project.reference, limit)


def _too_long(project: Project, name: str, page: Document, limit: LineLimit) -> Iterator[Finding]:
    for finding in too_long(limit, page, f"The {name} of {project.label}", len(page.lines)):
        yield replace(finding, record=project.id, title=project.title)


def _log(project: Project, tree: Tree) -> Iterator[Finding]:
    location, is_long = (
        project.in_context(),
        len(project.document.lines) > _UNARCHIVED_CONTEXT_LINES,
    )
    lacks_folder = is_long and not tree.is_folder(join(project.folder, SESSIONS))
    if lacks_folder or (project.is_live and not project.sessions):
        message = (
            f"{project.label} has logged no session. Add each to `sessions/YYYY-MM.md`, "
            "under a heading such as `### YYYY-MM-DD: Title`."
        )
        yield project.finding(codes.SESSIONS_MISSING, location, message)
    invalid = {s.written: s for s in project.sessions if project.is_live and not s.day}
    for written, session in invalid.items():
        message = (
            f"{project.label} has a session dated `{written}`, which is not a valid "
            f"`YYYY-MM-DD`. Correct it in {quote(f'{session.path}:{session.line}')}."
        )
        yield project.finding(codes.SESSIONS_MISSING, location, message, written)
    last = project.state.field("last session") if project.is_live else None
    if last and re.search("[0-9]{4}", last.text) and not first_date(last.text):
        message = (
            f"The last session of {project.label}, {quote(last.text, 80)}, is not compared with "
            "its log. Write a valid date as `YYYY-MM-DD`."
        )
        location = project.in_context(last.number)
        yield project.finding(UNREAD_TEXT, location, message, severity="notice")


def check_lessons(workspace: Workspace) -> Iterator[Finding]:
    for lesson in workspace.lessons:
        name = name_of(lesson.path)
        if not parse_date(name[:10]):
            message = (
                f"The lesson {quote(name)} has no valid date in its name. "
                "Rename it to `YYYY-MM-DD-<slug>.md`."
            )
            yield codes.LESSON_FORMAT.at(lesson.path, 1, message, subject="name")
        yield from _lesson_headings(lesson)


def _lesson_headings(lesson: Document) -> Iterator[Finding]:
    line, kind = _declared_type(lesson)
    titles = [undecorated(h.title.lstrip("0123456789. ")).lower() for h in lesson.headings]

    def has(wanted: str) -> bool:
        return any(title.startswith(wanted.lower()) for title in titles)

    if required := _LESSON_HEADINGS.get(kind):
        lead = f"The lesson {quote(name_of(lesson.path))} has `type: {kind}`, but no heading for"
        for finding in all_missing_parts(required, lesson, lead, has, line):
            yield replace(finding, subject="headings")


def _declared_type(lesson: Document) -> tuple[int, str]:
    keys = front_matter_keys(lesson.lines)
    typed = ((key.line, _TYPE.fullmatch(key.value)) for key in keys if key.name == "type")
    return next(((number, found[1].lower()) for number, found in typed if found), (1, ""))
