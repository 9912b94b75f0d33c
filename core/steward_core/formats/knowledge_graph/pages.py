"""A node or a leaf of the graph, and the record that it holds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from steward_core.formats.knowledge_graph.front_matter import Header, KeyValue, parse_front_matter
from steward_core.formats.knowledge_graph.layout import ADR_NAME, MACHINERY_KINDS, PageRole
from steward_core.model.findings import Edit, Fix
from steward_core.quoting import quote
from steward_core.records.parsing import (
    first_paragraph,
    link_citations,
    path_citation,
    prose_citations,
    span_citations,
    visible_lines,
)
from steward_core.records.record import Mention, Record, Supersession, Syntax, Vocabulary
from steward_core.records.statuses import find_status, read_status
from steward_core.text.dates import DATE, parse_date
from steward_core.text.document import Document
from steward_core.text.fields import first_field, read_fields, undecorated
from steward_core.text.lines import Line, numbered
from steward_core.text.markdown import BULLET, Section
from steward_core.text.paths import name_of, parent, resolve

_LEAF_KINDS = {"decisions": "adr", "specs": "spec"}
_ORDERING = re.compile("^[0-9]+-")
_SPEC_ID = re.compile("SPEC-[0-9]+")
_ADR_ID = re.compile(r"\bADR-([0-9]{1,9})\b", re.IGNORECASE)

_OF_ANY_KIND: Vocabulary = {
    "open": "open",
    "hotfix": "in force",
    "deferred": "open",
    "rejected": "retired",
    "superseded": "retired",
    "closed": "in force",
}
_OF_KIND: Mapping[str, Vocabulary] = {
    "adr": {"proposed": "open", "accepted": "in force"},
    "spec": {
        "draft": "open",
        "active": "in force",
        "implemented": "in force",
        "back-written": "in force",
    },
    "deviation": {"standing": "in force"},
}
_WORDS = "|".join(word for known in (_OF_ANY_KIND, *_OF_KIND.values()) for word in known)
STATUS_WORD = re.compile(rf"(?<![a-z])({_WORDS})(?![a-z0-9]|-\w)", re.IGNORECASE | re.ASCII)
_STATUS_HEADING = re.compile(r"[\W\d_]*+status[\W_]*+", re.IGNORECASE)
_STATUS_LABEL = re.compile(r"status[*_` ]{0,4}+[:：]", re.IGNORECASE)
_LABELLED_DATE = re.compile(rf"\b((?:date|updated|reviewed)[*_:`\s]{{1,9}}+){DATE}", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Page:
    """A node or a leaf, with the front matter that the graph's own rules are about."""

    document: Document
    name: str  # its path from the graph's folder
    role: PageRole

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def stem(self) -> str:
        return name_of(self.name).removesuffix(".md")

    @property
    def short_name(self) -> str:
        """The stem without a number that only orders the files."""
        return _ORDERING.sub("", self.stem)

    @cached_property
    def front(self) -> Header:
        return self.document.parsed(parse_front_matter)

    def field(self, key: str) -> KeyValue | None:
        return self.front.fields.get(key)

    def text(self, key: str) -> str:
        found = self.field(key)
        return found.text if found else ""

    def values(self, key: str) -> list[Line]:
        found = self.field(key)
        return found.values if found else []

    def distinct(self, key: str) -> dict[str, int]:
        """Each value of a list, with the line on which it first stands."""
        lines: dict[str, int] = {}
        for number, text in self.values(key):
            lines.setdefault(text, number)
        return lines

    def line(self, key: str) -> int:
        found = self.field(key)
        return found.line if found else 1

    @cached_property
    def id(self) -> str:
        """`subsystem.kiln`, `ADR-0001` or `SPEC-0002`; empty for other leaves."""
        if self.role == "node":
            return self.text("id")
        if self.adr_number is not None:
            return adr_id(self.adr_number)
        found = _SPEC_ID.match(self.stem) if self.role == "spec" else None
        return found[0] if found else ""

    @cached_property
    def label(self) -> str:
        """The page's name in a message, already quoted."""
        return quote(self.id or self.name)

    @cached_property
    def title(self) -> str:
        if title := self.text("title"):
            return title
        heading = next((h.title for h in self.document.headings if h.level == 1), self.stem)
        if self.id and heading.upper().startswith(self.id):
            return heading[len(self.id) :].lstrip(":.—–- ") or heading
        return heading

    @cached_property
    def record(self) -> Record:
        written = Line(self.line("status"), self.text("status")) if self.status else None
        if not written and self.role in ("adr", "spec"):
            written = next(iter(self.status_lines), None)
        return Record(
            _PLAIN if self.machinery_kind else _SYNTAX.get(self.role, _PLAIN),
            self.document,
            line=1,
            end=self.document.last_line,
            id=self.id or None,
            kind="node" if self.role == "node" else self.kind or "page",
            title=self.title,
            status=read_status(written, allowed_statuses(self.kind), "in force"),
            date=self.status_date,
            owner=self.text("owner") or None,
        )

    @cached_property
    def status_lines(self) -> list[Line]:
        """Where the body may state a status: under a Status heading, or in its own Status field."""
        sections = self.document.sections(with_subsections=False)
        under = (s.body for s in sections if _STATUS_HEADING.fullmatch(s.title))
        found = {number: text for body in under for number, text in body if text.strip()}
        has_label = _STATUS_LABEL.search("\n".join(self.document.prose[self.front.end :]))
        if field := has_label and first_field(read_fields(self.prose, ["status"]), "status"):
            # Further down, a line that is no bullet is more likely about an option or a step.
            is_at_top = len(sections) < 2 or field.line < sections[1].heading.line
            is_bullet = not field.depth and BULLET.match(self.document.lines[field.line - 1])
            if is_at_top or is_bullet or field.line in found:
                found[field.line] = field.lines[0].text or field.value
        if not (found or self.status) and (laid_out := find_status(self.prose)):
            return [laid_out]
        return [Line(*line) for line in sorted(found.items())]

    @cached_property
    def kind(self) -> str:
        return self.text("kind") or _LEAF_KINDS.get(self.name.partition("/")[0], "")

    @property
    def machinery_kind(self) -> str | None:
        """The kind that its folder asks for; None for a project node."""
        return MACHINERY_KINDS.get(parent(self.name))

    @cached_property
    def adr_number(self) -> int | None:
        found = ADR_NAME.fullmatch(name_of(self.name)) if self.role == "adr" else None
        return int(found[1]) if found else None

    @cached_property
    def status(self) -> str:
        return self.text("status").lower()

    @property
    def status_date(self) -> date | None:
        return parse_date(self.text("status_date"))

    @property
    def body(self) -> list[Line]:
        return numbered(self.document.lines[self.front.end :], self.front.end + 1)

    @property
    def prose(self) -> list[Line]:
        return _prose(self.document)

    @property
    def sections(self) -> list[Section]:
        return self.document.parsed(_sections)

    def setting(self, key: str, value: str) -> Fix | None:
        """Gives a key this value and keeps its comment. None if lines are nested under it."""
        found, description = self.field(key), f"Set `{key}` to {quote(value)}"
        if found is None:
            return Fix(self.path, description, (Edit.insert(self.front.end, f"{key}: {value}"),))
        if not found.written and (found.items or found.entries):
            return None
        rest = self.document.lines[found.line - 1].partition(":")[2].strip()
        comment = rest.removeprefix(found.written).strip()
        text = f"{key}: {value}  {comment}".rstrip()
        return Fix(self.path, description, (Edit.replace(found.line, text),))


def adr_id(number: int) -> str:
    return f"ADR-{number:04}"


def allowed_statuses(kind: str) -> Vocabulary:
    return {**_OF_KIND.get(kind, {}), **_OF_ANY_KIND}


def _prose(document: Document) -> list[Line]:
    """The body, with code and comments left blank."""
    end = document.parsed(parse_front_matter).end
    return numbered(document.prose[end:], end + 1)


def _sections(document: Document) -> list[Section]:
    return document.sections()


def _statement(record: Record) -> Line | None:
    sections = record.document.parsed(_sections)
    decision = next((s for s in sections if undecorated(s.title).lower() == "decision"), None)
    return first_paragraph(decision.body if decision else _prose(record.document))


def _frozen(record: Record) -> list[Line]:
    """The body, without the ID in its title and without its labelled dates."""
    document = record.document
    lines = visible_lines(document, document.parsed(parse_front_matter).end + 1)
    text = _LABELLED_DATE.sub(r"\1", "\n".join(line.text for line in lines))
    texts = dict(zip((line.number for line in lines), text.split("\n"), strict=False))
    for line, _, title, _ in document.headings[:1]:
        if line in texts and (id := _ADR_ID.search(title[:20])):
            texts[line] = "# " + title[id.end() :].lstrip(":.—–-*_ ")
    return [Line(*line) for line in texts.items()]


def _node_citations(record: Record) -> list[Mention]:
    """A node's cited paths. Those in the body come first, since they carry a statement."""
    repo = record.document.parsed(parse_front_matter).fields.get("repo")
    written = [
        *span_citations(_prose(record.document), with_statements=True),
        *(path_citation(*value) for value in (repo.values if repo else ())),
    ]
    # `./run.sh` is a command and `/health` a route: only the plain path is a citation.
    plain = [each for each in written if resolve("", each.written) == each.written]
    return [*plain, *link_citations(record)]


def _successors(record: Record) -> list[Supersession]:
    value = record.document.parsed(parse_front_matter).fields.get("superseded_by")
    if value is None:
        return []
    numbers = sorted({int(number) for number in _ADR_ID.findall(value.text)})
    return [Supersession(value.line, "superseded by", adr_id(number)) for number in numbers]


_PLAIN = Syntax(_statement, supersessions=_successors)
_SYNTAX = {
    "node": Syntax(_statement, citations=_node_citations, supersessions=_successors),
    "adr": Syntax(_statement, _frozen, prose_citations, _successors),
    "spec": Syntax(_statement, citations=prose_citations, supersessions=_successors),
}
