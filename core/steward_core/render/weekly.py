"""The weekly issue."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from steward_core.limits import (
    MAX_BODY_BYTES,
    MAX_WEEKLY_ERRORS,
    MAX_WEEKLY_FOLDED,
    MAX_WEEKLY_HINTS,
    MAX_WEEKLY_RECORDS,
)
from steward_core.model.findings import Finding
from steward_core.model.weekly import Cause, StandingReview, WeeklyItem, error_key
from steward_core.render.answers import Box, hint_box
from steward_core.render.entries import bullets, diff_block
from steward_core.render.issue_notes import NOTES_HEADING, line_digests
from steward_core.render.issue_state import IssueState, path_digest, write_state
from steward_core.render.links import Links, place
from steward_core.render.markdown import code, fenced, link, prose
from steward_core.render.page import MarkdownBody, size
from steward_core.render.patch_block import patch_command
from steward_core.render.selection import grouped
from steward_core.render.weekly_items import (
    FOLDED_TITLE,
    age,
    by_record,
    cause_name,
    folded_items,
    full_name,
    oldest_first,
    record_name,
    repin_commands,
    weekly_headline,
)
from steward_core.render.wording import counted, listed, sentence
from steward_core.text.digests import short_digest

WEEKLY_MARKER = "<!-- context-steward:weekly -->"
TITLE = "Standing review: "

MAX_CAUSES = 3

_ROOM_FOR_DIGESTS = 5_000


def issue_title(review: StandingReview) -> str:
    items = sum(item.is_waiting for item in review.items)
    parts = (
        counted(items, "item waiting", "items waiting"),
        counted(len(review.errors), "error to fix", "errors to fix"),
    )
    return f"{TITLE}{listed(parts) or 'nothing is waiting'}"


def issue_body(
    review: StandingReview,
    links: Links,
    state: IssueState | None = None,
    ticked: Collection[str] | None = None,
    mentions: str = "",
    names: Mapping[str, str] | None = None,
    notes: str = "",
) -> str:
    """The issue's text. The hints in `ticked` show a ticked box; with None, no hint has a box.

    `names` says, by an item's key, how a command names it. `notes` is what people have typed.
    """
    state = state or IssueState(waiting_labels(review))
    things: list[WeeklyItem | Finding] = [*review.items, *review.errors]
    paths = {path for thing in things for path in (thing.path, thing.cites)}
    watched = frozenset(path_digest(path) for path in paths if path)
    state = replace(state, shown=shown_digest(review, state), watched=watched)
    notes = f"\n{NOTES_HEADING}\n\n{notes}\n" if notes else ""
    room = MAX_BODY_BYTES - size(write_state(state) + notes) - _ROOM_FOR_DIGESTS
    lines = IssueLines(review, links, names or {})
    page = MarkdownBody(f"{WEEKLY_MARKER}\n**{weekly_headline(review)}**", room)
    page.add(mentions)
    page.add_notes(review.notes)
    if groups := by_record(oldest_first(review)):
        page.add("### Longest waiting first")
        page.add_items(groups, lines.record, MAX_WEEKLY_RECORDS, share=0.7, joint="\n\n", weigh=len)
    if review.errors:
        page.add(f"### Errors on the default branch\n\n{_about_errors(review.errors)}")
        page.add_items(review.errors, lines.error, MAX_WEEKLY_ERRORS, share=0.7)
    folded = folded_items(review)
    title, intro = f"{FOLDED_TITLE} ({len(folded):,})", _about_folded(review)
    page.add_folded(title, folded, lines.folded, MAX_WEEKLY_FOLDED, intro=intro, share=0.5)
    _add_hints(page, lines, state, ticked)
    if review.is_waiting:
        page.add("<sub>`context-steward review` prints the whole list.</sub>")
    hidden = write_state(replace(state, lines=line_digests(page.text())))
    return f"{page.text()}{notes}\n{hidden}\n"


def _add_hints(
    page: MarkdownBody, lines: "IssueLines", state: IssueState, ticked: Collection[str] | None
) -> None:
    def listed_hint(item: WeeklyItem) -> str:
        if ticked is None:
            return f"- {lines.hint(item)}{lines.command('dismiss', item, ' · {}')}"
        return hint_box(item.key, lines.hint(item), Box(item.key in ticked, was_answered=False))

    def dismissed_hint(item: WeeklyItem) -> str:
        text = f"Dismissed: {_name(item)}{lines.command('undo', item, ' · {}')}"
        return f"- {text}" if ticked is None else hint_box(item.key, text, Box(True, True))

    hints = _hints(lines.review, state)
    intro = "" if ticked is None else "Tick a hint to dismiss it. That takes write access."
    page.add_folded(f"Hints ({len(hints):,})", hints, listed_hint, MAX_WEEKLY_HINTS, intro=intro)
    # The latest first, since that is the one that may have been a slip.
    by_key = {item.key: item for item in lines.review.items if item.is_hint}
    gone = [by_key[key] for key in reversed(state.dismissed) if key in by_key]
    intro = "" if ticked is None else "Untick one to bring it back."
    page.add_folded(
        f"Dismissed ({len(gone):,})", gone, dismissed_hint, MAX_WEEKLY_HINTS, intro=intro
    )


def waiting_labels(review: StandingReview) -> dict[str, str]:
    """A label for each waiting item, by key. It is stored, to name the item once it is resolved."""
    items = (item for item in review.items if item.is_waiting)
    return {item.key: f"{item.kind}:{record_name(item) or item.path}" for item in items} | {
        error_key(error): f"{error.code}:{error.record or error.path}" for error in review.errors
    }


def waiting_keys(review: StandingReview) -> frozenset[str]:
    return frozenset(waiting_labels(review))


def shown_digest(review: StandingReview, state: IssueState) -> str:
    """A digest of which items and changes the issue lists, without their ages and lines."""
    lists = (folded_items(review), _hints(review, state))
    keys = [sorted(waiting_keys(review)), *(sorted(item.key for item in each) for each in lists)]
    changes = sorted(cause.commit or "" for item in review.items for cause in item.open_causes)
    return short_digest(keys, changes)


def contradiction_keys(review: StandingReview) -> frozenset[str]:
    """A key for each item's latest unanswered contradiction. A further one gives it another."""
    latest = ((item, cause) for item in review.items for cause in item.open_causes[:1])
    return frozenset(
        short_digest(item.key, cause.commit or cause.change)
        for item, cause in latest
        if cause.tier == "contradicted"
    )


def _hints(review: StandingReview, state: IssueState) -> list[WeeklyItem]:
    dismissed = set(state.dismissed)
    return [item for item in review.items if item.is_hint and item.key not in dismissed]


def _about_errors(errors: Sequence[Finding]) -> str:
    fixable = sum(error.fix is not None for error in errors)
    offer = f" {patch_command()} fixes {fixable:,} of them." if fixable else ""
    return f"No pull request is blamed for these.{offer}"


def _about_folded(review: StandingReview) -> str:
    about = (
        "The code under these records changed, but someone confirmed them or it seems unrelated."
    )
    commands = repin_commands(review)
    block = fenced(commands, "sh") if commands else None
    return f"{about} To re-pin them:\n\n{block}" if block else about


@dataclass(frozen=True, slots=True)
class IssueLines:
    review: StandingReview
    links: Links
    names: Mapping[str, str] = field(default_factory=dict)

    def command(self, word: str, item: WeeklyItem, within: str) -> str:
        """The command, put into the text `within`; nothing where no command is read."""
        name = self.names.get(item.key)
        return within.format(code(f"/steward {word} {name}")) if name else ""

    def record(self, group: Sequence[WeeklyItem]) -> str:
        first = group[0]
        owner = next((item.owner for item in group if item.owner), None)
        facts = (
            _name(first),
            age(first, self.review.today),
            f"owner {code(owner, 80)}" if owner else "",
            self._place(first),
        )
        return f"{' · '.join(filter(None, facts))}\n{bullets(group, self._step_and_causes)}"

    def error(self, error: Finding) -> str:
        return f"- {prose(error.message)} · {code(error.code)} · {self._place(error)}"

    def hint(self, item: WeeklyItem) -> str:
        return f"{_name(item)} · {self._step(item)} · {self._place(item)}"

    def folded(self, item: WeeklyItem) -> str:
        answered = [cause for cause in (item.drift.causes if item.drift else ()) if cause.answerer]
        answers = (
            f"Answered by {code(cause.answerer or '', 100)} {'in' if cause.pull else 'for'} "
            f"{self._source(cause)}."
            for cause, *_ in grouped(answered, lambda cause: cause.pull)[:MAX_CAUSES]
        )
        about = " ".join([prose(sentence(item.summary), 600), *answers])
        if not (item.drift and item.drift.repin):
            about += f" **Next:** {prose(sentence(item.next_step), 600)}"
        return f"- {_name(item)} · {about} · {self._place(item)}"

    def news(self, thing: WeeklyItem | Finding) -> str:
        if isinstance(thing, Finding):
            return self.error(thing)
        about = [prose(sentence(thing.summary), 600), *map(self._cause, thing.open_causes[:1])]
        return f"- {_name(thing)} · {' '.join(about)} · {self._place(thing)}"

    def _step(self, item: WeeklyItem) -> str:
        step = f" **Next:** {prose(sentence(item.next_step), 600)}" if item.next_step else ""
        return f"{prose(sentence(item.summary), 600)}{step} · {code(item.kind, 80)}"

    def _step_and_causes(self, item: WeeklyItem) -> str:
        """An item's bullet. For drift, it lists the unanswered changes and shows the first."""
        if not (causes := item.open_causes):
            return self._step(item)
        lines = [f"{prose(sentence(item.summary), 600)} · {code(item.kind, 80)}"]
        for cause in causes[:MAX_CAUSES]:
            diff = diff_block(cause.lines).splitlines() if cause is causes[0] else []
            lines += [f"  - {self._cause(cause)}", *(f"    {line}" for line in diff)]
        if more := counted(len(causes[MAX_CAUSES:]), "more change"):
            lines.append(f"  - _{more} not shown here._")
        answer = self.command("holds", item, " To say that it holds without a commit, comment {}.")
        return "\n".join([*lines, f"  - **Next:** {prose(sentence(item.next_step), 600)}{answer}"])

    def _cause(self, cause: Cause) -> str:
        return f"{self._source(cause)} {prose(sentence(cause.change), 600)}"

    def _source(self, cause: Cause) -> str:
        url = self.links.pull(cause.pull) if cause.pull else self.links.commit(cause.commit)
        return link(cause_name(cause), url)

    def _place(self, thing: WeeklyItem | Finding) -> str:
        url = self.links.file(self.review.head, thing.path, thing.line)
        return place(thing.path, thing.line, url)


def _name(item: WeeklyItem) -> str:
    return f"**{prose(full_name(item), 300) or code(item.path)}**"
