"""Moves the stale pins of a record that was re-read, and reports the pins that a change moves."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.drift import repin_command, repinned
from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.pins import Pin, distinct
from steward_core.git.diff import diff
from steward_core.git.history import History, Span
from steward_core.git.tree import Tree
from steward_core.model.findings import Finding, Fix, Rule
from steward_core.quoting import plural, quote, quote_all
from steward_core.records.change import Change
from steward_core.records.record import Record
from steward_core.rules.citations import line_edits
from steward_core.text.normalize import same_words

_PIN = re.compile(r"@[0-9A-Za-z]++")
_MOST_COMMITS_NAMED = 3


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
    from steward_core.rules.weekly import line_origins  # spares `check` the import

    ctx = facts.ctx
    named = (pin for pin in facts.pins if pin.owner in names or pin.record.path in names)
    stale = [pin for pin in named if pin.commit is None or pin.now is None or pin.has_drifted]
    paths = _current_paths(facts, stale)
    origins = line_origins(ctx, ((p.record.path, p.citation.line) for p in stale if not p.commit))
    rewrites, skipped = [], []
    for pin in stale:
        path, origin = paths.get(pin), origins.get((pin.record.path, pin.citation.line))
        choices = [origin.id, *commits] if origin and not pin.commit else commits
        commit = _first_holding(facts, choices, path) if path else None
        moved = None if path == pin.cited else path
        if commit and (rewrite := repinned(ctx, pin.record, pin.citation, moved, commit)):
            rewrites.append((pin.record.document, pin.citation.line, *rewrite))
        else:
            cause = "has changes that are not committed" if path and not commit else "is gone"
            skipped.append(f"{quote(pin.owner)} cites {quote(pin.cited)}, which {cause}.")
    edits = line_edits(rewrites).items()
    return Repinning([Fix(path, "Re-pin it", (e,)) for (path, _), e in edits], skipped)


def _first_holding(facts: Facts, commits: Sequence[str], path: str) -> str | None:
    entries = facts.ctx.history.entries_at((commit, path) for commit in commits)
    now = facts.ctx.tree.entry(path)
    return next((commit for (commit, _), entry in entries.items() if entry == now), None)


def _current_paths(facts: Facts, pins: Sequence[Pin]) -> Mapping[Pin, str]:
    """Follows a path that is gone to where it was moved."""
    from steward_core.git.renames import Renames  # spares `check` the import

    tree, history = facts.ctx.tree, facts.ctx.history
    paths = {pin: pin.cited for pin in pins if pin.now}
    for pin in pins:
        if pin.commit and pin.then and not pin.now:
            then = Tree(tree.objects, history.commits([pin.commit])[0].tree)
            if new := Renames(tree.objects, diff(then, tree)).find([pin.cited]).get(pin.cited):
                paths[pin] = new
    return paths


def check_new_pins(base: Facts, head: Facts, change: Change) -> Iterator[Finding]:
    touched = distinct(pin for pin in head.pins if pin.commit and pin.record.path in change.files)
    old = {(pin.owner, pin.cited, pin.commit) for pin in base.pins}
    new = [pin for pin in touched if (pin.owner, pin.cited, pin.commit) not in old]
    if not new:
        return
    own_commits = {commit.id for commit in change.commits}
    for pin in new:
        if pin.commit in own_commits:
            message = (
                f"pins {quote(pin.cited)} to `{pin.written}`, a commit of this pull request. "
                f"If a squash or rebase orphans it, run {repin_command(pin)} after merging."
            )
            yield _notice(codes.EVIDENCE_PIN_UNMERGED, pin, message)
    yield from _repinned(head.ctx.history, _moved(base, head, new))


def _moved(base: Facts, head: Facts, new: Sequence[Pin]) -> list[tuple[Pin, Pin]]:
    """Each pin that replaces another, in a record that is otherwise as it was."""
    kept = {(pin.owner, pin.cited, pin.written) for pin in head.pins}
    dropped = {
        (p.owner, p.cited): p for p in base.pins if (p.owner, p.cited, p.written) not in kept
    }
    pairs = ((dropped.get((pin.owner, pin.cited)), pin) for pin in new)
    is_same = cache(lambda was, now: same_words(_wording(*was), _wording(*now)))
    return [(old, pin) for old, pin in pairs if old and is_same(_extent(old), _extent(pin))]


def _extent(pin: Pin) -> tuple[Record, int, int]:
    record, line = pin.record, pin.citation.line
    return (record, line, line) if record.kind == "note" else (record, record.line, record.end)


def _wording(record: Record, first: int, last: int) -> str:
    return _PIN.sub("", "\n".join(record.document.lines[first - 1 : last]))


def _repinned(history: History, moves: list[tuple[Pin, Pin]]) -> Iterator[Finding]:
    spans = {n: Span(n.cited, o.commit, n.commit) for o, n in moves if o.commit and n.commit}
    changes = history.changes_in(set(spans.values()))
    for old, new in moves:
        commits = changes[spans[new]] if new in spans else None
        if commits:
            named = history.commits(commits[:_MOST_COMMITS_NAMED])
            subjects = [f"{commit.id[:7]} {commit.subject}" for commit in named]
            listed = quote_all(subjects + commits[_MOST_COMMITS_NAMED:], _MOST_COMMITS_NAMED)
            vouched = f"That vouches for {plural(len(commits), 'commit')} to it: {listed}."
        elif commits is None:
            vouched = (
                "The old commit is unknown, so that vouches for the path as it is at the new one."
            )
        else:
            vouched = "No later commit to it lies between the two."
        moved = f"moves its pin on {quote(new.cited)} from `{old.written}` to `{new.written}`"
        yield _notice(codes.EVIDENCE_REPINNED, new, f"{moved}, with the same text. {vouched}")


def _notice(rule: Rule, pin: Pin, predicate: str) -> Finding:
    message = f"{pin.record.label} {predicate}"
    return pin.record.finding(rule, pin.citation.line, message, pin.cited, cites=pin.cited)
