"""Reads each root at the merge base and at the head, and blames the difference."""

from dataclasses import dataclass, replace

from steward_core.engine.attribution import attribute, match, with_state
from steward_core.engine.footprint import signed_places
from steward_core.engine.reading import Reader, Reading
from steward_core.findings import Finding
from steward_core.formats.change import Change
from steward_core.formats.entry import FormatEntry
from steward_core.git.tree import Tree
from steward_core.text.paths import join
from steward_core.verdict import Related


@dataclass(frozen=True)
class Sides:
    merge_base: str | None
    base: Tree  # at the merge base
    head: Tree
    upstream: Tree  # at the base branch's tip


@dataclass(frozen=True)
class Pair:
    base: Reading
    head: Reading

    def findings(self, change: Change) -> list[Finding]:
        base, head = self.base, self.head
        at_head = head.findings
        of_change = head.adopt(head.format.check_change(base.facts, head.facts, change))
        if alone := [finding for finding in of_change if finding.rule.stands_alone]:
            return with_state("introduced", alone)
        at_base = base.findings if base.is_claimed else []
        hidden = self._hidden_at_base(at_base, change)
        found = attribute([*at_base, *hidden], at_head, change.files, of_change)
        if any(f.rule.hides_others and f.state == "introduced" for f in found):
            return [f for f in found if f.state != "fixed"]  # they may only be out of sight
        # What was never reported cannot have been fixed.
        unseen = {finding.identity for finding in hidden}
        return [f for f in found if not (f.state == "fixed" and f.identity in unseen)]

    def related(self, change: Change) -> list[Related]:
        return list(self.head.format.related(self.base.facts, self.head.facts, change))

    def _hidden_at_base(self, at_base: list[Finding], change: Change) -> list[Finding]:
        """What the base would have shown in untouched files, had its broken files been mended."""
        broken = {f.path for f in at_base if f.rule.hides_others and f.path in change.files}
        if not broken:
            return []
        mended = self.base.site.tree.with_changes({p: change.files[p].after for p in broken})
        revealed, _, _ = match(at_base, self.base.of_tree(mended).findings)
        return [finding for finding in revealed if finding.path not in change.files]


def claimed_pairs(reader: Reader, sides: Sides, change: Change) -> list[Pair]:
    """A format claims a pull request when it claims the base or the head."""
    places = signed_places(reader.config, sides.base, sides.head)
    sides = replace(sides, base=_with_moved_roots(places, sides, change))
    pairs = (_pair(reader, sides, change, root, entry) for root, entry in places)
    return [pair for pair in pairs if pair.head.is_claimed or pair.base.is_claimed]


def _pair(reader: Reader, sides: Sides, change: Change, root: str, entry: FormatEntry) -> Pair:
    base = reader.site(sides.base, root, sides.merge_base)
    upstream = reader.site(sides.upstream, root, change.base_tip)
    head = replace(reader.site(sides.head, root, change.head_tip), base=base, upstream=upstream)
    return Pair(Reading(entry, base), Reading(entry, head))


def _with_moved_roots(places: list[tuple[str, FormatEntry]], sides: Sides, change: Change) -> Tree:
    """The base, with records that move whole to another root already there: none was removed."""
    base = sides.base
    homes = {join(root, home) for root, entry in places for home in entry.homes}
    gone = [home for home in homes if base.exists(home) and not sides.head.exists(home)]
    fresh = {home for home in homes if sides.head.exists(home) and not base.exists(home)}
    for old, new in change.renames(gone).items() if gone and fresh else ():
        if new in fresh:
            base = base.with_changes({old: None, new: base.entry(old)})
    return base
