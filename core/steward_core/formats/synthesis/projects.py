"""One project: its entry in the index, and its files."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from steward_core.caching import cached_property
from steward_core.formats.synthesis.context import Context, parse_context
from steward_core.formats.synthesis.index import Entry
from steward_core.formats.synthesis.layout import CONTEXT
from steward_core.formats.synthesis.sessions import (
    MONTHLY_NAME,
    Session,
    dates_in,
    first_date,
    parse_headings,
    parse_sessions,
)
from steward_core.model.findings import Finding, Fix, Rule, Severity
from steward_core.quoting import quote
from steward_core.text.document import Document
from steward_core.text.paths import join, name_of


class Place(NamedTuple):
    path: str
    line: int | None


class LastSession(NamedTuple):
    """One of the two fields that say when the project was last worked on."""

    label: str
    place: Place
    day: date


@dataclass(frozen=True, eq=False)
class Project:
    id: str
    folder: str
    index_path: str
    entry: Entry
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
    def context(self) -> Context:
        return self.document.parsed(parse_context)

    @property
    def is_over(self) -> bool:
        return self.entry.is_terminal or self.context.verdict == "finished"

    @property
    def is_live(self) -> bool:
        return not self.is_over and self.entry.status != "paused"

    @cached_property
    def monthly_logs(self) -> dict[str, Document]:
        return {log.path: log for log in self.logs if MONTHLY_NAME.fullmatch(name_of(log.path))}

    @cached_property
    def sessions(self) -> list[Session]:
        return [entry for log in self.monthly_logs.values() for entry in log.parsed(parse_sessions)]

    @cached_property
    def newest_day(self) -> date | None:
        return max((session.day for session in self.sessions if session.day), default=None)

    @cached_property
    def newest_sessions(self) -> list[Session]:
        return [s for s in self.sessions if s.day and s.day == self.newest_day]

    @cached_property
    def logged_dates(self) -> set[str]:
        """Those in a heading of any level."""
        return {day for log in self.logs for day in dates_in(log.parsed(parse_headings))}

    @cached_property
    def last_sessions(self) -> list[LastSession]:
        line, text = self.context.field("Last session") or (1, "")
        fields = (
            ("Last session", self.in_context(line), text),
            ("last_session", self.in_index("last_session"), self.entry.text("last_session")),
        )
        return [
            LastSession(n, place, day) for n, place, text in fields if (day := first_date(text))
        ]

    @property
    def last_activity(self) -> date | None:
        days = (self.newest_day, *(field.day for field in self.last_sessions))
        return max(filter(None, days), default=None)

    def in_context(self, line: int | None = 1) -> Place:
        return Place(join(self.folder, CONTEXT), line)

    def in_index(self, key: str) -> Place:
        return Place(self.index_path, self.entry.line(key))

    def finding(
        self,
        rule: Rule,
        place: Place,
        message: str,
        subject: str = "",
        *,
        fix: Fix | None = None,
        severity: Severity | None = None,
    ) -> Finding:
        return rule.at(
            *place,
            message,
            record=self.id,
            title=self.title,
            subject=subject,
            fix=fix,
            severity=severity,
        )
