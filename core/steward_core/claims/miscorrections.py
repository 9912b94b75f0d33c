"""Finds the values that a pull request changes in the code, and to something else in the record."""

import re
from collections.abc import Iterator, Sequence

from steward_core.claims.claim import Claim, ClaimKind
from steward_core.claims.diff import Diff
from steward_core.claims.record_claims import claims_in
from steward_core.claims.record_edits import RecordEdits
from steward_core.claims.sentences import now_says_it_is_gone, sentence_around
from steward_core.claims.stale import Broken, bind, compare, on_its_own
from steward_core.claims.watch import Watch

_ByName = dict[tuple[object, ...], list[Claim]]


def miscorrected(
    base: Watch, head: Watch, diff: Diff, edits: RecordEdits, kind: ClaimKind
) -> Iterator[Broken]:
    """The new value never held, so it is bound where the one that it replaces did."""
    if not kind.may_hold:
        return
    records = list(filter(edits.is_written, head.records_of(edits.is_edited)))
    files = {edits.old_path(record.document) for record in records}
    earlier = base.records_of(lambda document: document.path in files)
    before = _by_name([claim for record in earlier for claim in claims_in(base, record, kind)])
    after = _by_name(
        [c for r in records for c in claims_in(head, r, kind, edits.old_path(r.document))]
    )
    successors = {
        old: [new for new in own if edits.is_new(kind, new) and _replaces(new, old)]
        for name, own in after.items()
        for old in before.get(name, ())
        if old.record.document.lines[old.mention.line - 1] in edits.removed.lines
    }
    replaced = [old for old, own in successors.items() if len(own) == 1]
    for broken in compare(diff, bind(diff, {kind: replaced})):
        [new] = successors[broken.claim]
        with on_its_own(diff.after, kind):
            if not kind.may_hold(diff.after, new, broken.fate.place):
                yield broken._replace(claim=new)


def _by_name(claims: Sequence[Claim]) -> _ByName:
    found: _ByName = {}
    for claim in claims:
        record, mention, was_in = claim
        found.setdefault((record.id or was_in, mention.readings, mention.form), []).append(claim)
    return found


def _replaces(new: Claim, old: Claim) -> bool:
    """Whether it is much the same sentence, with another value in the same unit."""
    if new.mention.value == old.mention.value or _unit(new) != _unit(old):
        return False
    was, now = _sentence(old), _sentence(new).replace(new.mention.value, old.mention.value)
    ours, theirs = (set(re.findall(r"\w++", text.lower())) for text in (now, was))
    is_alike = 2 * len(ours & theirs) > max(len(ours), len(theirs))
    return is_alike and not now_says_it_is_gone(now, [was], old.mention.value)


def _unit(claim: Claim) -> str | None:
    """None for a value that is no number."""
    number = re.fullmatch(r"-?\d[\d.,_]*+ ?(\D*+)", claim.mention.value)
    return number[1].removesuffix("s") if number else None


def _sentence(claim: Claim) -> str:
    record, mention, _ = claim
    return sentence_around(record.document, mention.line, mention.written or mention.value)
