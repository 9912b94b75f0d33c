"""Where we write, and as whom."""

from dataclasses import dataclass

from steward_bot.github.client import Client
from steward_bot.github.identity import Identity
from steward_bot.github.repos import RepoRef
from steward_core.render.links import Links


@dataclass(frozen=True, slots=True)
class RepoClient:
    client: Client
    me: Identity
    repo: RepoRef
    supports_actions: bool  # a workflow gets no event when a check's button is pressed

    @property
    def url(self) -> str:
        return self.client.connection.host.page_of(self.repo.full_name)

    def links(self, pull_number: int | None = None, base_ref: str | None = None) -> Links:
        return Links(self.url, pull_number, base_ref)
