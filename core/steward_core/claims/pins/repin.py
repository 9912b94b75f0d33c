"""Pins the records that were re-read, or moves all stale pins that need no re-reading."""

import re
import shlex
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from steward_core.claims.citations import Cited, cited_paths
from steward_core.claims.drift.spans import Since, before_squash, changes_since
from steward_core.claims.fixes import line_edits
from steward_core.claims.pins.resolve import Pin, pins_of
from steward_core.claims.pins.rules import repin_command, repinned
from steward_core.claims.watch import Watch
from steward_core.git.history import Span
from steward_core.model.findings import Fix
from steward_core.quoting import plural, quote
from steward_core.records.anchors import shows_the_syntax
from steward_core.records.context import Context
from steward_core.records.record import Mention, Record
from steward_core.text.spans import mask_code

_MOST_COMMITS_NAMED = 10
_NOT_COMMITTED = "has changes that are not committed. Commit them first."


class Repinning(NamedTuple):
    fixes: list[Fix]
    vouched: list[str]  # for each new pin that passes over changes: a sentence, then their commits
    warnings: list[str]  # a sentence for each record that is re-pinned to code that contradicts it
    skipped: list[str]  # a sentence for each anchor that is left stale


class _Repin(NamedTuple):
    pin: Pin
    path: str
    commit: str


def known_names(watch: Watch) -> set[str]:
    """What may be named: a record by its ID, or any checked file by its path."""
    ids = {record.id for record in watch.records() if record.id}
    return ids | {document.path for document in watch.documents}


def chosen_pins(watch: Watch, names: Collection[str] | None) -> list[Pin]:
    """The pins in the named records and files, or for None all of them."""
    return [
        p for p in pins_of(watch) if names is None or p.owner in names or p.record.path in names
    ]


def repin(watch: Watch, names: Collection[str] | None, commits: Sequence[str]) -> Repinning:
    """Each pin moves to the first of `commits` that holds its path as it is now.

    With `names`, the cited files that have no pin get one. Without, it takes every pin, except
    where a person has to re-read the record.
    """
    ctx = watch.ctx
    chosen = chosen_pins(watch, names)
    starts = before_squash(ctx, (pin.as_baseline() for pin in chosen))
    chosen = [replace(p, since=b.commit, then=b.then) for p, b in zip(chosen, starts, strict=True)]
    stale = [pin for pin in chosen if pin.commit is None or pin.now is None or pin.has_drifted]
    changes = changes_since(ctx, [pin.as_baseline() for pin in stale])
    since = {pin: changes[pin.as_baseline()] for pin in stale}
    moves, skipped = [], []
    for pin in stale:
        path, is_current = since[pin].path, pin.since and pin.then and pin.then == pin.now
        why_not = _why_left(watch, pin, since[pin]) if names is None and not is_current else None
        commit = _first_holding(ctx, commits, path) if path and not is_current else None
        if path and commit and not why_not:
            moves.append(_Repin(pin, path, commit))
            continue
        # Naming the commit that an orphan counts from vouches for nothing, and hides no drift.
        if pin.is_orphaned and pin.since:
            moves.append(_Repin(pin, pin.cited, pin.since))
        if not is_current:
            cause = "is gone. Point the anchor at where the code went, and run this again."
            cause = _NOT_COMMITTED if path else cause
            skipped.append(_about(pin, why_not or cause))
    spellings = {move: _spelt(ctx, move) for move in moves}
    unspelt = (move for move, spelling in spellings.items() if not spelling)
    skipped += (_about(m.pin, f"must be edited by hand to {_as_anchor(m)}.") for m in unspelt)
    made = {move: spelling for move, spelling in spellings.items() if spelling}
    texts = [(m.pin.record.document, m.pin.citation.line, *s) for m, s in made.items()]
    added = []
    for cited, written in _unpinned(watch, names or ()):
        owner, path = quote(cited.record.id or cited.record.path), cited.path
        if commit := _first_holding(ctx, commits, path):
            new = _with_pin(written, ctx.history.abbreviate(commit))
            texts.append((cited.record.document, cited.line, written, new))
            added.append(f"{owner} is now asked about changes to {quote(path)}.")
        else:
            skipped.append(f"{owner} cites {quote(path)}, which {_NOT_COMMITTED}")
    edits = line_edits(texts)
    return Repinning(
        [Fix(path, "Re-pin it", (edit,)) for (path, _), edit in edits.items()],
        list(dict.fromkeys([*_vouched(ctx, made), *added])),
        list(dict.fromkeys(_contradicted(made, since))),
        list(dict.fromkeys(skipped)),
    )


def _unpinned(watch: Watch, names: Collection[str]) -> Iterator[tuple[Cited, str]]:
    """Each path that a named record cites without a pin, and the text that would take one.

    A folder changes too often, so it is pinned only in a record that cites no file. Likewise a
    path outside the watched lines, such as an ADR's Decision, only if those cite none.
    """
    ctx, own = watch.ctx, {document.path for document in watch.documents}
    named = (r for r in watch.records() if r.id in names or r.path in names)
    for record in (record for record in named if not watch.is_retired(record)):
        cited = [each for each in cited_paths(ctx, [record]) if each.path not in own]
        watched = [
            each._replace(citations=fit)
            for each in cited
            if (fit := tuple(c for c in each.citations if watch.watches(record, c, each.path)))
        ]
        cited = watched or cited
        files = [each for each in cited if not ctx.tree.is_folder(each.path)]
        for _, path, citations in files or cited:
            if any(citation.pin for citation in citations):
                continue
            places = ((c, _pinnable(record, c)) for c in citations if _takes_pin(record, c))
            if place := next(((c, text) for c, text in places if text), None):
                yield Cited(record, path, place[:1]), place[1]


def _takes_pin(record: Record, citation: Mention) -> bool:
    lines = record.syntax.pin_lines
    return not lines or any(line.number == citation.line for line in lines(record))


def _pinnable(record: Record, citation: Mention) -> str:
    """Its link target, code span or word. Empty for a path in a command, a diagram or an import."""
    line, written = record.document.prose[citation.line - 1], re.escape(citation.written)
    if not written or citation.form == "import" or shows_the_syntax(line):
        return ""
    if citation.is_link:
        found = re.search(rf"(?<=\]\(){written}(?:#[\w-]*+)?\)", line)
    else:
        found = re.search(rf"`{written}(?:[:#][\w:.-]++)?`", line)
        if not found and line.count(citation.written) == 1:
            found = re.search(rf"(?<!\S){written}(?=[,.;]?(?:\s|$))", mask_code(line))
    return found[0] if found else ""


def _with_pin(written: str, pin: str) -> str:
    return f"{written[:-1]}@{pin}`" if written.endswith("`") else f"{written}@{pin}"


def _why_left(watch: Watch, pin: Pin, since: Since) -> str | None:
    """Why `--all` leaves the pin, to follow "It cites X, which …"; None if it can move it."""
    if watch.is_retired(pin.record):
        return "has changed, but the record is retired, so its pin is history."
    if since.path is None or not since.needs_reading:
        return None
    if since.weight and since.weight.lost:
        return f"contradicts it. The change {since.weight.change}. Supersede the record."
    if since.weight:
        cause = f"has changed. The change {since.weight.change}"
    else:
        cause = "cannot be compared with what it was at the pin"
    return f"{cause}. Re-read the record, and if it holds, run {repin_command(pin)}."


def _first_holding(ctx: Context, commits: Sequence[str], path: str) -> str | None:
    entries = ctx.history.entries_at((commit, path) for commit in commits)
    now = ctx.tree.entry(path)
    return next((commit for (commit, _), entry in entries.items() if entry == now), None)


def _spelt(ctx: Context, move: _Repin) -> tuple[str, str] | None:
    pin, path, commit = move
    return repinned(ctx, pin.record, pin.citation, pin.cited, path, commit)


def _vouched(ctx: Context, moves: Collection[_Repin]) -> Iterator[str]:
    """Names the changes that each new pin passes over, and the command that shows them."""
    changed = [move for move in moves if move.commit != move.pin.since]
    changed = [move for move in changed if move.pin.then != ctx.tree.entry(move.path)]
    spans = {
        move: {Span(path, move.pin.since, move.commit) for path in (move.pin.cited, move.path)}
        for move in changed
        if move.pin.since
    }
    touching = ctx.history.changes_in({span for each in spans.values() for span in each})
    for move in changed:
        start = f"{quote(move.pin.owner)} now vouches for"
        ids = list(dict.fromkeys(id for s in sorted(spans.get(move, ())) for id in touching[s]))
        if not (ids and move.pin.since):
            yield f"{start} all of {quote(move.path)} as it is at `{move.commit[:7]}`."
            continue
        paths = dict.fromkeys([move.pin.cited, move.path])
        command = shlex.join(["git", "diff", move.pin.since[:12], move.commit[:12], "--", *paths])
        named = ctx.history.commits(ids[:_MOST_COMMITS_NAMED])
        lines = [f"{commit.id[:7]} {quote(commit.subject)}" for commit in named]
        lines += [f"and {len(ids) - len(named):,} more"] if len(ids) > len(named) else []
        count = plural(len(ids), "commit")
        yield "\n  ".join(
            [f"{start} {count} to {quote(move.path)} ({quote(command, 400)}):", *lines]
        )


def _contradicted(moves: Collection[_Repin], since: Mapping[Pin, Since]) -> Iterator[str]:
    """Warns where the new pin would hide that the record's subject has left the file."""
    for pin, path, commit in moves:
        weight = since[pin].weight
        if weight and weight.tier == "contradicted" and commit != pin.since:
            yield (
                f"{quote(pin.owner)} may not match {quote(path)}: the change since its old pin "
                f"{weight.change}. A new pin does not end that: the pull request will ask until "
                "the record is superseded, or someone with write access answers. If the code is "
                "now in another file, cite that file instead."
            )


def _about(pin: Pin, predicate: str) -> str:
    return f"{quote(pin.owner)} cites {quote(pin.cited)}, which {predicate}"


def _as_anchor(move: _Repin) -> str:
    return quote(f"{move.path}@{move.commit[:7]}")
