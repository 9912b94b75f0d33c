"""Pins that a pull request adds or moves."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.parsing.pages import Page
from steward_core.formats.project_context.pins import Pin, distinct
from steward_core.formats.project_context.rules.evidence import repin_command
from steward_core.git.history import History, Span
from steward_core.model.findings import Finding, Rule
from steward_core.quoting import plural, quote, quote_all
from steward_core.records.change import Change

_PIN_OR_SPACE = re.compile(r"@[0-9a-f]{7,40}|\s")
_MOST_COMMITS_NAMED = 3


def check_new_pins(base: Facts, head: Facts, change: Change) -> Iterator[Finding]:
    touched = distinct(pin for pin in head.pins if pin.commit and pin.page.path in change.files)
    old = {(pin.owner, pin.cited, pin.commit) for pin in base.pins}
    new = [pin for pin in touched if (pin.owner, pin.cited, pin.commit) not in old]
    if not new:
        return
    own_commits = {commit.id for commit in change.commits}
    for pin in new:
        if pin.commit in own_commits:
            message = (
                f"pins {quote(pin.cited)} to `{pin.anchor.pin}`, a commit of this pull request. "
                f"If a squash or rebase orphans it, run {repin_command(pin)} after merging."
            )
            yield _notice(codes.EVIDENCE_PIN_UNMERGED, pin, message)
    yield from _repinned(head.ctx.history, _moved(base, head, new))


def _moved(base: Facts, head: Facts, new: Sequence[Pin]) -> list[tuple[Pin, Pin]]:
    """Each pin that replaces another, in a record that is otherwise as it was."""
    kept = {(pin.owner, pin.cited, pin.anchor.pin) for pin in head.pins}
    dropped = {
        (p.owner, p.cited): p for p in base.pins if (p.owner, p.cited, p.anchor.pin) not in kept
    }
    pairs = ((dropped.get((pin.owner, pin.cited)), pin) for pin in new)
    is_same = cache(lambda was, now: _wording(*was) == _wording(*now))
    return [(old, pin) for old, pin in pairs if old and is_same(_extent(old), _extent(pin))]


def _extent(pin: Pin) -> tuple[Page, int, int]:
    record, line = pin.record, pin.anchor.line
    return (pin.page, record.line, record.end) if record else (pin.page, line, line)


def _wording(page: Page, first: int, last: int) -> str:
    return _PIN_OR_SPACE.sub("", "\n".join(page.document.lines[first - 1 : last]))


def _repinned(history: History, moves: list[tuple[Pin, Pin]]) -> Iterator[Finding]:
    spans = {n: Span(n.cited, o.commit, n.commit) for o, n in moves if o.commit and n.commit}
    changes = history.changes_in(set(spans.values()))
    for old, new in moves:
        commits = changes[spans[new]] if new in spans else None
        if commits:
            named = history.commits(commits[:_MOST_COMMITS_NAMED])
            subjects = [f"{commit.id[:7]} {commit.subject}" for commit in named]
            listed = quote_all(subjects + commits[_MOST_COMMITS_NAMED:], _MOST_COMMITS_NAMED)
            vouched = f"That vouches for {plural(len(commits), 'commit')} to it: {listed}."
        elif commits is None:
            vouched = (
                "The old commit is unknown, so that vouches for the path as it is at the new one."
            )
        else:
            vouched = "No later commit to it lies between the two."
        moved = f"moves its pin on {quote(new.cited)} from `{old.anchor.pin}` to `{new.anchor.pin}`"
        yield _notice(codes.EVIDENCE_REPINNED, new, f"{moved}, with the same text. {vouched}")


def _notice(rule: Rule, pin: Pin, predicate: str) -> Finding:
    message = f"{quote(pin.page.name_at(pin.anchor.line))} {predicate}"
    return replace(pin.page.report(rule, pin.anchor.line, message, pin.cited), cites=pin.cited)
