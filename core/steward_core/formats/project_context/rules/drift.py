"""The drift that a pull request causes by editing a cited path, and whether it is worth reading."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from steward_core.drift.layout import is_layout_only
from steward_core.drift.weigh import Revision, weigh
from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.pins import Pin, distinct
from steward_core.formats.project_context.rules.evidence import drift_finding, statement_of
from steward_core.git.diff import FileChange
from steward_core.model.findings import Drift, Finding
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.rules.drift import drift_message


def check_caused_drift(base: Facts, head: Facts, change: Change) -> Iterator[Finding]:
    """Pins that had already drifted count too, or one version bump would deafen a record."""
    edited = distinct(p for p in head.pins if change.under(p.cited) and p.now not in (None, p.then))
    if edited:
        revisions = change.revisions(pin.cited for pin in edited)
        behind = _already_behind(base, edited, change)
        for pin in edited:
            yield _edited(head, pin, revisions[pin.cited], (pin.owner, pin.cited) not in behind)


def _edited(head: Facts, pin: Pin, revisions: Sequence[Revision], is_first: bool) -> Finding:
    statement = statement_of(pin)
    weight = weigh(pin.record.claim if pin.record else statement, revisions, first_drift=is_first)
    advice = f"If it holds, re-pin it after merging. {otherwise(head, pin)}"
    finding = ask(head, pin, Drift(statement, weight.change, weight.path, weight.line, advice))
    return finding if weight.worth_reading else replace(finding, severity="notice")


def ask(head: Facts, pin: Pin, drift: Drift) -> Finding:
    message = drift_message(pin.page.name_at(pin.anchor.line), pin.cited, drift)
    return drift_finding(head, pin, message, drift)


def otherwise(head: Facts, pin: Pin) -> str:
    if pin.record is None:
        return "If not, correct it."
    free = head.next_free_id(pin.record.id)
    return f"If not, supersede it{f' (next free ID: {quote(free)})' if free else ''}."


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
        history = base.ctx.history
        written = history.last_touches(base.ctx.tip, {pin.page.path for pin in orphans})
        keys = {p: (written[p.page.path].id, p.cited) for p in orphans if p.page.path in written}
        then = history.entries_at(keys.values())
        behind |= {(pin.owner, pin.cited) for pin, key in keys.items() if then[key] != pin.now}
    return behind
