"""A page: one checked Markdown file, with all that the rules ask of it."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from steward_core.caching import cached_property
from steward_core.formats.project_context.layout import FOLDER, REGISTRY_KINDS
from steward_core.formats.project_context.parsing import citations
from steward_core.formats.project_context.parsing.citations import Anchor
from steward_core.formats.project_context.parsing.fields import Field, evidence_lines, parse_fields
from steward_core.formats.project_context.parsing.frontmatter import Frontmatter, parse_frontmatter
from steward_core.formats.project_context.parsing.records import Record
from steward_core.formats.project_context.vocabulary import ANY_ID, KIND_BY_PREFIX
from steward_core.model.findings import Finding, Rule
from steward_core.records.documents import refuse_too_many_records
from steward_core.text.document import Document
from steward_core.text.inline import Link, links
from steward_core.text.markdown import Line
from steward_core.text.paths import name_of

_ID_HEADING = re.compile(rf"##\s++({ANY_ID})(?![A-Za-z0-9])(:?)(.*)")


@dataclass(frozen=True, eq=False)
class Page:
    document: Document
    fields: list[Field]
    records: list[Record]
    frontmatter: Frontmatter | None = None  # for a detail record

    @property
    def path(self) -> str:
        return self.document.path

    @cached_property
    def id_headings(self) -> list[Line]:
        """The ID that each `##` heading starts with."""
        return [Line(number, found[1]) for number, found in _id_headings(self.document)]

    @cached_property
    def links(self) -> list[Link]:
        return links(self.document.prose) if "](" in self.document.text else []

    @cached_property
    def linked_paths(self) -> list[Line]:
        """What each link to a file or folder names, less any pin."""
        paths = ((link.line, citations.linked_path(link)) for link in self.links)
        return [Line(number, path) for number, path in paths if path]

    @cached_property
    def links_by_line(self) -> dict[int, list[Link]]:
        found: dict[int, list[Link]] = {}
        for link in self.links:
            found.setdefault(link.line, []).append(link)
        return found

    @cached_property
    def evidence(self) -> list[Line]:
        lines = evidence_lines(self.document.prose, self.fields)
        return citations.without_destinations(lines, self.links_by_line)

    @cached_property
    def anchors(self) -> list[Anchor]:
        if "@" not in self.document.text:
            return []
        listed = self.frontmatter.items("evidence") if self.frontmatter else []
        linked = filter(None, map(citations.link_anchor, self.links))
        return sorted([*citations.text_anchors([*listed, *self.evidence]), *linked])

    @cached_property
    def bad_references(self) -> list[Line]:
        keys = ("evidence", "supersedes", "superseded_by", "session")
        listed = self.frontmatter.items(*keys) if self.frontmatter else []
        found = [
            *citations.references(listed, in_prose=False),
            *citations.references(self.evidence, in_prose=True),
        ]
        return [line for line in found if not citations.is_well_formed(line.text)]

    def record_at(self, line: int) -> Record | None:
        after = bisect_right(self.records, line, key=lambda record: record.line)
        return self.records[after - 1] if after else None

    def name_at(self, line: int) -> str:
        """What to call the place in a message: its record's ID, or else the file's name."""
        record = self.record_at(line)
        return (record and record.declared_id) or name_of(self.path)

    def report(self, rule: Rule, line: int, message: str, subject: str = "") -> Finding:
        """A finding about the record at that line, if there is one."""
        record = self.record_at(line)
        id, title = (record.declared_id, record.title) if record else (None, "")
        return rule.at(self.path, line, message, record=id, title=title, subject=subject)


def read_pushed(document: Document) -> Page:
    """The Hub numbers its own records, so none of them is one of ours."""
    return Page(document, parse_fields(document.prose), [])


def read_text(document: Document) -> Page:
    """Its records are entries that were moved out of a registry."""
    return _with_entries(document, None)


def read_registry(document: Document) -> Page:
    return _with_entries(document, REGISTRY_KINDS[name_of(document.path)])


def _with_entries(document: Document, file_kind: str | None) -> Page:
    starts = [(number, found) for number, found in _id_headings(document) if found[2]]
    refuse_too_many_records(len(starts))
    fields = parse_fields(document.prose)
    numbers = [field.line for field in fields]
    ends = [number - 1 for number, _ in starts[1:]] + [len(document.lines)]
    records = []
    for (line, found), end in zip(starts, ends, strict=False):
        own = fields[bisect_left(numbers, line) : bisect_right(numbers, end)]
        status = next(iter(status_lines(own)), None)
        id, kind = found[1], file_kind or KIND_BY_PREFIX.get(found[1][0], "task")
        records.append(Record(id, kind, found[3].strip(), status, document, line, end, own))
    return Page(document, fields, records)


def read_detail(document: Document) -> Page:
    front = parse_frontmatter(document.lines)
    fields = parse_fields(document.prose, front.end)
    stem = name_of(document.path).removesuffix(".md")
    folder = document.path.rpartition(f"{FOLDER}/")[2].partition("/")[0]
    record = Record(
        front.text("id") or stem,
        front.text("kind") or folder.removesuffix("s"),
        front.text("title") or stem,
        front.items("status")[0] if front.text("status") else None,
        document,
        1,
        len(document.lines),
        fields,
        front,
    )
    return Page(document, fields, [record], front)


def status_lines(fields: list[Field]) -> list[Line]:
    words = ((field.line, field.status_word) for field in fields if field.label == "Status")
    return [Line(number, word) for number, word in words if word]


def _id_headings(document: Document) -> list[tuple[int, re.Match[str]]]:
    headings = ((n, line) for n, line in enumerate(document.prose, 1) if line.startswith("##"))
    return [(n, found) for n, line in headings if (found := _ID_HEADING.match(line))]
