"""Parses each Markdown file into records."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from steward_core.formats.project_context import evidence
from steward_core.formats.project_context.front_matter import DetailHeader, parse_frontmatter
from steward_core.formats.project_context.layout import (
    ENTRY_ID,
    FOLDER,
    ID_IN_TEXT,
    KIND_BY_PREFIX,
    REGISTRY_KINDS,
    RETIRED_STATUSES,
    STATUSES,
)
from steward_core.model.findings import Finding, Rule
from steward_core.records.documents import refuse_too_many_records
from steward_core.records.parsing import (
    HeadedEntry,
    entries,
    first_paragraph,
    linked_ids,
    without_fields,
    without_footer,
)
from steward_core.records.record import Mention, Record, Status, Supersession, Syntax, record_at
from steward_core.records.statuses import read_status
from steward_core.text.dates import parse_date
from steward_core.text.document import Document
from steward_core.text.field_layouts import laid_out_fields, loose_status, under_heading
from steward_core.text.fields import Field, first_field, read_fields, undecorated
from steward_core.text.lines import Line, collapse, numbered
from steward_core.text.markdown import without_bullet
from steward_core.text.paths import name_of

_STATEMENT = ("decision", "statement")
_GIST = (*_STATEMENT, "learning", "answer", "question")
_DATE = ("date", "created", "asked")
_OWNER = ("owner", "asked by", "asserted by", "proposed by", "author")
# Fields that describe the record, and are not part of what it says.
_METADATA = (
    *("status", "scope", "files", "evidence", "serves", "owner"),
    *("supersedes", "superseded by", "superseded-by", *_DATE),
)
_LABELS = frozenset(
    (
        *_GIST,
        *_OWNER,
        *_METADATA,
        "rationale",
        "consequences",
        "assumption",
        "confirmed",
        "verified",
    )
)
_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|-)*+")
_ANY_STATUS = {name: stage for statuses in STATUSES.values() for name, stage in statuses.items()}
_READABLE = _ANY_STATUS | {old: _ANY_STATUS[new] for old, new in RETIRED_STATUSES.items()}


@dataclass(frozen=True, eq=False)
class RecordFile:
    """One checked Markdown file."""

    document: Document
    records: list[Record]  # its entries, or the one detail record that it is
    frontmatter: DetailHeader | None = None  # None unless it is a detail record that needs one

    @property
    def path(self) -> str:
        return self.document.path

    @cached_property
    def parts(self) -> list[Record]:
        """The whole file in order: its records, and a note with no ID for any text between."""
        found, line = [], 1
        for record in self.records:
            found += [_note(self.document, line, record.line - 1)] if line < record.line else []
            found.append(record)
            line = record.end + 1
        last = self.document.last_line
        return [*found, _note(self.document, line, last)] if line <= last else found

    @cached_property
    def anchors(self) -> list[tuple[Record, Mention]]:
        parts = self.parts if "@" in self.document.text else ()
        return [(part, each) for part in parts for each in evidence.anchors(part, self.frontmatter)]

    @cached_property
    def bad_references(self) -> list[Line]:
        parts = self.parts if evidence.may_hold_reference(self.document) else ()
        return [line for part in parts for line in evidence.bad_references(part, self.frontmatter)]

    def record_at(self, line: int) -> Record:
        return record_at(self.parts, line) or self.parts[-1]

    def name_at(self, line: int) -> str:
        """The name of a line's place in a message: its record's ID, or else the file's name."""
        return self.record_at(line).id or name_of(self.path)

    def report(self, rule: Rule, line: int, message: str, subject: str = "") -> Finding:
        return self.record_at(line).finding(rule, line, message, subject)


def read_pushed(document: Document) -> RecordFile:
    """Reads a file from the Hub. It has no records, since the Hub numbers its own."""
    return RecordFile(document, [])


def read_text(document: Document) -> RecordFile:
    """Reads a free-text file, whose records are entries that were moved out of a registry."""
    return RecordFile(document, _entries(document, None))


def read_registry(document: Document) -> RecordFile:
    return RecordFile(document, _entries(document, REGISTRY_KINDS[name_of(document.path)]))


def read_detail(document: Document) -> RecordFile:
    front, last = document.parsed(parse_frontmatter), document.last_line
    fields = _fields(document, front.end + 1, last)
    record = Record(
        _DETAIL,
        document,
        1,
        last,
        front.text("id"),
        front.text("kind") or _folder_kind(document),
        front.text("title") or _stem(document),
        _status(front.items("status")[0]) if front.text("status") else Status("open"),
        parse_date(front.text("created")),
        _owner(fields, front.text("asserted_by")),
        fields,
    )
    return RecordFile(document, [record], front)


def read_plain_detail(document: Document) -> RecordFile:
    """Reads a detail record that may be written like an entry, without frontmatter."""
    if document.parsed(parse_frontmatter).state != "absent":
        return document.parsed(read_detail)
    last, top = document.last_line, next(iter(document.headings), None)
    titled = next((e for e in entries(document, ENTRY_ID) if top and e.line == top.line), None)
    stated = first_field(_fields(document, 1, last), "id")
    named = ID_IN_TEXT.search(stated.value) if stated else ID_IN_TEXT.match(_stem(document))
    id = titled.id if titled else named[0] if named else ""
    title = titled.title if titled else top.title if top else ""
    entry = HeadedEntry(id, title or _stem(document), 1, last, 1)
    return RecordFile(document, [_record(_PLAIN, document, entry, _folder_kind(document))])


def is_detail(record: Record) -> bool:
    return record.syntax.form in ("detail", "detail without frontmatter")


def frontmatter_of(record: Record) -> DetailHeader | None:
    return record.document.parsed(parse_frontmatter) if record.syntax.form == "detail" else None


def key_of(record: Record) -> str:
    """A record's ID or, for a detail record without one, its file's name."""
    return record.id or _stem(record.document)


def status_word(record: Record) -> str:
    """The status as it is spelt: all of a frontmatter value, and the first word of a field."""
    text = record.status.written.text if record.status.written else ""
    if record.syntax.form == "detail":
        return text
    word = _WORD.fullmatch(text.strip("`")) or _WORD.match(undecorated(text))
    return word[0] if word else text


def effective_status(record: Record) -> str:
    """A record's status, with a retired word replaced, or the default if it states none."""
    if record.status.written:
        return record.status.name or status_word(record).lower()
    if record.syntax.form == "detail":
        return "proposed"
    return "active" if record.kind == "task" else "accepted"


def body_of(record: Record) -> list[Line]:
    """A record's prose, after the heading or the frontmatter."""
    if front := frontmatter_of(record):
        return record.prose[front.end :]
    return record.prose[1:] if record.syntax.form == "entry" else record.prose


def _entries(document: Document, file_kind: str | None) -> list[Record]:
    found = entries(document, ENTRY_ID)
    refuse_too_many_records(len(found))
    ends = [entry.line - 1 for entry in found[1:]] + [len(document.lines)]
    # The format lets a `##` entry have `##` sections, so only the next entry ends it.
    whole = (
        e._replace(end=end) if e.level == 2 and e.end != end else e
        for e, end in zip(found, ends, strict=False)
    )
    return [
        _record(_ENTRY, document, entry, file_kind or KIND_BY_PREFIX.get(entry.id[0], "task"))
        for entry in whole
    ]


def _record(syntax: Syntax, document: Document, entry: HeadedEntry, kind: str) -> Record:
    first = entry.line + 1 if syntax.form == "entry" else entry.line
    fields = _fields(document, first, entry.end)
    days = (parse_date(field.value) for field in fields if field.name in _DATE)
    return Record(
        syntax,
        document,
        entry.line,
        entry.end,
        entry.id or None,
        kind,
        entry.title,
        _status(_written_status(document, entry, kind, fields)),
        next(filter(None, days), None),
        _owner(fields, None),
        fields,
    )


def _note(document: Document, first: int, last: int) -> Record:
    cites = any("evidence" in line.lower() for line in document.prose[first - 1 : last])
    fields = _fields(document, first, last) if cites else ()
    return Record(_NOTE, document, first, last, None, "note", "", fields=fields)


def _fields(document: Document, first: int, last: int) -> Sequence[Field]:
    lines = numbered(document.prose[first - 1 : last], first)
    fields = read_fields(lines, _LABELS)
    if any(f.name == "status" for f in fields) and not any(x.text[:1] == "|" for x in lines):
        return fields
    return sorted(fields + laid_out_fields(lines, _LABELS), key=lambda field: field.line)


def _status(written: Line | None) -> Status:
    status = read_status(written, _READABLE, "in force")
    is_retired = status.name in RETIRED_STATUSES
    return status._replace(name=RETIRED_STATUSES[status.name or ""]) if is_retired else status


def _written_status(
    document: Document, entry: HeadedEntry, kind: str, fields: Sequence[Field]
) -> Line | None:
    """An entry's first `Status` field, or else a `Status` section. An empty field comes last."""
    field = first_field(fields, "status")
    written = Line(field.line, field.value) if field and not _labels_code(document, field) else None
    above = document.prose[entry.line : written.number - 1] if written else ()
    is_own = not any("#" in text[:4] for text in above)
    if written and written.text and is_own:
        return written
    lines = numbered(document.prose[entry.line : entry.end], entry.line + 1)
    if section := first_paragraph(under_heading(lines, "status")):
        return section
    # Without a colon, only a known word tells a status from a remark such as "Status quo".
    if not written and (loose := loose_status(lines)) and loose.text in STATUSES.get(kind, ()):
        return loose
    # Under a later heading, any other word is the status of something that the record describes.
    return written if is_own or _status(written).name else None


def _labels_code(document: Document, field: Field) -> bool:
    """Whether a field is empty only because its value is a code block."""
    if field.value:
        return False
    below = range(field.line, len(document.lines))
    index = next((index for index in below if document.visible[index].strip()), None)
    return index is not None and not document.prose[index].strip()


def _owner(fields: Sequence[Field], actor: str | None) -> str | None:
    name = next((field.value for field in fields if field.name in _OWNER and field.value), actor)
    return name.removeprefix("person:") if name else None


def _stem(document: Document) -> str:
    return name_of(document.path).removesuffix(".md")


def _folder_kind(document: Document) -> str:
    return document.path.rpartition(f"{FOLDER}/")[2].partition("/")[0].removesuffix("s")


def _wording(record: Record) -> list[Line]:
    """A decision's own words: its field or, in a longer record, its section."""
    if field := next((field for field in record.fields if field.name in _STATEMENT), None):
        own = [line for line in field.lines if line.number <= field.end and line.text]
        opens_list = own and own[-1].text.endswith(":")
        return [line for line in field.lines if line.text] if opens_list else own or field.lines[1:]
    section = under_heading(body_of(record), "decision")
    return [line for line in without_footer(section) if line.text]


def _statement(record: Record) -> Line | None:
    if lines := record.frozen:
        return Line(lines[0].number, collapse(" ".join(without_bullet(x.text) for x in lines)))
    field = next((field for field in record.fields if field.name in _GIST), None)
    return Line(field.line, field.value) if field else first_paragraph(_said(record))


def _said(record: Record) -> Iterator[Line]:
    """The body without its evidence, its metadata, and the other fields' labels."""
    cited = {line.number for line in evidence.evidence_lines(record)}
    columns = {field.line: field.column for field in reversed(record.fields) if not field.is_joined}
    for number, text in without_fields(record, body_of(record), *_METADATA):
        if number not in cited:
            yield Line(number, text[columns.get(number, 0) :])


def _claim(record: Record) -> str:
    return "\n".join([record.title, *(line.text for line in _said(record))])


def _citations(record: Record) -> list[Mention]:
    front = frontmatter_of(record)
    return [*evidence.anchors(record, front), *evidence.unpinned_paths(record, front)]


def _supersessions(record: Record) -> list[Supersession]:
    found, front = linked_ids(record, ID_IN_TEXT), frontmatter_of(record)
    for number, text in front.items("supersedes") if front else ():
        found += [Supersession(number, "supersedes", id) for id in ID_IN_TEXT.findall(text)]
    for number, text in front.items("superseded_by") if front else ():
        found += [Supersession(number, "superseded by", id) for id in ID_IN_TEXT.findall(text)]
    return found


_ENTRY = Syntax(
    _statement,
    _wording,
    _citations,
    _supersessions,
    _claim,
    form="entry",
    pin_lines=evidence.evidence_lines,
)
_DETAIL = _ENTRY._replace(form="detail")
_PLAIN = _ENTRY._replace(form="detail without frontmatter")
_NOTE = Syntax(lambda _: None, citations=_citations, pin_lines=evidence.evidence_lines)
