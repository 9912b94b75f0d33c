"""Asks whether a record still holds, in the same words for every format."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from steward_core.drift.weigh import weigh
from steward_core.model.findings import Drift, Finding, Rule
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.rules.citations import Cited, Lost, lost_paths
from steward_core.rules.codes import EVIDENCE_DRIFT

Advice = Callable[[Cited], str]  # what to do if the record holds, and if it does not


def usual_advice(_: Cited) -> str:
    return "If not, update the record or supersede it."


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
) -> Iterator[Finding]:
    """Asks about each record whose cited code the pull request edits.

    It is a warning if the change touches what the record talks about, and otherwise a notice.
    Where `always` holds, any change but one of layout is a warning.
    """
    edited = [each for each in cited if _is_edited(each, ctx, change)]
    revisions = change.revisions({each.path for each in edited})
    for each in edited:
        weight = weigh(claim_of(each), revisions[each.path], first_drift=always(each))
        drift = Drift(
            each.statement,
            weight.change,
            weight.path,
            weight.line,
            advice(each),
            tier=weight.tier,
            strength=weight.strength,
            lines=weight.lines,
        )
        yield _question(rule, each, drift)


def lost_code(rule: Rule, lost: Iterable[Lost], advice: Advice = usual_advice) -> Iterator[Finding]:
    """Asks about each record whose cited code the pull request deletes or moves."""
    for cited, new_path, fix in lost:
        what = f"renames it to {quote(new_path)}" if new_path else "deletes it"
        where = "the new path" if new_path else "where the code went"
        todo = f"If it holds, cite {where}. {advice(cited)}"
        drift = Drift(cited.statement, what, advice=todo, tier="contradicted", moved_to=new_path)
        yield replace(_question(rule, cited, drift), fix=fix)


def check_cited_code(ctx: Context, change: Change, cited: Sequence[Cited]) -> Iterator[Finding]:
    """All of the above as `evidence-drift`, for a format with no codes of its own for it."""
    yield from code_drift(EVIDENCE_DRIFT, ctx, change, cited)
    yield from lost_code(EVIDENCE_DRIFT, lost_paths(ctx, change, cited))


def told_apart(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Adds the title to the subject where there is no ID, since two notes may cite one path."""
    for found in findings:
        yield found if found.record else replace(found, subject=f"{found.subject} {found.title}")


def _is_edited(cited: Cited, ctx: Context, change: Change) -> bool:
    is_watched = any(citation.watches == "content" for citation in cited.citations)
    trees = ctx.tree, (ctx.base or ctx).tree
    return (
        is_watched and bool(change.under(cited.path)) and all(t.exists(cited.path) for t in trees)
    )


def _question(rule: Rule, cited: Cited, drift: Drift) -> Finding:
    record, path = cited.record, cited.path
    message = f"Does {record.label} still hold? It rests on {quote(path)}, {drift.clause}."
    finding = record.finding(rule, cited.line, f"{message} {drift.advice}", path, cites=path)
    is_asked = drift.tier != "minor" and record.stage != "retired"
    return replace(finding, severity="warning" if is_asked else "notice", drift=drift)
