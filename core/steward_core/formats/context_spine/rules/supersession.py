"""The links between a decision and the one that replaces it."""

from collections.abc import Iterator, Mapping, Sequence

from steward_core.formats.context_spine.codes import SUPERSESSION_BROKEN
from steward_core.formats.context_spine.decisions import LINKS, Decision
from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote, quote_all

_MOST_SUCCESSORS = 20


def check(decisions: Sequence[Decision]) -> Iterator[Finding]:
    by_id = {decision.id: decision for decision in reversed(decisions)}
    successors: dict[str, list[str]] = {}
    for decision in decisions:
        if decision.status in ("Accepted", "Superseded"):
            for id in decision.named("Supersedes"):
                successors.setdefault(id, []).append(decision.id)
    fixes = {id: _retirement(by_id[id], ids) for id, ids in successors.items() if id in by_id}
    for decision in decisions:
        yield from _check_names(decision, by_id)
        if decision.status == "Superseded" and not decision.named("Superseded by"):
            yield _unreplaced(
                decision, fixes.get(decision.id) if by_id[decision.id] is decision else None
            )
        for id in decision.named("Supersedes") if decision.status == "Accepted" else ():
            if id in by_id and by_id[id].status == "Accepted":
                yield _still_accepted(decision, id, fixes[id])


def _check_names(decision: Decision, known: Mapping[str, Decision]) -> Iterator[Finding]:
    for label in LINKS:
        for id in decision.named(label):
            if id not in known:
                message = (
                    f"{quote(decision.id)} has {quote(id)} under `{label}:`, but there is no such "
                    "decision. Correct the ID, or record the decision."
                )
                line, subject = decision.line_of(label), f"{label} {id}"
                yield decision.finding(SUPERSESSION_BROKEN, line, message, subject)


def _unreplaced(decision: Decision, fix: Fix | None) -> Finding:
    message = (
        f"{quote(decision.id)} is Superseded, but does not say by what. "
        "Name its replacement under `Superseded by:`."
    )
    line = decision.line_of("Superseded by" if "Superseded by" in decision.fields else "Status")
    return decision.finding(SUPERSESSION_BROKEN, line, message, "no replacement", fix)


def _still_accepted(new: Decision, old: str, fix: Fix | None) -> Finding:
    message = (
        f"{quote(new.id)} supersedes {quote(old)}, which is still Accepted, so both are in force. "
        f"Mark {quote(old)} as Superseded, and name its replacement under `Superseded by:`."
    )
    line = new.line_of("Supersedes")
    return new.finding(SUPERSESSION_BROKEN, line, message, f"still accepted {old}", fix)


def _retirement(old: Decision, successors: list[str]) -> Fix | None:
    """None where the links contradict each other: a circle, or another replacement is named."""
    named, ids = old.named("Superseded by"), set(successors)
    is_doubtful = ids & set(old.named("Supersedes")) or not ids >= set(named)
    if is_doubtful or old.status is None or len(successors) > _MOST_SUCCESSORS:
        return None
    link = f"Superseded by: {', '.join(successors)}"
    line = old.line_of("Status")
    status = old.document.lines[line - 1] if old.status == "Superseded" else "Status: Superseded"
    edits = (
        (Edit.replace(line, status), Edit.replace(old.line_of("Superseded by"), link))
        if "Superseded by" in old.fields
        else (Edit(line, line, (status, link)),)
    )
    description = f"Mark {quote(old.id)} as superseded by {quote_all(successors)}"
    return Fix(old.document.path, description, edits)
