"""The weekly issue: opened, edited in place, and closed."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from steward_bot.github.comments import create_comment, own_comments
from steward_bot.github.errors import Refused
from steward_bot.github.issues import Issue, create_issue, edit_issue, own_issues
from steward_bot.publish.external_id import digest
from steward_bot.publish.repo_client import RepoClient
from steward_core.config.model import ReviewConfig
from steward_core.model.weekly import StandingReview
from steward_core.render.issue_state import keep_in_state
from steward_core.render.links import unpinned
from steward_core.render.weekly import (
    WEEKLY_MARKER,
    issue_body,
    issue_title,
    keys_in,
    new_keys,
    news_comment,
    waiting_keys,
)

Action = Literal["opened", "reopened", "updated", "unchanged", "closed", "left closed", "skipped"]

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class WeeklyOutcome:
    action: Action
    url: str | None = None
    reason: str = ""  # why it was skipped

    def __str__(self) -> str:
        return f"skipped, as {self.reason}" if self.reason else f"{self.action} {self.url or ''}"


@dataclass(frozen=True, slots=True)
class WeeklyIssue:
    """One firing of the review. Every step looks before it writes, so all may be repeated."""

    api: RepoClient
    review: StandingReview
    settings: ReviewConfig
    period: str

    async def publish(self) -> WeeklyOutcome:
        issues = await own_issues(self.api.client, self.api.repo, self.api.me)
        issues = [issue for issue in issues if self.api.me.is_marked(issue.body, WEEKLY_MARKER)]
        still_open = [issue for issue in issues if issue.is_open]
        current = self._current(issues)
        outcome = await self._bring_up_to_date(current)
        for issue in still_open:
            if issue is not current:
                await self._edit(issue, state="closed", state_reason="completed")
        return outcome

    def _current(self, issues: Sequence[Issue]) -> Issue | None:
        if self.settings.mode == "new" and self.review.is_waiting:
            issues = [issue for issue in issues if issue.body.endswith(self._period_marker)]
        return max(issues, key=lambda issue: (issue.is_open, issue.number), default=None)

    async def _bring_up_to_date(self, issue: Issue | None) -> WeeklyOutcome:
        if not self.review.is_waiting:
            if not (issue and issue.is_open):
                await self._forget_resolved(issue)
                return WeeklyOutcome("skipped", reason="nothing is waiting")
            await self._edit(issue, **self._text, state="closed", state_reason="completed")
            return WeeklyOutcome("closed", issue.url)
        if issue is None:
            return await self._open()
        if issue.is_open:
            return await self._update(issue)
        if not keys_in(issue.body):  # it was closed with nothing waiting, so by us
            return await self._reopen(issue)
        if new_keys(self.review, issue.body):
            return await self._open()
        await self._forget_resolved(issue)
        return WeeklyOutcome("left closed", issue.url)

    async def _forget_resolved(self, closed: Issue | None) -> None:
        """Drops resolved items from a closed issue, so that one that returns counts as new."""
        if closed is None or self.settings.mode == "new":
            return
        if (body := keep_in_state(closed.body, waiting_keys(self.review))) != closed.body:
            with suppress(Refused):
                await self._edit(closed, body=body)

    async def _open(self) -> WeeklyOutcome:
        """Labels and assignees are decoration: one that GitHub refuses never costs the issue."""
        labels, assignees = list(self.settings.labels), list(self.settings.assignees)
        both = {
            key: names for key, names in (("labels", labels), ("assignees", assignees)) if names
        }
        singly = [{key: names} for key, names in both.items()] if len(both) > 1 else []
        for extras in filter(None, (both, *singly)):
            try:
                return await self._create(**extras)
            except Refused as error:
                if error.status not in (403, 404, 422):
                    raise
                log.warning("The issue's %s were refused: %s", " or ".join(extras), error)
        return await self._create()

    async def _create(self, **extras: list[str]) -> WeeklyOutcome:
        issue = await create_issue(self.api.client, self.api.repo, **self._text, **extras)
        return WeeklyOutcome("opened", issue.url)

    async def _update(self, issue: Issue) -> WeeklyOutcome:
        text = self._text
        if issue.title == text["title"] and unpinned(issue.body) == unpinned(text["body"]):
            return WeeklyOutcome("unchanged", issue.url)
        await self._comment_on_new_items(
            issue
        )  # first: once the body is edited, nothing is new any more
        await self._edit(issue, **text)
        return WeeklyOutcome("updated", issue.url)

    async def _reopen(self, issue: Issue) -> WeeklyOutcome:
        await self._comment_on_new_items(issue)
        try:
            await self._edit(issue, **self._text, state="open")
        except Refused:
            return await self._open()
        return WeeklyOutcome("reopened", issue.url)

    async def _comment_on_new_items(self, issue: Issue) -> None:
        news = news_comment(self.review, issue.body, self.api.links())
        if news is None:
            return
        client, repo = self.api.client, self.api.repo
        marker = (
            f"<!-- context-steward:news {digest(issue.body, sorted(waiting_keys(self.review)))} -->"
        )
        said = await own_comments(client, repo, issue.number, self.api.me)
        if said and said[-1].body.endswith(marker):
            return
        try:
            await create_comment(client, repo, issue.number, f"{news.strip()}\n\n{marker}")
        except Refused as error:  # the issue is locked, or full
            log.warning("Could not comment on the weekly issue: %s", error)

    async def _edit(self, issue: Issue, **fields: str) -> None:
        await edit_issue(self.api.client, self.api.repo, issue, **fields)

    @property
    def _text(self) -> dict[str, str]:
        body = issue_body(self.review, self.api.links()).strip()
        if self.settings.mode == "new":
            body += f"\n{self._period_marker}"
        return {"title": issue_title(self.review), "body": body}

    @property
    def _period_marker(self) -> str:
        return f"<!-- context-steward:period {digest(self.period)} -->"
