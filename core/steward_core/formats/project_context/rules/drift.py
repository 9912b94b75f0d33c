"""The drift that a pull request causes, and whether it is worth reading."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from steward_core.drift.layout import is_layout_only
from steward_core.drift.weigh import Revision, weigh
from steward_core.findings import Drift, Finding, Fix
from steward_core.formats.change import Change
from steward_core.formats.drift import drift_message
from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.pins import Pin, anchor_edits, distinct, respelled
from steward_core.formats.project_context.rules.evidence import drift_finding, statement_of
from steward_core.formats.project_context.rules.text import broken_link
from steward_core.git.diff import FileChange
from steward_core.quoting import quote


def check_caused_drift(base: Facts, head: Facts, change: Change) -> Iterator[Finding]:
    """Pins that had already drifted count too, or one version bump would deafen a record."""
    hit = [p for p in head.pins if change.under(p.cited) and (p.now is None or p.now != p.then)]
    gone, edited = [pin for pin in hit if pin.now is None], distinct(pin for pin in hit if pin.now)
    if gone:
        yield from _gone(head, gone, change)
    if edited:
        revisions = change.revisions(pin.cited for pin in edited)
        behind = _already_behind(base, edited, change)
        for pin in edited:
            yield _edited(head, pin, revisions[pin.cited], (pin.owner, pin.cited) not in behind)


def _edited(head: Facts, pin: Pin, revisions: Sequence[Revision], is_first: bool) -> Finding:
    statement = statement_of(pin)
    weight = weigh(pin.record.claim if pin.record else statement, revisions, first_drift=is_first)
    advice = f"If it holds, re-pin it after merging. {_otherwise(head, pin)}"
    finding = _asked(head, pin, Drift(statement, weight.change, weight.path, weight.line, advice))
    return finding if weight.worth_reading else replace(finding, severity="notice")


def _gone(head: Facts, pins: list[Pin], change: Change) -> Iterator[Finding]:
    renames = change.renames(pin.cited for pin in pins)
    fixes = _rename_fixes(head, pins, renames)
    for pin in distinct(pins):
        new, fix = renames.get(pin.cited), fixes.get((pin.page.path, pin.owner, pin.cited))
        if pin.is_broken_link:
            advice = f"This pull request moves it to {quote(new)}." if new else ""
            finding = broken_link(pin.page, pin.anchor.line, pin.anchor.path, pin.cited, advice)
        else:
            what = f"renames it to {quote(new)}" if new else "deletes it"
            where = "the new path" if new else "where the code went"
            advice = f"If it holds, point its anchor at {where}. {_otherwise(head, pin)}"
            finding = _asked(head, pin, Drift(statement_of(pin), what, advice=advice))
        yield replace(finding, fix=fix)


def _asked(head: Facts, pin: Pin, drift: Drift) -> Finding:
    message = drift_message(pin.page.name_at(pin.anchor.line), pin.cited, drift)
    return drift_finding(head, pin, message, drift)


def _otherwise(head: Facts, pin: Pin) -> str:
    if pin.record is None:
        return "If not, correct it."
    free = head.next_free_id(pin.record.id)
    return f"If not, supersede it{f' (next free ID: {quote(free)})' if free else ''}."


def _rename_fixes(
    head: Facts, pins: list[Pin], renames: Mapping[str, str]
) -> dict[tuple[str, str, str], Fix]:
    """The new path did not exist at the old pin, so the corrected anchor is pinned to the head."""
    site, tip = head.site, head.site.tip
    if not tip:
        return {}
    committed = site.history.entries_at((tip, path) for path in renames.values())
    anchors: dict[Pin, str] = {}
    for pin in pins:
        new = renames.get(pin.cited)
        written = respelled(site, pin, new) if new else None
        if new and written and committed[tip, new] == site.tree.entry(new):
            anchors[pin] = f"{written}@{site.history.abbreviate(tip, len(pin.anchor.pin))}"
    fixes: dict[tuple[str, str, str], Fix] = {}
    for pin, edit in anchor_edits(anchors).items():
        key = (pin.page.path, pin.owner, pin.cited)
        edits = dict.fromkeys([*(fixes[key].edits if key in fixes else ()), edit])
        fixes[key] = Fix(pin.page.path, f"Cite {quote(anchors[pin])}", tuple(edits))
    return fixes


def _already_behind(base: Facts, edited: Sequence[Pin], change: Change) -> set[tuple[str, str]]:
    """The (record, path) pairs that had drifted before this pull request.

    A pin that a squash orphaned is taken to have been current when its own file last changed.
    """
    wanted = {(pin.owner, pin.cited) for pin in edited}
    before = [pin for pin in base.pins if (pin.owner, pin.cited) in wanted]
    drifted = [pin for pin in before if pin.has_drifted]
    # A formatter's run must not use up the warning that a record's first real drift earns.
    so_far = change.read({(pin.cited, FileChange(pin.then, pin.now)) for pin in drifted})
    reformatted = {(path, sides.before) for (path, sides), r in so_far.items() if is_layout_only(r)}
    behind = {(pin.owner, pin.cited) for pin in drifted if (pin.cited, pin.then) not in reformatted}
    if orphans := [pin for pin in before if pin.commit is None]:
        history = base.site.history
        written = history.last_touches(base.site.tip, {pin.page.path for pin in orphans})
        keys = {p: (written[p.page.path].id, p.cited) for p in orphans if p.page.path in written}
        then = history.entries_at(keys.values())
        behind |= {(pin.owner, pin.cited) for pin, key in keys.items() if then[key] != pin.now}
    return behind
