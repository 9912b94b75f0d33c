"""A pull request's one comment."""

from collections.abc import Sequence
from contextlib import suppress

from steward_bot.github.comments import (
    Comment,
    create_comment,
    delete_comment,
    edit_comment,
)
from steward_bot.github.errors import Refused
from steward_bot.publish.repo_client import RepoClient
from steward_core.render.comment import COMMENT_MARKER


def summaries_in(api: RepoClient, comments: Sequence[Comment]) -> list[Comment]:
    """Our summary comments, oldest first. There should be one at most."""
    return [
        comment
        for comment in comments
        if comment.is_ours and api.me.is_marked(comment.body, COMMENT_MARKER)
    ]


async def publish_summary(
    api: RepoClient, number: int, existing: Sequence[Comment], body: str, may_create: bool
) -> None:
    for extra in existing[1:]:  # a write that GitHub reported as failed can land late
        with suppress(Refused):
            await delete_comment(api.client, api.repo, extra)
    if existing:
        try:
            if existing[0].body != body.strip():
                await edit_comment(api.client, api.repo, existing[0], body)
            return
        except Refused as error:
            if error.status != 404:  # which means that someone has just deleted it
                raise
    if may_create:
        await create_comment(api.client, api.repo, number, body)
