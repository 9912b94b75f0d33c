"""Checks pins, lists them for the weekly review, and rewrites them."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from steward_core.claims.drift.questions import needs_a_person
from steward_core.claims.drift.weekly import drift_items, what_happened
from steward_core.claims.fixes import spelt_as_before
from steward_core.claims.pins.resolve import Pin, distinct, pins_of
from steward_core.claims.watch import Watch
from steward_core.git.tree import Tree
from steward_core.model.findings import Drift, Finding
from steward_core.model.weekly import WeeklyDrift, WeeklyItem
from steward_core.quoting import quote
from steward_core.records.anchors import unformatted
from steward_core.records.context import Context
from steward_core.records.record import Mention, Record
from steward_core.rules import codes
from steward_core.rules.codes import EVIDENCE_DRIFT
from steward_core.rules.weekly import line_origins, with_origin
from steward_core.text.paths import name_of

_SHORTEST_PIN, _LONGEST_PIN = 7, 40
_BEFORE_PIN = r"(?:[:#][\w:.,()-]{1,100})?(?:>?\))?[`*]{0,3} {0,2}@ {0,2}[`*]{0,3}"
REPIN_ALL = "`context-steward repin --all | git apply`"


def check_pins(watch: Watch) -> Iterator[Finding]:
    for pin in distinct(pins_of(watch)):
        if pin.has_drifted:
            yield _drifted(watch, pin)
        if pin.is_mistyped or (pin.is_orphaned and watch.ctx.history.is_complete):
            yield _unverifiable(watch, pin)


def with_settled_as_notices(watch: Watch, found: list[Finding]) -> list[Finding]:
    """For one tree: a pin that the weekly review asks nothing about is only old.

    A format that has pins of its own defines any change under one as a warning.
    """
    if watch.ctx.config.drift == "all" or needs_a_person(watch, EVIDENCE_DRIFT):
        return found
    added = (pin for pin in distinct(pins_of(watch)) if not pin.record.syntax.pin_lines)
    pins = [p for p in added if p.has_drifted and p.now and is_committed(watch.ctx, p.cited)]
    items = drift_items(watch, [pin.as_baseline() for pin in pins]) if pins else ()
    settled = {(pin.record.path, pin.citation.line, pin.cited) for pin in pins}
    settled -= {(item.path, item.line, item.cites) for item in items if item.is_waiting}
    return [
        replace(f, severity="notice") if f.drift and (f.path, f.line, f.cites) in settled else f
        for f in found
    ]


def orphan_items(watch: Watch) -> Iterator[WeeklyItem]:
    """The pins that name no commit, unless they are listed as drift."""
    ctx = watch.ctx
    pins = distinct(pins_of(watch)) if ctx.history.is_complete else []
    pins = [p for p in pins if not (p.commit or p.has_drifted or watch.is_retired(p.record))]
    origins = line_origins(ctx, ((pin.record.path, pin.citation.line) for pin in pins))
    for pin in (pin for pin in pins if pin.now):
        record, origin = pin.record, origins.get((pin.record.path, pin.citation.line))
        summary = (
            f"Its pin on {quote(pin.cited)}, `{pin.written}`, is not a commit in this history."
        )
        step = f"Re-read it. If it holds, run {repin_command(pin)}."
        item = WeeklyItem(
            codes.EVIDENCE_UNVERIFIABLE.code,
            record.path,
            pin.citation.line,
            record.title or record.id or name_of(record.path),
            f"{summary} It was added in `{origin.id[:7]}`." if origin else summary,
            f"Run {REPIN_ALL}." if pin.since else step,
            record=record.id,
            subject=pin.cited,
            cites=pin.cited,
            owner=record.owner,
            since=origin.authored_on if origin else None,
            is_extra=True,
            # Its code is as it was when the pin came in, so there is nothing to read.
            drift=WeeklyDrift(repin=pin.repin_arguments) if pin.since else None,
        )
        yield with_origin(ctx, item, origin) if origin else item


def repinned(
    ctx: Context, record: Record, citation: Mention, old: str | None, path: str, commit: str
) -> tuple[str, str] | None:
    """An anchor's text, and that text rewritten to cite `path` at `commit`; None if it cannot be.

    `old` is the path that it cites now, which says where the path starts among the other words.
    """
    pin, line = citation.pin or "", record.document.lines[citation.line - 1]
    readings = (each for each in citation.readings if each in line)
    known = (each for each in readings if old in ctx.candidates(unformatted(each)))
    written = citation.written if citation.is_link else next(known, citation.written)
    # Underscores are taken along, since beside a path they would read as part of it.
    anchor = rf"(_{{0,2}}){re.escape(written)}({_BEFORE_PIN}){re.escape(pin)}(_*+)"
    found = re.search(anchor, line)
    moved = (
        written
        if path == old
        else spelt_as_before(ctx, record, citation._replace(written=written), path)
    )
    if not (found and moved):
        return None
    new_pin = ctx.history.abbreviate(commit, min(max(len(pin), _SHORTEST_PIN), _LONGEST_PIN))
    return found[0], f"{found[1]}{moved}{found[2]}{new_pin}{found[3]}"


def repin_command(pin: Pin) -> str:
    return command_for(pin.repin_arguments)


def command_for(arguments: Sequence[str]) -> str:
    """People paste this into a shell, so its names are quoted."""
    return quote(f"context-steward repin {shlex.join(arguments)} | git apply", 400)


def _drifted(watch: Watch, pin: Pin) -> Finding:
    if pin.now is None:
        advice = (
            f"Point the anchor at where the code went and run {repin_command(pin)}, "
            "or supersede the record."
        )
    else:
        first = "" if is_committed(watch.ctx, pin.cited) else "commit the code and "
        advice = f"If the record still holds, {first}run {repin_command(pin)}."
    record, fate = pin.record, what_happened(pin.as_baseline(), bool(pin.now))
    return EVIDENCE_DRIFT.at(
        record.path,
        pin.citation.line,
        f"{record.label} rests on {quote(pin.cited)}, which {fate}. {advice}",
        record=record.id,
        title=record.title,
        subject=watch.subject(EVIDENCE_DRIFT, record, pin.cited),
        cites=pin.cited,
        severity="notice" if watch.is_retired(record) else "warning",
        drift=Drift(
            pin.as_cited().statement if watch.ctx.base else "", advice=advice, pin=pin.since
        ),
    )


def _unverifiable(watch: Watch, pin: Pin) -> Finding:
    if pin.is_mistyped:
        cause = f"{_mistake(pin.written)}: a pin is 7 to 40 lower-case digits of a commit's hash"
    elif watch.ctx.history.graph.matches(pin.written):
        cause = "fits more than one commit"
    else:
        cause = "is no commit in this history"
    if pin.since:
        advice = f"It counts from `{pin.since[:7]}`, which brought it in. Run {REPIN_ALL}."
    elif pin.now is None:
        advice = f"Point the anchor at a path that exists, and run {repin_command(pin)}."
    else:
        advice = f"If the record still holds, run {repin_command(pin)}."
    message = (
        f"{pin.record.label} pins {quote(pin.cited)} to `{pin.written}`, which {cause}. {advice}"
    )
    rule, subject = codes.EVIDENCE_UNVERIFIABLE, f"{pin.cited}@{pin.written}"
    finding = pin.record.finding(rule, pin.citation.line, message, subject, cites=pin.cited)
    # A pull request that pinned its own change, and was then rebased, has done nothing wrong.
    base = watch.ctx.base
    is_rebased = base and pin.is_orphaned and pin.then not in (None, base.tree.entry(pin.cited))
    return replace(finding, severity="notice") if is_rebased else finding


def is_committed(ctx: Context, path: str) -> bool:
    tree = ctx.computed(_committed_tree)
    return tree is not None and tree.entry(path) == ctx.tree.entry(path)


def _committed_tree(ctx: Context) -> Tree | None:
    return ctx.history.tree(ctx.history.commits([ctx.tip])[0]) if ctx.tip else None


def _mistake(pin: str) -> str:
    if pin.lower().strip("0123456789abcdef"):
        return "is not a hash"
    if len(pin) < _SHORTEST_PIN:
        return "is too short"
    return "is too long" if len(pin) > _LONGEST_PIN else "has capital letters"
