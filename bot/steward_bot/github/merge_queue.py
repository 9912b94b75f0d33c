"""Merge groups. GitHub lists them nowhere, but each has a branch whose name describes it."""

import re
from dataclasses import dataclass

from steward_bot.github.client import Client
from steward_bot.github.errors import Refused
from steward_bot.github.repos import RepoRef

_FOLDER = "gh-readonly-queue/"
_BRANCH = re.compile(_FOLDER + r"(?P<base>.+)/pr-(?P<number>[0-9]{1,10})-(?P<sha>[0-9a-f]{1,64})")


@dataclass(frozen=True, slots=True)
class MergeGroup:
    head_sha: str
    head_ref: str
    base_sha: str | None = None  # only its event tells

    @property
    def branch(self) -> str:
        return self.head_ref.removeprefix("refs/heads/")

    @property
    def base_branch(self) -> str | None:
        return self._part("base")

    @property
    def pull_number(self) -> int | None:
        return int(self._part("number") or 0) or None

    @property
    def named_sha(self) -> str | None:
        """The commit in the branch's name, which is reported to be the group's base."""
        return self._part("sha")

    def _part(self, name: str) -> str | None:
        found = _BRANCH.fullmatch(self.branch)
        return found[name] if found else None


async def merge_groups(client: Client, repo: RepoRef) -> list[MergeGroup]:
    try:
        refs = await client.get(f"{repo.path}/git/matching-refs/heads/{_FOLDER}")  # not paged
    except Refused as error:
        if error.status in (404, 409):  # 409: the repository is empty
            return []
        raise
    groups = (MergeGroup(ref["object"]["sha"], ref["ref"]) for ref in refs)
    return [group for group in groups if group.pull_number]
