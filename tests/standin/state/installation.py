"""The App as one owner has installed it."""

from tests.standin.payloads.accounts import installation_json
from tests.standin.payloads.repositories import repository_summary_json
from tests.standin.state.clock import timestamp
from tests.standin.state.locking import locked
from tests.standin.state.tokens import Quota, Token


class Installation:
    def __init__(self, github, owner, repositories):
        self.github, self.owner, self.repositories = github, owner, list(repositories)
        self.id = github.next_id()
        self.permissions = dict(github.app.permissions)
        self.events = list(github.app.events)
        self.quota = Quota(5000)
        self.created_at = timestamp()
        self.suspended = self.uninstalled = False

    @classmethod
    def create(cls, github, owner, repositories):
        installation = cls(github, owner, repositories)
        github.installations[installation.id] = installation
        installation._emit("created")
        return installation

    def token(self, repository_ids=None, **permissions):
        return Token(
            self.github.app,
            permissions or dict(self.permissions),
            self.quota,
            self,
            repository_ids,
            self.github.faults.fresh_token_refusals,
        ).issue(self.github)

    @locked
    def add(self, repo):
        self.repositories.append(repo)
        self._emit_selection("added", repo)

    @locked
    def remove(self, repo):
        self.repositories.remove(repo)
        self._emit_selection("removed", repo)

    @locked
    def suspend(self):
        self.suspended = True
        self._emit("suspend")

    @locked
    def unsuspend(self):
        self.suspended = False
        self._emit("unsuspend")

    @locked
    def uninstall(self):
        self.uninstalled = True
        del self.github.installations[self.id]
        self._emit("deleted")

    def _emit(self, action):
        repositories = [repository_summary_json(repo) for repo in self.repositories]
        payload = {"action": action, "installation": installation_json(self)}
        self.github.emit("installation", payload | {"repositories": repositories})

    def _emit_selection(self, action, repo):
        payload = {
            "action": action,
            "installation": installation_json(self),
            "repository_selection": "selected",
            "requester": None,
            "repositories_added": [],
            "repositories_removed": [],
        }
        payload[f"repositories_{action}"] = [repository_summary_json(repo)]
        self.github.emit("installation_repositories", payload)
