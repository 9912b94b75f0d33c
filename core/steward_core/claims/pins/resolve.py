"""Resolves anchors against history: the commit that each names, and what the path held there."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from steward_core.claims.citations import Cited, candidates, chosen
from steward_core.claims.watch import Baseline, Watch, has_pin_in_prose
from steward_core.git.objects import Entry
from steward_core.records.anchors import unformatted
from steward_core.records.context import Context
from steward_core.records.record import VALID_PIN, Mention, Record
from steward_core.text.paths import name_of

# `owner/repo`, perhaps after a host: with `@sha`, that is how GitHub names a commit elsewhere.
_REPOSITORY = re.compile(r"(?:[a-z0-9-]++(?:\.[a-z0-9-]++)++/)?[A-Za-z0-9-]++/[\w.-]++")


@dataclass(frozen=True, eq=False)
class Pin:
    record: Record
    citation: Mention
    cited: str  # from the repository's root
    commit: str | None  # None when the pin names no single commit
    # The commit that it counts from: `commit`, or else the one that brought the pin in. None for a
    # mistyped pin, for an orphan that is not committed yet, and for any orphan in a shallow clone.
    since: str | None
    then: Entry | None  # what the path held at `since`
    now: Entry | None
    repin_arguments: tuple[str, ...]

    @property
    def written(self) -> str:
        return self.citation.pin or ""

    @property
    def owner(self) -> str:
        """The record's ID, or else the citing file."""
        return self.record.id or self.record.path

    @property
    def is_mistyped(self) -> bool:
        return not VALID_PIN.fullmatch(self.written)

    @property
    def is_orphaned(self) -> bool:
        """Whether it names no single commit here, as after a squash, a rebase or a cherry-pick."""
        return self.commit is None and not self.is_mistyped

    @property
    def is_broken_link(self) -> bool:
        return self.citation.is_link and self.now is None

    @property
    def has_drifted(self) -> bool:
        differs = self.now is None or self.now != self.then
        return self.since is not None and differs and not self.is_broken_link

    def as_cited(self) -> Cited:
        return Cited(self.record, self.cited, (self.citation,))

    def as_baseline(self) -> Baseline:
        is_squashed, repin = self.is_orphaned, self.repin_arguments
        return Baseline(
            self.as_cited(), self.then, self.since, is_squashed=is_squashed, repin=repin
        )


def pins_of(watch: Watch) -> list[Pin]:
    # Copies of a watch share its `records`.
    known = watch.ctx.computed(_by_records)
    if watch.records not in known:
        known[watch.records] = _resolve(watch.ctx, _anchors(watch))
    return known[watch.records]


def chosen_path(ctx: Context, record: Record, anchor: Mention) -> str | None:
    """The path that an anchor means, going by the trees alone."""
    here = chosen(anchor, candidates(ctx, record, anchor), *ctx.trees)
    return here or _missing_path(ctx, record, anchor)


def repin_arguments(ctx: Context, record: Record) -> tuple[str, ...]:
    """What names the record to `repin`. An ID needs its root where there can be several."""
    is_ambiguous = record.id and ctx.config.roots != (".",)
    return (*(("--root", ctx.root or ".") if is_ambiguous else ()), record.id or record.path)


def distinct(pins: Iterable[Pin]) -> list[Pin]:
    """One pin for each thing that a record cites, however often it does."""
    found: dict[tuple[object, ...], Pin] = {}
    for pin in pins:
        version = pin.commit or pin.written
        found.setdefault((pin.record.path, pin.owner, pin.cited, version, pin.is_broken_link), pin)
    return list(found.values())


def _by_records(_: Context) -> dict[object, list[Pin]]:
    return {}


def _anchors(watch: Watch) -> Iterable[tuple[Record, Mention]]:
    if watch.anchors:
        return watch.anchors()
    pinned = watch.records_of(lambda document: document.parsed(has_pin_in_prose))
    return ((record, each) for record in pinned for each in record.citations if each.pin)


def _resolve(ctx: Context, anchors: Iterable[tuple[Record, Mention]]) -> list[Pin]:
    """Resolves them all in one look-up, and leaves out the text that only looks like an anchor."""
    if not ctx.history.git:
        return []
    cited = [(r, c, _commit_of(ctx, c), candidates(ctx, r, c)) for r, c in anchors]
    past = ctx.history.entries_at((c, path) for _, _, c, paths in cited if c for path in paths)
    pins, doubtful = [], set()
    for record, citation, commit, paths in cited:
        known = (
            p for p in paths if (commit and past[commit, p]) or chosen(citation, [p], *ctx.trees)
        )
        path = next(known, None)
        if guess := None if path else _missing_path(ctx, record, citation):
            path = guess
        if path:
            then, now = past.get((commit, path)) if commit else None, ctx.tree.entry(path)
            pins.append(
                Pin(record, citation, path, commit, commit, then, now, repin_arguments(ctx, record))
            )
            # Where nobody was told to write pins, `name.js@1234567` may mean anything.
            is_expected = record.syntax.pin_lines and not _may_be_repository(ctx, citation)
            if guess and not commit and not is_expected:
                doubtful.add(pins[-1])
    # Only a name with an extension is worth a search of the history.
    files = {pin.cited for pin in doubtful if "." in name_of(pin.cited)}
    was_here = ctx.history.last_touches(ctx.tip, files) if files else {}
    return _with_arrivals(ctx, [p for p in pins if p not in doubtful or p.cited in was_here])


def _with_arrivals(ctx: Context, pins: list[Pin]) -> list[Pin]:
    """Makes each orphaned pin count from the commit that brought it in."""
    orphans = [pin for pin in pins if pin.is_orphaned]
    if not (orphans and ctx.history.is_complete):
        return pins
    from steward_core.claims.pins.arrivals import WrittenPin, arrivals  # rarely needed

    anchors = {pin: WrittenPin.of(pin.record, pin.citation) for pin in orphans}
    found = arrivals(ctx, set(anchors.values()))
    since = {pin: found[anchor].id for pin, anchor in anchors.items() if anchor in found}
    past = ctx.history.entries_at((commit, pin.cited) for pin, commit in since.items())
    # One that is not committed yet will count from the commit that this tree becomes.
    counted = {pin: replace(pin, then=pin.now) for pin in orphans}
    for pin, commit in since.items():
        then = past[commit, pin.cited]
        # A path that was never there has not drifted: the pin is merely unverifiable.
        counted[pin] = replace(pin, since=commit, then=then) if then or pin.now else pin
    return [counted.get(pin, pin) for pin in pins]


def _commit_of(ctx: Context, citation: Mention) -> str | None:
    pin = citation.pin or ""
    return ctx.history.resolve(pin) if VALID_PIN.fullmatch(pin) else None


def _missing_path(ctx: Context, record: Record, citation: Mention) -> str | None:
    """What an anchor means when no tree has its path; None if it is then no anchor."""
    if citation.is_link:
        return next(iter(candidates(ctx, record, citation)), None)
    path = unformatted(citation.written)
    # An absolute path that the repository lacks is one on somebody's computer.
    is_path = ("." in path or "/" in path) and not path.startswith(("/", "@"))
    is_anchor = is_path and VALID_PIN.fullmatch(citation.pin or "")
    return next(iter(ctx.candidates(path)), None) if is_anchor else None


def _may_be_repository(ctx: Context, citation: Mention) -> bool:
    owner, _, name = citation.written.partition("/")
    is_our_file = "." in name and ctx.locate(owner)
    return not (citation.is_link or is_our_file) and bool(_REPOSITORY.fullmatch(citation.written))
