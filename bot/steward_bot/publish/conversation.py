"""All that we say on a pull request besides its checks: first read, then written.

No failure here may cost the checks, so one that is worth a retry is returned and not raised.
"""

import logging
from dataclasses import dataclass

from steward_bot.github.comments import Comment
from steward_bot.github.errors import Refused, Transient
from steward_bot.github.pulls import Pull
from steward_bot.overlap import Overlap
from steward_bot.publish.comment import find_summaries, publish_summary
from steward_bot.publish.repo_client import RepoClient
from steward_bot.publish.review import ReviewPlan, plan_review, publish_review
from steward_core.model.verdict import Verdict
from steward_core.render.comment import summary_comment

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Conversation:
    summaries: list[Comment] | None  # None if they could not be read
    review: ReviewPlan
    error: Transient | None


async def read_conversation(
    api: RepoClient, pull: Pull, verdict: Verdict, should_comment: bool
) -> Conversation:
    summaries, review, error = None, ReviewPlan(), None
    async with Overlap() as overlap:
        finding = overlap.start(find_summaries(api, pull.number))
        try:
            review = await plan_review(api, pull, verdict, should_comment)
        except (Refused, Transient) as failure:
            error = _worth_retrying(failure)
        try:
            summaries = await finding
        except (Refused, Transient) as failure:
            error = _worth_retrying(failure) or error
    return Conversation(summaries, review, error)


async def publish_comments(
    api: RepoClient,
    pull: Pull,
    verdict: Verdict,
    conversation: Conversation,
    *,
    may_comment: bool,
    may_review: bool,
) -> Transient | None:
    """The review comes first, because the summary carries the fixes that the review does not."""
    suggested, error = set(conversation.review.applicable), conversation.error
    try:
        if may_review:
            suggested |= await publish_review(api, pull, conversation.review.new)
    except Transient as failure:
        error = failure
    try:
        if conversation.summaries is not None:
            body = summary_comment(verdict, api.links(pull.number, pull.base_ref), suggested)
            await publish_summary(api, pull.number, conversation.summaries, body, may_comment)
    except (Refused, Transient) as failure:
        error = _worth_retrying(failure) or error
    return error


def _worth_retrying(error: Refused | Transient) -> Transient | None:
    if isinstance(error, Transient):
        return error
    if error.status == 401:  # about the token, not about this pull request
        return Transient(str(error))
    log.warning("Could not comment: %s", error)
    return None
