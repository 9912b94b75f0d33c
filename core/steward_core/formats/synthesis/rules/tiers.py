"""That a project has its context, reference and log, each within its budget."""

import re
from collections.abc import Iterator

from steward_core.formats.synthesis import codes
from steward_core.formats.synthesis.layout import REFERENCE, SESSIONS, TOPICS
from steward_core.formats.synthesis.projects import Place, Project
from steward_core.formats.synthesis.workspace import Workspace
from steward_core.git.tree import Tree
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.text.paths import join

CONTEXT_LINES = 150
_FINISHED_CONTEXT_LINES = 80
_UNARCHIVED_CONTEXT_LINES = 80
_REFERENCE_LINES = 300
_TOPIC_INDEX_LINES = 150
_UNDERLINED_HEADING = re.compile(r"\S[ \t]*+\n={3,}+[ \t]*+$", re.MULTILINE)


def check(workspace: Workspace) -> Iterator[Finding]:
    tree = workspace.ctx.tree
    for project in workspace.projects.values():
        if project.is_blank:
            message = (
                f"{project.label} has no `CONTEXT.md`, or a blank one. Write down its state, "
                "or start the folder's name with `_` if it is no project."
            )
            yield project.finding(codes.CONTEXT_MISSING, project.in_context(), message)
        else:
            yield from _context(project)
            yield from _reference(project, tree)
            yield from _log(project, tree)


def _context(project: Project) -> Iterator[Finding]:
    if not (project.context.headings or _UNDERLINED_HEADING.search(project.document.text)):
        message = f"The context of {project.label} has no heading. Give it a title and sections."
        yield project.finding(codes.CONTEXT_PLACEHOLDER, project.in_context(), message)
    limit = _FINISHED_CONTEXT_LINES if project.is_over else CONTEXT_LINES
    if (length := len(project.document.lines)) > limit:
        message = (
            f"The context of {project.label} has {length:,} lines, and the limit is {limit}"
            f"{' once a project is finished' * project.is_over}. "
            "Move history to `sessions/`, and stable facts to `REFERENCE.md`."
        )
        yield project.finding(codes.CONTEXT_BUDGET, project.in_context(limit + 1), message)


def _reference(project: Project, tree: Tree) -> Iterator[Finding]:
    path = join(project.folder, REFERENCE)
    if project.reference is None:
        if len(project.logged_dates) > 1:
            message = (
                f"{project.label} has had sessions on several days, and has no `REFERENCE.md`. "
                "Write its stable facts there."
            )
            yield project.finding(codes.REFERENCE_MISSING, Place(path, 1), message)
        return
    has_topics = tree.is_folder(join(project.folder, TOPICS))
    limit = _TOPIC_INDEX_LINES if has_topics else _REFERENCE_LINES
    if project.is_live and (length := len(project.reference.lines)) > limit:
        message = (
            f"The reference of {project.label} has {length:,} lines, and the limit is {limit}"
            f"{' for the index of topic files' * has_topics}. Move whole topics to `reference/`."
        )
        yield project.finding(codes.REFERENCE_BUDGET, Place(path, limit + 1), message)


def _log(project: Project, tree: Tree) -> Iterator[Finding]:
    place, is_long = project.in_context(), len(project.document.lines) > _UNARCHIVED_CONTEXT_LINES
    is_homeless = is_long and not tree.is_folder(join(project.folder, SESSIONS))
    if is_homeless or (project.is_live and not project.sessions):
        message = (
            f"{project.label} has logged no session. Add each to `sessions/YYYY-MM.md`, "
            "under a heading such as `### YYYY-MM-DD: Title`."
        )
        yield project.finding(codes.SESSIONS_MISSING, place, message)
    impossible = {s.title[:10]: s for s in project.sessions if project.is_live and not s.day}
    for written, session in impossible.items():
        message = (
            f"{project.label} has a session dated `{written}`, which no calendar has. "
            f"Correct it in {quote(f'{session.path}:{session.line}')}."
        )
        yield project.finding(codes.SESSIONS_MISSING, place, message, written)
