"""Drifted and orphaned pins in the standing review, dated from history."""

from collections.abc import Iterator
from dataclasses import replace

from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.pins import Pin, distinct
from steward_core.formats.project_context.rules.evidence import repin_command, what_happened
from steward_core.git.history import Span
from steward_core.model.weekly import WeeklyItem
from steward_core.quoting import plural, quote


def pin_items(facts: Facts) -> Iterator[WeeklyItem]:
    history, tip = facts.ctx.history, facts.ctx.tip
    pins = [pin for pin in distinct(facts.pins) if not facts.is_withdrawn(pin.record)]
    spans = {p: Span(p.cited, p.commit, tip) for p in pins if p.has_drifted and p.commit and tip}
    changes = history.changes_in(set(spans.values()))
    for pin in pins:
        if pin in spans:
            yield _drifted(facts, pin, changes[spans[pin]])
        elif pin.commit is None and history.is_complete and pin.now:
            summary = (
                f"Its pin on {quote(pin.cited)}, `{pin.anchor.pin}`, is no commit in this history."
            )
            step = f"Re-read it. If it holds, run {repin_command(pin)}."
            yield replace(_item("evidence-unverifiable", pin, summary, step), is_extra=True)


def _drifted(facts: Facts, pin: Pin, commits: list[str]) -> WeeklyItem:
    since = min(map(facts.ctx.history.graph.committed_on, commits), default=None)
    summary = f"It rests on {quote(pin.cited)}, which {what_happened(pin)}"
    summary += f" ({plural(len(commits), 'commit')}, since {since})." if commits else "."
    how = f"run {repin_command(pin)}" if pin.now else "point its anchor at where the code went"
    step = f"Re-read it. If it holds, {how}. If not, {'supersede' if pin.record else 'correct'} it."
    return replace(_item("evidence-drift", pin, summary, step), since=since)


def _item(kind: str, pin: Pin, summary: str, next_step: str) -> WeeklyItem:
    record = pin.record
    return WeeklyItem(
        kind,
        pin.page.path,
        pin.anchor.line,
        record.title if record else pin.page.name_at(pin.anchor.line),
        summary,
        next_step,
        record=record.declared_id if record else None,
        subject=pin.cited,
        cites=pin.cited,
        owner=record.owner if record else None,
    )
