"""What a person may do in a repository."""

from steward_bot.github.client import Client, segment
from steward_bot.github.repos import RepoRef


async def can_write(client: Client, repo: RepoRef, login: str) -> bool:
    """Whether a user has write access. Unlike `author_association`, this counts team grants."""
    data = await client.find(f"{repo.path}/collaborators/{segment(login)}/permission")
    return bool(data) and data.get("permission") in ("admin", "write")
