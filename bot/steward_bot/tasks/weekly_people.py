"""What only GitHub knows about a weekly review: who has answered its drift, and whom to mention."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from steward_bot.github.collaborators import can_write
from steward_bot.github.errors import Refused
from steward_bot.github.repos import Repo
from steward_bot.publish.repo_client import RepoClient
from steward_bot.tasks.answers import Answered, answered_in
from steward_core.model.weekly import Cause, StandingReview, WeeklyItem
from steward_core.render.news import Mentions
from steward_core.render.weekly import MAX_CAUSES

_MAX_COMMITS = 200  # looked up in one review, at two requests each
_MAX_LOGINS = 50

Pulls = Mapping[int, Sequence[Answered]]


async def with_answers(api: RepoClient, repo: Repo, review: StandingReview) -> StandingReview:
    """Names the pull request behind each change to cited code, and who answered it there."""
    known: dict[str | None, Pulls] = {}
    items = []
    for item in review.items:
        causes: list[Cause] = []
        for cause in item.open_causes:
            if sum(not each.answerer for each in causes) == MAX_CAUSES:
                break  # no more are shown
            commit = cause.commit
            if commit and commit not in known and len(known) < _MAX_COMMITS:
                known[commit] = {}
                with suppress(Refused):  # a workflow's token may not read pull requests or checks
                    known[commit] = await answered_in(api, repo, commit)
            traced = _traced(item, cause, known.get(commit, {}))
            if not traced.pull or all(each.pull != traced.pull for each in causes):
                causes.append(traced)
        drift = item.drift._replace(causes=tuple(causes)) if item.drift else None
        items.append(replace(item, drift=drift))
    return replace(review, items=tuple(items))


def _traced(item: WeeklyItem, cause: Cause, pulls: Pulls) -> Cause:
    """An answer counts for as long as the record says what it said then."""
    subject = item.drift and item.drift.wording, item.cites
    for number, answers in pulls.items():
        for answer in answers:
            if (answer.wording, answer.cites) == subject:
                return cause._replace(pull=number, answerer=answer.login)
    return cause._replace(pull=min(pulls, default=None))


async def find_mentions(api: RepoClient, review: StandingReview, new: Collection[str]) -> Mentions:
    """A record can name anyone, so its owner counts only with write access to the repository."""
    owners = {key: each for key, each in review.owners.items() if key in new}
    writers = set()
    named = dict.fromkeys(login for each in owners.values() for login in each.named)
    for login in list(named)[:_MAX_LOGINS]:
        with suppress(Refused):
            if await can_write(api.client, api.repo, login):
                writers.add(login)
    return {
        key: [login for login in each.named if login in writers] or each.code_owners
        for key, each in owners.items()
    }
