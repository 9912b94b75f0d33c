"""Comments on the conversation of an issue or a pull request."""

from dataclasses import dataclass

from steward_bot.github.client import Client, Json
from steward_bot.github.identity import Identity
from steward_bot.github.repos import RepoRef


@dataclass(frozen=True, slots=True)
class Comment:
    id: int
    body: str


def text_of(item: Json) -> str:
    """An item's body as we would write it. An edit in the browser brings CRLF."""
    body: str = item.get("body") or ""
    return body.replace("\r\n", "\n").strip()


async def own_comments(client: Client, repo: RepoRef, number: int, me: Identity) -> list[Comment]:
    """Oldest first."""
    listing = client.each(f"{repo.path}/issues/{number}/comments")
    # By id: if a comment is added or deleted between pages, one can be listed twice.
    found = {item["id"]: text_of(item) async for item in listing if me.wrote(item)}
    return [Comment(*pair) for pair in sorted(found.items())]


async def create_comment(client: Client, repo: RepoRef, number: int, body: str) -> None:
    await client.write("POST", f"{repo.path}/issues/{number}/comments", {"body": body})


async def edit_comment(client: Client, repo: RepoRef, comment: Comment, body: str) -> None:
    await client.write("PATCH", f"{repo.path}/issues/comments/{comment.id}", {"body": body})


async def delete_comment(client: Client, repo: RepoRef, comment: Comment) -> None:
    await client.write("DELETE", f"{repo.path}/issues/comments/{comment.id}")
