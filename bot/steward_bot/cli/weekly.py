"""`context-steward weekly`: post the standing review now."""

import asyncio
import sys
import uuid
from contextlib import aclosing
from functools import partial

from steward_bot.github.app import App
from steward_bot.github.connection import Host
from steward_bot.github.errors import Gone
from steward_bot.github.repos import Repo, find_repo
from steward_bot.mirror.store import GitCache
from steward_bot.publish.weekly import WeeklyOutcome
from steward_bot.settings import load_settings
from steward_bot.tasks.session import AppContext
from steward_bot.tasks.standalone import run_with_retries
from steward_bot.tasks.weekly import post_weekly
from steward_core.errors import StewardError
from steward_core.quoting import quote


def run(repository: str | None) -> int:
    settings = load_settings()
    credentials = settings.require_credentials()
    host = Host(settings.github_api_url, settings.github_url)
    app = App(credentials.app_id, credentials.private_key, host)
    steward = AppContext(app, GitCache(settings.cache_dir, settings.cache_bytes))
    return asyncio.run(_run(steward, repository))


async def _run(steward: AppContext, repository: str | None) -> int:
    async with aclosing(steward):
        if repository is None:
            return await _post_all(steward)
        await _post(
            steward, *await run_with_retries(partial(_find, steward.app, repository), _tell)
        )
        return 0


async def _find(app: App, full_name: str) -> tuple[int, Repo]:
    owner, _, name = full_name.partition("/")
    if not owner or name in ("", ".", "..") or "/" in name:
        raise StewardError(f"Name the repository as OWNER/REPO, not {quote(full_name)}")
    installation = await app.installation_for(full_name)
    if installation and (repo := await find_repo(app.access(installation.id).client, full_name)):
        return installation.id, repo
    for each in await app.installations():  # the direct question is not answered everywhere
        if each.account.lower() == owner.lower() and not each.suspended:
            for repo in await app.repositories(each.id):
                if repo.full_name.lower() == full_name.lower():
                    return each.id, repo
    raise StewardError(f"The App is not installed on {quote(full_name)}")


async def _post_all(steward: AppContext) -> int:
    """One repository's failure does not keep the others from their review."""
    installations = await run_with_retries(steward.app.installations, _tell)
    if not installations:
        _tell("The App is not installed anywhere yet")
    failures = 0
    for installation in (each for each in installations if not each.suspended):
        repos = []
        try:
            repos = await run_with_retries(
                partial(steward.app.repositories, installation.id), _tell
            )
        except StewardError as error:
            failures += _complain(installation.account, error)
        for repo in repos:
            try:
                await _post(steward, installation.id, repo)
            except StewardError as error:
                failures += _complain(repo.full_name, error)
    return 2 if failures else 0


async def _post(steward: AppContext, installation_id: int, repo: Repo) -> None:
    period = uuid.uuid4().hex

    async def post() -> WeeklyOutcome:
        return await post_weekly(await steward.session(installation_id), repo, period)

    print(f"{repo.full_name}: {await run_with_retries(post, _tell)}", flush=True)


def _complain(name: str, error: StewardError) -> bool:
    """Returns whether it counts as a failure."""
    _tell(f"{name}: {error}")
    return not isinstance(error, Gone)


def _tell(line: str) -> None:
    print(f"context-steward: {line}", file=sys.stderr, flush=True)
