"""Finds a repository, and the installation that serves it, by the name that a person typed."""

import re

from steward_bot.github.app import App, Installation
from steward_bot.github.repos import Repo, find_repo

FULL_NAME = re.compile(r"[\w-]+/(?!\.\.?(?![\w.-]))[\w.-]+", re.ASCII)


async def find_installed(app: App, full_name: str) -> tuple[Installation | None, Repo | None]:
    """Finds the installation and the repository.

    An installation without a repository is the owner's, which is suspended or does not include it.
    """
    installation = await app.installation_for(full_name)
    if installation and installation.suspended:
        return installation, None
    if installation and (repo := await find_repo(app.access(installation.id).client, full_name)):
        return installation, repo
    owner = full_name.partition("/")[0].lower()
    for each in await app.installations():  # the direct question is not answered everywhere
        if each.account.lower() == owner:
            repos = [] if each.suspended else await app.repositories(each.id)
            return each, next((r for r in repos if r.full_name.lower() == full_name.lower()), None)
    return None, None
