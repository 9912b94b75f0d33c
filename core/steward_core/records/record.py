"""The one type that every format parses its files into."""

import datetime
import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from steward_core.model.findings import Finding, Fix, Rule, Severity
from steward_core.quoting import quote
from steward_core.text.document import Document
from steward_core.text.fields import Field, first_field
from steward_core.text.lines import Line
from steward_core.text.paths import name_of
from steward_core.text.patterns import lazy_re

Stage = Literal["open", "in force", "retired"]
VALID_PIN = lazy_re("[0-9a-f]{7,40}")
# A quick test for an anchor. `records/anchors.py` reads them.
MAY_BE_PIN = re.compile(r"@ {0,2}[`*]{0,3}([0-9a-f]{7,40}+)(?![A-Za-z0-9])")


class Status(NamedTuple):
    stage: Stage
    name: str | None = None  # in the format's vocabulary; None if it is absent or not valid
    written: Line | None = None  # the value as it stands in the file


class Mention(NamedTuple):
    """Text that may name something in the code. One that may name a path is a citation.

    It depends on the file alone. What it means depends on the tree: see `claims`.
    """

    line: int
    written: str  # as in the line, without a position or a pin; empty if no fix can go there
    readings: tuple[str, ...]  # what it may mean, the likeliest first
    pin: str | None = None  # the commit at which the record was true of the path, as written
    is_link: bool = False  # if so it starts at the citing file, and otherwise at the root
    statement: str = ""  # what is said of this path, where that is less than the whole record
    # "existence" asks about a deletion or a rename, and not about an edit.
    watches: Literal["content", "existence"] = "content"
    kind: str = "path"  # the name of a row in `claims/kinds`
    form: str = ""  # the kind's own word for how it is written: "loose", "import", "make"
    value: str = ""  # what is stated of it: "3", "3.11"
    is_short: bool = False  # `written` is short for the reading, with braces or a variable


class Supersession(NamedTuple):
    line: int
    direction: Literal["supersedes", "superseded by"]
    target: str  # the other record's ID
    path: str | None = None  # of the link to it, as written
    qualifier: str = ""  # words beside the reference, which may limit it: "section 3 of"


class Syntax(NamedTuple):
    """How a format finds the parts of a record that cost time. Each is read on first use.

    `records/parsing.py` has the usual ones.
    """

    statement: Callable[["Record"], Line | None]
    frozen: Callable[["Record"], Sequence[Line]] = lambda _: ()
    citations: Callable[["Record"], Sequence[Mention]] = lambda _: ()
    supersessions: Callable[["Record"], Sequence[Supersession]] = lambda _: ()
    claim: Callable[["Record"], str] | None = None  # by default, its title and all of its prose
    form: str = ""  # which way it is written, in a format that has several
    # Where its format wants pins. Without this, an anchor counts on any line.
    pin_lines: Callable[["Record"], Sequence[Line]] | None = None


_IN_FORCE = Status("in force")


@dataclass(frozen=True, eq=False)
class Record:
    """A decision, question, note or project. It depends on its file alone, and not on the tree."""

    syntax: Syntax
    document: Document
    line: int  # of its heading or bullet; 1 for a record that is a whole file
    end: int  # its last line
    id: str | None
    kind: str  # the format's own word: "decision", "node", "project"
    title: str
    status: Status = _IN_FORCE
    date: datetime.date | None = None
    owner: str | None = None
    fields: Sequence[Field] = ()
    scope: tuple[str, ...] = ()  # globs of the paths that it governs without citing them
    written_scope: Sequence[Line] = ()  # those of them that its own front matter gives, as written

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def stage(self) -> Stage:
        return self.status.stage

    @property
    def status_line(self) -> int:
        """Where its status is written, or else where it starts."""
        return self.status.written.number if self.status.written else self.line

    @property
    def label(self) -> str:
        """What a message calls it, already quoted."""
        return quote(self.id or self.title or name_of(self.path), 100)

    @property
    def prose(self) -> list[Line]:
        """All of its lines, with code and comments left blank."""
        return self._of(self.document.prose)

    @property
    def lines(self) -> list[Line]:
        return self._of(self.document.lines)

    @property
    def text(self) -> str:
        return "\n".join(self.document.lines[self.line - 1 : self.end])

    @cached_property
    def statement(self) -> Line | None:
        """The sentence or two that say what it claims."""
        return self.syntax.statement(self)

    @cached_property
    def claim(self) -> str:
        """All that it says, for telling whether a change to code bears on it."""
        if self.syntax.claim:
            return self.syntax.claim(self)
        return "\n".join([self.title, *(line.text for line in self.prose)])

    @cached_property
    def frozen(self) -> Sequence[Line]:
        """The text whose words may not change once the record is settled."""
        lines = self.syntax.frozen(self)
        if not self._has_added_pins:
            return lines
        from steward_core.records.anchors import without_pins  # which needs this module

        return without_pins(lines)

    @cached_property
    def citations(self) -> Sequence[Mention]:
        found = self.syntax.citations(self)
        if not self._has_added_pins:
            return found
        from steward_core.records.anchors import with_anchors

        return with_anchors(self, found)

    @cached_property
    def supersessions(self) -> Sequence[Supersession]:
        return self.syntax.supersessions(self)

    def field(self, *names: str) -> Field | None:
        return first_field(self.fields, *names)

    def with_frozen(self, lines: Sequence[Line]) -> "Record":
        """A copy for a comparison that must overlook a permitted edit."""
        return replace(self, syntax=self.syntax._replace(frozen=lambda _: lines))

    def with_citations(self, citations: Sequence[Mention]) -> "Record":
        """A copy for `list` and `context`, where the tree decides which citations count."""
        return replace(self, syntax=self.syntax._replace(citations=lambda _: citations))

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
            record=self.id,
            title=self.title,
            subject=subject,
            fix=fix,
            cites=cites,
            severity=severity,
        )

    @property
    def _has_added_pins(self) -> bool:
        return not self.syntax.pin_lines and self.document.parsed(may_have_pins)

    def _of(self, lines: Sequence[str]) -> list[Line]:
        return [Line(n, lines[n - 1]) for n in range(self.line, min(self.end, len(lines)) + 1)]


# A finding's subject is part of its fingerprint, so each format keeps the one that it released.
SubjectOf = Callable[[Record], str]
Vocabulary = Mapping[str, Stage]  # a format's statuses, spelt as it spells them


def may_have_pins(document: Document) -> bool:
    return MAY_BE_PIN.search(document.text) is not None


def no_subject(_: Record) -> str:
    return ""


def record_at(records: Sequence[Record], line: int) -> Record | None:
    """The record that holds a line, among those of one file in the order of their lines."""
    after = bisect_right(records, line, key=lambda record: record.line)
    return records[after - 1] if after and line <= records[after - 1].end else None


def by_id(records: Sequence[Record]) -> dict[str, list[Record]]:
    found: dict[str, list[Record]] = {}
    for record in records:
        if record.id:
            found.setdefault(record.id, []).append(record)
    return found
