"""Words what a record has wrong, as a fact and with its fix."""

from collections.abc import Sequence
from dataclasses import replace

from steward_core.claims.citations import Cited
from steward_core.claims.diff import Snapshot
from steward_core.claims.fixes import MentionEdits, fixes_for
from steward_core.claims.slips import is_a_guess, is_often_meant
from steward_core.claims.stale import Broken, Stale
from steward_core.claims.watch import Watch
from steward_core.model.findings import Finding, Fix
from steward_core.quoting import quote, quote_all
from steward_core.rules.codes import EVIDENCE_DRIFT, REFERENCE_NOT_FOUND, STATEMENT_OUTDATED

THIS_PULL_REQUEST = "this pull request"
_MOST_LINES = 10  # named in a message


def fixes(watch: Watch, head: Snapshot, stale: Sequence[Stale]) -> list[Fix | None]:
    return fixes_for([_rewrite(watch, head, each) for each in stale])


def as_cited(stale: Stale) -> Cited:
    mentions = tuple(each.claim.mention for each in stale.each)
    return Cited(stale.record, stale.first.binding.target, mentions)


def describe(watch: Watch, stale: Stale, who: str) -> str:
    """What says it, and what `who`, a commit or this pull request, did to it."""
    kind, claim, binding, fate = stale.first
    target, ending = quote(binding.target), "s" if who == THIS_PULL_REQUEST else "d"
    file = fate.place or next(iter(binding.paths), "")
    place, lines = quote(f"{file}:{fate.line}" if fate.line else file), _lines(stale)
    if stale.record.id:
        source, s = stale.record.label, "s"
    else:
        listed = quote_all(lines, _MOST_LINES).replace("`", "")
        source, s = (f"Lines {listed}", "") if lines[1:] else (f"Line {listed}", "s")
    if fate.outcome == "not found":
        if fate.place:
            return f"{source} cite{s} the command {target}, which {place} does not define."
        guess = f" The nearest is {quote(fate.now)}." if fate.now else ""
        return f"{source} cite{s} {target}, which does not exist.{guess}"
    if fate.outcome == "differs":
        values = {"stated": quote(claim.mention.value or binding.value), "now": quote(fate.now)}
        to = " to" if who == THIS_PULL_REQUEST else ", and which is now"
        what = kind.differs.format(target=target, who=who, s=ending, to=to, place=place, **values)
        return f"{source} give{s} {what}."
    if fate.outcome == "moved":
        return f"{source} cite{s} {target}, which {who} move{ending} to {quote(fate.now)}."
    if fate.outcome == "touched":
        return f"{source} cite{s} {target}, which {who} change{ending} in {place}."
    if claim.was_in != stale.record.path and watch.ctx.tree.exists(binding.target):
        return f"This file has moved, which breaks its reference to {target}."
    return f"{source} cite{s} {target}{kind.gone.format(who=who, s=ending, place=place)}."


def next_step(watch: Watch, stale: Stale, fix: Fix | None) -> str:
    fate = stale.first.fate
    if fate.outcome == "moved" and (fix or stale.rule is EVIDENCE_DRIFT):
        return "Cite the new path."
    step = stale.rule.remedy
    if stale.rule in (EVIDENCE_DRIFT, STATEMENT_OUTDATED):  # these leave the how to the format
        mend = watch.advice(as_cited(stale)).mend
        step = f"{mend[0].upper()}{mend[1:]}."
    return f"{fate.remark} {step}".lstrip()


def finding(watch: Watch, stale: Stale, who: str, fix: Fix | None) -> Finding:
    rule, record, (kind, claim, binding, fate) = stale.rule, stale.record, stale.first
    message = f"{describe(watch, stale, who)} {next_step(watch, stale, fix)}"
    cites = min((each.fate.cites or _cited(each) for each in stale.each), key=len)
    subject = watch.subject(rule, record, binding.target)
    found = record.finding(rule, claim.mention.line, message, subject, fix=fix, cites=cites)
    found = replace(found, other_lines=tuple(_lines(stale)[1:]))
    is_unproven = kind.name in watch.unproven or not kind.is_proven
    is_unproven |= who != THIS_PULL_REQUEST and is_often_meant(claim, fate)
    if is_unproven and rule in (STATEMENT_OUTDATED, REFERENCE_NOT_FOUND):
        return replace(found, severity="notice")
    return found


def _lines(stale: Stale) -> list[int]:
    return list(dict.fromkeys(each.claim.mention.line for each in stale.each))


def _cited(broken: Broken) -> str:
    _, _, binding, fate = broken
    return (fate.place or binding.paths[0]) if fate.outcome == "differs" else binding.target


def _rewrite(watch: Watch, head: Snapshot, stale: Stale) -> MentionEdits:
    fixable = [each for each in stale.each if each.fate.now and each.claim.mention.written]
    spellings = [(each.claim.mention.line, _spelling(watch, head, each)) for each in fixable]
    fate = stale.first.fate
    description = f"Write {quote(fate.now)}" if fate.outcome == "differs" else ""
    return MentionEdits(stale.record.document, spellings, description)


def _spelling(watch: Watch, head: Snapshot, broken: Broken) -> tuple[str, str] | None:
    kind, claim, binding, fate = broken
    if claim.mention.pin:
        from steward_core.claims.pins.watch import respell_pin  # few records have pins

        return respell_pin(watch.ctx, claim.record, claim.mention, fate.now)
    is_frozen = any(line.number == claim.mention.line for line in claim.record.frozen)
    is_rewording = fate.outcome == "differs" or kind.name in ("name", "command")
    if is_rewording and is_frozen and not watch.may_correct:
        return None  # accepting it would break the format's own rule
    new = None if is_a_guess(fate) else kind.respell(head, claim, binding, fate)
    return (claim.mention.written, new) if new else None
