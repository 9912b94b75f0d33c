"""Reads decisions, work orders and the state's notes as records."""

import re
from collections.abc import Iterator, Sequence

from steward_core.formats.context_spine.layout import body, letters, section, under_label
from steward_core.quoting import shorten
from steward_core.records.parsing import (
    HeadedEntry,
    entries,
    first_paragraph,
    linked_ids,
    path_citation,
    prose_citations,
    visible_lines,
    without_footer,
)
from steward_core.records.record import (
    Mention,
    Record,
    Status,
    Supersession,
    Syntax,
    Vocabulary,
)
from steward_core.records.statuses import find_status, read_status
from steward_core.text.dates import DATE, parse_date
from steward_core.text.document import Document
from steward_core.text.field_layouts import laid_out_fields
from steward_core.text.fields import Field, first_field, read_fields
from steward_core.text.lines import Line, collapse, numbered
from steward_core.text.markdown import Heading, paragraphs, without_bullet
from steward_core.text.paths import name_of

DECISION_ID = re.compile(r"(?<![A-Za-z0-9])D-[0-9]++")
DECISION_STATUSES: Vocabulary = {
    "Proposed": "open",
    "Accepted": "in force",
    "Superseded": "retired",
    "Rejected": "retired",
}
ORDER_STATUSES: Vocabulary = {
    "Proposed": "open",
    "Accepted": "in force",
    "Active": "in force",
    "Blocked": "in force",
    "Done": "retired",
    "Superseded": "retired",
}

_FIELDS = ("date", "status", "supersedes", "superseded by")
_MAY_HOLD_FIELD = re.compile(r"\b_*+(?:date|status|supersede)", re.IGNORECASE)
_PARTS = ("status", "context", "decision", "consequences", "alternativesconsidered")
_LEADING_DATE = re.compile(rf"[\W_]*+({DATE})(?![0-9])")
_BARE_PATH = re.compile(r"\s*+(?:[-*+] ++)?((?=\S*?(?:/|\.\w))[\w./*-]++)\s*+(?:[(—–-].*)?")
# How people show a status a second time: after the title, or on a line of its own.
_SUPERSEDED = r"superseded(?: by \[?D-[0-9]++(?:\]\([^()\s]*+\))?)?"
_TAG = re.compile(rf" (?:[(\[]|[—–-] ){_SUPERSEDED}[)\]]?$", re.IGNORECASE)
_BANNER = re.compile(rf"[\W_]*+{_SUPERSEDED}[\W_]*+", re.IGNORECASE)
_ORDER_NAME = re.compile(r"(T-[0-9]++).*\.md", re.DOTALL)


def parse_decisions(document: Document) -> list[Record]:
    headings = document.headings
    position = {heading.line: index for index, heading in enumerate(headings)}
    decisions = []
    for entry in entries(document, DECISION_ID):
        # `### Context` still belongs to an entry that is itself written `### D-0001`.
        after, end = position.get(entry.end + 1, len(headings)), entry.end
        while after < len(headings) and letters(headings[after].title) in _PARTS:
            after += 1
            while after < len(headings) and _is_subheading(headings[after], entry):
                after += 1
            end = headings[after].line - 1 if after < len(headings) else len(document.lines)
        decisions.append(_decision(document, entry._replace(end=end)))
    return decisions


def parse_order(document: Document) -> Record:
    id = order_id(document.path) or ""
    title = next((found.title for found in document.headings if found.level == 1), "")
    found = section(document, "Status")
    written = found.first_line if found else None
    if written is None:
        lines = numbered(document.prose)
        written = find_status(lines, first_field(read_fields(lines, ["status"]), "status"))
    title, status = title.removeprefix(id).lstrip(" :—–-"), _status(written, ORDER_STATUSES)
    return Record(_ORDER, document, 1, len(document.lines), id, "work order", title, status)


def parse_notes(document: Document) -> list[Record]:
    return notes_in(document, numbered(document.prose))


def notes_in(document: Document, lines: Sequence[Line]) -> list[Record]:
    """Each paragraph or bullet that may cite a path."""
    return [
        Record(_NOTE, document, number, number + text.count("\n"), None, "note", _title(text))
        for number, text in paragraphs(lines)
        if "`" in text or "](" in text
    ]


def order_id(path: str) -> str | None:
    found = _ORDER_NAME.fullmatch(name_of(path))
    return found[1] if found else None


def is_approved(order: Record) -> bool:
    return order.status.name in ("Accepted", "Active")


def forbidden_lines(order: Record) -> list[Line]:
    document = order.document
    labelled = under_label(body(document, "Scope") or order.prose, "Forbidden")
    return labelled or body(document, "Forbidden")


def _is_subheading(heading: Heading, entry: HeadedEntry) -> bool:
    return heading.level > entry.level and not DECISION_ID.search(heading.title)


def _decision(document: Document, entry: HeadedEntry) -> Record:
    lines = numbered(document.prose[entry.line : entry.end], entry.line + 1)
    # Nearly always the fields stand above the first subheading, and the rest need not be read.
    cut = next((n for n, line in enumerate(lines) if line.text.startswith("#")), len(lines))
    is_spread = _MAY_HOLD_FIELD.search("\n".join(line.text for line in lines[cut:]))
    found = read_fields(lines if is_spread else lines[:cut], _FIELDS)
    if not first_field(found, "status"):
        found += laid_out_fields(lines, _FIELDS)
    own = {name: field for name in _FIELDS if (field := first_field(found, name))}
    written = find_status(lines, own.get("status"))
    dated = _LEADING_DATE.match(own["date"].value) if "date" in own else None
    return Record(
        _DECISION,
        document,
        entry.line,
        entry.end,
        entry.id,
        "decision",
        entry.title,
        _status(written, DECISION_STATUSES),
        parse_date(dated and dated[1]),
        fields=list(own.values()),
    )


def _status(written: Line | None, vocabulary: Vocabulary) -> Status:
    """Reads a status. A value with `|` is the template's list of choices, and names none."""
    if written and "|" in written.text:
        return Status("open", None, written)
    return read_status(written, vocabulary, "open")


def _part(lines: Sequence[Line], name: str) -> Iterator[Line]:
    """The lines under one of a decision's subheadings."""
    is_inside = False
    for line in lines:
        if line.text.startswith("#"):
            is_inside = letters(line.text) == name
        elif is_inside:
            yield line


def _decision_statement(decision: Record) -> Line | None:
    text = list(decision.frozen[1:])
    rest = (line for line in text if not line.text.startswith("Supersedes:"))
    return first_paragraph(_part(text, "decision")) or first_paragraph(rest)


def _frozen(decision: Record) -> list[Line]:
    """Its title and text, without its status, its replacement, its date and the file's footer."""
    lines = visible_lines(decision.document, decision.line + 1, decision.end)
    own = without_footer(lines)
    if sum(x.text.startswith("#") for x in own) < sum(x.text.startswith("#") for x in lines):
        own = lines  # the horizontal rule stands between two of its parts
    replaced = {n: "" for field in decision.fields for n in _field_lines(field)}
    if decision.status.written:
        replaced[decision.status.written.number] = ""
    if field := decision.field("supersedes"):
        value = " ".join(x.text for x in field.lines if x.number in replaced)
        is_blank = letters(value) in ("", "none", "na")
        replaced[field.line] = "" if is_blank else f"Supersedes: {value}"
    replaced |= {n: "" for n, text in own if text[:1] == "#" and letters(text) == "status"}
    title = Line(decision.line, f"## {decision.title}")
    if decision.status.name == "Superseded":
        title = title._replace(text=_TAG.sub("", title.text).replace("~~", ""))
        replaced |= {n: "" for n, text in paragraphs(own) if _BANNER.fullmatch(text)}
    return [title, *(Line(n, replaced.get(n, text)) for n, text in own)]


def _field_lines(field: Field) -> Iterator[int]:
    """The lines of a field's value. A new sentence on the next line is not part of it."""
    has_value = False
    for number, text in field.lines:
        if number > field.end or (has_value and re.match(r"[A-Z][a-z ]", text)):
            return
        has_value = has_value or bool(text.strip())
        yield number


def _supersessions(decision: Record) -> list[Supersession]:
    links, written = linked_ids(decision, DECISION_ID), decision.status.written
    is_named = any(link.direction == "superseded by" for link in links)
    if written and decision.status.name == "Superseded" and not is_named:
        ids = dict.fromkeys(DECISION_ID.findall(written.text))
        links += [Supersession(written.number, "superseded by", id) for id in ids]
    return links


def _order_citations(order: Record) -> list[Mention]:
    """A work order's paths, watched only for deletion and renaming: it asks for their edits."""
    bare = ((n, _BARE_PATH.fullmatch(text)) for n, text in forbidden_lines(order))
    cited = [*prose_citations(order), *(path_citation(n, path[1]) for n, path in bare if path)]
    return [citation._replace(watches="existence") for citation in cited]


def _title(text: str) -> str:
    return shorten(collapse(without_bullet(text)), 200)


_DECISION = Syntax(_decision_statement, _frozen, prose_citations, _supersessions)
_ORDER = Syntax(
    lambda order: first_paragraph(body(order.document, "Goal")), citations=_order_citations
)
_NOTE = Syntax(lambda note: first_paragraph(note.prose), citations=prose_citations)
