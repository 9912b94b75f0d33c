"""A record: one entry of a registry, or one detail file."""

from dataclasses import dataclass
from datetime import date

from steward_core.formats.project_context.parsing.fields import FIELD, Field
from steward_core.formats.project_context.parsing.frontmatter import Frontmatter
from steward_core.formats.project_context.vocabulary import ID_IN_TEXT, RETIRED_STATUSES
from steward_core.text.dates import parse_date
from steward_core.text.document import Document
from steward_core.text.markdown import Line, list_items

_SUPERSESSION_LABELS = ("supersedes", "superseded by", "superseded-by")
_STATEMENT_LABELS = ("decision", "statement")
_GIST_LABELS = (*_STATEMENT_LABELS, "learning", "answer", "question")
# Fields that file the record, as opposed to saying something.
_FILING_LABELS = frozenset(
    {"status", "date", "created", "asked", "scope", "files", "evidence", "serves", "owner"}
).union(_SUPERSESSION_LABELS)


@dataclass(frozen=True, slots=True, eq=False)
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

    @property
    def statement(self) -> Field | None:
        return self._first(_STATEMENT_LABELS)

    @property
    def gist(self) -> str:
        """The sentence or two that best say what it claims."""
        if field := self._first(_GIST_LABELS):
            return field.value
        return next((line.text for line in list_items(self.prose, paragraphs=True)), "")

    @property
    def body(self) -> list[Line]:
        first = self.frontmatter.end + 1 if self.frontmatter else self.line + 1
        return [Line(n, self.document.prose[n - 1]) for n in range(first, self.end + 1)]

    @property
    def prose(self) -> list[Line]:
        """The body without the fields that only file it, and without the other fields' labels."""
        filing = (f for f in self.fields if f.label.lower() in _FILING_LABELS)
        skipped = {n for field in filing for n in range(field.line, field.end + 1)}
        return [Line(n, _unlabelled(text)) for n, text in self.body if n not in skipped]

    @property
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

    def _first(self, labels: tuple[str, ...]) -> Field | None:
        return next((field for field in self.fields if field.label.lower() in labels), None)


def _unlabelled(line: str) -> str:
    found = FIELD.match(line)
    return line[found.end() :].strip() if found else line
