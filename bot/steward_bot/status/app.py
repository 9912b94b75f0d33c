"""The App on GitHub: what it was granted, and where it is installed."""

from collections.abc import AsyncIterator, Iterator

from steward_bot.github.app import App, AppInfo, Installation
from steward_bot.github.errors import GitHubError
from steward_bot.server.setup.manifest import missing_events, missing_permissions
from steward_bot.status.report import Row, ask_github
from steward_core.quoting import plural, quote, quote_all

_WITHOUT_EVENT = {
    "check_run": "Re-run does nothing",
    "check_suite": "Re-run all does nothing",
    "issue_comment": "answers on a pull request are missed",
    "issues": "answers in the weekly issue are missed",
    "merge_group": "a merge queue's checks are late",
    "pull_request": "every check is late",
    "pull_request_review_comment": "answers in an inline thread are missed",
    "push": "checks update late when the base branch or the configuration changes",
    "repository": "a renamed or archived repository is noticed late",
}


async def app_rows(app: App, github_url: str) -> AsyncIterator[Row]:
    info = await app.info()
    yield Row("App", f"{info.slug} (id {info.id}) {info.html_url}")
    for row in [*grant_rows(info, github_url)] or [
        Row("Permissions", "all granted, and all events subscribed")
    ]:
        yield row
    installations = await app.installations()
    if not installations:
        yield Row("Installations", "none", f"Install the App at {info.html_url}/installations/new")
    for installation in installations:
        for row in await ask_github(_installation_rows(app, info, installation)):
            yield row


def grant_rows(info: AppInfo, github_url: str) -> Iterator[Row]:
    """A row for each permission and event in app.yml that the App does not ask for."""
    page = f"{settings_url(info, github_url)}/permissions"
    for name, level in missing_permissions(info.permissions).items():
        access = "Read and write" if level == "write" else "Read-only"
        fix = f'Set "{_on_page(name)}" to "{access}" at {page}, then approve in each installation.'
        yield Row("Permissions", f"The App lacks `{name}: {level}`.", fix)
    for event in missing_events(info.permissions, info.events):
        effect = f", so {_WITHOUT_EVENT[event]}" if event in _WITHOUT_EVENT else ""
        fix = f'Tick "{_on_page(event)}" under "Subscribe to events" at {page}'
        yield Row("Events", f"The App does not receive `{event}`{effect}.", fix)


def settings_url(info: AppInfo, github_url: str) -> str:
    owner = f"/organizations/{info.organisation}" if info.organisation else ""
    return f"{github_url}{owner}/settings/apps/{info.slug}"


def installation_problems(info: AppInfo, installation: Installation) -> Iterator[Row]:
    account, page = installation.account, installation_page(installation)
    if installation.suspended:
        text = f"{account}: suspended, so none of its repositories is checked."
        yield Row("Installation", text, f"Unsuspend it at {page}")
    elif unapproved := _unapproved(info, installation):
        text = f"{account}: has not approved {quote_all(unapproved, limit=len(unapproved))}."
        yield Row("Installation", text, f"An owner of {quote(account)} must approve at {page}")


def installation_page(installation: Installation) -> str:
    return installation.html_url or "the installation's settings page"


async def _installation_rows(
    app: App, info: AppInfo, installation: Installation
) -> AsyncIterator[Row]:
    for row in installation_problems(info, installation):
        yield row
    if installation.suspended:
        return
    try:
        repos = await app.repositories(installation.id)
    except GitHubError:
        yield Row("Installation", f"{installation.account}: its repositories cannot be listed")
        raise
    archived = sum(repo.archived for repo in repos)
    count = plural(len(repos), "repository", "repositories")
    note = f", {archived:,} archived" if archived else ""
    yield Row("Installation", f"{installation.account}: {count}{note}")


def _unapproved(info: AppInfo, installation: Installation) -> list[str]:
    """What the App asks for and the installation lacks. Nothing if GitHub did not list grants."""
    if not installation.permissions:
        return []
    not_asked = _lacking(info)
    return [grant for grant in _lacking(installation) if grant not in not_asked]


def _lacking(holder: AppInfo | Installation) -> list[str]:
    permissions = missing_permissions(holder.permissions)
    events = missing_events(holder.permissions, holder.events)
    return [*(f"{name}: {level}" for name, level in permissions.items()), *events]


def _on_page(name: str) -> str:
    """As GitHub's settings page spells a permission or an event."""
    return name.replace("_", " ").capitalize()
