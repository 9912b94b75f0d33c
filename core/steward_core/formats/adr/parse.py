"""Reads one file into a `Record`, in whichever dialect it is written."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from steward_core.formats.adr.files import AdrFile
from steward_core.formats.adr.names import AdrName, read_name
from steward_core.formats.adr.outline import DATE_HEADING, STATUS_HEADING, Outline, outline_of
from steward_core.formats.adr.statuses import STAGES, folded, latest_dated, status_name
from steward_core.formats.adr.supersession import has_successor_line, supersessions_in
from steward_core.formats.adr.words import LABELS
from steward_core.records.parsing import HeadedEntry, first_paragraph, prose_citations
from steward_core.records.record import Mention, Record, Status, Supersession, Syntax
from steward_core.text.dates import DATE, parse_date
from steward_core.text.document import Document
from steward_core.text.fields import Field, first_field, read_fields, undecorated
from steward_core.text.lines import Line, numbered
from steward_core.text.markdown import paragraphs
from steward_core.text.patterns import lazy_re
from steward_core.text.tables import cells, tables

_BARE_STATUS = lazy_re(rf"[\W_]*+(?:{'|'.join(LABELS)})[*_]*+[\s—–-]++(.+)", re.I)
_TITLE_NUMBER = (
    r"(?i)[\W_]{0,6}+(?:(?:%s|ADR)[-\s_#:]{0,3}+(?P<named>[0-9]{1,9}+)(?![.-]?[0-9]|[a-z])"
    r"|(?P<bare>0[0-9]{1,8}+(?=[\s_]|-\D)|[0-9]{1,4}+(?=[.:)\]]\s| [-–—:] |[：、])))"
    r"[\s*_\]).:：、|·—–-]*+"
)
_BRANCH_URL = lazy_re(
    r"https://github\.com/[\w.-]++/[\w.-]++/(?:blob|tree)/(?:main|master|develop|HEAD)/"
    r"([\w.-]++/[\w./-]*\w)"
)
_DATE = lazy_re(DATE)
_UNTICKED = lazy_re(r"\W*?\[ \]")


def record_of(file: AdrFile) -> Record:
    if file.entry:
        return file.document.parsed(_entry_records)[file.entry.line]
    return file.document.parsed(parse_record)


def parse_record(document: Document) -> Record:
    """Reads a record, or an index as one without an ID. Call it through `document.parsed`."""
    return _record(document, read_name(document.path), None)


def _entry_records(document: Document) -> dict[int, Record]:
    from steward_core.formats.adr.logs import log_entries

    found = document.parsed(log_entries)
    return {entry.line: _record(document, name, entry) for name, entry in found}


def _record(document: Document, name: AdrName | None, entry: HeadedEntry | None) -> Record:
    parts = outline_of(document, entry)
    fields = read_fields(parts.header, (*LABELS, "date", "deciders", "supersedes", "superseded by"))
    title = parts.title.text if parts.title else ""
    number = None if entry else _number_in(title, name)
    dated = _DATE.search(" ".join(_dates(parts, fields)))
    owner = first_field(fields, "owner", "deciders", "decision makers", "author", "authors")
    return Record(
        _ENTRY_SYNTAX if entry else _SYNTAX,
        document,
        line=entry.line if entry else 1,
        end=entry.end if entry else document.last_line,
        id=name.id if name else None,
        kind="decision",
        title=title[number.end() if number else 0 :].strip("* ") or (name.slug if name else ""),
        status=_status(parts, fields, name.series if name else "ADR"),
        date=parse_date(dated[0]) if dated else None,
        owner=owner.value if owner else None,
        fields=fields,
    )


def title_number(document: Document) -> Line | None:
    """The digits with which the title starts."""
    title = outline_of(document).title
    found = _number_in(title.text, read_name(document.path)) if title else None
    return Line(title.number, found["named"] or found["bare"]) if title and found else None


def decision_lines(record: Record) -> range:
    return _outline(record).decision


def written_statuses(record: Record) -> list[Line]:
    """Every status that a record states, since it may do so in more than one place."""
    return list(_written_statuses(_outline(record), record.fields))


def _outline(record: Record) -> Outline:
    entry = HeadedEntry("", "", record.line, record.end, 0)
    return outline_of(record.document, entry if record.syntax.form == "entry" else None)


def _number_in(title: str, name: AdrName | None) -> re.Match[str] | None:
    return re.match(_TITLE_NUMBER % (name.series if name else "ADR"), title)


def _status_area(parts: Outline) -> list[Line]:
    """The lines that may hold a status: the front matter, the header and the Status section."""
    keys = [Line(line.number, f"{key}: {line.text}") for key, line in parts.front_matter.items()]
    spaced = [each for line in keys for each in (line, Line(line.number, ""))]
    return [*spaced, *parts.header, *([Line(0, ""), *parts.status.body] if parts.status else ())]


def _status(parts: Outline, fields: Sequence[Field], series: str) -> Status:
    """The first status that is understood, or else an unknown one."""
    unknown = None
    for written in _written_statuses(parts, fields):
        if name := status_name(written.text):
            if name == "accepted" and has_successor_line(_status_area(parts), series):
                name = "superseded"
            return Status(STAGES[name], name, written)
        unknown = unknown or written
    if unknown and has_successor_line([unknown], series):  # in a language that puts the verb last
        return Status(STAGES["superseded"], "superseded", unknown)
    return Status(STAGES[None], None, unknown)


def _written_statuses(parts: Outline, fields: Sequence[Field]) -> Iterator[Line]:
    yield from (parts.front_matter[key] for key in LABELS if key in parts.front_matter)
    if field := first_field(fields, *LABELS):
        yield Line(field.line, field.value)
    yield from _table_values(parts.header, LABELS)
    for number, text in parts.header:
        if not text.startswith("#") and "|" not in text and (found := _BARE_STATUS.match(text)):
            yield Line(number, found[1])
    if parts.status:
        heading = STATUS_HEADING.match(parts.status.title)
        if heading and heading[1]:
            yield Line(parts.status.heading.line, heading[1])
        yield from _history(parts.status.body)
        yield from _table_values(parts.status.body, LABELS)
        blocks = (b for b in paragraphs(parts.status.body) if not _UNTICKED.match(b.text))
        # A status that is struck out is followed by the one that took its place.
        if block := next((b for b in blocks if not _is_struck(b.text)), None):
            yield Line(block.number, block.text.replace("\n", " "))


def _history(body: Sequence[Line]) -> Iterator[Line]:
    """Dated steps on lines or rows of their own, as one status on the line of the latest."""
    lines = (Line(n, re.sub("[|;,]", " ", text).strip("-*+ ")) for n, text in body)
    steps = [line for line in lines if _DATE.search(line.text) and status_name(line.text)][:10]
    texts = [" ".join(step.text.split())[:48] for step in steps]
    first = next((line for line in body if status_name(line.text.replace("|", " "))), None)
    # Under a status without a date, dated lines are remarks on it.
    is_history = first and steps and first.number == steps[0].number
    if is_history and (latest := latest_dated(texts)) is not None:
        yield Line(steps[latest].number, "; ".join(texts))


def _is_struck(text: str) -> bool:
    return "~~" in text and not undecorated(text)


def _table_values(lines: Sequence[Line], labels: Sequence[str]) -> Iterator[Line]:
    """The cell beside a label, or under it."""

    def is_label(cell: str) -> bool:
        return folded(cell.strip("*_:： ")) in labels or cell.strip("*_:： ") in labels

    for number, text in lines:
        row = cells(text) if "|" in text else []
        if len(row) > 1 and is_label(row[0]):
            yield Line(number, row[1])
    # Other markups put each cell on a line of its own.
    own_lines = (Line(n, text.strip("|*- ")) for n, text in lines if text.lstrip()[:1] in "|*-")
    for label, value in pairwise(line for line in own_lines if line.text):
        if is_label(label.text) and (status_name(value.text) or _DATE.match(value.text)):
            yield value
    for header, rows in tables(lines):
        for column, cell in enumerate(header.cells):
            if len(rows) == 1 and is_label(cell):
                yield Line(rows[0].line, rows[0].cell(column))


def _dates(parts: Outline, fields: Sequence[Field]) -> Iterator[str]:
    if "date" in parts.front_matter:
        yield parts.front_matter["date"].text
    yield from (field.value for field in fields if field.name == "date")
    yield from (line.text for line in _table_values(parts.header, ["date"]))
    for section in parts.sections:
        if DATE_HEADING.match(section.title) and section.first_line:
            yield section.first_line.text


def _statement(record: Record) -> Line | None:
    lines, prose = decision_lines(record), record.document.prose
    body = numbered(prose[lines.start - 1 : lines.stop - 1], lines.start) if lines else []
    return first_paragraph(line for line in body if line.text.strip("=- "))


def _frozen(record: Record) -> list[Line]:
    return [Line(n, record.document.visible[n - 1]) for n in decision_lines(record)]


def _citations(record: Record) -> list[Mention]:
    urls = (
        Mention(number, path, (path,))
        for number, text in record.prose
        if "//github.com/" in text
        for path in _BRANCH_URL.findall(text)
    )
    return [*prose_citations(record), *urls]


def _supersessions(record: Record) -> list[Supersession]:
    area = _status_area(_outline(record))
    inside = {line.number for line in area}
    body = record.prose if record.syntax.form == "entry" else record.document.body
    rest = [line for line in body if line.number not in inside]
    name = read_name(f"{record.id}.md")
    return supersessions_in(area, rest, name.series if name else "ADR")


_SYNTAX = Syntax(_statement, _frozen, _citations, _supersessions)
_ENTRY_SYNTAX = Syntax(_statement, _frozen, _citations, _supersessions, form="entry")
