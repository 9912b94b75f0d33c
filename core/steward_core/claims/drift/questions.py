"""Asks about a pull request's changes to the code that records cite, in every format alike."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from steward_core.claims.citations import Cited, changed_under, is_glob_citation
from steward_core.claims.drift.moves import Move, where_code_went
from steward_core.claims.drift.spans import changes_since
from steward_core.claims.drift.weigh import Weight, weigh
from steward_core.claims.fixes import MentionEdits, fixes_for
from steward_core.claims.related import watched_paths
from steward_core.claims.watch import Baseline, Watch
from steward_core.limits import MAX_FILES_PER_FOLDER
from steward_core.model.findings import Drift, Finding, Fix, Rule
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.records.record import Record
from steward_core.rules.codes import EVIDENCE_DRIFT
from steward_core.text.digests import text_digest
from steward_core.text.file_types import is_source
from steward_core.text.normalize import words
from steward_core.text.paths import folders_above


class Lost(NamedTuple):
    """A cited path that a pull request deletes or renames."""

    cited: Cited
    new_path: str | None
    fix: Fix | None  # cites the new path instead


def wording_of(record: Record) -> str:
    """A digest of what a record says. Its layout, its place and its pins play no part."""
    said = f"{record.claim}\n{record.statement.text if record.statement else ''}"
    text = " ".join(words(re.sub("@[0-9a-f]{7,64}", "", said)))
    return text_digest(text)


def needs_a_person(watch: Watch, rule: Rule) -> bool:
    """Whether the team has made questions a gate, which no edit of a pin may open."""
    return rule is EVIDENCE_DRIFT and watch.ctx.config.rules.get(rule.code) == "error"


def for_content(cited: Cited) -> Cited | None:
    """With only the citations that ask about an edit, if there are any."""
    citations = tuple(each for each in cited.citations if each.watches == "content")
    return cited._replace(citations=citations) if citations else None


def edited_code(base: Watch, head: Watch, change: Change) -> Iterator[Finding]:
    """Reports each record whose cited code the pull request edits, with its tier."""
    named = watched_paths(head, change) if head.asks else []
    globbed = list(_globbed(head, change, named)) if head.asks == "globs" else []
    edited = _unchecked(base, head, change, [*named, *globbed])
    if not edited:
        return
    ctx, through_globs = head.ctx, set(globbed)
    revisions = change.revisions({each.path for each in edited})
    weights = {
        each: weigh(
            each.text,
            revisions[each.path],
            first_drift=ctx.config.drift == "all" or bool(baseline and baseline.is_strict),
            cited=each.path,
        )
        for each, baseline in edited.items()
    }
    # One question for each record, however many files its globs match.
    matched = (c for c in edited if c in through_globs and weights[c].tier != "minor")
    ranked = sorted(matched, key=lambda each: weights[each].tier == "contradicted")
    strongest = {each.record: each for each in ranked}.values()
    weights = {c: w for c, w in weights.items() if c not in through_globs or c in strongest}
    moves = where_code_went(ctx.tree.objects, change.files, weights)
    fixes = _fixes(head, moves)
    vouched = _pinned_midway(head, change, filter(None, edited.values()))
    vouched |= _corrected(base, change, weights)
    for each, weight in weights.items():
        # A new pin covers what came before it, but never a contradiction or a gate: see `silenced`.
        is_notice = (each.record, each.path) in vouched or weight.tier == "minor"
        if is_notice and not (edited[each] or each.record.id or head.is_lasting(each.record)):
            continue  # a working note is not updated to record nothing new
        found = question(head, each, weight, edited[each], moves.get(each), fixes.get(each))
        yield _as_notice(each.record, found) if is_notice else found


def lost_code(watch: Watch, change: Change, lost: Sequence[Lost]) -> Iterator[Finding]:
    """Reports each record whose cited path the pull request deletes or renames."""
    if not lost:
        return
    deleted = [each.cited for each in lost if not each.new_path and is_source(each.cited.path)]
    revisions = change.revisions({each.path for each in deleted if each.path in change.files})
    weights = {c: weigh(c.text, revisions[c.path]) for c in deleted if c.path in revisions}
    moves = where_code_went(watch.ctx.tree.objects, change.files, weights)
    fixes = _fixes(watch, moves)
    baselines = {(b.cited.record, b.cited.path): b for b in watch.baselines(change)}
    for cited, new_path, fix in lost:
        weight, move = weights.get(cited), moves.get(cited)
        what = f"renames it to {quote(new_path)}" if new_path else "deletes it"
        lines = weight.lines if weight and weight.tier != "minor" else ()
        if move:
            what, advice = f"{what} and {move.change}", _follow(watch, cited, move.citing)
        elif new_path:
            advice = _follow(watch, cited, "the new path")
        elif (weight and weight.lost) or needs_a_person(watch, EVIDENCE_DRIFT):
            advice = _for_a_person(watch, cited)
        else:
            advice = _follow(watch, cited, "where the code went")
        drift = Drift(cited.statement, what, advice=advice, tier="contradicted", lines=lines)
        drift = drift._replace(moved_to=move.path if move else new_path)
        baseline = baselines.get((cited.record, cited.path))
        yield _finding(watch, EVIDENCE_DRIFT, cited, drift, baseline, fix or fixes.get(cited))


def question(
    watch: Watch,
    cited: Cited,
    weight: Weight,
    baseline: Baseline | None = None,
    move: Move | None = None,
    fix: Fix | None = None,
) -> Finding:
    rule = watch.rule(cited.record, cited.citations[0], "touched") or EVIDENCE_DRIFT
    tier, change = weight.tier, weight.change
    if move:
        tier, change = tier if move.is_partial else "contradicted", move.change
        advice = _follow(watch, cited, move.citing)
    elif tier == "contradicted" or needs_a_person(watch, rule):
        advice = _for_a_person(watch, cited)
    else:
        mend, renew = watch.advice(cited)
        advice = f"If it holds, {renew}. If not, {mend}." if renew else f"If not, {mend}."
    drift = Drift(cited.statement, change, weight.path, weight.line, advice, tier=tier)
    drift = drift._replace(strength=weight.strength, lines=weight.lines)
    return _finding(watch, rule, cited, drift._replace(moved_to=move and move.path), baseline, fix)


def _unchecked(
    base: Watch, head: Watch, change: Change, named: Iterable[Cited]
) -> dict[Cited, Baseline | None]:
    """The edited paths that their record has not been checked against, with any baseline."""
    edited = [
        cited
        for cited in filter(None, map(for_content, named))
        if all(tree.exists(cited.path) for tree in head.ctx.trees)
        and (cited.citations[0].pin or not head.is_retired(cited.record))
    ]
    if not edited:
        return {}
    baselines = {(b.cited.record, b.cited.path): b for b in head.baselines(change)}
    reworded = _reworded(base, change, {c.record for c in edited if not c.citations[0].pin})
    found = {c: baselines.get((c.record, c.path)) for c in edited if c.record not in reworded}
    now = head.ctx.tree.entry
    return {cited: b for cited, b in found.items() if not (b and b.then == now(cited.path))}


def _reworded(base: Watch, change: Change, records: Collection[Record]) -> set[Record]:
    """The records whose words the base does not have. Their author has just read them."""
    edited = [record for record in records if record.path in change.files]
    ids = {record.id for record in edited}
    known = {_words(record) for record in base.records() if record.id in ids} if ids else set()
    return {record for record in edited if _words(record) not in known}


def _corrected(
    base: Watch, change: Change, weights: dict[Cited, Weight]
) -> set[tuple[Record, str]]:
    """What the pull request rewords to agree with its change, though it leaves the pin."""
    edited = [c for c, w in weights.items() if c.record.path in change.files and not w.lost]
    old: dict[tuple[object, str], list[Cited]] = {}
    for each in watched_paths(base, change) if edited else ():
        old.setdefault((each.record.id or each.record.path, each.path), []).append(each)
    return {
        (each.record, each.path)
        for each in edited
        if (earlier := old.get((each.record.id or each.record.path, each.path)))
        and all(weights[each].is_taken_up(was.text, each.text) for was in earlier)
    }


def _words(record: Record) -> tuple[str | None, ...]:
    return record.id, *words("\n".join(line.text for line in record.frozen or record.prose))


def _globbed(watch: Watch, change: Change, cited: Iterable[Cited]) -> Iterator[Cited]:
    """The changed files that a record cites only through a glob."""
    changed = cache(partial(changed_under, watch.ctx, change))
    named = {(each.record, each.path) for each in cited}
    for record in watch.records():
        for glob in filter(is_glob_citation, record.citations):
            for path in changed(glob.written)[:MAX_FILES_PER_FOLDER]:
                is_new = all((record, each) not in named for each in (path, *folders_above(path)))
                if is_new and watch.watches(record, glob, path):
                    yield Cited(record, path, (glob,))


def _pinned_midway(
    watch: Watch, change: Change, baselines: Iterable[Baseline]
) -> set[tuple[Record, str]]:
    """What was pinned within the pull request, where the later commits need no re-reading."""
    fresh = [b for b in baselines if b.commit and b.then and b.cited.record.path in change.files]
    if not fresh or watch.ctx.config.drift == "all":
        return set()
    own = {commit.id for commit in change.commits}
    since = changes_since(watch.ctx, [each for each in fresh if each.commit in own])
    return {b.cited[:2] for b, each in since.items() if not each.needs_reading}


def _follow(watch: Watch, cited: Cited, where: str) -> str:
    """The advice for code that has gone elsewhere. A new path needs a new baseline too."""
    mend, renew = watch.advice(cited)
    then = f" Then {renew}." if renew else ""
    return f"If it holds, cite {where}.{then} If not, {mend}."


def _for_a_person(watch: Watch, cited: Cited) -> str:
    mend, renew = watch.advice(cited)
    return (
        f"Unless it still holds, {mend}. If it does, someone with write access must say so on "
        f"the pull request{': a new pin does not end this' if renew else ''}."
    )


def _fixes(watch: Watch, moves: dict[Cited, Move]) -> dict[Cited, Fix | None]:
    """Moves the pins to the new file, where nothing that the record is about stays behind."""
    whole = {cited: move.path for cited, move in moves.items() if not move.is_partial}
    if not whole:
        return {}
    from steward_core.claims.pins.watch import respell_pin  # few records have pins

    rewrites = [
        MentionEdits(
            record.document,
            [(c.line, respell_pin(watch.ctx, record, c, path)) for c in citations if c.pin],
        )
        for (record, _, citations), path in whole.items()
    ]
    return dict(zip(whole, fixes_for(rewrites), strict=True))


def _finding(
    watch: Watch, rule: Rule, cited: Cited, drift: Drift, baseline: Baseline | None, fix: Fix | None
) -> Finding:
    record, path = cited.record, cited.path
    if drift.tier == "contradicted":
        lead = f"{record.label} {drift.contradiction}."
    else:
        lead = f"Does {record.label} still hold?"
    message = f"{lead} It rests on {quote(path)}, {drift.clause}. {drift.advice}"
    subject = watch.subject(rule, record, path)
    found = record.finding(rule, cited.line, message, subject, fix=fix, cites=path)
    pin = baseline.commit if baseline and cited.citations[0].pin else None
    found = replace(found, severity="warning", drift=drift._replace(pin=pin))
    if drift.tier == "minor" or record.stage == "retired":
        return _as_notice(record, found)
    found = replace(found, drift=drift._replace(pin=pin, wording=wording_of(record)))
    return _as_notice(record, found) if watch.is_retired(record) else found


def _as_notice(record: Record, finding: Finding) -> Finding:
    """Turns a question into a notice, which only says what changed."""
    assert finding.drift
    drift = finding.drift._replace(tier="minor", advice="")
    message = f"{record.label} rests on {quote(finding.cites)}, {drift.clause}."
    return replace(finding, severity="notice", message=message, drift=drift)
