"""Statuses that cannot be read."""

from steward_core.model.findings import Finding, Fix, Rule
from steward_core.quoting import quote, quote_all
from steward_core.records.record import Record, Vocabulary


def invalid_status(
    rule: Rule, record: Record, vocabulary: Vocabulary, subject: str = "", fix: Fix | None = None
) -> Finding:
    """Reports a record whose status is missing, or is not in the vocabulary."""
    written = record.status.written
    problem = (
        f"has the status {quote(written.text, 80)}, which is not valid for a {record.kind}"
        if written and written.text
        else "has no status"
    )
    choices = quote_all(vocabulary, len(vocabulary), "or")
    advice = fix.description if fix else f"Write {choices}"
    line = written.number if written else record.line
    return record.finding(rule, line, f"{record.label} {problem}. {advice}.", subject, fix=fix)
