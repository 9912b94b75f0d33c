"""Logs that may only be added to at their end."""

from collections.abc import Iterator

from steward_core.findings import Finding, Rule
from steward_core.quoting import quote
from steward_core.text.document import Document
from steward_core.text.markdown import numbered
from steward_core.text.preserved import lost_from_start


def rewritten_log(
    rule: Rule, old: Document, new: Document | None, advice: str
) -> Iterator[Finding]:
    """`new` is None for a log that was deleted."""
    log = f"{quote(old.path)} may only be added to"
    if new is None:
        yield rule.at(old.path, None, f"{log}, but this pull request deletes it. {advice}")
    elif new is not old and (loss := lost_from_start(numbered(old.lines), numbered(new.lines))):
        lost = f"its line {quote(loss.old.text, 100)} was changed, moved or removed"
        yield rule.at(new.path, loss.near, f"{log}, but {lost}. {advice}")
