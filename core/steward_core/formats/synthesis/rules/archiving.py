"""That what leaves a context is archived, and that what is archived stays as it is."""

from collections.abc import Iterator, Sequence

from steward_core.formats.synthesis import codes
from steward_core.formats.synthesis.layout import GENERATED, REFERENCE, SESSIONS, TOPICS
from steward_core.formats.synthesis.projects import Place, Project
from steward_core.formats.synthesis.sessions import dates_in
from steward_core.formats.synthesis.workspace import Workspace
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.text.document import Document
from steward_core.text.markdown import Line, numbered
from steward_core.text.paths import join
from steward_core.text.preserved import added_lines, same_lines, significant

_SUSPICIOUS_LOSS = 20  # lines

# By path: the lines of a changed Markdown file in the base, and in the head.
_Texts = dict[str, tuple[list[Line], list[Line]]]


def check_change(base: Workspace, head: Workspace, change: Change) -> Iterator[Finding]:
    pairs = [(base.projects[id], new) for id, new in head.projects.items() if id in base.projects]
    archived = [new for old, new in pairs if old.entry.status == new.entry.status == "archived"]
    edited = [(old, new) for old, new in pairs if old.document.text != new.document.text]
    shrunk = [new for old, new in edited if _lines_lost(old, new) >= _SUSPICIOUS_LOSS]
    files = {p.id: _changed_files(base, head, change, p) for p in (*archived, *shrunk)}
    texts = _texts(base, head, [path for paths in files.values() for path in paths])
    grown = {path for paths in files.values() for path in paths if _gains(change, texts, path)}
    for old, new in edited:
        dropped = list(_dropped_sessions(old, new))
        yield from dropped
        if not dropped and _lines_lost(old, new) >= _SUSPICIOUS_LOSS:
            yield from _unarchived(old, new, grown.intersection(files[new.id]))
    for project in archived:
        for path in files[project.id]:
            is_edit = change.files[path].is_edit
            if not (is_edit and path in texts and same_lines(*texts[path])):
                yield _archived_edited(project, path)


def _dropped_sessions(old: Project, new: Project) -> Iterator[Finding]:
    kept = dates_in(new.context.headings).keys() | new.logged_dates
    for day, heading in dates_in(old.context.headings).items():
        if day not in kept:
            message = (
                f"The context of {new.label} loses {quote(heading.title, 100)}, and no log has a "
                f"heading with that date. Copy the section to `sessions/{day[:7]}.md` first."
            )
            line = min(heading.line, len(new.document.lines)) or None
            yield new.finding(codes.ARCHIVE_FIRST, new.in_context(line), message, day)


def _unarchived(old: Project, new: Project, grown: set[str]) -> Iterator[Finding]:
    homes = tuple(join(new.folder, name) for name in (f"{SESSIONS}/", REFERENCE, f"{TOPICS}/"))
    if not any(path.startswith(homes) for path in grown):
        message = (
            f"The context of {new.label} becomes {_lines_lost(old, new):,} lines shorter, and "
            "nothing is archived. Copy what still matters to `sessions/` or `REFERENCE.md` first."
        )
        yield new.finding(codes.ARCHIVE_FIRST, new.in_context(), message)


def _gains(change: Change, texts: _Texts, path: str) -> bool:
    """A file that is not read as Markdown is taken to gain lines, unless it is deleted."""
    return bool(added_lines(*texts[path]) if path in texts else change.files[path].after)


def _archived_edited(project: Project, path: str) -> Finding:
    message = (
        f"{project.label} is archived, and this pull request changes "
        f"{quote(path.removeprefix(project.folder + '/'))}. Undo that, or reopen the project."
    )
    return project.finding(codes.ARCHIVED_EDITED, Place(path, None), message, path)


def _lines_lost(old: Project, new: Project) -> int:
    before, after = (len(significant(numbered(p.document.lines))) for p in (old, new))
    return before - after


def _changed_files(base: Workspace, head: Workspace, change: Change, project: Project) -> list[str]:
    """The trees have the last word, since records that move whole to another root are unchanged."""
    paths = (p for p in change.under(project.folder) if p != join(project.folder, GENERATED))
    return [path for path in paths if base.ctx.tree.entry(path) != head.ctx.tree.entry(path)]


def _texts(base: Workspace, head: Workspace, paths: Sequence[str]) -> _Texts:
    markdown = [path for path in paths if path.endswith(".md")]
    before, after = base.ctx.peek(markdown), head.ctx.peek(markdown)
    versions = ((p, before.get(p, Document(p)), after.get(p, Document(p))) for p in markdown)
    return {
        path: (numbered(old.lines), numbered(new.lines))
        for path, old, new in versions
        if not (old.problem or new.problem)
    }
