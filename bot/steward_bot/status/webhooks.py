"""GitHub's own record of the webhooks that it sent, which shows those that never arrived."""

from collections.abc import AsyncIterator

from steward_bot.github.app import App
from steward_bot.github.deliveries import Delivery, list_deliveries
from steward_bot.status.app import settings_url
from steward_bot.status.report import Row, ago

_RECENT = 100  # one page


async def delivery_rows(app: App, github_url: str) -> AsyncIterator[Row]:
    recent: list[Delivery] = []
    async for delivery in list_deliveries(app.client):
        recent.append(delivery)
        if len(recent) == _RECENT:
            break
    if not recent:
        yield Row("Deliveries", "GitHub lists none in the last few days")
        return
    failed = sum(not delivery.was_accepted for delivery in recent)
    newest, count = recent[0], f"{failed or 'none'} of the last {len(recent)} failed"
    if newest.was_accepted:
        yield Row("Deliveries", f"{count}; the newest arrived {ago(newest.at)}")
        return
    answer = f"the answer {newest.status_code}" if newest.status_code else "no answer"
    text = f"{count}. The newest, `{newest.event}`, got {answer} {ago(newest.at)}."
    text += " This clears when one arrives."
    yield Row("Deliveries", text, _fix(newest, settings_url(await app.info(), github_url)))


def _fix(delivery: Delivery, page: str) -> str:
    if delivery.status_code == 401:
        return f"Give the server and the App the same webhook secret, at {page}"
    if delivery.status_code == 503:
        return "Check that the server is running, has credentials and can write to its database."
    return f"Check that the server is running, and that the webhook URL is its /webhook, at {page}"
