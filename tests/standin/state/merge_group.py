"""An entry in the merge queue."""

from tests.standin.payloads.commits import event_commit_json
from tests.standin.state.checks import Checked
from tests.standin.state.history import commits
from tests.standin.state.locking import locked


class MergeGroup(Checked):
    def __init__(self, pull, behind):
        self.repo, self.github = pull.repo, pull.github
        self.pull, self.ahead = pull, behind
        self.base_ref = f"refs/heads/{pull.base}"
        self.base_sha = behind.head_sha if behind else self.repo.tip(pull.base)
        branch = f"gh-readonly-queue/{pull.base}/pr-{pull.number}-{self.base_sha}"
        self.head_ref = f"refs/heads/{branch}"
        self.head_sha = self.repo.move_branch(branch, pull.merge_commit(self.base_sha))
        self._emit("checks_requested")

    @locked
    def merge(self):
        """As a queue that requires only its last entry to pass: those ahead merge with it."""
        passing = {"success", "neutral", "skipped"}
        assert self.conclusions and passing.issuperset(self.conclusions.values()), "It is blocked"
        self.repo.move_branch(self.pull.base, self.head_sha)
        entry = self
        while entry and not entry.pull.merged:
            entry.pull.note_merged(entry.base_sha, entry.head_sha)
            entry.destroy("merged")
            entry = entry.ahead

    @locked
    def destroy(self, reason="dequeued"):
        self.repo.git.delete_ref(self.head_ref)
        self._emit("destroyed", reason=reason)

    def _emit(self, action, **details):
        group = {key: vars(self)[key] for key in ("head_sha", "head_ref", "base_sha", "base_ref")}
        (head,) = commits(self.repo.git, "-1", self.head_sha)
        group["head_commit"] = event_commit_json(self.repo, head)
        payload = {"action": action, "merge_group": group, **details}
        self.github.emit("merge_group", payload, self.repo)
