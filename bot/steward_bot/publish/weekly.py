"""The weekly issue: opened, edited in place, and closed."""

import logging
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from steward_bot.github.comments import create_comment, last_written, own_comments
from steward_bot.github.errors import Refused
from steward_bot.github.issues import Issue, create_issue, edit_issue, own_issues
from steward_bot.publish.answer_log import AnswerLog, pack, unpack
from steward_bot.publish.repo_client import RepoClient
from steward_bot.publish.seal import seal, unseal
from steward_core.config.model import ReviewConfig
from steward_core.model.findings import Question
from steward_core.model.weekly import StandingReview
from steward_core.render.answers import read_boxes
from steward_core.render.issue_notes import typed_notes
from steward_core.render.issue_state import IssueState, read_state, with_state
from steward_core.render.news import Mentions, mentions_line, news_comment
from steward_core.render.weekly import (
    TITLE,
    WEEKLY_MARKER,
    contradiction_keys,
    issue_body,
    issue_title,
    shown_digest,
    waiting_keys,
    waiting_labels,
)
from steward_core.text.digests import short_digest

Action = Literal["opened", "reopened", "updated", "unchanged", "closed", "left closed", "skipped"]

log = logging.getLogger(__name__)

_PERIOD = "<!-- context-steward:period "
_PERIOD_LINE = re.compile(rf"\n{_PERIOD}[0-9a-f]+ -->")
_ROOM_FOR_ANSWERS = 16_000
_MAX_ASKED = 150


@dataclass(frozen=True, slots=True)
class WeeklyOutcome:
    action: Action
    url: str | None = None
    reason: str = ""  # why it was skipped

    def __str__(self) -> str:
        return f"skipped, as {self.reason}" if self.reason else f"{self.action} {self.url or ''}"


async def weekly_issues(api: RepoClient) -> list[Issue]:
    """Our weekly issues, oldest first and open ones last, so that the last is the current one."""
    issues = await own_issues(api.client, api.repo, api.me)
    ours = [issue for issue in issues if await _is_weekly(api, issue)]
    return sorted(ours, key=lambda issue: (issue.is_open, issue.number))


async def _is_weekly(api: RepoClient, issue: Issue) -> bool:
    if api.me.is_marked(issue.body, WEEKLY_MARKER):
        return True
    if not issue.title.startswith(TITLE):
        return False
    if WEEKLY_MARKER in issue.body:  # a note is above it
        return True
    written = await last_written(api.client, issue.node_id, api.me) if issue.is_open else None
    return WEEKLY_MARKER in (written or "")  # someone has replaced the whole text


async def overwritten_text(api: RepoClient, issues: Sequence[Issue], from_event: str) -> str:
    """What we last wrote in the current issue, which someone may have pasted over since."""
    written = await last_written(api.client, issues[-1].node_id, api.me) if issues else None
    return written or from_event


def remembered(issues: Sequence[Issue], overwritten: str) -> IssueState:
    """The last issue's state, with the dismissals of them all and of text that an edit replaced."""
    if not issues:
        return IssueState()
    states = [read_state(body) for body in (overwritten, *(issue.body for issue in issues))]
    dismissed = (key for state in states for key in state.dismissed)
    last = states[-1] if WEEKLY_MARKER in issues[-1].body else states[0]
    return replace(last, dismissed=()).dismissing(dismissed)


async def read_issue_log(api: RepoClient, body: str, node_id: str) -> AnswerLog:
    return unpack(await unseal(api, "weekly", body, node_id))


def with_dismissals(state: IssueState, log: AnswerLog, review: StandingReview) -> IssueState:
    """Applies the log to the list of dismissed hints, which holds more than the log can."""
    hints = {item.key for item in review.items if item.is_hint}
    kept = (key for key in state.dismissed if key not in log.entries or key in log.answers)
    return replace(state, dismissed=tuple(kept)).dismissing(k for k in log.answers if k in hints)


@dataclass(frozen=True, slots=True)
class WeeklyIssue:
    """One update of the issue. Every step looks before it writes, so all may be repeated."""

    api: RepoClient
    review: StandingReview
    settings: ReviewConfig
    issues: Sequence[Issue]  # from `weekly_issues`
    previous: IssueState
    has_boxes: bool = False
    answers: AnswerLog = field(default_factory=AnswerLog)  # `asked` is what the last issue shows
    questions: Mapping[str, Question] = field(default_factory=dict)  # by the item's key
    mentions: Mentions = field(default_factory=dict)

    async def publish(self, period: str) -> WeeklyOutcome:
        """Writes the issue and announces what is new. `period` tells a retry from the next week."""
        is_periodic = self.settings.mode == "new"
        ending = f"\n{_PERIOD}{short_digest(period)} -->" if is_periodic else ""
        issues = self.issues
        if is_periodic and self.review.is_waiting:
            issues = [issue for issue in issues if ending in issue.body]
        current = issues[-1] if issues else None
        outcome = await self._bring_up_to_date(current, ending)
        for issue in self.issues:
            if issue.is_open and issue is not current:
                await self._edit(issue, state="closed", state_reason="completed")
        return outcome

    async def refresh(self, clicked: Collection[str] = ()) -> WeeklyOutcome:
        """Corrects the open issue. New items are left for the next scheduled review to announce.

        `clicked` are the boxes whose event has come, so that they now show only what counts.
        """
        issue, state = self.issues[-1], self.previous
        ending = "".join(_PERIOD_LINE.findall(issue.body)[-1:])
        if not issue.is_open:
            await self._store(issue, state)
            return WeeklyOutcome("left closed", issue.url)
        if not self.review.is_waiting:
            return await self._close(issue, ending)
        shown = read_state(issue.body).shown
        is_same = shown == shown_digest(self.review, state) and self._asks_the_same
        if is_same and _clicked(issue.body).isdisjoint(clicked):
            await self._store(issue, state)
            return WeeklyOutcome("unchanged", issue.url)
        await self._edit(issue, **self._text(issue, state, ending, clicked=clicked))
        return WeeklyOutcome("updated", issue.url)

    async def _bring_up_to_date(self, issue: Issue | None, ending: str) -> WeeklyOutcome:
        if not self.review.is_waiting:
            if issue and issue.is_open:
                return await self._close(issue, ending)
            await self._forget_resolved(issue)
            return WeeklyOutcome("skipped", reason="nothing is waiting")
        if issue is None:
            return await self._open(ending)
        if issue.is_open:
            return await self._update(issue, ending)
        if not read_state(issue.body).labels:  # it was closed with nothing waiting, so by us
            return await self._reopen(issue, ending)
        listed = self.previous.contradictions
        if self._new_keys or (listed is not None and contradiction_keys(self.review) - listed):
            return await self._open(ending)
        await self._forget_resolved(issue)
        return WeeklyOutcome("left closed", issue.url)

    async def _close(self, issue: Issue, ending: str) -> WeeklyOutcome:
        text = self._text(issue, self._announced, ending)
        await self._edit(issue, **text, state="closed", state_reason="completed")
        return WeeklyOutcome("closed", issue.url)

    async def _forget_resolved(self, closed: Issue | None) -> None:
        """Drops resolved items from a closed issue, so that one that returns counts as new."""
        if closed:
            state = self.previous
            if self.settings.mode != "new":
                state = state.keeping(waiting_keys(self.review))
            if state.contradictions is None:
                state = replace(state, contradictions=contradiction_keys(self.review))
            with suppress(Refused):
                await self._store(closed, state)

    async def _store(self, issue: Issue, state: IssueState) -> None:
        """Rewrites the issue's hidden lines if they differ. A reader sees no change."""
        if state.answers or self.answers != AnswerLog():  # a forged line must not become ours
            state = replace(state, answers=self._sealed(self.answers))
        if state != read_state(issue.body):
            await self._edit(issue, body=with_state(issue.body, state))

    async def _open(self, ending: str) -> WeeklyOutcome:
        """Opens the issue, without its labels or assignees if GitHub refuses those."""
        labels, assignees = list(self.settings.labels), list(self.settings.assignees)
        both = {
            key: names for key, names in (("labels", labels), ("assignees", assignees)) if names
        }
        singly = [{key: names} for key, names in both.items()] if len(both) > 1 else []
        for extras in filter(None, (both, *singly)):
            try:
                return await self._create(ending, extras)
            except Refused as error:
                if error.status not in (403, 404, 422):
                    raise
                log.warning("The issue's %s were refused: %s", " or ".join(extras), error)
        return await self._create(ending, {})

    async def _create(self, ending: str, extras: dict[str, list[str]]) -> WeeklyOutcome:
        """Creates the issue. Mentions go in its body, so no failure can lose or repeat them."""
        text = self._text(None, self._announced, ending, mentions_line(self.review, self.mentions))
        issue = await create_issue(self.api.client, self.api.repo, **text, **extras)
        return WeeklyOutcome("opened", issue.url)

    async def _update(self, issue: Issue, ending: str) -> WeeklyOutcome:
        text = self._text(issue, self._announced, ending)
        if issue.title == text["title"] and read_state(issue.body) == read_state(text["body"]):
            return WeeklyOutcome("unchanged", issue.url)
        await self._announce(issue)  # first: once the body is edited, nothing is new any more
        await self._edit(issue, **text)
        return WeeklyOutcome("updated", issue.url)

    async def _reopen(self, issue: Issue, ending: str) -> WeeklyOutcome:
        await self._announce(issue)
        try:
            await self._edit(issue, **self._text(issue, self._announced, ending), state="open")
        except Refused:
            return await self._open(ending)
        return WeeklyOutcome("reopened", issue.url)

    async def _announce(self, issue: Issue) -> None:
        news = news_comment(self.review, self.previous, self.api.links(), self.mentions)
        if news is None:
            return
        client, repo = self.api.client, self.api.repo
        identity = short_digest(self.previous.announcements, sorted(self._new_keys))
        marker = f"<!-- context-steward:news {identity} -->"
        said = await own_comments(client, repo, issue.number, self.api.me)
        if said and said[-1].body.endswith(marker):
            return
        try:
            await create_comment(client, repo, issue.number, f"{news.strip()}\n\n{marker}")
        except Refused as error:  # the issue is locked, or full
            log.warning("Could not comment on the weekly issue: %s", error)

    async def _edit(self, issue: Issue, **fields: str) -> None:
        await edit_issue(self.api.client, self.api.repo, issue, **fields)

    def _text(
        self,
        old: Issue | None,
        state: IssueState,
        ending: str,
        mentions: str = "",
        clicked: Collection[str] = (),
    ) -> dict[str, str]:
        """The title and body. A ticked hint stays ticked until its event says who ticked it."""
        ticked = {key for each in self.issues if each.is_open for key in _clicked(each.body)}
        boxes = ticked.difference(clicked) if self.has_boxes else None
        answers = self._sealed(replace(self.answers, revision=1, asked=self._asked))
        state = replace(state, answers=answers, contradictions=contradiction_keys(self.review))
        names = {key: question.name for key, question in self.questions.items()}
        notes = typed_notes(old.body) if old else ""
        body = issue_body(self.review, self.api.links(), state, boxes, mentions, names, notes)
        return {"title": issue_title(self.review), "body": body.strip() + ending}

    def _sealed(self, answers: AnswerLog) -> str:
        return seal(self.api, "weekly", pack(answers, _ROOM_FOR_ANSWERS))

    @property
    def _asked(self) -> tuple[Question, ...]:
        """The drift that the issue lists, the waiting first as the log may lack room for all."""
        items = sorted(self.review.items, key=lambda item: (not item.is_waiting, item.key))
        keys = [item.key for item in items if item.key in self.questions and not item.is_hint]
        return tuple(self.questions[key] for key in keys[:_MAX_ASKED])

    @property
    def _asks_the_same(self) -> bool:
        return self.answers.asked == self._asked

    @property
    def _new_keys(self) -> frozenset[str]:
        return self.previous.newcomers(waiting_keys(self.review))

    @property
    def _announced(self) -> IssueState:
        """The state once all that waits has been announced."""
        count = self.previous.announcements + bool(self._new_keys)
        labels = waiting_labels(self.review)
        return IssueState(labels, dismissed=self.previous.dismissed, announcements=count)


def _clicked(body: str) -> set[str]:
    """The hints whose box someone has ticked or unticked since we wrote it."""
    return {key for key, box in read_boxes(body).items() if box.is_ticked != box.was_answered}
