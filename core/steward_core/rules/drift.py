"""Asks whether a record still holds, in the same words for every format."""

from collections.abc import Sequence

from steward_core.drift.weigh import Revision, weigh
from steward_core.model.findings import Drift, Finding, Rule
from steward_core.quoting import quote


def weighed_drift(
    rule: Rule,
    path: str,
    line: int | None,
    *,
    record: str | None,
    title: str,
    statement: str,
    cited: str,
    revisions: Sequence[Revision],
    advice: str,
) -> Finding:
    """For a format without pins. It is a warning, unless only the layout of `cited` changes."""
    weight = weigh(f"{title}\n{statement}", revisions, first_drift=True)
    drift = Drift(statement, weight.change, weight.path, weight.line, advice)
    return rule.at(
        path,
        line,
        drift_message(record or title, cited, drift),
        record=record,
        title=title,
        subject=cited,
        cites=cited,
        severity="warning" if weight.worth_reading else "notice",
        drift=drift,
    )


def drift_message(name: str, cited: str, drift: Drift) -> str:
    return (
        f"Does {quote(name)} still hold? It rests on {quote(cited)}, {drift.clause}. {drift.advice}"
    )
