"""The weekly issue: opened, edited in place, and closed."""

import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from steward_bot.github.comments import create_comment, own_comments
from steward_bot.github.errors import Refused
from steward_bot.github.issues import Issue, create_issue, edit_issue, own_issues
from steward_bot.publish.external_id import digest
from steward_bot.publish.repo_client import RepoClient
from steward_core.config.model import ReviewConfig
from steward_core.model.weekly import StandingReview
from steward_core.render.issue_state import IssueState, read_state, ticked_hints, with_state
from steward_core.render.links import unpinned
from steward_core.render.news import Mentions, mentions_line, news_comment, without_mentions
from steward_core.render.weekly import (
    WEEKLY_MARKER,
    issue_body,
    issue_title,
    shown_digest,
    waiting_keys,
    waiting_labels,
)

Action = Literal["opened", "reopened", "updated", "unchanged", "closed", "left closed", "skipped"]

log = logging.getLogger(__name__)

_PERIOD = "<!-- context-steward:period "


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
    ours = [issue for issue in issues if api.me.is_marked(issue.body, WEEKLY_MARKER)]
    return sorted(ours, key=lambda issue: (issue.is_open, issue.number))


def remembered(issues: Sequence[Issue]) -> IssueState:
    """The last issue's state, with the dismissals of them all."""
    states = [read_state(issue.body) for issue in issues] or [IssueState()]
    dismissed = (key for state in states for key in state.dismissed)
    return replace(states[-1], dismissed=()).dismissing(dismissed)


async def store_state(api: RepoClient, issue: Issue, state: IssueState) -> None:
    """Rewrites the issue's hidden lines if they differ. A reader sees no change."""
    if state != read_state(issue.body):
        await edit_issue(api.client, api.repo, issue, body=with_state(issue.body, state))


@dataclass(frozen=True, slots=True)
class WeeklyIssue:
    """One update of the issue. Every step looks before it writes, so all may be repeated."""

    api: RepoClient
    review: StandingReview
    settings: ReviewConfig
    issues: Sequence[Issue]  # from `weekly_issues`
    previous: IssueState
    has_boxes: bool = False
    mentions: Mentions = field(default_factory=dict)

    async def publish(self, period: str) -> WeeklyOutcome:
        """Writes the issue and announces what is new. `period` tells a retry from the next week."""
        is_periodic = self.settings.mode == "new"
        ending = f"\n{_PERIOD}{digest(period)} -->" if is_periodic else ""
        issues = self.issues
        if is_periodic and self.review.is_waiting:
            issues = [issue for issue in issues if issue.body.endswith(ending)]
        current = issues[-1] if issues else None
        outcome = await self._bring_up_to_date(current, ending)
        for issue in self.issues:
            if issue.is_open and issue is not current:
                await self._edit(issue, state="closed", state_reason="completed")
        return outcome

    async def refresh(self, unticked: Collection[str] = ()) -> WeeklyOutcome:
        """Corrects the open issue. New items are left for the next scheduled review to announce."""
        issue, state = self.issues[-1], self.previous
        last_line = issue.body.rpartition("\n")[2]
        ending = f"\n{last_line}" if last_line.startswith(_PERIOD) else ""
        if not self.review.is_waiting:
            return await self._close(issue, ending)
        is_same = state.shown == shown_digest(self.review, state)
        if is_same and ticked_hints(issue.body).isdisjoint(unticked):
            await store_state(self.api, issue, state)
            return WeeklyOutcome("unchanged", issue.url)
        await self._edit(issue, **self._text(state, ending, unticked=unticked))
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
        if self._new_keys:
            return await self._open(ending)
        await self._forget_resolved(issue)
        return WeeklyOutcome("left closed", issue.url)

    async def _close(self, issue: Issue, ending: str) -> WeeklyOutcome:
        text = self._text(self._announced, ending)
        await self._edit(issue, **text, state="closed", state_reason="completed")
        return WeeklyOutcome("closed", issue.url)

    async def _forget_resolved(self, closed: Issue | None) -> None:
        """Drops resolved items from a closed issue, so that one that returns counts as new."""
        if closed and self.settings.mode != "new":
            with suppress(Refused):
                kept = self.previous.keeping(waiting_keys(self.review))
                await store_state(self.api, closed, kept)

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
        text = self._text(self._announced, ending, mentions_line(self.review, self.mentions))
        issue = await create_issue(self.api.client, self.api.repo, **text, **extras)
        return WeeklyOutcome("opened", issue.url)

    async def _update(self, issue: Issue, ending: str) -> WeeklyOutcome:
        text = self._text(self._announced, ending)
        old = unpinned(without_mentions(issue.body))
        if issue.title == text["title"] and old == unpinned(text["body"]):
            return WeeklyOutcome("unchanged", issue.url)
        await self._announce(issue)  # first: once the body is edited, nothing is new any more
        await self._edit(issue, **text)
        return WeeklyOutcome("updated", issue.url)

    async def _reopen(self, issue: Issue, ending: str) -> WeeklyOutcome:
        await self._announce(issue)
        try:
            await self._edit(issue, **self._text(self._announced, ending), state="open")
        except Refused:
            return await self._open(ending)
        return WeeklyOutcome("reopened", issue.url)

    async def _announce(self, issue: Issue) -> None:
        news = news_comment(self.review, self.previous, self.api.links(), self.mentions)
        if news is None:
            return
        client, repo = self.api.client, self.api.repo
        identity = digest(self.previous.announcements, sorted(self._new_keys))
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
        self, state: IssueState, ending: str, mentions: str = "", unticked: Collection[str] = ()
    ) -> dict[str, str]:
        """The title and body. A ticked hint stays ticked until its event says who ticked it."""
        ticked = {key for each in self.issues if each.is_open for key in ticked_hints(each.body)}
        boxes = ticked.difference(unticked) if self.has_boxes else None
        body = issue_body(self.review, self.api.links(), state, boxes, mentions)
        return {"title": issue_title(self.review), "body": body.strip() + ending}

    @property
    def _new_keys(self) -> frozenset[str]:
        return self.previous.newcomers(waiting_keys(self.review))

    @property
    def _announced(self) -> IssueState:
        """The state once all that waits has been announced."""
        count = self.previous.announcements + bool(self._new_keys)
        labels = waiting_labels(self.review)
        return IssueState(labels, dismissed=self.previous.dismissed, announcements=count)
