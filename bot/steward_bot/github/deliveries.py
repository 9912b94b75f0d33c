"""The App's webhook delivery log. These calls take the App's own client, not an installation's."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import datetime

from steward_bot.github.client import Client

_PATH = "/app/hook/deliveries"


@dataclass(frozen=True, slots=True)
class Delivery:
    """One attempt to deliver a webhook. A redelivery is another, with the same `guid`."""

    id: int
    guid: str
    at: float
    status_code: int  # 0 if our server gave no answer
    event: str
    action: str
    installation: int
    repository: int

    @property
    def was_accepted(self) -> bool:
        """Whether we answered 2xx. GitHub calls a redirect a success, but does not follow it."""
        return 200 <= self.status_code < 300


async def list_deliveries(client: Client) -> AsyncIterator[Delivery]:
    """Lists the deliveries, newest first. A page is read only when the caller gets to it."""
    async for item in client.each(_PATH):
        yield Delivery(
            item["id"],
            item["guid"],
            datetime.fromisoformat(item["delivered_at"]).timestamp(),
            item.get("status_code") or 0,
            item.get("event") or "",
            item.get("action") or "",
            item.get("installation_id") or 0,
            item.get("repository_id") or 0,
        )


async def read_payload(client: Client, delivery: Delivery) -> object:
    """Reads a delivery's payload; None if GitHub no longer has it."""
    data = await client.find(f"{_PATH}/{delivery.id}") or {}
    return (data.get("request") or {}).get("payload")
