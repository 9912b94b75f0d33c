"""Decisions in one tree: their fields, their IDs, and references to them."""

from collections.abc import Iterator

from steward_core.formats.context_spine import codes
from steward_core.formats.context_spine.decisions import DECISION_ID, STATUSES, Decision
from steward_core.formats.context_spine.layout import DECISIONS, STATE
from steward_core.formats.context_spine.rules import supersession
from steward_core.formats.context_spine.spine import Spine
from steward_core.formats.context_spine.syntax import body
from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote, quote_all


def check_entries(spine: Spine) -> Iterator[Finding]:
    found = [finding for decision in spine.decisions for finding in _check_fields(decision)]
    found += supersession.check(spine.decisions)
    yield from found
    yield from _check_ids(spine, faulty={finding.record for finding in found})


def check_references(spine: Spine) -> Iterator[Finding]:
    registry = spine.files.get(DECISIONS)
    if registry is None or registry.problem:
        return
    seen = {decision.id for decision in spine.decisions}
    for number, text in body(spine.files.get(STATE), "Related decisions"):
        for id in DECISION_ID.findall(text):
            if id not in seen:
                seen.add(id)
                message = (
                    f"`CURRENT_STATE.md` names {quote(id)}, which is not in `DECISIONS.md`. "
                    "Correct the ID, or record the decision."
                )
                yield codes.REFERENCE_UNKNOWN.at(spine.path(STATE), number, message, subject=id)


def _check_fields(decision: Decision) -> Iterator[Finding]:
    if decision.date is None:
        yield _bad_field(decision, "Date", "the day that it was decided, as year-month-day")
    if decision.status is None:
        yield _bad_field(decision, "Status", f"one of {quote_all(STATUSES, joint='or')}")


def _bad_field(decision: Decision, label: str, wanted: str) -> Finding:
    name, value = quote(decision.id), decision.value(label)
    message = (
        f"{quote(value, 80)} is not a valid {label.lower()} for {name}. Write {wanted}."
        if value
        else f"{name} has no {label.lower()}. Give it a plain line `{label}:` with {wanted}."
    )
    return decision.finding(codes.DECISION_FIELDS, decision.line_of(label), message, label)


def _check_ids(spine: Spine, faulty: set[str | None]) -> Iterator[Finding]:
    if len({decision.id for decision in spine.decisions}) == len(spine.decisions):
        return
    free = spine.free_ids()
    for owner, copy in _copies(spine.decisions, spine.landed):
        id = next(free)
        message = (
            f"{quote(copy.id)} is the ID of both {quote(owner.title, 80)} and "
            f"{quote(copy.title, 80)}. Give the second the next free ID, {quote(id)}."
        )
        # Where a link names the ID, only a person can tell which of the two it means.
        fix = None if copy.id in spine.linked or copy.id in faulty else _renumbering(copy, id)
        yield copy.finding(codes.DECISION_DUPLICATE, copy.line, message, copy.title, fix)


def _copies(decisions: list[Decision], landed: list[Decision]) -> list[tuple[Decision, Decision]]:
    """Pairs each with the decision that keeps the ID: the base branch's, or else the first."""
    known = {(decision.id, decision.title) for decision in landed}
    owners: dict[str, Decision] = {}
    for decision in sorted(decisions, key=lambda d: (d.id, d.title) not in known):
        owners.setdefault(decision.id, decision)
    return [(owners[d.id], d) for d in decisions if owners[d.id] is not d]


def _renumbering(decision: Decision, id: str) -> Fix:
    heading = decision.document.lines[decision.line - 1].replace(decision.id, id, 1)
    edit = Edit.replace(decision.line, heading)
    return Fix(decision.document.path, f"Renumber it {quote(id)}", (edit,))
