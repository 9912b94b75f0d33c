"""A claim, where it held, what became of it, and what a kind of claim must offer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from steward_core.claims.diff import Diff, Snapshot
from steward_core.records.record import Mention, Record

Outcome = Literal["gone", "moved", "differs", "not found", "touched"]


class Claim(NamedTuple):
    record: Record
    mention: Mention
    was_in: str  # the record's file in the older tree; its own path, unless it has moved since

    @property
    def name(self) -> str:
        return self.mention.readings[0]


class Binding(NamedTuple):
    """Where a claim held."""

    target: str  # the path, glob or name that it is about; part of the finding's fingerprint
    paths: tuple[str, ...]  # what made it true; a finding names the first
    value: str = ""  # what stood there, if the comparison needs that
    is_content: bool = True  # it was their text that did; else it was enough that they exist


class Fate(NamedTuple):
    """What became of a claim that does not hold."""

    outcome: Outcome
    now: str = ""  # the new path or value; for "not found", the nearest match
    place: str = ""  # the file that a new value stands in, if not the one that was bound
    cites: str = ""  # what the finding cites, if that is more than the target
    remark: str = ""  # a sentence about what follows from it
    line: int | None = None  # of the new value, in its file


Bound = Mapping[Claim, Binding]
Fates = Iterable[tuple[Claim, Fate]]
Screen = Callable[[str], bool]
Doubts = Callable[[Snapshot, Sequence[Claim]], Iterable[Claim]]


def any_text(_: str) -> bool:
    return True


def one_by_one(is_doubtful: Callable[[Snapshot, Claim], bool]) -> Doubts:
    return lambda head, claims: (claim for claim in claims if is_doubtful(head, claim))


def has_code(_: Snapshot, text: str) -> bool:
    return "`" in text


def all_gone(_: Diff, bound: Bound) -> Fates:
    return ((claim, Fate("gone")) for claim in bound)


def verbatim(_: Snapshot, claim: Claim, __: Binding, fate: Fate) -> str | None:
    """Where `written` has words before the value, to tell it from others on its line, they stay."""
    mention = claim.mention
    if not mention.value:
        return fate.now
    before, value, after = mention.written.rpartition(mention.value)
    fits = value and fate.now.isprintable() and not set(fate.now) & set("`|<")
    return before + fate.now + after if fits else None


class ClaimKind(NamedTuple):
    """One kind of claim. Each function takes many claims at once, so that it can fetch once."""

    name: str
    # Anything may be tried as a mention, because what never held is not compared.
    find: Callable[[Record], Iterable[Mention]]
    # Where each held in the older tree. Only what differs between the trees need be looked at.
    bind: Callable[[Diff, Sequence[Claim]], Iterable[tuple[Claim, Binding]]]
    # Those that the newer tree makes untrue.
    compare: Callable[[Diff, Bound], Fates] = all_gone
    # A quick test of a text, false only if the change can make nothing in it untrue. None if that
    # goes for every text. It spares most pull requests all parsing.
    screen: Callable[[Diff], Screen | None] = lambda _: any_text
    # The same for an audit: false only if no claim in what a record states can be untrue. A code
    # block comes with backticks there, however it is marked.
    may_be_in: Callable[[Snapshot, str], bool] = lambda *_: True
    # Leaves out those that plainly hold, or never did. It spares an audit their lines' history.
    doubtful: Doubts = lambda _, claims: claims
    # Those that are slips, among a pull request's new claims or an audit's unbound ones.
    slips: Callable[[Snapshot, Sequence[Claim]], Fates] | None = None
    # What a fix puts in place of the mention's `written`, given a fate with a `now`.
    respell: Callable[[Snapshot, Claim, Binding, Fate], str | None] = verbatim
    # Follows "Line 3 cites `x`". `{s}` ends a verb, as "s" or "d".
    gone: str = ", which {who} remove{s} from {place}"
    # Follows "Line 3 gives". `{to}` leads to the new value, which a later commit may have set.
    differs: str = "{target} as {stated}, which {who} change{s}{to} {now} in {place}"
    is_proven: bool = True  # if not, it is only a notice where a format has no code of its own
    # Whether a value that a pull request has just written may be true, given the file with the new
    # one. A kind without this says nothing of a line whose value was edited.
    may_hold: Callable[[Snapshot, Claim, str], bool] | None = None
