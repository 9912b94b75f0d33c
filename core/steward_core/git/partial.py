"""A person's partial clone. Left to itself, git fetches each absent object on its own."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from steward_core.errors import GitError
from steward_core.git.process import Git, GitFailed
from steward_core.text.encoding import to_text

_SETTING = r"^remote\.(.+)\.partialclonefilter$"
# With `--missing`, git fetches nothing. The filter keeps it from looking inside the trees.
_LIST_PRESENT = (
    *("rev-list", "--objects", "--no-object-names", "--filter=tree:0"),
    *("--missing=allow-any", "--ignore-missing", "--stdin"),
)
# A server with bitmaps sends nothing of a commit that we say we have, so we name none.
_FETCH = (
    *("-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet", "--filter=blob:none"),
    *("--no-tags", "--no-prune", "--no-write-fetch-head", "--no-recurse-submodules"),
    *("--no-auto-maintenance", "--stdin", "--"),
)


class PartialClone(NamedTuple):
    git: Git
    filters: dict[str, str]  # by remote

    @property
    def lacks_trees(self) -> bool:
        return any("tree:" in each for each in self.filters.values())

    def fetch(self, ids: Sequence[str]) -> None:
        """Makes the blobs or trees present, with one fetch from the first remote that has them."""
        present = set(self.git.run(*_LIST_PRESENT, stdin=_lines(ids)).decode().split())
        absent = [id for id in dict.fromkeys(ids) if id not in present]
        failures = []
        for remote in self.filters if absent else ():
            try:
                self.git.run(*_FETCH, remote, stdin=_lines(absent))
                return
            except GitFailed as error:
                failures.append(error.cause)
        if failures:
            raise GitError(
                f"this is a partial clone, and git could not fetch what it lacks: {failures[0]}"
            )


def find_partial_clone(git: Git, packs: Path) -> PartialClone | None:
    """Git marks the packs of such a clone, so most repositories need not be asked."""
    if os.environ.get("GIT_NO_LAZY_FETCH") in ("1", "true") or not any(packs.glob("*.promisor")):
        return None
    rows = to_text(git.run("config", "-z", "--get-regexp", _SETTING, ok=(0, 1))).split("\0")
    settings = (row.partition("\n") for row in rows if row)
    filters = {re.sub(_SETTING, r"\1", key): value for key, _, value in settings}
    return PartialClone(git, filters) if filters else None


def _lines(ids: Sequence[str]) -> bytes:
    return "".join(f"{id}\n" for id in ids).encode()
