"""A record: one entry of a registry, or one detail file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import takewhile

from steward_core.caching import cached_property
from steward_core.formats.project_context.parsing.fields import FIELD, Field, evidence_lines
from steward_core.formats.project_context.parsing.frontmatter import Frontmatter
from steward_core.formats.project_context.vocabulary import ID_IN_TEXT, RETIRED_STATUSES
from steward_core.text.dates import parse_date
from steward_core.text.document import Document
from steward_core.text.markdown import BULLET, Line, list_items

_DECISION_HEADING = re.compile(r"#{2,6}+ ++Decision *+", re.IGNORECASE)
_SUPERSESSION_LABELS = ("supersedes", "superseded by", "superseded-by")
_STATEMENT_LABELS = ("decision", "statement")
_GIST_LABELS = (*_STATEMENT_LABELS, "learning", "answer", "question")
# Fields that file the record, as opposed to saying something.
_FILING_LABELS = frozenset(
    {"status", "date", "created", "asked", "scope", "files", "evidence", "serves", "owner"}
).union(_SUPERSESSION_LABELS)


@dataclass(frozen=True, eq=False)
class Record:
    id: str
    kind: str
    title: str
    written_status: Line | None
    document: Document
    line: int
    end: int
    fields: list[Field]
    frontmatter: Frontmatter | None = None  # None for a registry entry

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def is_detail(self) -> bool:
        return self.frontmatter is not None

    @property
    def declared_id(self) -> str | None:
        """`id`, unless that was only borrowed from the file's name."""
        return self.frontmatter.text("id") if self.frontmatter else self.id

    @property
    def status(self) -> str | None:
        return self.written_status.text.lower() if self.written_status else None

    @property
    def standing(self) -> str:
        """The status in today's words or, where there is none, the one that goes without saying."""
        if self.status:
            return RETIRED_STATUSES.get(self.status, self.status)
        return "proposed" if self.is_detail else "active" if self.kind == "task" else "accepted"

    @property
    def day(self) -> date | None:
        if self.frontmatter:
            return parse_date(self.frontmatter.text("created"))
        values = self.values("Date", "Created", "Asked")
        return next((day for day in map(parse_date, values) if day), None)

    @property
    def owner(self) -> str | None:
        actor = self.frontmatter.text("asserted_by") if self.frontmatter else None
        named = self.values("Owner", "Asked by", "Asserted by", "Proposed by", "Author")
        return next((name.removeprefix("person:") for name in [*named, actor] if name), None)

    @cached_property
    def statement(self) -> Line | None:
        """A decision's wording: its field or, in a longer record, its section."""
        if field := self._first(_STATEMENT_LABELS):
            return self._in_full(field)
        heading = next((line for line in self.body if _DECISION_HEADING.fullmatch(line.text)), None)
        if heading is None:
            return None
        section = takewhile(
            lambda text: not text.startswith("#"), self._lines_after(heading.number)
        )
        return Line(heading.number, " ".join(map(_unbulleted, section)).strip())

    @cached_property
    def gist(self) -> str:
        """The sentence or two that best say what it claims."""
        field = self._first(_GIST_LABELS)
        stated = self.statement or (self._in_full(field) if field else None)
        paragraphs = [stated] if stated else list_items(self.prose, paragraphs=True)
        return paragraphs[0].text if paragraphs else ""

    @property
    def body(self) -> list[Line]:
        first = self.frontmatter.end + 1 if self.frontmatter else self.line + 1
        return [Line(n, self.document.prose[n - 1]) for n in range(first, self.end + 1)]

    @property
    def prose(self) -> list[Line]:
        """The body without the fields that only file it, and without the other fields' labels."""
        filing = (f for f in self.fields if f.label.lower() in _FILING_LABELS)
        skipped = {n for field in filing for n in range(field.line, field.end + 1)}
        skipped |= {line.number for line in evidence_lines(self.document.prose, self.fields)}
        return [Line(n, _unlabelled(text)) for n, text in self.body if n not in skipped]

    @cached_property
    def claim(self) -> str:
        return "\n".join([self.title, *(line.text for line in self.prose)])

    @property
    def supersessions(self) -> list[Line]:
        """Each ID that it supersedes or is superseded by."""
        fields = (f for f in self.fields if f.label.lower() in _SUPERSESSION_LABELS)
        lines = [Line(field.line, field.value) for field in fields]
        lines += self.frontmatter.items("supersedes", "superseded_by") if self.frontmatter else []
        return [Line(number, id) for number, text in lines for id in ID_IN_TEXT.findall(text)]

    def values(self, *labels: str) -> list[str]:
        return [field.value for field in self.fields if field.label in labels]

    def _in_full(self, field: Field) -> Line:
        """With lines that wrap without an indent or, if it says nothing itself, its sub-bullets."""
        belongs = _continues if field.value else _is_indented
        rest = map(_unbulleted, takewhile(belongs, self._lines_after(field.end)))
        return Line(field.line, " ".join([field.value, *rest]).strip())

    def _lines_after(self, line: int) -> Iterator[str]:
        return (self.document.prose[index] for index in range(line, self.end))

    def _first(self, labels: tuple[str, ...]) -> Field | None:
        return next((field for field in self.fields if field.label.lower() in labels), None)


def _unlabelled(line: str) -> str:
    found = FIELD.match(line)
    return line[found.end() :].strip() if found else line


def _unbulleted(line: str) -> str:
    found = BULLET.match(line)
    return line[found.end() if found else 0 :].strip()


def _continues(line: str) -> bool:
    return line.strip()[:1] not in ("", "#", "<", ">", "|", "=") and not (
        BULLET.match(line) or line.startswith("---")
    )


def _is_indented(line: str) -> bool:
    return line[:1] in (" ", "\t")
