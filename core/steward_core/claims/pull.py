"""What a pull request makes untrue, or doubtful, in one format's records."""

from collections.abc import Iterator, Mapping, Sequence

from steward_core.claims import findings
from steward_core.claims.citations import from_folders_above
from steward_core.claims.claim import Binding, Claim, ClaimKind, Fate
from steward_core.claims.diff import Diff
from steward_core.claims.kinds import all_kinds
from steward_core.claims.kinds.paths import PATH
from steward_core.claims.record_claims import claims_in
from steward_core.claims.record_edits import RecordEdits
from steward_core.claims.screens import Screens
from steward_core.claims.slips import failed_mend
from steward_core.claims.stale import (
    Broken,
    Stale,
    bind,
    compare,
    gathered,
    is_lost_path,
    is_watched,
    moved,
    slips,
)
from steward_core.claims.watch import Watch, asking
from steward_core.claims.wordings import wordings
from steward_core.model.findings import Finding, Fix
from steward_core.records.change import Change
from steward_core.rules.codes import EVIDENCE_DRIFT
from steward_core.text.paths import is_within, parent


def check_claims(base: Watch, head: Watch, change: Change, screens: Screens) -> list[Finding]:
    diff = screens.diff(head)
    snapshot, stale = diff.after, _stale(base, head, diff, change, screens)
    fixed = list(zip(stale, findings.fixes(head, snapshot, stale), strict=True))
    # Where a format asks about edits, a person can answer for a lost path in the same way.
    lost = [(each, fix) for each, fix in fixed if _is_question(each)]
    who = findings.THIS_PULL_REQUEST
    facts = [(s, findings.finding(head, s, who, fix)) for s, fix in fixed if not _is_question(s)]
    asked = _questions(base, head, change, lost, [finding for _, finding in facts])
    covered: dict[tuple[str, str], list[str]] = {}
    for each in asked:
        if each.needs_attention and each.cites:
            covered.setdefault((each.path, each.record or each.title), []).append(each.cites)
    return asked + [finding for each, finding in facts if not _is_covered(each, covered)]


def _questions(
    base: Watch,
    head: Watch,
    change: Change,
    lost: Sequence[tuple[Stale, Fix | None]],
    facts: Sequence[Finding],
) -> list[Finding]:
    before, after = asking(base, head)
    if not (after.asks or lost):
        return []
    from steward_core.claims.drift.questions import Lost, edited_code, lost_code
    from steward_core.claims.drift.still_asked import still_asked

    paths = [Lost(findings.as_cited(each), each.first.fate.now or None, fix) for each, fix in lost]
    asked = [*edited_code(before, after, change), *lost_code(head, change, paths)]
    again = still_asked(before, after, change, [*asked, *facts])
    replaced = {finding.identity for finding in again}
    return [finding for finding in asked if finding.identity not in replaced] + again


def _is_question(stale: Stale) -> bool:
    return stale.rule is EVIDENCE_DRIFT and stale.first.kind.name == "path"


def _is_covered(stale: Stale, asked: Mapping[tuple[str, str], Sequence[str]]) -> bool:
    """Whether the record is asked about the file that made this true, which shows more."""
    record, binding = stale.record, stale.first.binding
    cited = asked.get((record.path, record.id or record.title), ())
    return binding.is_content and any(is_within(binding.paths[0], path) for path in cited)


def _stale(base: Watch, head: Watch, diff: Diff, change: Change, screens: Screens) -> list[Stale]:
    edits = RecordEdits(base, head, change)
    if not (suspects := head.records_of(screens.passes)):
        return []
    has_edits = any(map(edits.is_edited, head.documents))
    in_order = all_kinds() if has_edits else screens.kinds
    old: dict[ClaimKind, list[Claim]] = {kind: [] for kind in in_order}
    new: dict[ClaimKind, list[Claim]] = {kind: [] for kind in in_order}
    for record in suspects:
        tests = screens.passed_by(record.document)
        text, was_in = record.text, edits.old_path(record.document)
        has_moved, is_written = parent(was_in) != parent(record.path), edits.is_written(record)
        for kind in in_order if edits.is_edited(record.document) else tests:
            is_suspect = has_moved or (kind in tests and tests[kind](text))
            may_slip = is_written and kind.slips
            claims = claims_in(head, record, kind, was_in) if is_suspect or may_slip else []
            old[kind] += claims if is_suspect else []
            new[kind] += [claim for claim in claims if may_slip and edits.is_new(kind, claim)]
    found = compare(diff, bind(diff, old))
    found = [each for each in found if is_watched(head, each)]
    renames = change.renames({each.binding.target for each in found if is_lost_path(each)})
    paths = (renames.get(each.binding.target) if is_lost_path(each) else None for each in found)
    found = list(filter(edits.still_claims, map(moved, found, paths)))
    if has_edits:
        from steward_core.claims.miscorrections import miscorrected

        for kind in screens.kinds:
            found += miscorrected(base, head, diff, edits, kind)
    reported = {each.claim for each in found}
    new = {kind: [claim for claim in own if claim not in reported] for kind, own in new.items()}
    slipped = {each.claim: each for each in slips(head, diff.after, new)}
    written_paths = new.get(PATH, ())
    slipped |= {each.claim: each for each in _failed_mends(diff, change, written_paths, edits)}
    found += (each for each in slipped.values() if is_watched(head, each))
    return gathered(head, _without_inherited(head, diff, found))


def _failed_mends(
    diff: Diff, change: Change, claims: Sequence[Claim], edits: RecordEdits
) -> Iterator[Broken]:
    for claim in claims:
        if old := failed_mend(diff, claim, edits.removed.lines):
            cites = from_folders_above(claim.record.path, claim.name)
            fate = Fate("not found", change.renames([old]).get(old, ""), cites="".join(cites[-1:]))
            yield Broken(PATH, claim, Binding(claim.name, (), is_content=False), fate)


def _without_inherited(head: Watch, diff: Diff, found: Sequence[Broken]) -> list[Broken]:
    """Leaves out a path that matched only by its ending because an earlier change had moved it."""
    exact = {
        each.claim: paths
        for each in found
        if each.kind is PATH and each.claim.mention.form and "/" in each.binding.value.strip("/")
        if (paths := from_folders_above(each.claim.was_in, each.binding.value))
        if not any(map(diff.before.exists, paths))
    }
    worded = wordings(head, exact) if exact else {}
    places = {c: [(w.commit.id, p) for w in own for p in exact[c]] for c, own in worded.items()}
    held = head.ctx.history.entries_at(place for own in places.values() for place in own)
    return [each for each in found if not any(map(held.get, places.get(each.claim, ())))]
