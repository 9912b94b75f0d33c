"""What has happened to a pinned path since its pin."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from steward_core.drift.weigh import Weight, weigh
from steward_core.formats.project_context.pins import Pin
from steward_core.git.diff import diff
from steward_core.git.renames import Renames
from steward_core.git.tree import Tree
from steward_core.records.change import MAX_FILES_PER_FOLDER, edits_between, read_edits
from steward_core.records.context import Context
from steward_core.rules.drift import claim_of


class SincePin(NamedTuple):
    path: str | None  # where the cited path is now; None if it is gone
    weight: Weight | None = None  # of all its changes together; None if they cannot be weighed

    @property
    def needs_reading(self) -> bool:
        return self.weight is None or self.weight.needs_reading


def changes_since(ctx: Context, pins: Collection[Pin]) -> dict[Pin, SincePin]:
    """Follows each pin's path to where it is now, and weighs the difference against the record."""
    objects, paths = ctx.tree.objects, _current_paths(ctx, pins)
    edits = {
        pin: edits_between(objects, path, pin.then, ctx.tree.entry(path))
        for pin, path in paths.items()
        if pin.then
    }
    edits = {pin: each for pin, each in edits.items() if len(each) <= MAX_FILES_PER_FOLDER}
    read = read_edits(objects, {edit for each in edits.values() for edit in each})
    weights = {
        pin: weigh(claim_of(pin.as_cited()), [read[edit] for edit in each], cited=paths[pin])
        for pin, each in edits.items()
    }
    return {pin: SincePin(paths.get(pin), weights.get(pin)) for pin in pins}


def _current_paths(ctx: Context, pins: Collection[Pin]) -> dict[Pin, str]:
    paths = {pin: pin.cited for pin in pins if pin.now}
    gone: dict[str, list[Pin]] = {}
    for pin in pins:
        if pin.since and pin.then and not pin.now:
            gone.setdefault(pin.since, []).append(pin)
    for commit, tree in _trees(ctx, gone).items():
        moves = Renames(tree.objects, diff(tree, ctx.tree)).find({p.cited for p in gone[commit]})
        paths |= {pin: moves[pin.cited] for pin in gone[commit] if pin.cited in moves}
    return paths


def _trees(ctx: Context, commits: Iterable[str]) -> dict[str, Tree]:
    return {c.id: Tree(ctx.tree.objects, c.tree) for c in ctx.history.commits(commits)}
