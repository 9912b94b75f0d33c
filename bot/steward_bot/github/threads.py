"""Everyone's comments in the threads on a pull request's diff."""

from dataclasses import astuple, dataclass

from steward_bot.github.client import Client, Json
from steward_bot.github.comments import Comment, parse_comment
from steward_bot.github.identity import Identity
from steward_bot.github.repos import RepoRef


@dataclass(frozen=True, slots=True)
class ThreadComment(Comment):
    thread: int = 0  # the id of the thread's first comment, the only one that takes a reply


async def list_thread_comments(
    client: Client, repo: RepoRef, number: int, me: Identity
) -> list[ThreadComment]:
    listing = client.each(f"{repo.path}/pulls/{number}/comments")
    return list({item["id"]: _parse(item, me) async for item in listing}.values())


async def react_in_thread(
    client: Client, repo: RepoRef, comment: ThreadComment, reaction: str
) -> None:
    path = f"{repo.path}/pulls/comments/{comment.id}/reactions"
    await client.write("POST", path, {"content": reaction})


async def reply_in_thread(
    client: Client, repo: RepoRef, number: int, comment: ThreadComment, body: str
) -> None:
    path = f"{repo.path}/pulls/{number}/comments/{comment.thread}/replies"
    await client.write("POST", path, {"body": body})


def _parse(item: Json, me: Identity) -> ThreadComment:
    fields = *astuple(parse_comment(item, me)), item.get("in_reply_to_id") or item["id"]
    return ThreadComment(*fields)
