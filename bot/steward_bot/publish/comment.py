"""A pull request's one comment."""

from contextlib import suppress

from steward_bot.github.comments import create_comment, delete_comment, edit_comment, own_comments
from steward_bot.github.errors import Refused
from steward_bot.publish.repo_client import RepoClient
from steward_core.render.comment import COMMENT_MARKER


async def publish_comment(api: RepoClient, number: int, body: str, may_create: bool) -> None:
    """It always looks first, so it is safe to repeat after a write whose fate is unknown."""
    comments = await own_comments(api.client, api.repo, number, api.me)
    ours = [comment for comment in comments if api.me.is_marked(comment.body, COMMENT_MARKER)]
    for extra in ours[1:]:  # a write that GitHub reported as failed can land late
        with suppress(Refused):
            await delete_comment(api.client, api.repo, extra)
    if ours:
        try:
            if ours[0].body != body.strip():
                await edit_comment(api.client, api.repo, ours[0], body)
            return
        except Refused as error:
            if error.status != 404:  # which means that someone has just deleted it
                raise
    if may_create:
        await create_comment(api.client, api.repo, number, body)
