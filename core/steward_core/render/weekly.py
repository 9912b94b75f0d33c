"""The weekly issue, and the short comment that says what changed in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from steward_core.model.findings import Finding
from steward_core.model.weekly import StandingReview, WeeklyItem
from steward_core.render.entries import bullets
from steward_core.render.issue_state import read_state, write_state
from steward_core.render.labels import (
    age,
    by_record,
    counted,
    full_name,
    listed,
    oldest_first,
    record_name,
    sentence,
    weekly_headline,
)
from steward_core.render.links import Links, place
from steward_core.render.markdown import code, prose
from steward_core.render.page import MAX_BYTES, Page, size
from steward_core.render.patch import patch_command

WEEKLY_MARKER = "<!-- context-steward:weekly -->"

MAX_RECORDS = 50
MAX_ERRORS = 25
MAX_HINTS = 25
MAX_NEWS = 10


def issue_title(review: StandingReview) -> str:
    items = sum(not item.is_hint for item in review.items)
    parts = (
        counted(items, "item waiting", "items waiting"),
        counted(len(review.errors), "error to fix", "errors to fix"),
    )
    return f"Standing review: {listed(parts) or 'nothing is waiting'}"


def issue_body(review: StandingReview, links: Links) -> str:
    state = write_state(_labels(review))
    lines = _Lines(review, links)
    page = Page(f"{WEEKLY_MARKER}\n**{weekly_headline(review)}**", MAX_BYTES - size(state))
    page.add_notes(review.notes)
    if groups := by_record(oldest_first(review)):
        page.add("### Longest waiting first")
        page.add_items(groups, lines.record, MAX_RECORDS, share=0.7, joint="\n\n", weigh=len)
    if review.errors:
        page.add(f"### Errors on the default branch\n\n{_about_errors(review.errors)}")
        page.add_items(review.errors, lines.error, MAX_ERRORS, share=0.7)
    hints = [item for item in review.items if item.is_hint]
    page.add_folded(f"Hints ({len(hints):,})", hints, lines.hint, MAX_HINTS)
    page.add("<sub>`context-steward review` prints the whole list.</sub>" * review.is_waiting)
    return f"{page.text()}\n{state}\n"


def waiting_keys(review: StandingReview) -> frozenset[str]:
    return frozenset(_labels(review))


def keys_in(body: str) -> frozenset[str]:
    return frozenset(read_state(body).labels)


def new_keys(review: StandingReview, previous_body: str) -> frozenset[str]:
    """Unlike a difference of the two sets, this is right when the body could not hold every key."""
    return read_state(previous_body).newcomers(waiting_keys(review))


def news_comment(review: StandingReview, previous_body: str, links: Links) -> str | None:
    new = new_keys(review, previous_body)
    if not new:
        return None
    waiting = waiting_keys(review)
    resolved = [
        label for key, label in read_state(previous_body).labels.items() if key not in waiting
    ]
    items = [item for item in oldest_first(review) if item.key in new]
    errors = [error for error in review.errors if _error_key(error) in new]
    lines = _Lines(review, links)
    tally = f" · {len(resolved):,} resolved" if resolved else ""
    page = Page(f"**{len(new):,} new since the last review{tally}**")
    news: list[WeeklyItem | Finding] = [*errors, *items]
    page.add_items(news, lines.news, MAX_NEWS, share=0.7)
    page.add(_resolved(resolved))
    return page.text()


def _about_errors(errors: Sequence[Finding]) -> str:
    fixable = sum(error.fix is not None for error in errors)
    offer = f" {patch_command()} fixes {fixable:,} of them." if fixable else ""
    return f"No pull request is blamed for these.{offer}"


def _error_key(error: Finding) -> str:
    return error.fingerprint[:10]


def _labels(review: StandingReview) -> dict[str, str]:
    """What to call each thing that waits, once it is resolved and gone from the review."""
    items = (item for item in review.items if not item.is_hint)
    return {item.key: f"{item.kind}:{record_name(item) or item.path}" for item in items} | {
        _error_key(error): f"{error.code}:{error.record or error.path}" for error in review.errors
    }


def _resolved(labels: Sequence[str]) -> str:
    named = sorted(label.partition(":")[::-1] for label in labels if label)[:MAX_NEWS]
    parts = [f"{code(name, 80)} ({code(kind, 40)})" for name, _, kind in named]
    rest = counted(len(labels) - len(named), "more" if named else "item", "more" if named else "")
    return f"Resolved: {listed([*parts, rest])}." if labels else ""


@dataclass(frozen=True, slots=True)
class _Lines:
    review: StandingReview
    links: Links

    def record(self, group: Sequence[WeeklyItem]) -> str:
        first = group[0]
        owner = next((item.owner for item in group if item.owner), None)
        facts = (
            _name(first),
            age(first, self.review.today),
            f"owner {code(owner, 80)}" if owner else "",
            self._place(first),
        )
        return f"{' · '.join(filter(None, facts))}\n{bullets(group, self._step)}"

    def error(self, error: Finding) -> str:
        return f"- {prose(error.message)} · {code(error.code)} · {self._place(error)}"

    def hint(self, item: WeeklyItem) -> str:
        return f"- {_name(item)} · {self._step(item)} · {self._place(item)}"

    def news(self, thing: WeeklyItem | Finding) -> str:
        if isinstance(thing, Finding):
            return self.error(thing)
        return f"- {_name(thing)} · {prose(sentence(thing.summary), 600)} · {self._place(thing)}"

    def _step(self, item: WeeklyItem) -> str:
        step = f" **Next:** {prose(sentence(item.next_step), 600)}" if item.next_step else ""
        return f"{prose(sentence(item.summary), 600)}{step} · {code(item.kind, 80)}"

    def _place(self, thing: WeeklyItem | Finding) -> str:
        url = self.links.file(self.review.head, thing.path, thing.line)
        return place(thing.path, thing.line, url)


def _name(item: WeeklyItem) -> str:
    return f"**{prose(full_name(item), 300) or code(item.path)}**"
