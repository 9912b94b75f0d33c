"""All that we say on a pull request besides its checks."""

import logging

from steward_bot.github.errors import Refused, Transient
from steward_bot.github.pulls import Pull
from steward_bot.publish.comment import publish_comment
from steward_bot.publish.repo_client import RepoClient
from steward_bot.publish.review import applicable_keys, publish_review, read_inline
from steward_core.model.verdict import Verdict
from steward_core.render.comment import summary_comment
from steward_core.render.inline import wants_inline

log = logging.getLogger(__name__)


async def publish_conversation(
    api: RepoClient, pull: Pull, verdict: Verdict, *, may_comment: bool, may_review: bool
) -> Transient | None:
    """No failure here may cost the checks, so one that is worth another try is returned."""
    suggested: set[str] = set()
    trouble = None
    try:
        if wants_inline(verdict):
            posted = await read_inline(api, pull)
            suggested = applicable_keys(posted)
            if may_review:
                suggested |= await publish_review(api, pull, verdict, posted)
    except (Refused, Transient) as error:
        trouble = _worth_retrying(error)
    try:
        body = summary_comment(verdict, api.links(pull.number, pull.base_ref), suggested)
        await publish_comment(api, pull.number, body, may_comment)
    except (Refused, Transient) as error:
        trouble = _worth_retrying(error) or trouble
    return trouble


def _worth_retrying(error: Refused | Transient) -> Transient | None:
    if isinstance(error, Transient):
        return error
    if error.status == 401:  # about the token, not about this pull request
        return Transient(str(error))
    log.warning("Could not comment: %s", error)
    return None
