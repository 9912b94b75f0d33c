"""The entries of `DECISIONS.md`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from steward_core.formats.context_spine.syntax import first_word, status_in
from steward_core.model.findings import Finding, Fix, Rule
from steward_core.text.dates import parse_date
from steward_core.text.document import Document
from steward_core.text.markdown import Line, Section, sections

STATUSES = ("Proposed", "Accepted", "Superseded", "Rejected")
LINKS = ("Supersedes", "Superseded by")
DECISION_ID = re.compile(r"(?<![A-Za-z0-9])D-[0-9]++")

_TITLE = re.compile(r"(D-[0-9]++):(.*)")
_FIELD = re.compile(r" {0,3}(Date|Status|Supersedes|Superseded by):(.*)")


@dataclass(frozen=True, slots=True, eq=False)
class Decision:
    id: str
    title: str
    document: Document
    line: int
    end: int
    fields: Mapping[str, Line]  # by label, with only the value as the text
    status: str | None

    @property
    def is_settled(self) -> bool:
        return self.status not in (None, "Proposed")

    @property
    def date(self) -> date | None:
        return parse_date(first_word(self.value("Date")))

    @property
    def lines(self) -> list[Line]:
        """Those below the heading, fenced code included."""
        return [Line(n, self.document.lines[n - 1]) for n in range(self.line + 1, self.end + 1)]

    def value(self, label: str) -> str:
        return self.fields[label].text if label in self.fields else ""

    def line_of(self, label: str) -> int:
        return self.fields[label].number if label in self.fields else self.line

    def named(self, label: str) -> list[str]:
        return list(dict.fromkeys(DECISION_ID.findall(self.value(label))))

    def finding(
        self, rule: Rule, line: int | None, message: str, subject: str = "", fix: Fix | None = None
    ) -> Finding:
        path, id = self.document.path, self.id
        return rule.at(path, line, message, record=id, title=self.title, subject=subject, fix=fix)


def parse_decisions(document: Document) -> list[Decision]:
    outer = (found for found in sections(document.prose) if found.heading.level == 2)
    titled = ((found, _TITLE.fullmatch(found.title)) for found in outer)
    return [_decision(document, found, title) for found, title in titled if title]


def label_of(text: str) -> str | None:
    found = _FIELD.match(text)
    return found[1] if found else None


def _decision(document: Document, section: Section, title: re.Match[str]) -> Decision:
    fields: dict[str, Line] = {}
    for number in range(section.end, section.heading.line, -1):
        if found := _FIELD.match(section.source[number - 1]):
            fields[found[1]] = Line(number, found[2].strip())
    status = status_in(fields["Status"].text, STATUSES) if "Status" in fields else None
    return Decision(
        title[1], title[2].strip(), document, section.heading.line, section.end, fields, status
    )
