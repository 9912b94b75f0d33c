"""Logs that may only grow. Like settled records, they are compared by their words."""

import re
from collections.abc import Iterator, Sequence

from steward_core.model.findings import Finding, Rule
from steward_core.quoting import quote
from steward_core.records.parsing import split_footer, visible_lines
from steward_core.rules.immutable import Growth
from steward_core.text.dates import ROUGH_DATE, parse_date
from steward_core.text.document import Document
from steward_core.text.lines import Line
from steward_core.text.normalize import (
    Loss,
    lost_from_start,
    lost_in_order,
)

_LAST_UPDATED = re.compile(
    rf"[\W_]*+last (?:updated|reviewed|modified)[\W_]++(?:on )?{ROUGH_DATE}(?:[T ][0-9:Z]++)?"
    r"(?:,? by(?: \S++){1,3})?[\W_]*+",
    re.IGNORECASE,
)
_ROUGH_DATE = re.compile(rf"(?<![0-9]){ROUGH_DATE}")


def rewritten_log(
    rule: Rule, old: Document, new: Document | None, advice: str, growth: Growth = "at the end"
) -> Iterator[Finding]:
    """Reports a change to an append-only file. `new` is None for one that was deleted."""
    log = f"{quote(old.path)} may only be added to"
    if new is None:
        yield rule.at(old.path, None, f"{log}, but this pull request deletes it. {advice}")
    elif new is not old and (loss := _log_loss(_log_lines(old), _log_lines(new), growth)):
        lost = f"its line {quote(loss.old.text, 100)} was changed, moved or removed"
        yield rule.at(new.path, loss.near, f"{log}, but {lost}. {advice}")


def lost_lines(rule: Rule, old: Document, new: Document | None) -> Iterator[Finding]:
    """Reports a change to a file that may get new lines anywhere, but lose none."""
    advice = "Restore it, and add any correction as a new line."
    return rewritten_log(rule, old, new, advice, "anywhere")


def _log_loss(old: Sequence[Line], new: Sequence[Line], growth: Growth) -> Loss | None:
    """The first text that a log lost. It may correct an invalid date, or grow above a footer."""
    find_loss = lost_in_order if growth == "anywhere" else lost_from_start
    if not find_loss(old, new):
        return None
    old = _with_corrected_dates(old, new)
    loss = find_loss(old, new)
    (old_body, old_footer), (new_body, new_footer) = split_footer(old), split_footer(new)
    if loss and old_footer and not lost_from_start(old_footer, new_footer):
        return find_loss(old_body, new_body)
    return loss


def _with_corrected_dates(old: Sequence[Line], new: Sequence[Line]) -> list[Line]:
    def undated(text: str, is_valid: bool) -> tuple[str, str] | None:
        found = _ROUGH_DATE.search(text)
        fits = found and bool(parse_date(found[0])) == is_valid
        return (text[: found.start()], text[found.end() :]) if found and fits else None

    before, after = ({line.text for line in lines} for lines in (old, new))
    fresh = (text for _, text in new if text not in before)
    corrected = {key: text for text in fresh if (key := undated(text, True))}
    keyed = ((line, line.text not in after and undated(line.text, False)) for line in old)
    return [Line(x.number, corrected.get(key, x.text)) if key else x for x, key in keyed]


def _log_lines(log: Document) -> list[Line]:
    """A log's lines, without any that only says when the file was last updated."""
    return [line for line in visible_lines(log) if not _LAST_UPDATED.fullmatch(line.text)]
