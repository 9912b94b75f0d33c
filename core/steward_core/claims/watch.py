"""What a format supplies, so that its records are held against the code."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING, Literal, NamedTuple

from steward_core.claims.citations import Cited
from steward_core.claims.claim import Outcome
from steward_core.git.objects import Entry
from steward_core.model.findings import Rule
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.records.record import MAY_BE_PIN, Mention, Record, may_have_pins
from steward_core.rules.codes import EVIDENCE_DRIFT, REFERENCE_NOT_FOUND, STATEMENT_OUTDATED
from steward_core.text.document import Document

if TYPE_CHECKING:
    from steward_core.model.weekly import WeeklyItem


class Advice(NamedTuple):
    mend: str = "update the record or supersede it"  # completes "If not, …"
    renew: str = ""  # completes "If it holds, …", by moving its baseline


class Baseline(NamedTuple):
    """A cited path as it was when its record was last checked against it."""

    cited: Cited
    then: Entry | None
    commit: str | None = None
    is_strict: bool = False  # any real change to it is worth a mention
    # The commit that was named is not in this history, and `commit` brought that name in.
    is_squashed: bool = False
    checked_on: date | None = None  # from when the weekly review counts its age
    repin: tuple[str, ...] = ()  # the arguments of `repin` that move it


def usual_rule(_: Record, mention: Mention, outcome: Outcome) -> Rule | None:
    if outcome == "not found":
        return REFERENCE_NOT_FOUND
    return EVIDENCE_DRIFT if mention.kind == "path" or outcome == "touched" else STATEMENT_OUTDATED


def usual_subject(_: Rule, record: Record, target: str) -> str:
    return target


def titled_subject(_: Rule, record: Record, target: str) -> str:
    """For records that share a file and may have no ID, since two of them may cite one path."""
    return target if record.id else f"{target} {record.title}"


class Watch(NamedTuple):
    """One format's records in one tree, with its codes, its baselines and its advice."""

    ctx: Context
    documents: Sequence[Document]  # that hold the records
    records: Callable[[], Sequence[Record]]  # asked for only once a document may be affected
    # Those of one document, where that can be parsed without the others.
    records_in: Callable[[Document], Sequence[Record]] | None = None

    # Which of them say what.
    is_retired: Callable[[Record], bool] = lambda record: record.stage == "retired"
    # Meant to outlast a change to its code, unlike a working note. Silencing one is reported.
    is_lasting: Callable[[Record], bool] = lambda _: True
    # A lasting record in force claims all that it mentions, unless it is a plan or the like.
    # Any other claims only its citations.
    is_factual: Callable[[Record], bool] = lambda _: True
    citations: Callable[[Record], Iterable[Mention]] = lambda record: record.citations
    # Whether a citation that leads to that path is watched. One to another record cites no code.
    watches: Callable[[Record, Mention, str], bool] = lambda *_: True
    # An edit raises a question: for a pinned file, a cited one, or also one that a glob matches.
    asks: Literal["pins", "paths", "globs"] | None = "paths"

    # Its codes. None leaves an outcome unreported.
    rule: Callable[[Record, Mention, Outcome], Rule | None] = usual_rule
    subject: Callable[[Rule, Record, str], str] = usual_subject
    # Names a weekly item as the format's list does. Its key must stay from release to release.
    named: "Callable[[WeeklyItem, Record], WeeklyItem]" = lambda item, _: item
    unproven: Collection[str] = ()  # kinds that are only notices here, and left out of an audit

    # Its baselines: those that bear on a change or, for None, all. Other claims date from the
    # commit that wrote their line.
    baselines: Callable[[Change | None], Iterable[Baseline]] = lambda _: ()

    # Its pins, if it says where they stand. Else they are the records' citations that have one.
    anchors: Callable[[], Iterable[tuple[Record, Mention]]] | None = None

    # Its advice.
    advice: Callable[[Cited], Advice] = lambda _: Advice()
    may_correct: bool = False  # a word of a settled record may change, so a fix can offer that

    @property
    def has_pins(self) -> bool:
        """False if it surely has none. No record is parsed."""
        return bool(self.anchors) or any(d.parsed(has_pin_in_prose) for d in self.documents)

    def records_of(self, is_wanted: Callable[[Document], object]) -> list[Record]:
        documents = dict.fromkeys(filter(is_wanted, self.documents))
        if self.records_in:
            return [record for each in documents for record in self.records_in(each)]
        return [each for each in self.records() if each.document in documents] if documents else []


def has_pin_in_prose(document: Document) -> bool:
    """A workflow in a code block pins its actions in the same way."""
    may_have = document.parsed(may_have_pins) and MAY_BE_PIN.search(document.rough_prose)
    return bool(may_have) and any(map(MAY_BE_PIN.search, document.prose))


def asking(base: Watch, head: Watch) -> tuple[Watch, Watch]:
    """The two as drift sees them. A format that asks nothing by itself asks about its pins."""
    if head.asks or not (base.has_pins or head.has_pins):
        return base, head
    return _only_pins(base), _only_pins(head)


def _only_pins(watch: Watch) -> Watch:
    return watch._replace(asks="pins", watches=lambda _, citation, __: bool(citation.pin))
