"""What has become untrue since it was written, for an audit and the weekly review.

Each claim is bound in the newest commit that worded its line while it held, and compared with the
tree of today.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from steward_core.claims import findings
from steward_core.claims.causes import Causes
from steward_core.claims.citations import candidates
from steward_core.claims.claim import Binding, Claim, ClaimKind, Fate, Outcome
from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.kinds import all_kinds
from steward_core.claims.kinds.paths import PATH, absent_candidates
from steward_core.claims.record_claims import claims_in, stated_text
from steward_core.claims.stale import (
    Broken,
    Claims,
    Stale,
    bind,
    compare,
    gathered,
    is_watched,
    on_its_own,
    slips,
)
from steward_core.claims.watch import Baseline, Watch
from steward_core.claims.wordings import Wording, wordings
from steward_core.git.commits import Commit
from steward_core.git.diff import FileChange, diff
from steward_core.git.tree import Tree
from steward_core.model.findings import Finding
from steward_core.model.weekly import WeeklyItem
from steward_core.quoting import quote
from steward_core.records.record import Record
from steward_core.text.marker import marked_lines
from steward_core.text.paths import by_enclosing_path, is_within

_MOST_FILES = 300  # whose history is read, the least nested first
_MOST_COMMITS = 300  # that wrote their lines, the newest first
_OUTCOMES: tuple[Outcome, ...] = ("gone", "moved", "differs", "not found")

_IsWanted = Callable[[Claim, ClaimKind], bool]
_Written = dict[tuple[tuple[int, int], Commit], dict[ClaimKind, list[Claim]]]


class _Break(NamedTuple):
    stale: Stale
    commit: Commit | None  # that broke it, or wrote a slip; None for work that is not committed
    finding: Finding
    who: str


def audit_findings(
    watch: Watch,
    known: Collection[Finding],
    only: Sequence[ClaimKind] = (),
    is_wanted: _IsWanted = lambda *_: True,
) -> list[Finding]:
    """Leaves out what the format's own rules have found, which is `known`."""
    kinds = [kind for kind in only or all_kinds() if kind.name not in watch.unproven]
    baselines = list(watch.baselines(None))
    breaks = _breaks(watch, kinds, baselines, known, is_thorough=False, is_wanted=is_wanted)
    return [each.finding for each in breaks]


def weekly_items(watch: Watch, known: Collection[Finding]) -> list[WeeklyItem]:
    from steward_core.claims.drift.weekly import drift_items
    from steward_core.claims.pins.rules import orphan_items
    from steward_core.rules.weekly import with_line_ages

    baselines = list(watch.baselines(None))
    items = with_line_ages(watch.ctx, list(drift_items(watch, baselines)))
    items += orphan_items(watch)
    breaks = _breaks(watch, all_kinds(), baselines, known, is_thorough=True)
    for stale, commit, finding, who in breaks:
        item = WeeklyItem(
            finding.code,
            finding.path,
            finding.line,
            stale.record.title if stale.record.id or watch.asks else finding.path,
            findings.describe(watch, stale, who),
            findings.next_step(watch, stale, None),
            stale.record.id,
            subject=finding.subject,
            cites=finding.cites,
            owner=stale.record.owner,
            since=commit.authored_on if commit else None,
            commit=commit.id if commit else None,
            is_hint=finding.severity == "notice" and finding.code not in watch.ctx.config.rules,
        )
        items.append(item)
    return items


def lost_paths(watch: Watch) -> list[tuple[str, int, str]]:
    """Each cited path that is gone, after the file and the line that cite it."""
    found = _breaks(watch, [PATH], (), (), is_thorough=True)
    return [(b.finding.path, b.finding.line or 0, b.stale.first.binding.target) for b in found]


def stated_facts(watch: Watch) -> dict[Record, list[str]]:
    """What each record says, besides its paths, that a change could make untrue."""
    head = Snapshot(watch.ctx, watch.documents)
    kinds = (kind for kind in all_kinds() if kind is not PATH)
    claims = {
        kind: [c for r in watch.records() for c in claims_in(watch, r, kind)] for kind in kinds
    }
    # Only what differs is bound, so hold this tree against one that has lost everything.
    nothing = Snapshot(replace(watch.ctx, tree=Tree.empty(head.tree.objects)), watch.documents)
    lost = diff(head.tree, nothing.tree)
    # Values, counts and lists are bound only where their file or folder stays.
    edited = {path: FileChange(old, old) for path, (old, _) in lost.items()}
    diffs = Diff(head.tree, nothing, lost), Diff(head.tree, head, edited)
    found: dict[Record, dict[str, None]] = {}
    for kind, bound in (each for since in diffs for each in bind(since, claims).items()):
        for (record, mention, _), binding in bound.items():
            if mention.line not in record.document.parsed(marked_lines):
                stated = f"{binding.target} = {mention.value}" if mention.value else binding.target
                found.setdefault(record, {})[f"{kind.name} {stated}"] = None
    return {record: list(facts) for record, facts in found.items()}


def _breaks(
    watch: Watch,
    kinds: Sequence[ClaimKind],
    baselines: Sequence[Baseline],
    known: Collection[Finding],
    is_thorough: bool,
    is_wanted: _IsWanted = lambda *_: True,
) -> list[_Break]:
    """With `is_thorough` it also dates each slip, and finds the paths that came and went."""
    head = Snapshot(watch.ctx, watch.documents)
    claims = _claims(watch, head, kinds, is_wanted)
    found, settled = _once_true(watch, head, _doubtful(head, claims))
    if is_thorough:
        found += _came_and_went(watch, head, [c for c in claims.get(PATH, ()) if c not in settled])
    settled |= {each.claim for each in found}
    unbound = {kind: [c for c in own if c not in settled] for kind, own in claims.items()}
    slipped = list(slips(watch, head, unbound))
    found += slipped
    worded = wordings(watch, (each.claim for each in slipped)) if is_thorough else {}
    # What has a baseline is weighed against that, and may have been answered.
    watched: dict[Record, list[str]] = {}
    for baseline in baselines:
        watched.setdefault(baseline.cited.record, []).append(baseline.cited.path)
    found = [b for b in found if is_watched(watch, b) and not _is_under(b, watched)]
    causes = Causes(head, found)
    traced = {causes.traced(each): causes.commit(each) for each in found}
    stale, said = gathered(watch, traced), {each.identity[1:] for each in known}
    breaks = []
    for each, fix in zip(stale, findings.fixes(watch, head, stale), strict=True):
        commit = traced[each.first]
        who = f"commit {quote(commit.id[:7])}" if commit else "a change that is not committed"
        finding = findings.finding(watch, each, who, fix)
        if each.first.fate.outcome == "not found" and each.first.claim in worded:
            commit = worded[each.first.claim][-1].commit
        if finding.identity[1:] not in said:
            breaks.append(_Break(each, commit, finding, who))
    return sorted(breaks, key=lambda b: (b.finding.path, b.finding.code, b.finding.subject))


def _is_under(broken: Broken, watched: Mapping[Record, Sequence[str]]) -> bool:
    paths = watched.get(broken.claim.record, ())
    return any(is_within(own, path) for own in broken.binding.paths[:1] for path in paths)


def _claims(
    watch: Watch, head: Snapshot, kinds: Sequence[ClaimKind], is_wanted: _IsWanted
) -> Claims:
    records = watch.records() if kinds and watch.ctx.history.is_complete else ()
    texts = {record: text for record in records if (text := stated_text(watch, record))}
    found = {}
    for kind in kinds:
        with on_its_own(head, kind):
            stating = (record for record, text in texts.items() if kind.may_be_in(head, text))
            own = records if kind is PATH else stating  # a record that states no facts may cite
            claims = (claim for record in own for claim in claims_in(watch, record, kind))
            found[kind] = [c for c in claims if _is_audited(watch, c, kind) and is_wanted(c, kind)]
    return found


def _is_audited(watch: Watch, claim: Claim, kind: ClaimKind) -> bool:
    """Whether it dates from its line, and the format would report it if it were untrue."""
    record, mention, _ = claim
    if mention.pin or not mention.readings:
        return False
    if kind is PATH and not watch.watches(record, mention, claim.name):
        paths = candidates(watch.ctx, record, mention)
        if not any(watch.watches(record, mention, path) for path in paths):
            return False
    return any(watch.rule(record, mention, outcome) for outcome in _OUTCOMES)


def _doubtful(head: Snapshot, claims: Claims) -> dict[Claim, ClaimKind]:
    """The claims that may have held, and may not hold now."""
    found: dict[Claim, ClaimKind] = {}
    for kind, own in claims.items():
        with on_its_own(head, kind):
            found |= dict.fromkeys(kind.doubtful(head, own) if own else (), kind)
    return found


def _once_true(
    watch: Watch, head: Snapshot, doubtful: Mapping[Claim, ClaimKind]
) -> tuple[list[Broken], set[Claim]]:
    """Those that held and do not now, and all that may have held, which can be no slips."""
    followed = _least_nested(doubtful)
    worded = wordings(watch, followed)
    written = _by_commit(doubtful, worded)
    found, bound = _compared(head, written)
    in_full = (c for c in followed if all(each[:2] in written for each in worded.get(c, ())))
    return found, bound | (doubtful.keys() - in_full)


def _least_nested(claims: Collection[Claim]) -> list[Claim]:
    paths = dict.fromkeys(claim.record.path for claim in claims)
    files = set(sorted(paths, key=lambda path: path.count("/"))[:_MOST_FILES])
    return [claim for claim in claims if claim.record.path in files]


def _by_commit(
    kinds: Mapping[Claim, ClaimKind], worded: Mapping[Claim, Sequence[Wording]]
) -> _Written:
    """By each commit that worded their line, the newest first. Last wordings get room first."""
    found: _Written = {}
    for claim, own in worded.items():
        for order, commit, path in own:
            by_kind = found.setdefault((order, commit), {})
            by_kind.setdefault(kinds[claim], []).append(claim._replace(was_in=path))
    last = {own[0][:2] for own in worded.values()}
    kept = sorted(found, key=lambda step: (step not in last, step))[:_MOST_COMMITS]
    return {step: found[step] for step in sorted(kept)}


def _today(claim: Claim) -> Claim:
    return claim._replace(was_in=claim.record.path)


def _compared(head: Snapshot, written: _Written) -> tuple[list[Broken], set[Claim]]:
    """The claims that held in one of their commits and do not now, and all that were bound."""
    found: list[Broken] = []
    held: set[Claim] = set()
    since = Diff(head.tree, head, {})
    for (_, commit), claims in written.items():
        rest = {kind: [c for c in own if _today(c) not in held] for kind, own in claims.items()}
        if any(rest.values()):
            since = _back_to(head.ctx.history.tree(commit), since)
            bound = bind(since, rest)
            held.update(_today(claim) for own in bound.values() for claim in own)
            found += compare(since, bound)
    return found, held


def _back_to(older: Tree, since: Diff) -> Diff:
    """Extends a diff to an older tree, which is quicker than making a new one."""
    files = dict(since.files)
    for path, (old, _) in diff(older, since.before).items():
        entry = since.after.tree.entry(path)
        now = entry if entry and not entry.is_folder else None
        if old == now:
            del files[path]
        else:
            files[path] = FileChange(old, now)
    return Diff(older, since.after, files)


def _came_and_went(watch: Watch, head: Snapshot, unbound: Sequence[Claim]) -> Iterator[Broken]:
    """Cited paths that were made after their line and deleted again, as a decision's often are."""
    history = watch.ctx.history
    absent = {
        claim: path
        for claim in unbound
        if not claim.mention.form and " " not in claim.name
        for path in absent_candidates(head, claim)[:1]
        if "/" in path
    }
    last: dict[str, str] = {}
    for entry in reversed(history.log(watch.ctx.tip, set(absent.values()))):
        last |= dict.fromkeys(by_enclosing_path(entry.files), entry.commit.id)
    worded = wordings(watch, _least_nested([claim for claim in absent if absent[claim] in last]))
    commits = [each.commit.id for own in worded.values() for each in own]
    bits, masks = history.graph.reach(commits) if commits else ({}, {})
    for claim, own in worded.items():
        path = absent[claim]
        # Else each wording was written knowing of that.
        if any(not masks[last[path]] & bits[each.commit.id] for each in own):
            yield Broken(PATH, claim, Binding(path, (path,), is_content=False), Fate("gone"))
