"""What a rule is, and what it reports."""

from dataclasses import dataclass
from types import ModuleType
from typing import Literal, NamedTuple

from steward_core.text.digests import text_digest

Severity = Literal["error", "warning", "notice"]
State = Literal["introduced", "inherited", "fixed"]
Gate = Literal["doctor", "index"]
# How much a change bears on a record, strongest first. All but `minor` are warnings.
Tier = Literal["contradicted", "likely", "first", "minor"]

GATES: tuple[Gate, ...] = ("doctor", "index")


class Edit(NamedTuple):
    """Replaces lines `start` to `end` (from 1, inclusive) with `lines`, which have no line ends.

    With `end == start - 1` nothing is replaced, and the lines go in before `start`.
    """

    start: int
    end: int
    lines: tuple[str, ...]

    @classmethod
    def replace(cls, line: int, text: str) -> "Edit":
        return cls(line, line, (text,))

    @classmethod
    def insert(cls, before: int, *lines: str) -> "Edit":
        return cls(before, before - 1, lines)


class Fix(NamedTuple):
    """The one right answer to a finding. Two fixes may share an identical edit."""

    path: str
    description: str  # an imperative phrase: "Change `approved` to `accepted`"
    edits: tuple[Edit, ...]


class DiffLine(NamedTuple):
    """One line of a diff. The text is the repository's own, so it must be quoted."""

    sign: Literal["-", "+", " "]
    number: int  # from 1: in the old file if it was removed, and else in the new
    text: str


class Drift(NamedTuple):
    """What a reader needs in order to judge whether a record survives a change to its code."""

    statement: str = ""  # what the record claims, in its own words
    change: str = ""  # completes "this pull request …": "changes `_get_container_id`"
    path: str | None = None  # the changed file at head; None if it is gone
    line: int | None = None  # the changed line of that file to ask the question on
    advice: str = ""  # what to do if the record holds, and if it does not
    pin: str | None = None  # the full id of the commit that the record is pinned to
    commits: int | None = None  # how many commits changed the cited path since the pin
    tier: Tier | None = None  # None if no change was weighed, as in an audit
    strength: float = 0  # orders the findings of one tier
    lines: tuple[DiffLine, ...] = ()  # the few changed lines that bear on the record
    moved_to: str | None = None  # the file that now holds the code
    wording: str = ""  # `rules.drift.wording_of` the record; empty if no change was weighed

    @property
    def contradiction(self) -> str:
        """Follows the record's name, in the first tier. A move leaves the record's words true."""
        return "cites code that has moved" if self.moved_to else "no longer matches the code"

    @property
    def clause(self) -> str:
        """Follows the cited path: "where this pull request changes `x`", "and … deletes it"."""
        joint = "and" if self.change.split()[1:2] in (["it"], ["its"]) else "where"
        return f"{joint} this pull request {self.change.removesuffix('.')}"


class Question(NamedTuple):
    """Whether one record survives what a pull request does to the paths that it cites."""

    id: str  # a digest of the record's words and the changed lines
    name: str  # for the command: the record's ID or, if that will not do, the start of `id`
    wording: str
    cites: tuple[str, ...]

    @property
    def word(self) -> str:
        """What answers it. Whether a finding is wrong does not depend on any wording."""
        return "holds" if self.wording else "dismiss"

    @property
    def command(self) -> str:
        return f"/steward {self.word} {self.name}"


@dataclass(frozen=True, slots=True)
class Rule:
    """One code, declared once. `explain`, the rules page and SARIF all come from here."""

    code: str
    severity: Severity
    headline: str  # a few words, no full stop: "A retired status is in use"
    explanation: str
    remedy: str
    gate: Gate = "doctor"
    # Introduced whenever the pull request changes the file, even if the base had the finding.
    blames_editor: bool = False
    # A parse failure: while it stands, other files' findings may be hidden.
    hides_others: bool = False
    # When this fires, the format's other findings in that root are noise.
    stands_alone: bool = False
    # Two branches can each take the same ID; it is worth saying even if git sees a conflict.
    is_id_clash: bool = False

    def at(
        self,
        path: str,
        line: int | None,
        message: str,
        *,
        record: str | None = None,
        title: str = "",
        subject: str = "",
        cites: str | None = None,
        fix: Fix | None = None,
        drift: Drift | None = None,
        severity: Severity | None = None,
    ) -> "Finding":
        return Finding(
            self,
            severity or self.severity,
            path,
            line,
            message,
            record=record,
            title=title,
            subject=subject,
            cites=cites,
            fix=fix,
            drift=drift,
            gates=(self.gate,),
        )


@dataclass(frozen=True, slots=True)
class Finding:
    """One problem, at one place."""

    rule: Rule
    severity: Severity
    path: str  # from the repository's root, which is itself "."
    line: int | None
    # Says what is wrong, in which record, and what to do. Plain sentences on one line, in which
    # everything from the repository stands in a code span made by `quoting.quote`.
    message: str
    record: str | None = None  # the record's ID
    title: str = ""  # the record's title
    subject: str = ""  # tells it from others of its code in the record; never a line or an age
    cites: str | None = None  # the other file that it is about
    fix: Fix | None = None
    drift: Drift | None = None
    gates: tuple[Gate, ...] = ("doctor",)
    other_lines: tuple[int, ...] = ()  # that state the same thing
    # The engine fills in the rest.
    root: str = ""
    state: State | None = None  # None in an audit
    blocking: bool = False
    waiver: str | None = None  # why an error does not block; completes "Waived because …"
    after_merge: bool = False  # seen only in the trial merge, so `line` is approximate
    only_warns: bool = False  # its format is set to `warn`
    question: Question | None = None  # the one whose answer would settle this finding
    dismissal: Question | None = None  # for one that asks nothing: whether it is wrong
    answered_by: str | None = None  # the login of who answered, or dismissed it

    @property
    def code(self) -> str:
        return self.rule.code

    @property
    def lines(self) -> list[int]:
        return [self.line, *self.other_lines] if self.line else []

    @property
    def identity(self) -> tuple[str, str, str, str]:
        """What makes it the same finding in two trees, however its lines have moved."""
        return self.root, self.rule.code, self.record or self.path, self.subject

    @property
    def fingerprint(self) -> str:
        return text_digest("\0".join(self.identity), 16)

    @property
    def is_own(self) -> bool:
        """Whether it belongs to what is under review: the whole tree, or the change."""
        return self.state in (None, "introduced")

    @property
    def needs_attention(self) -> bool:
        """Whether it earns an annotation and a place in the comment."""
        return self.is_own and self.severity != "notice" and not self.answered_by


class ItemKind(NamedTuple):
    """A code that only the weekly review lists. Its other items take the code of a rule."""

    code: str
    headline: str
    explanation: str
    remedy: str


def item_kinds_in(module: ModuleType) -> tuple[ItemKind, ...]:
    return tuple(value for value in vars(module).values() if isinstance(value, ItemKind))


def rules_in(module: ModuleType) -> tuple[Rule, ...]:
    """The rules that a module declares, in its order."""
    return tuple(value for value in vars(module).values() if isinstance(value, Rule))
