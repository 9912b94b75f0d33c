"""Reads a workspace: each project with its entry in the index and its files, and the lessons."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from steward_core.formats.synthesis.activity import ProjectActivity
from steward_core.formats.synthesis.index import STATUSES, ProjectEntry, ProjectIndex, parse_index
from steward_core.formats.synthesis.layout import (
    CONTEXT,
    GENERATED,
    INDEX,
    LESSONS,
    REFERENCE,
    SESSIONS,
    TOPICS,
    markdown_in,
    project_folders,
)
from steward_core.formats.synthesis.parse import (
    MONTHLY_NAME,
    LoggedSession,
    WorkingState,
    dates_in,
    first_date,
    parse_sessions,
    parse_state,
)
from steward_core.model.findings import Finding, Fix, Rule, Severity
from steward_core.quoting import quote
from steward_core.records.context import Context
from steward_core.records.parsing import first_paragraph, link_citations, span_citations
from steward_core.records.record import Mention, Record, Stage, Status, Syntax
from steward_core.text.dates import parse_date
from steward_core.text.document import Document
from steward_core.text.paths import join, name_of


class Location(NamedTuple):
    path: str
    line: int | None


class LastSession(NamedTuple):
    """One of the two fields that say when the project was last worked on."""

    label: str
    location: Location
    day: date


@dataclass(frozen=True, eq=False)
class Project:
    id: str
    folder: str
    index_path: str
    entry: ProjectEntry
    document: Document  # its CONTEXT, empty if there is none
    reference: Document | None
    logs: list[Document]  # all the Markdown in `sessions/`, but for the generated index

    @property
    def label(self) -> str:
        return quote(self.id)

    @property
    def title(self) -> str:
        return self.entry.text("name")

    @property
    def is_blank(self) -> bool:
        return not self.document.text.strip()

    @property
    def state(self) -> WorkingState:
        return self.document.parsed(parse_state)

    @property
    def is_over(self) -> bool:
        return self.entry.is_terminal or self.state.verdict == "finished"

    @property
    def is_live(self) -> bool:
        return not self.is_over and self.entry.status != "paused"

    def record(self, document: Document) -> Record:
        """The record for the context, or for a reference page. Each has an ID of its own."""
        is_context, status = document is self.document, self.entry.status
        page = document.path.removeprefix(self.folder).removesuffix(".md")
        stage: Stage = "retired" if self.is_over else "in force"
        return Record(
            _SYNTAX,
            document,
            line=1,
            end=document.last_line,
            id=self.id if is_context else self.id + page,
            kind="project" if is_context else "reference",
            title=self.title,
            status=Status(
                stage, status if status in STATUSES else None, self.state.field("Status")
            ),
            date=self.last_activity,
        )

    @cached_property
    def monthly_logs(self) -> dict[str, Document]:
        return {log.path: log for log in self.logs if MONTHLY_NAME.fullmatch(name_of(log.path))}

    @cached_property
    def sessions(self) -> list[LoggedSession]:
        return [entry for log in self.monthly_logs.values() for entry in log.parsed(parse_sessions)]

    @cached_property
    def newest_day(self) -> date | None:
        return max((session.day for session in self.sessions if session.day), default=None)

    @cached_property
    def newest_sessions(self) -> list[LoggedSession]:
        return [s for s in self.sessions if s.day and s.day == self.newest_day]

    @cached_property
    def logged_dates(self) -> set[str]:
        """The dates in the logs' headings, of any level."""
        return {day for log in self.logs for day in dates_in(log.headings)}

    @cached_property
    def last_sessions(self) -> list[LastSession]:
        line, text = self.state.field("Last session") or (1, "")
        fields = (
            ("Last session", self.in_context(line), text),
            ("last_session", self.in_index("last_session"), self.entry.text("last_session")),
        )
        return [
            LastSession(n, location, day)
            for n, location, text in fields
            if (day := first_date(text))
        ]

    @property
    def last_activity(self) -> date | None:
        days = (self.newest_day, *(field.day for field in self.last_sessions))
        return max(filter(None, days), default=None)

    def in_context(self, line: int | None = 1) -> Location:
        return Location(join(self.folder, CONTEXT), line)

    def in_index(self, key: str) -> Location:
        return Location(self.index_path, self.entry.line(key))

    def finding(
        self,
        rule: Rule,
        location: Location,
        message: str,
        subject: str = "",
        *,
        fix: Fix | None = None,
        severity: Severity | None = None,
    ) -> Finding:
        return rule.at(
            *location,
            message,
            record=self.id,
            title=self.title,
            subject=subject,
            fix=fix,
            severity=severity,
        )


@dataclass(frozen=True, eq=False)
class Workspace:
    ctx: Context
    index_document: Document | None
    entries: dict[str, ProjectEntry]  # the last of each id
    projects: dict[str, Project]
    lessons: list[Document]

    @property
    def index(self) -> ProjectIndex | None:
        return self.index_document.parsed(parse_index) if self.index_document else None

    @property
    def has_index(self) -> bool:
        """Whether there is an index that can be read."""
        return self.index is not None and not self.index.error

    @cached_property
    def written(self) -> list[Project]:
        """The projects that have a `CONTEXT.md`. The others are not checked further."""
        return [project for project in self.projects.values() if not project.is_blank]

    @cached_property
    def references(self) -> dict[str, list[Document]]:
        """Each project's `REFERENCE.md` and topic files, by its id."""
        topics = {p.id: markdown_in(self.ctx, join(p.folder, TOPICS)) for p in self.written}
        found = self.ctx.peek(path for paths in topics.values() for path in paths)
        return {
            p.id: [*filter(None, [p.reference]), *(found[path] for path in topics[p.id])]
            for p in self.written
        }

    @cached_property
    def records(self) -> list[Record]:
        pages = ((p, d) for p in self.written for d in (p.document, *self.references[p.id]))
        return [
            *(project.record(page) for project, page in pages),
            *map(lesson_record, self.lessons),
        ]

    @property
    def documents(self) -> Iterator[Document]:
        for project in self.written:
            yield from (project.document, *self.references[project.id], *project.logs)
        yield from self.lessons

    @cached_property
    def line_uses(self) -> Counter[int]:
        """How many values of the entries come from each line of the index."""
        return Counter(node.line for e in self.entries.values() for node in e.fields.values())

    @cached_property
    def activity(self) -> ProjectActivity:
        return ProjectActivity(self.ctx)


def read(ctx: Context) -> Workspace:
    index_path, folders = ctx.path(INDEX), project_folders(ctx)
    logs = {id: _log_paths(ctx, folder) for id, folder in folders.items()}
    pages = [join(f, name) for f in folders.values() for name in (CONTEXT, REFERENCE)]
    records = [index_path, *pages, *(path for paths in logs.values() for path in paths)]
    # Lessons get only advice, so one that cannot be read is no error.
    lessons = markdown_in(ctx, ctx.path(LESSONS))
    found = ctx.peek([*records, *lessons])
    index = ctx.documents(records).get(index_path)
    entries = {entry.id: entry for entry in index.parsed(parse_index).entries} if index else {}

    def project(id: str, folder: str) -> Project:
        path, reference = join(folder, CONTEXT), found.get(join(folder, REFERENCE))
        entry, context = entries.get(id, ProjectEntry()), found.get(path, Document(path))
        own_logs = [found[path] for path in logs[id]]
        return Project(id, folder, index_path, entry, context, reference, own_logs)

    projects = {id: project(id, folder) for id, folder in folders.items()}
    written = [found[path] for path in lessons if name_of(path) != "README.md"]
    return Workspace(ctx, index, entries, projects, written)


def _log_paths(ctx: Context, folder: str) -> list[str]:
    paths = markdown_in(ctx, join(folder, SESSIONS))
    return [path for path in paths if path != join(folder, GENERATED)]


def lesson_record(document: Document) -> Record:
    name = name_of(document.path)
    title = next((h.title for h in document.headings if h.level == 1), name)
    end = document.last_line
    return Record(_SYNTAX, document, 1, end, None, "lesson", title, date=parse_date(name[:10]))


def _citations(record: Record) -> list[Mention]:
    """A page's cited paths, each with its own paragraph, since a page is about many things."""
    return [*span_citations(record.document.body, with_statements=True), *link_citations(record)]


_SYNTAX = Syntax(lambda record: first_paragraph(record.document.body), citations=_citations)
