"""Reports changes to the code that records cite, in the same words for every format."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from posixpath import splitext
from typing import NamedTuple

from steward_core.drift.outline import is_test_file
from steward_core.drift.revision import Revision
from steward_core.drift.weigh import Weight, weigh
from steward_core.model.findings import Drift, Finding, Fix, Rule
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.records.record import Record
from steward_core.rules.citations import Cited, Lost, PathReplacer, relocated
from steward_core.text.normalize import words

Advice = Callable[[Cited], str]  # what to do if the record holds, and if it does not

# How many other changed files are read in search of code that left a cited one.
_MAX_DESTINATIONS = 50


class _Move(NamedTuple):
    name: str | None  # of the code that moved
    path: str  # where it is now
    is_partial: bool  # the record is also about code that stayed


def usual_advice(_: Cited) -> str:
    return "If not, update the record or supersede it."


def wording_of(record: Record) -> str:
    """A digest of what a record says. Its layout, its place and its pins play no part."""
    import hashlib

    said = f"{record.claim}\n{record.statement.text if record.statement else ''}"
    text = " ".join(words(re.sub("@[0-9a-f]{7,64}", "", said)))
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]


def claim_of(cited: Cited) -> str:
    """The words that a change to the cited path is weighed against."""
    narrow = cited.citations[0].statement
    return f"{cited.record.title}\n{narrow}" if narrow else cited.record.claim


def code_drift(
    rule: Rule,
    ctx: Context,
    change: Change,
    cited: Iterable[Cited],
    advice: Advice = usual_advice,
    *,
    always: Callable[[Cited], bool] = lambda _: False,
    replacer: PathReplacer | None = None,
) -> Iterator[Finding]:
    """Reports each record whose cited code the pull request edits, with its tier.

    Where `always` holds, any real change is at least a first drift. With `replacer`, code that
    moved to another file comes with the fix that cites it there.
    """
    edited = [each for each in cited if _is_edited(each, ctx, change)]
    revisions = change.revisions({each.path for each in edited})
    weights = [
        weigh(
            claim_of(each),
            revisions[each.path],
            first_drift=ctx.config.drift == "all" or always(each),
            cited=each.path,
        )
        for each in edited
    ]
    moves = _moves(change, revisions, zip(edited, weights, strict=True))
    fixes = _fixes(ctx, moves, replacer)
    for each, weight in zip(edited, weights, strict=True):
        drift = _weighed(each, weight, advice(each))
        if move := moves.get(each):
            drift = _moved(drift, move, _afterwards(drift.advice))
        yield _finding(rule, each, drift, fixes.get(each))


def lost_code(
    rule: Rule,
    ctx: Context,
    change: Change,
    lost: Iterable[Lost],
    advice: Advice = usual_advice,
    replacer: PathReplacer | None = None,
) -> Iterator[Finding]:
    """Reports each record whose cited path the pull request deletes or renames, in their order."""
    lost = list(lost)
    deleted = [each.cited for each in lost if not each.new_path and _is_source(each.cited.path)]
    revisions = change.revisions({each.path for each in deleted if each.path in change.files})
    weights = {c: weigh(claim_of(c), revisions[c.path]) for c in deleted if c.path in revisions}
    moves = _moves(change, revisions, weights.items())
    fixes = _fixes(ctx, moves, replacer)
    for cited, new_path, fix in lost:
        what = f"renames it to {quote(new_path)}" if new_path else "deletes it"
        where = "the new path" if new_path else "where the code went"
        todo = f"If it holds, cite {where}. {_afterwards(advice(cited))}"
        drift = Drift(cited.statement, what, advice=todo, tier="contradicted", moved_to=new_path)
        if (weight := weights.get(cited)) and weight.tier != "minor":
            drift = replace(drift, lines=weight.lines)
        if move := moves.get(cited):
            drift = _moved(drift, move, _afterwards(advice(cited)))
            drift = replace(drift, change=f"{what} and {drift.change}")
        yield _finding(rule, cited, drift, fix or fixes.get(cited))


def told_apart(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Adds the title to the subject where there is no ID, since two notes may cite one path."""
    for found in findings:
        yield found if found.record else replace(found, subject=f"{found.subject} {found.title}")


def as_notice(record: Record, finding: Finding) -> Finding:
    """Turns a question about drift into a notice, which only says what changed."""
    assert finding.drift
    drift = replace(finding.drift, tier="minor", advice="")
    message = f"{record.label} rests on {quote(finding.cites)}, {drift.clause}."
    return replace(finding, severity="notice", message=message, drift=drift)


def _is_edited(cited: Cited, ctx: Context, change: Change) -> bool:
    is_watched = any(citation.watches == "content" for citation in cited.citations)
    trees = ctx.tree, (ctx.base or ctx).tree
    return (
        is_watched and bool(change.under(cited.path)) and all(t.exists(cited.path) for t in trees)
    )


def _weighed(cited: Cited, weight: Weight, advice: str) -> Drift:
    return Drift(
        cited.statement,
        weight.change,
        weight.path,
        weight.line,
        advice,
        tier=weight.tier,
        strength=weight.strength,
        lines=weight.lines,
    )


def _finding(rule: Rule, cited: Cited, drift: Drift, fix: Fix | None) -> Finding:
    record, path = cited.record, cited.path
    if drift.tier == "contradicted":
        lead = f"{record.label} {drift.contradiction}."
    else:
        lead = f"Does {record.label} still hold?"
    message = f"{lead} It rests on {quote(path)}, {drift.clause}. {drift.advice}"
    finding = record.finding(rule, cited.line, message, path, fix=fix, cites=path)
    if drift.tier == "minor" or record.stage == "retired":
        return as_notice(record, replace(finding, drift=drift))
    return replace(finding, severity="warning", drift=replace(drift, wording=wording_of(record)))


def _moves(
    change: Change,
    revisions: Mapping[str, Sequence[Revision]],
    weighed: Iterable[tuple[Cited, Weight]],
) -> dict[Cited, _Move]:
    """Where the code went, for each record whose subject has left the one file that it cites."""
    suspects = [
        (cited, weight.lines)
        for cited, weight in weighed
        if weight.needs_reading and cited.path in change.files
        if any(line.sign == "-" for line in weight.lines)
    ]
    if not suspects or len(change.files) < 2:
        return {}
    from steward_core.drift.moves import departure  # few changes get this far

    found = {c: departure(claim_of(c), revisions[c.path][0], lines) for c, lines in suspects}
    left = {cited: code for cited, code in found.items() if code}
    others = _destinations(change, {cited.path for cited in left}) if left else []
    return {
        cited: _Move(code.name, path, code.is_partial)
        for cited, code in left.items()
        if (path := code.destination(other for other in others if other.path != cited.path))
    }


def _destinations(change: Change, sources: set[str]) -> list[Revision]:
    """The changed files that code is likeliest to have gone to: of its language, and new."""
    suffixes = {splitext(path)[1] for path in sources}
    files = [
        (path, sides)
        for path, sides in change.files.items()
        if sides.after and _is_source(path) and not is_test_file(path)
    ]
    files.sort(key=lambda file: (splitext(file[0])[1] not in suffixes, bool(file[1].before)))
    return list(change.read(files[:_MAX_DESTINATIONS]).values())


def _is_source(path: str) -> bool:
    from steward_core.git.renames import is_source  # most changes remove nothing that is cited

    return is_source(path)


def _moved(drift: Drift, move: _Move, otherwise: str) -> Drift:
    name, path, is_partial = move
    return replace(
        drift,
        tier=drift.tier if is_partial else "contradicted",
        change=f"moves {quote(name) if name else 'that code'} to {quote(path)}",
        advice=f"If it holds, cite {quote(path)}{' too' * is_partial}. {otherwise}".strip(),
        moved_to=path,
    )


def _afterwards(advice: str) -> str:
    """The advice as it follows "If it holds, cite …". A new path needs a new pin too."""
    rest = advice.removeprefix("If it holds, ")
    return advice if rest == advice else f"Then {rest}"


def _fixes(
    ctx: Context, moves: Mapping[Cited, _Move], replacer: PathReplacer | None
) -> dict[Cited, Fix | None]:
    paths = [(cited, move.path) for cited, move in moves.items() if not move.is_partial]
    return {lost.cited: lost.fix for lost in relocated(ctx, paths, replacer)} if replacer else {}
