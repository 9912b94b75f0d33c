"""Checks what records cite: links, references, pins, and the code that a pull request changes."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace

from steward_core.formats.project_context import codes, evidence
from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.first_drift import awaiting_first_drift
from steward_core.formats.project_context.parse import key_of
from steward_core.formats.project_context.pins import Pin, chosen_path, distinct
from steward_core.model.findings import Drift, Finding
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.records.record import Citation, Record
from steward_core.rules.citations import (
    Cited,
    candidates,
    cited_paths,
    lost_paths,
    outside,
    replace_path,
)
from steward_core.rules.codes import EVIDENCE_DRIFT
from steward_core.rules.drift import as_notice, code_drift, lost_code
from steward_core.rules.links import broken_links
from steward_core.text.markdown import Line
from steward_core.text.paths import parent

_SHORTEST_PIN, _LONGEST_PIN = 7, 40
_BEFORE_PIN = r"(?:[:#][\w:.,()-]{1,100})?(?:>?\))?[`*]{0,3} {0,2}@ {0,2}[`*]{0,3}"
REPIN_ALL = "`context-steward repin --all | git apply`"


def check_links(facts: Facts) -> Iterator[Finding]:
    sound: set[tuple[str, str]] = set()  # many records of one folder link to the same file
    for page in facts.pages.values():
        folder, linked = parent(page.path), evidence.all_linked_paths(page.document)
        paths = [
            Line(c.line, c.readings[0]) for c in linked if (folder, c.readings[0]) not in sound
        ]
        if not paths:
            continue
        broken = list(broken_links(facts.ctx, page.path, paths))
        sound |= {(folder, path) for _, path in paths} - {(folder, x.written) for x in broken}
        seen: set[tuple[str, str]] = set()
        for line, written, target in broken:
            if (key := (page.name_at(line), target)) not in seen:
                seen.add(key)
                yield _broken_link(page.record_at(line), line, written, target)


def check_references(facts: Facts) -> Iterator[Finding]:
    for page in facts.pages.values():
        for line, reference in page.bad_references:
            shape = evidence.SCHEMES[reference.partition(":")[0]][1]
            message = (
                f"{quote(page.name_at(line))} cites {quote(reference)}. Write it as `{shape}`."
            )
            yield page.report(codes.INVALID_REFERENCE, line, message, reference)


def check_pins(facts: Facts) -> Iterator[Finding]:
    for pin in distinct(facts.pins):
        if pin.has_drifted:
            yield _drifted(facts, pin)
        if pin.is_mistyped or (pin.is_orphaned and facts.ctx.history.is_complete):
            yield _unverifiable(facts, pin)


def check_edited_code(base: Facts, head: Facts, change: Change) -> Iterator[Finding]:
    """Reports pins whose code the pull request edits, even those that had already drifted."""
    edited = distinct(p for p in head.pins if change.under(p.cited) and p.now not in (None, p.then))
    if not edited:
        return
    awaiting = awaiting_first_drift(base, edited, change)
    pins = {(pin.owner, pin.cited, pin.record.path): pin for pin in reversed(edited)}
    answered = _pinned_midway(head.ctx, edited, change)
    findings = code_drift(
        EVIDENCE_DRIFT,
        head.ctx,
        change,
        [pin.as_cited() for pin in edited],
        lambda cited: _advice(head, change, pins[_key(cited)]),
        always=lambda cited: (cited.record.id or cited.record.path, cited.path) in awaiting,
        replacer=_replace_anchor_path,
    )
    for finding in findings:
        pin = pins[finding.record or finding.path, finding.subject, finding.path]
        finding = _completed(head, pin.record, finding, pin.since)
        yield as_notice(pin.record, finding) if pin in answered else finding


def check_lost_paths(base: Facts, head: Facts, change: Change) -> Iterator[Finding]:
    """Reports cited paths that the pull request deletes or renames. A rename comes with its fix."""
    if not change.deletes_files:
        return
    ctx = head.ctx
    pins = [pin for pin in head.pins if pin.now is None and change.under(pin.cited)]
    groups: dict[tuple[Record, str, bool], list[Citation]] = {}
    for record, path, citations in [*(p.as_cited() for p in pins), *_unpinned(base, head, change)]:
        for citation in citations:
            groups.setdefault((record, path, citation.is_link), []).append(citation)
    pinned = {(pin.record, pin.cited): pin for pin in pins}
    gone = [Cited(record, path, tuple(each)) for (record, path, _), each in groups.items()]
    asked = []
    for lost in lost_paths(ctx, change, gone, _replace_anchor_path):
        record, path, (first, *_) = lost.cited
        if first.is_link:
            moved = lost.new_path and f"This pull request moves it to {quote(lost.new_path)}."
            pin = pinned.get((record, path)) if first.pin else None
            then = f" Then {_repin_step(change, pin)}." if pin else ""
            advice = f"{moved} Link to that.{then}" if moved else ""
            yield replace(
                _broken_link(record, first.line, first.readings[0], path, advice), fix=lost.fix
            )
        else:
            asked.append(lost)

    def advice_for(cited: Cited) -> str:
        pin = pinned.get((cited.record, cited.path))
        return _advice(head, change, pin) if pin else _otherwise(head, cited)

    findings = lost_code(EVIDENCE_DRIFT, ctx, change, asked, advice_for, _replace_anchor_path)
    for ((record, path, _), _, _), finding in zip(asked, findings, strict=True):
        pin = pinned.get((record, path))
        yield _completed(head, record, finding, pin.since if pin else None)


def repinned(
    ctx: Context, record: Record, citation: Citation, old: str | None, path: str, commit: str
) -> tuple[str, str] | None:
    """An anchor's text, and that text rewritten to cite `path` at `commit`; None if it cannot be.

    `old` is the path that it cites now, which says where the path starts among the other words.
    """
    pin, line = citation.pin or "", record.document.lines[citation.line - 1]
    readings = (each for each in citation.readings if each in line)
    known = (each for each in readings if old in ctx.candidates(evidence.unformatted(each)))
    written = citation.written if citation.is_link else next(known, citation.written)
    # Underscores are taken along, since beside a path they would read as part of it.
    anchor = rf"(_{{0,2}}){re.escape(written)}({_BEFORE_PIN}){re.escape(pin)}(_*+)"
    found = re.search(anchor, line)
    moved = (
        replace_path(ctx, record, citation._replace(written=written), path) if path != old else None
    )
    if not found or (path != old and not moved):
        return None
    new_pin = ctx.history.abbreviate(commit, min(max(len(pin), _SHORTEST_PIN), _LONGEST_PIN))
    return found[0], f"{found[1]}{moved[1] if moved else written}{found[2]}{new_pin}{found[3]}"


def repin_arguments(pin: Pin) -> tuple[str, ...]:
    return ("--root", pin.root, pin.owner) if pin.root and pin.record.id else (pin.owner,)


def repin_command(pin: Pin) -> str:
    """The command that re-pins it. People paste this into a shell, so its names are quoted."""
    return quote(f"context-steward repin {shlex.join(repin_arguments(pin))} | git apply", 400)


def what_happened(pin: Pin) -> str:
    """Completes "It cites X, which …"."""
    if pin.now is None:
        return "no longer exists" if pin.then else "does not exist"
    return "has changed" if pin.then else "did not exist at its pin"


def _replace_anchor_path(
    ctx: Context, record: Record, citation: Citation, path: str
) -> tuple[str, str] | None:
    """Rewrites a citation for its new path. A pin moves to the head, where that path exists."""
    if not citation.pin:
        return replace_path(ctx, record, citation, path)
    if ctx.tip and _is_committed(ctx, path):
        return repinned(ctx, record, citation, chosen_path(ctx, record, citation), path, ctx.tip)
    return None


def _unpinned(base: Facts, head: Facts, change: Change) -> Iterator[Cited]:
    """Every plain link to a path that is gone, and the code that settled evidence names."""
    ctx = head.ctx
    for page in head.pages.values():
        for link in evidence.all_linked_paths(page.document):
            record = page.record_at(link.line)
            paths = [] if link.pin else candidates(ctx, record, link)
            if paths and change.under(paths[0]) and not any(map(ctx.tree.exists, paths)):
                yield Cited(record, paths[0], (link,))
    parts = [part for page in head.own_pages for part in page.parts]
    gone = [each for each in cited_paths(ctx, parts, change) if not ctx.tree.exists(each.path)]
    # A record that is written along with the deletion already knows of it.
    before = [part for page in base.own_pages for part in page.parts] if gone else []
    known = {(key_of(each.record), each.path) for each in cited_paths(base.ctx, before, change)}
    for record, path, citations in outside(gone, head.path("")):
        plain = tuple(each for each in citations if not (each.pin or each.is_link))
        if plain and (key_of(record), path) in known:
            yield Cited(record, path, plain)


def _broken_link(record: Record, line: int, written: str, target: str, advice: str = "") -> Finding:
    rule = codes.BROKEN_RELATIVE_LINK
    message = f"{record.label} links to {quote(written)}, which does not exist."
    return record.finding(rule, line, f"{message} {advice or rule.remedy}", target, cites=target)


def _pinned_midway(ctx: Context, edited: list[Pin], change: Change) -> set[Pin]:
    """The pins set within the pull request whose later commits need no re-reading."""
    fresh = [pin for pin in edited if pin.then and pin.record.path in change.files]
    own = {commit.id for commit in change.commits} if fresh else set()
    if not (fresh := [pin for pin in fresh if pin.since in own]) or ctx.config.drift == "all":
        return set()
    from steward_core.formats.project_context.pin_history import changes_since  # rarely needed

    return {pin for pin, since in changes_since(ctx, fresh).items() if not since.needs_reading}


def _key(cited: Cited) -> tuple[str, str, str]:
    return cited.record.id or cited.record.path, cited.path, cited.record.path


def _advice(head: Facts, change: Change, pin: Pin) -> str:
    return f"If it holds, {_repin_step(change, pin)}. {_otherwise(head, pin.as_cited())}"


def _repin_step(change: Change, pin: Pin) -> str:
    """The advice to re-pin. A pin can only name committed code, so that may have to come first."""
    return f"{'' if change.is_committed else 'commit the code and '}run {repin_command(pin)}"


def _otherwise(head: Facts, cited: Cited) -> str:
    if cited.record.id is None:
        return "If not, correct it."
    free = head.next_free_id(cited.record.id)
    return f"If not, supersede it{f' (next free ID: {quote(free)})' if free else ''}."


def _completed(facts: Facts, record: Record, finding: Finding, commit: str | None) -> Finding:
    """Adds the pin's commit. It becomes a notice if the entry or its detail record is retired."""
    finding = replace(finding, drift=finding.drift and replace(finding.drift, pin=commit))
    return as_notice(record, finding) if facts.is_retired(record) else finding


def _drifted(facts: Facts, pin: Pin) -> Finding:
    if pin.now is None:
        advice = (
            f"Point the anchor at where the code went and run {repin_command(pin)}, "
            "or supersede the record."
        )
    else:
        first = "" if _is_committed(facts.ctx, pin.cited) else "commit the code and "
        advice = f"If the record still holds, {first}run {repin_command(pin)}."
    record = pin.record
    return EVIDENCE_DRIFT.at(
        record.path,
        pin.citation.line,
        f"{record.label} rests on {quote(pin.cited)}, which {what_happened(pin)}. {advice}",
        record=record.id,
        title=record.title,
        subject=pin.cited,
        cites=pin.cited,
        severity="notice" if facts.is_retired(record) else "warning",
        drift=Drift(
            pin.as_cited().statement if facts.ctx.base else "", advice=advice, pin=pin.since
        ),
    )


def _unverifiable(facts: Facts, pin: Pin) -> Finding:
    if pin.is_mistyped:
        cause = f"{_mistake(pin.written)}: a pin is 7 to 40 lower-case digits of a commit's hash"
    elif facts.ctx.history.graph.matches(pin.written):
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
    base = facts.ctx.base
    is_rebased = base and pin.is_orphaned and pin.then not in (None, base.tree.entry(pin.cited))
    return replace(finding, severity="notice") if is_rebased else finding


def _is_committed(ctx: Context, path: str) -> bool:
    tip = ctx.tip
    return bool(tip and ctx.history.entries_at([(tip, path)])[tip, path] == ctx.tree.entry(path))


def _mistake(pin: str) -> str:
    if pin.lower().strip("0123456789abcdef"):
        return "is not a hash"
    if len(pin) < _SHORTEST_PIN:
        return "is too short"
    return "is too long" if len(pin) > _LONGEST_PIN else "has capital letters"
