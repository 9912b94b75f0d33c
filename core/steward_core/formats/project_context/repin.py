"""Pins a record's drifted and orphaned anchors afresh, for someone who has re-read it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.pins import Pin
from steward_core.formats.project_context.rewriting import line_edits, repinned
from steward_core.git.diff import diff
from steward_core.git.renames import Renames
from steward_core.git.tree import Tree
from steward_core.model.findings import Fix
from steward_core.quoting import quote
from steward_core.rules.weekly import line_origins


class Repinning(NamedTuple):
    fixes: list[Fix]
    skipped: list[str]  # a sentence for each anchor that cannot be pinned


def known_names(facts: Facts) -> set[str]:
    """What may be named: a record by its ID, or any checked file by its path."""
    return facts.ids | {page.path for page in facts.pages.values()}


def repin(facts: Facts, names: Collection[str], commits: Sequence[str]) -> Repinning:
    """Each pin moves to the first of `commits` that holds the path as it is now.

    An orphaned pin first tries the commit that brought it in, which is usually the very squash
    that orphaned it.
    """
    ctx = facts.ctx
    named = (pin for pin in facts.pins if pin.owner in names or pin.page.path in names)
    stale = [pin for pin in named if pin.commit is None or pin.now is None or pin.has_drifted]
    paths = _current_paths(facts, stale)
    origins = line_origins(ctx, ((p.page.path, p.anchor.line) for p in stale if not p.commit))
    rewrites, skipped = [], []
    for pin in stale:
        path, origin = paths.get(pin), origins.get((pin.page.path, pin.anchor.line))
        choices = [origin.id, *commits] if origin and not pin.commit else commits
        commit = _first_holding(facts, choices, path) if path else None
        if path and commit and (rewrite := repinned(ctx, pin, path, commit)):
            rewrites.append(rewrite)
        else:
            cause = "has changes that are not committed" if path and not commit else "is gone"
            skipped.append(f"{quote(pin.owner)} cites {quote(pin.cited)}, which {cause}.")
    edits = line_edits(rewrites).items()
    return Repinning([Fix(page.path, "Pin it afresh", (e,)) for (page, _), e in edits], skipped)


def _first_holding(facts: Facts, commits: Sequence[str], path: str) -> str | None:
    entries = facts.ctx.history.entries_at((commit, path) for commit in commits)
    now = facts.ctx.tree.entry(path)
    return next((commit for (commit, _), entry in entries.items() if entry == now), None)


def _current_paths(facts: Facts, pins: Sequence[Pin]) -> Mapping[Pin, str]:
    """Follows a path that is gone to where it was moved."""
    tree, history = facts.ctx.tree, facts.ctx.history
    paths = {pin: pin.cited for pin in pins if pin.now}
    for pin in pins:
        if pin.commit and pin.then and not pin.now:
            then = Tree(tree.objects, history.commits([pin.commit])[0].tree)
            if new := Renames(tree.objects, diff(then, tree)).find([pin.cited]).get(pin.cited):
                paths[pin] = new
    return paths
