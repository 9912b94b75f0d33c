"""Checks a pull request: logs only grow, what leaves a context is archived, and archives stay."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from steward_core.formats.synthesis import codes
from steward_core.formats.synthesis.layout import GENERATED, REFERENCE, SESSIONS, TOPICS
from steward_core.formats.synthesis.parse import (
    dates_in,
    parse_sessions,
    without_dates,
    wording_key,
)
from steward_core.formats.synthesis.workspace import Location, Project, Workspace
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all
from steward_core.records.change import Change
from steward_core.records.parsing import visible_lines
from steward_core.rules.logs import lost_lines
from steward_core.text.dates import DATE, parse_date
from steward_core.text.document import Document
from steward_core.text.lines import Line, numbered
from steward_core.text.markdown import paragraphs
from steward_core.text.normalize import added_lines, same_words
from steward_core.text.paths import join, name_of

_LABELS = ("agent", "model", "effort", "scope", "verified", "ref")
_ATTRIBUTION = re.compile(r"^(?=[*_]Attribution)", re.MULTILINE)
_CLOSING = re.compile(r"[*_][ \t]*+\n")
_LABEL = re.compile(rf"\b({'|'.join(_LABELS)}):")

_SESSION_TITLE = re.compile(rf"^[\W_]*+{DATE}|\bsession", re.IGNORECASE)
_SUSPICIOUS_LOSS = 20  # lines

# By path: the lines of a changed Markdown file in the base, and in the head.
_Texts = dict[str, tuple[list[Line], list[Line]]]


def check_logs(base: Workspace, head: Workspace, _: Change) -> Iterator[Finding]:
    for id, project in head.projects.items():
        if id in base.projects:
            yield from _check_sessions(base.projects[id], project)
        yield from _check_attributions(base.projects.get(id), project)


def _check_sessions(old: Project, new: Project) -> Iterator[Finding]:
    for path, log in old.monthly_logs.items():
        now = new.monthly_logs.get(path)
        was = _with_corrected_dates(log, now) if now and now is not log else log
        found = lost_lines(codes.SESSION_REWRITTEN, was, now)
        yield from (replace(f, record=new.id, title=new.title, subject=path) for f in found)
    is_later = (new.newest_day or date.min) > (old.newest_day or date.min)
    if is_later and new.is_live and not new.is_blank and _is_untouched(old.document, new.document):
        message = (
            f"This pull request logs a session of {new.label} on `{new.newest_day}`, and leaves "
            "its context as it was. Update the current state and `**Last session:**`."
        )
        yield new.finding(codes.CONTEXT_NOT_UPDATED, new.in_context(), message)


def _check_attributions(old: Project | None, new: Project) -> Iterator[Finding]:
    for path, log in new.monthly_logs.items():
        before = old.monthly_logs.get(path) if old else None
        if log is before:
            continue
        known = _attributions(before) if before else {}
        for key, (line, text) in _attributions(log).items():
            given = set(_LABEL.findall(text.lower()))
            if key not in known and (absent := [name for name in _LABELS if name not in given]):
                message = f"An attribution in the log of {new.label} is incomplete."
                message += f" Add {quote_all((f'{name}:' for name in absent), len(_LABELS))}."
                yield new.finding(
                    codes.ATTRIBUTION_FORMAT, Location(path, line), message, path + key
                )


def _with_corrected_dates(old: Document, new: Document) -> Document:
    """The old log, with the new log's date for each session whose date could not be right."""
    month = name_of(old.path).removesuffix(".md")
    before = old.parsed(parse_sessions)
    wrong = [s for s in before if not (s.day and s.written.startswith(month))]
    if not wrong:
        return old
    after, lines = new.parsed(parse_sessions), list(old.lines)
    known, kept = {s.title for s in before}, {s.title for s in after}
    dates = {without_dates(s.title): s.written for s in after if s.title not in known}
    for session in (session for session in wrong if session.title not in kept):
        day = dates.get(without_dates(session.title), session.written)
        lines[session.line - 1] = lines[session.line - 1].replace(session.written, day, 1)
    return Document(old.path, "\n".join(lines))


def _is_untouched(old: Document, new: Document) -> bool:
    return old is new or same_words(visible_lines(old), visible_lines(new))


def _attributions(log: Document) -> dict[str, Line]:
    """A log's attributions, by wording and repeat count. Each ends where its italics do."""
    found: dict[str, Line] = {}
    seen: Counter[str] = Counter()
    for number, paragraph in paragraphs(numbered(log.prose)) if "Attribution" in log.text else ():
        before, *texts = _ATTRIBUTION.split(paragraph)
        number += before.count("\n")
        for text in texts:
            own = _CLOSING.split(text, maxsplit=1)[0]
            seen[wording := wording_key(own)] += 1
            found[f"{wording} {seen[wording]}"] = Line(number, own)
            number += text.count("\n")
    return found


def check_archiving(base: Workspace, head: Workspace, change: Change) -> Iterator[Finding]:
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
            if not (is_edit and path in texts and same_words(*texts[path])):
                yield _archived_edited(project, path)


def _dropped_sessions(old: Project, new: Project) -> Iterator[Finding]:
    """Reports dated sections that are gone. One that is not a session may get a newer date."""
    kept = dates_in(new.document.headings).keys() | new.logged_dates
    titles = {without_dates(heading.title) for heading in new.document.headings}
    for day, heading in dates_in(old.document.headings).items():
        is_redated = without_dates(heading.title) in titles
        is_session = parse_date(day) and _SESSION_TITLE.search(heading.title)
        if day not in kept and (is_session or not is_redated):
            message = (
                f"This pull request removes {quote(heading.title, 100)} from the context of "
                f"{new.label}, and no log has a heading with that date. Copy the section to "
                f"`sessions/{day[:7]}.md` first."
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
    """Whether a file gains lines. One that is not Markdown does, unless it is deleted."""
    return bool(added_lines(*texts[path]) if path in texts else change.files[path].after)


def _archived_edited(project: Project, path: str) -> Finding:
    message = (
        f"{project.label} is archived, and this pull request changes "
        f"{quote(path.removeprefix(project.folder + '/'))}. Undo that, or reopen the project."
    )
    return project.finding(codes.ARCHIVED_EDITED, Location(path, None), message, path)


def _lines_lost(old: Project, new: Project) -> int:
    """How many lines a context loses, not counting those that a formatter joined."""
    before, after = ([x for x in visible_lines(p.document) if x.text.strip()] for p in (old, new))
    fewer = len(before) - len(after)
    if fewer < _SUSPICIOUS_LOSS:
        return fewer
    return min(fewer, len(added_lines(visible_lines(new.document), visible_lines(old.document))))


def _changed_files(base: Workspace, head: Workspace, change: Change, project: Project) -> list[str]:
    """A project's changed files. Those that only moved with their whole root do not count."""
    paths = (p for p in change.under(project.folder) if p != join(project.folder, GENERATED))
    return [path for path in paths if base.ctx.tree.entry(path) != head.ctx.tree.entry(path)]


def _texts(base: Workspace, head: Workspace, paths: Sequence[str]) -> _Texts:
    markdown = [path for path in paths if path.endswith(".md")]
    before, after = base.ctx.peek(markdown), head.ctx.peek(markdown)
    versions = ((p, before.get(p, Document(p)), after.get(p, Document(p))) for p in markdown)
    return {
        path: (visible_lines(old), visible_lines(new))
        for path, old, new in versions
        if not (old.problem or new.problem)
    }
