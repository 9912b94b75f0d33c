"""A node or a leaf of the graph."""

import re
from dataclasses import dataclass
from datetime import date

from steward_core.caching import cached_property
from steward_core.formats.knowledge_graph.front_matter import (
    Field,
    FrontMatter,
    parse_front_matter,
)
from steward_core.formats.knowledge_graph.layout import ADR_NAME, MACHINERY_KINDS, Role
from steward_core.model.findings import Edit, Finding, Fix, Rule, Severity
from steward_core.quoting import quote
from steward_core.text.dates import parse_date
from steward_core.text.document import Document
from steward_core.text.markdown import Line, Section, numbered, sections
from steward_core.text.paths import name_of, parent

_LEAF_KINDS = {"decisions": "adr", "specs": "spec"}
_SPEC_ID = re.compile("SPEC-[0-9]+")


@dataclass(frozen=True, eq=False)
class Page:
    document: Document
    name: str  # its path from the graph's folder
    role: Role

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def stem(self) -> str:
        return name_of(self.name).removesuffix(".md")

    @cached_property
    def front(self) -> FrontMatter:
        return self.document.parsed(parse_front_matter)

    def field(self, key: str) -> Field | None:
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
        """What a message calls it."""
        return quote(self.id or self.name)

    @cached_property
    def title(self) -> str:
        if title := self.text("title"):
            return title
        heading = next((s.title for s in self.sections if s.heading.level == 1), self.stem)
        if self.id and heading.upper().startswith(self.id):
            return heading[len(self.id) :].lstrip(":—–- ") or heading
        return heading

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
        """The body, with fenced code left blank."""
        return numbered(self.document.parsed(_prose)[self.front.end :], self.front.end + 1)

    @property
    def sections(self) -> list[Section]:
        return self.document.parsed(_sections)

    def finding(
        self,
        rule: Rule,
        line: int | None,
        message: str,
        subject: str = "",
        *,
        fix: Fix | None = None,
        cites: str | None = None,
        severity: Severity | None = None,
    ) -> Finding:
        return rule.at(
            self.path,
            line,
            message,
            record=self.id or None,
            title=self.title,
            subject=subject,
            cites=cites,
            fix=fix,
            severity=severity,
        )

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


def _prose(document: Document) -> list[str]:
    """The front matter is left blank too: a comment in it is no heading."""
    end = document.parsed(parse_front_matter).end
    return [""] * end + document.prose[end:]


def _sections(document: Document) -> list[Section]:
    return sections(document.parsed(_prose))
