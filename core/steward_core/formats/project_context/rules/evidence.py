"""Pins that have drifted, or that name no commit."""

import shlex
from collections.abc import Iterator
from dataclasses import replace

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.layout import FOLDER
from steward_core.formats.project_context.pins import Pin, distinct
from steward_core.model.findings import Drift, Finding
from steward_core.quoting import quote
from steward_core.rules.codes import EVIDENCE_DRIFT
from steward_core.text.markdown import collapse

_MOST_QUOTED = 2000


def check_pins(facts: Facts) -> Iterator[Finding]:
    for pin in distinct(facts.pins):
        if pin.has_drifted:
            yield _drifted(facts, pin)
        elif pin.commit is None and facts.ctx.history.is_complete:
            yield _unverifiable(facts, pin)


def drift_finding(facts: Facts, pin: Pin, message: str, drift: Drift) -> Finding:
    """A record that no longer applies is not worth re-reading, so its drift is only a notice."""
    finding = pin.page.report(EVIDENCE_DRIFT, pin.anchor.line, message, pin.cited)
    return replace(
        finding,
        severity="notice" if facts.is_withdrawn(pin.record) else "warning",
        cites=pin.cited,
        drift=replace(drift, pin=pin.commit),
    )


def statement_of(pin: Pin) -> str:
    return (
        pin.record.gist
        if pin.record
        else collapse(pin.page.document.lines[pin.anchor.line - 1][:_MOST_QUOTED])
    )


def repin_command(pin: Pin) -> str:
    """For a message. People paste it into a shell, so what the repository names is quoted."""
    root = pin.page.path.partition(f"{FOLDER}/")[0].rstrip("/") if pin.record else ""
    names = [*(["--root", root] if root else []), pin.owner]
    return quote(f"context-steward repin {shlex.join(names)} | git apply", 400)


def what_happened(pin: Pin) -> str:
    """Completes "It cites X, which …"."""
    if pin.now is None:
        return "no longer exists" if pin.then else "does not exist"
    return "has changed" if pin.then else "did not exist at its pin"


def _drifted(facts: Facts, pin: Pin) -> Finding:
    if pin.now is None:
        advice = "Point the anchor at where the code went, or supersede the record."
    else:
        advice = f"If the record still holds, run {repin_command(pin)}."
    name = quote(pin.page.name_at(pin.anchor.line))
    message = f"{name} rests on {quote(pin.cited)}, which {what_happened(pin)}. {advice}"
    statement = statement_of(pin) if facts.ctx.base else ""
    return drift_finding(facts, pin, message, Drift(statement, advice=advice))


def _unverifiable(facts: Facts, pin: Pin) -> Finding:
    is_ambiguous = bool(facts.ctx.history.graph.matches(pin.anchor.pin))
    cause = "fits more than one commit" if is_ambiguous else "is no commit in this history"
    message = (
        f"{quote(pin.page.name_at(pin.anchor.line))} pins {quote(pin.cited)} to "
        f"`{pin.anchor.pin}`, which {cause}. If the record still holds, run {repin_command(pin)}."
    )
    subject = f"{pin.cited}@{pin.anchor.pin}"
    finding = pin.page.report(codes.EVIDENCE_UNVERIFIABLE, pin.anchor.line, message, subject)
    return replace(finding, cites=pin.cited)
