"""Logs that may only be added to."""

from collections.abc import Callable, Iterator

from steward_core.model.findings import Finding, Rule
from steward_core.quoting import quote
from steward_core.text.document import Document
from steward_core.text.markdown import Line, numbered
from steward_core.text.normalize import Loss, lost_from_start, lost_in_order


def rewritten_log(
    rule: Rule, old: Document, new: Document | None, advice: str
) -> Iterator[Finding]:
    """For a log that grows at its end. `new` is None for one that was deleted."""
    return _rewritten(rule, old, new, advice, lost_from_start)


def rewritten_record(rule: Rule, old: Document, new: Document | None) -> Iterator[Finding]:
    """For one that may grow anywhere."""
    advice = "Restore it, and add any correction as a new line."
    return _rewritten(rule, old, new, advice, lost_in_order)


def _rewritten(
    rule: Rule,
    old: Document,
    new: Document | None,
    advice: str,
    find_loss: Callable[[list[Line], list[Line]], Loss | None],
) -> Iterator[Finding]:
    log = f"{quote(old.path)} may only be added to"
    if new is None:
        yield rule.at(old.path, None, f"{log}, but this pull request deletes it. {advice}")
    elif new is not old and (loss := find_loss(numbered(old.lines), numbered(new.lines))):
        lost = f"its line {quote(loss.old.text, 100)} was changed, moved or removed"
        yield rule.at(new.path, loss.near, f"{log}, but {lost}. {advice}")
