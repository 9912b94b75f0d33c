"""What a record format offers the engine."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from steward_core.claims.citations import Cited
from steward_core.claims.related import citing_records
from steward_core.claims.watch import Watch
from steward_core.model.findings import Finding, Rule
from steward_core.model.verdict import Related
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.records.record import Record
from steward_core.text.document import Document

if TYPE_CHECKING:
    from steward_core.model.weekly import WeeklyItem
    from steward_core.packet.passage import Reading

Parsed = TypeVar("Parsed")


class Skipped(NamedTuple):
    """A file or folder that looks like records, and is not read."""

    path: str
    why: str  # completes "Not read: `path`, because …", and may go on to say what to do


def _citing(_: object, __: object, ___: Change, cited: Iterable[Cited]) -> list[Related]:
    return citing_records(cited)


class Format(NamedTuple, Generic[Parsed]):
    """`read` parses one root of a tree into the format's own type; the rest work from that.

    A pull request is claimed when its base or its head is, so `read` and the rules must cope with
    a tree in which any file, or every one, is absent. They need not cope with unreadable files:
    those read as empty, and the engine replaces all findings on them with `unreadable-record`.
    """

    detect: Callable[[Context], bool]
    read: Callable[[Context], Parsed]
    watch: Callable[[Parsed], Watch]  # how its records are held against the code
    tree_rules: Sequence[Callable[[Parsed], Iterable[Finding]]] = ()
    # Given the merge base and the head, parsed. What they find is always introduced, and
    # takes the place of any tree finding with the same identity.
    change_rules: Sequence[Callable[[Parsed, Parsed, Change], Iterable[Finding]]] = ()
    # The rules whose warnings are errors once a team sets the format to `block`.
    errors_under_block: Collection[Rule] = ()
    weekly_items: Callable[[Parsed], Iterable["WeeklyItem"]] = lambda _: ()
    # Given both sides, parsed, and the changed paths that its records watch. By default those
    # records are listed. A format has this where its own documents list others, or give an order.
    related: Callable[[Parsed, Parsed, Change, Iterable[Cited]], Iterable[Related]] = _citing
    # The order that `weekly_items` has, by which those from its claims join them. Else they follow.
    item_order: Callable[["WeeklyItem"], Any] = lambda _: 0
    # The paths of its indexes. One that cannot be read fails the index check too.
    indexes: Callable[[Parsed], Iterable[str]] = lambda _: ()
    # Its records, and its text files with or without records, where those of `watch` are not all.
    records: Callable[[Parsed], Sequence[Record]] | None = None
    documents: Callable[[Parsed], Iterable[Document]] | None = None
    # What `list` and a first run name. A format that has `finds` is asked even if not detected.
    skipped: Callable[[Parsed], Iterable[Skipped]] = lambda _: ()
    # Given the merge base and the head, parsed: the same with the tree rules limited to
    # what the change can affect. For a format whose inherited findings cost too much to repeat.
    narrow: Callable[[Parsed, Parsed, Change], tuple[Parsed, Parsed]] | None = None
    # What `context` offers. By default, the records that cite or are related to the paths.
    reading: Callable[[Parsed], "Reading"] | None = None
    # Given a change's base, parsed, or a tree from before earlier changes for which this was False.
    # False only if the change surely introduces no finding, so that `replay` can skip it.
    may_be_affected: Callable[[Parsed, Change], bool] = lambda *_: True

    def check_tree(self, parsed: Parsed) -> Iterator[Finding]:
        return (finding for rule in self.tree_rules for finding in rule(parsed))

    def check_change(self, base: Parsed, head: Parsed, change: Change) -> Iterator[Finding]:
        return (finding for rule in self.change_rules for finding in rule(base, head, change))
