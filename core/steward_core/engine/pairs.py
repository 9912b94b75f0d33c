"""Reads each root before and after a change, and blames the difference."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from steward_core.claims.screens import Screens
from steward_core.claims.watch import asking
from steward_core.config.model import CONFIG_PATH
from steward_core.engine.attribution import attribute, match, with_state
from steward_core.engine.config_check import config_in
from steward_core.engine.detect import Install, find_installs, record_path_test
from steward_core.engine.policy import counts
from steward_core.engine.runs import ContextFactory, FormatRun
from steward_core.git.tree import Tree
from steward_core.model.findings import Finding
from steward_core.model.verdict import Related
from steward_core.records.change import Change
from steward_core.records.entry import FormatEntry
from steward_core.rules.codes import EVIDENCE_DRIFT
from steward_core.text.document import Document
from steward_core.text.paths import join


class Sides(NamedTuple):
    merge_base: str | None  # the commit that `base` is, or was made from
    base: Tree
    head: Tree
    upstream: Tree  # at the base branch's tip


class Pair(NamedTuple):
    base: FormatRun
    head: FormatRun
    screens: Screens  # of the change, which all its pairs share

    @property
    def runs(self) -> tuple[FormatRun, FormatRun]:
        return self.base, self.head

    def findings(self, change: Change) -> list[Finding]:
        return self.narrowed(change)._attributed(change)

    def narrowed(self, change: Change) -> "Pair":
        base, head = self.runs
        if narrow := head.format.narrow:
            before, after = narrow(base.parsed, head.parsed, change)
            base, head = base.with_parsed(before), head.with_parsed(after)
        return self._replace(base=base, head=head)

    def change_findings(self, change: Change) -> list[Finding]:
        """What takes both trees to see. A finding that stands alone comes without the rest."""
        base, head = self.runs
        found = head.adopt(head.format.check_change(base.parsed, head.parsed, change))
        if alone := [finding for finding in found if finding.rule.stands_alone]:
            return alone
        _, watch = asking(base.watch, head.watch)
        if watch.asks or any(map(self.screens.passes, watch.documents)):
            from steward_core.claims.pull import check_claims

            found += head.adopt(check_claims(base.watch, head.watch, change, self.screens))
        if head.watch.has_pins:
            from steward_core.claims.pins.moved import check_new_pins

            found += head.adopt(check_new_pins(base.watch, head.watch, change))
        return found

    def _attributed(self, change: Change) -> list[Finding]:
        base, head = self.runs
        at_head, of_change = head.findings, self.change_findings(change)
        if any(finding.rule.stands_alone for finding in of_change):
            return with_state("introduced", of_change)
        at_base = _following_renames(base.findings, change) if base.is_detected else []
        hidden = self._hidden_at_base(at_base, change)
        found = attribute([*at_base, *hidden], at_head, self._edited(change), of_change)
        if any(f.rule.hides_others and f.state == "introduced" for f in found):
            return [f for f in found if f.state != "fixed"]  # they may only be out of sight
        # What was never reported cannot have been fixed.
        unseen = {finding.identity for finding in hidden}
        return [f for f in found if not (f.state == "fixed" and f.identity in unseen)]

    def findings_of(self, change: Change, head: FormatRun) -> list[Finding]:
        """The findings of the same change with another head."""
        return self._replace(head=head).findings(change)

    def silenced(self, change: Change, found: Sequence[Finding]) -> list[Finding]:
        """Reports the records that the change silences, given its other findings in this root."""
        base, head = self.runs
        config = head.ctx.config
        before, after = asking(base.watch, head.watch)
        if not (after.asks and base.is_detected and head.is_detected):
            return []
        is_edited = any(document.path in change.files for document in before.documents)
        if not (is_edited or any(map(change.under, head.install.record_paths))):
            return []
        # Records that cannot be read only seem to be gone.
        if any(f.is_own and (f.rule.hides_others or f.rule.stands_alone) for f in found):
            return []
        from steward_core.claims.drift.silenced import silenced_records

        is_record = record_path_test([head.install], config)

        def is_code(path: str) -> bool:
            return not is_record(path) and counts(config, EVIDENCE_DRIFT.code, path)

        silenced = silenced_records(before, after, change, is_code, found)
        return with_state("introduced", head.adopt(silenced))

    def related(self, change: Change) -> list[Related]:
        return self.head.within_limits(lambda: self.head.related(self.base, change), [])

    def _edited(self, change: Change) -> set[str]:
        """The files with findings that the change edits, and does not only move with their root."""
        before, after = self.base.ctx.tree, self.head.ctx.tree
        paths = {finding.path for finding in self.head.findings} & change.files.keys()
        return {path for path in paths if before.entry(path) != after.entry(path)}

    def _hidden_at_base(self, at_base: list[Finding], change: Change) -> list[Finding]:
        """What the base would have shown in untouched files, had its broken files been repaired."""
        broken = {f.path for f in at_base if f.rule.hides_others and f.path in change.files}
        if not broken:
            return []
        repaired = self.base.ctx.tree.with_changes({p: change.files[p].after for p in broken})
        revealed, _, _ = match(at_base, self.base.of_tree(repaired).findings)
        return [finding for finding in revealed if finding.path not in change.files]


def find_pairs(contexts: ContextFactory, sides: Sides, change: Change) -> list[Pair]:
    """One pair for each format and root that is detected at the base or at the head."""
    sides.head.derive_markdown_files(sides.base, change.files)
    installs = find_installs(contexts.config, sides.base, sides.head)
    for old, (root, entry) in _moved_roots(installs, sides, change).items():
        moves = {join(old, each): join(root, each) for each in entry.record_paths}
        sides = sides._replace(base=_with_moves(sides.base, moves, sides.head))
        installs += [] if (root, entry) in installs else [Install(root, entry)]
    runs = (_runs(contexts, sides, change, root, entry) for root, entry in installs)
    return paired([(old, new) for old, new in runs if new.is_detected or old.is_detected], change)


def paired(runs: Sequence[tuple[FormatRun, FormatRun]], change: Change) -> list[Pair]:
    """Given each root and format before and after one change."""
    if not runs:
        return []

    def documents() -> Iterator[Document]:
        return (document for _, head in runs for document in head.watch.documents)

    screens = Screens(runs[0][0].ctx.tree, runs[0][1].ctx, change, documents)
    return [Pair(base, head, screens) for base, head in runs]


def _runs(
    contexts: ContextFactory, sides: Sides, change: Change, root: str, entry: FormatEntry
) -> tuple[FormatRun, FormatRun]:
    base = contexts.make(sides.base, root, sides.merge_base)
    upstream = contexts.make(sides.upstream, root, change.base_tip)
    head = replace(contexts.make(sides.head, root, change.head_tip), base=base, upstream=upstream)
    return FormatRun(entry, base), FormatRun(entry, head)


def _following_renames(findings: list[Finding], change: Change) -> list[Finding]:
    """Moves findings to their files' new paths, so that a rename does not make them new."""
    paths = {finding.path for finding in findings if not finding.record} & change.files.keys()
    renames = change.renames(path for path in paths if not change.files[path].after)
    return [replace(f, path=renames[f.path]) if f.path in renames else f for f in findings]


def _moved_roots(installs: list[Install], sides: Sides, change: Change) -> dict[str, Install]:
    """The installs that the change moves whole, by their old root. It may add the new root too."""
    folders = {path: each.root for each in installs for path in each.record_paths[:1]}
    gone = [path for path in folders if sides.base.exists(path) and not sides.head.exists(path)]
    if not gone:
        return {}
    planned = (
        find_installs(config_in(sides.head), sides.head) if CONFIG_PATH in change.files else []
    )
    targets = {path: each for each in installs + planned for path in each.record_paths[:1]}
    renames = change.renames(gone).items()
    return {
        folders[old]: targets[new]
        for old, new in renames
        if new in targets and not sides.base.exists(new)
    }


def _with_moves(base: Tree, moves: dict[str, str], head: Tree) -> Tree:
    """The base as if those paths had moved already."""
    made = {old: new for old, new in moves.items() if not head.exists(old)}
    return base.with_changes(
        dict.fromkeys(made) | {new: base.entry(old) for old, new in made.items()}
    )
