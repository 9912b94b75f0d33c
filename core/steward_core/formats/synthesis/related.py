"""The projects, sessions and lessons that bear on a pull request."""

import re
from collections.abc import Iterator, Mapping, Sequence

from steward_core.formats.synthesis.layout import INDEX
from steward_core.formats.synthesis.projects import Project
from steward_core.formats.synthesis.sessions import parse_headings
from steward_core.formats.synthesis.workspace import Workspace
from steward_core.model.verdict import Related
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.text.document import Document
from steward_core.text.inline import links, located_spans
from steward_core.text.markdown import numbered, paragraphs
from steward_core.text.paths import by_enclosing_path, name_of, resolve

_NAME = re.compile(r"[\w-]++(?:\.[\w-]++)*+")
_POSITION = re.compile(r"(?::[0-9]{1,9}+(?:[:-][0-9]{1,9}+)?|#[\w-]*+)$")


def related(base: Workspace, head: Workspace, change: Change) -> list[Related]:
    touched = [p for p in head.projects.values() if _is_touched(p, base, change)]
    own = {head.ctx.path(INDEX), *(path for p in touched for path in change.under(p.folder))}
    elsewhere = by_enclosing_path(path for path in change.files if path not in own)
    found: dict[tuple[str, str | None], Related] = {}
    for record in (
        *(record for project in touched for record in _own_records(project)),
        *(record for project in touched for record in _neighbours(head, project)),
        *_lessons(head, touched),
        *_naming(head, elsewhere),
    ):
        found.setdefault((record.path, record.id), record)
    return list(found.values())


def _is_touched(project: Project, base: Workspace, change: Change) -> bool:
    if change.under(project.folder):
        return True
    is_comparable = project.index_path in change.files and base.has_index and project.entry.id
    old = base.entries.get(project.id)
    return bool(is_comparable) and (old is None or old.content != project.entry.content)


def _record(project: Project, path: str, line: int, reason: str) -> Related:
    return Related(project.id, project.title, path, line, reason, project.entry.status)


def _own_records(project: Project) -> Iterator[Related]:
    if not project.is_blank:
        yield _record(project, project.document.path, 1, "is the context of a changed project")
    if project.reference:
        yield _record(project, project.reference.path, 1, "is the reference of a changed project")
    for session in project.newest_sessions[-1:]:
        reason = f"is the newest session of {project.label}"
        yield Related(None, session.title, session.path, session.line, reason)


def _neighbours(workspace: Workspace, project: Project) -> Iterator[Related]:
    reason = f"is related to {project.label}"
    for id in project.entry.values("related"):
        if (other := workspace.projects.get(id)) and not other.is_blank:
            yield _record(other, other.document.path, 1, reason)
        elif entry := workspace.entries.get(id):
            path = project.index_path
            yield Related(id, entry.text("name"), path, entry.line(), reason, entry.status)


def _lessons(workspace: Workspace, touched: Sequence[Project]) -> Iterator[Related]:
    ids = {project.id for project in touched}
    for lesson in workspace.lessons if ids else ():
        if named := ids.intersection(_NAME.findall(lesson.text)):
            titles = (h.title for h in lesson.parsed(parse_headings) if h.level == 1)
            title = next(titles, name_of(lesson.path))
            yield Related(None, title, lesson.path, 1, f"mentions {quote(min(named))}")


def _naming(workspace: Workspace, changed: Mapping[str, object]) -> Iterator[Related]:
    ctx = workspace.ctx
    for project in (p for p in workspace.written if changed and p.entry.status != "archived"):
        for document in filter(None, (project.document, project.reference)):
            named = _named_paths(ctx, project, document)
            for line, path in ((n, p) for n, p in named if p in changed and p != ctx.root):
                yield _record(project, document.path, line, f"names {quote(path)}")
                break


def _named_paths(ctx: Context, project: Project, document: Document) -> Iterator[tuple[int, str]]:
    blocks = (block for block in paragraphs(numbered(document.prose)) if "`" in block.text)
    for line, text in (span for block in blocks for span in located_spans(block)):
        yield from ((line, path) for path in ctx.candidates(_POSITION.sub("", text)))
    for link in links(document.prose):
        target = link.path or ""
        if target and (path := resolve("" if target[0] == "/" else project.folder, target)):
            yield link.line, path
