"""The way in to a repository: a person's clone, a plain folder, or the App's bare cache."""

import os
import re
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Self

from steward_core.errors import GitError, StewardError
from steward_core.git.catfile import CatFile
from steward_core.git.commits import read_commits
from steward_core.git.graph import utc_moment
from steward_core.git.history import History
from steward_core.git.objects import FetchBlobs, Objects
from steward_core.git.partial import find_partial_clone
from steward_core.git.process import Git, require_recent_git
from steward_core.git.tree import Tree
from steward_core.git.worktree import disk_entry, staged_tree, working_tree
from steward_core.quoting import quote

UNSHALLOW_HINT = "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."
# These need no process of their own. Others, such as `@{upstream}`, can make `cat-file` exit.
_PLAIN_REVISION = re.compile(r"[\w./~^-]+")


class Repository:
    """A read-only repository. It caches what it reads, so open one for each run.

    Close it, or use it in a `with` block, to stop its git processes.
    """

    def __init__(
        self, git: Git | None, folder: Path | None, objects: Objects, is_shallow: bool = False
    ) -> None:
        self.git = git  # None for a plain folder
        self.folder = folder  # None for a bare repository
        self.objects = objects
        self.is_shallow = is_shallow
        self._working_tree: Tree | None = None
        self._commits: dict[str, str | None] = {}

    @classmethod
    def open(cls, path: Path | str) -> Self:
        """The repository that holds `path` or, outside any, that folder as it is."""
        start = Path(path).resolve()
        if not start.is_dir():
            raise StewardError(f"{quote(path)} is not a folder")
        require_recent_git()
        questions = ("--is-shallow-repository", "--show-object-format", "--is-inside-work-tree")
        places = ("--git-path", "objects/pack", "--show-cdup")
        try:
            answers = Git.for_user(start).run("rev-parse", *questions, *places)
        except GitError as error:
            if "not a git repository (or any" not in str(error):
                raise
            return cls(None, start, Objects(None))
        shallow, algorithm, has_files, packs, *way_up = os.fsdecode(answers).splitlines()
        top = start.joinpath(*way_up[-1:]).resolve() if has_files == "true" else None
        git = Git.for_user(top or start)
        objects = Objects(CatFile(git), algorithm, partial=find_partial_clone(git, start / packs))
        return cls(git, top, objects, shallow == "true")

    @classmethod
    def bare(cls, git_dir: Path, fetch_blobs: FetchBlobs, algorithm: str = "sha1") -> Self:
        """A blobless cache. `fetch_blobs` is given the ids of absent blobs, a batch at a time."""
        git = Git.isolated(git_dir)
        return cls(git, None, Objects(CatFile(git), algorithm, fetch_blobs))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stops its git processes. From another thread, this makes the work under way fail."""
        if self.git:
            self.git.close()

    def find_commit(self, revision: str) -> str | None:
        if not self.git or not revision or revision.startswith(("-", "^")):
            return None
        if revision not in self._commits:
            name = f"{revision}^{{commit}}"
            if _PLAIN_REVISION.fullmatch(revision):
                self._commits[revision] = self.objects.resolve(name)
            else:
                found = self.git.run("rev-parse", "--verify", "--quiet", name, ok=(0, 1, 128))
                self._commits[revision] = found.decode().strip() or None
        return self._commits[revision]

    def commit(self, revision: str) -> str:
        if not self.git:
            raise StewardError(f"cannot read {quote(revision)}: this is not a git repository")
        if ".." in revision:
            raise StewardError(f"{quote(revision)} is a range. Name one commit or branch")
        if found := self.find_commit(revision):
            return found
        advice = self._advice_on_missing(self.git, revision)
        raise GitError(f"{quote(revision)} is not a commit or branch in this repository.{advice}")

    def _advice_on_missing(self, git: Git, revision: str) -> str:
        listed = git.run("for-each-ref", "--format=%(refname:short)", "refs/heads", "refs/remotes")
        branches = listed.decode(errors="replace").splitlines()
        if not branches and not self.find_commit("HEAD"):
            return " It has no commits yet."
        if self.is_shallow:
            return f" This clone is shallow. {UNSHALLOW_HINT}"
        from difflib import get_close_matches  # slow to load

        remote, _, name = revision[:100].rpartition("/")
        names = ("main", "master") if name in ("main", "master") else (name,)
        likely = [f"{prefix}{each}" for prefix in (f"{remote}/", "", "origin/") for each in names]
        close = [each for each in likely if each in branches]
        close = close or get_close_matches(revision[:100], branches, n=1, cutoff=0.75)
        return f" Did you mean {quote(close[0])}?" if close else ""

    def merge_base(self, base: str, *heads: str) -> str:
        assert self.git
        parents = read_commits(self.objects, heads)[0].parents
        if not (heads[1:] or self.is_shallow) and base in (*heads, *parents):
            return base  # which spares a process
        if found := self.git.run("merge-base", base, *heads, ok=(0, 1)).decode().strip():
            return found
        hint = f" in this shallow clone. {UNSHALLOW_HINT}" if self.is_shallow else ""
        raise StewardError(f"the base and the head have no commit in common{hint}")

    def commits_between(self, old: str, new: str) -> list[str]:
        assert self.git
        return self.git.run("rev-list", f"^{old}", new, "--").decode().split()

    def first_parents(self, tip: str, most: int) -> dict[str, date]:
        """The newest commits of a branch's own line, oldest first, with their commit dates."""
        assert self.git
        options = ("--first-parent", "--timestamp", "--reverse", f"--max-count={most}")
        rows = map(str.split, self.git.run("rev-list", *options, tip, "--").decode().splitlines())
        dates = {id: utc_moment(timestamp).date() for timestamp, id in rows}
        self._trees(dates)  # in a treeless clone, one fetch for all
        return dates

    def tree(self, commit: str | None) -> Tree:
        """A commit's tree, or for None the empty tree."""
        if commit is None:
            return Tree.empty(self.objects)
        return self._trees([commit])[0]

    def tree_at(self, revision: str | None) -> Tree:
        """A revision's tree, or for None the working tree."""
        return self.working_tree() if revision is None else self.tree(self.commit(revision))

    def working_tree(self) -> Tree:
        if self._working_tree is None:
            self._working_tree = self._read_disk()
        return self._working_tree

    def staged_tree(self) -> Tree:
        if not (self.git and self.folder):
            raise StewardError("cannot read the staged files: this is not a git working tree")
        return staged_tree(self.git, self.tree(self.find_commit("HEAD")))

    def history(self, *tips: str | None) -> History:
        return History(self.git, self.objects, [tip for tip in tips if tip], self.is_shallow)

    def _trees(self, commits: Iterable[str]) -> list[Tree]:
        ids = [commit.tree for commit in read_commits(self.objects, commits)]
        if (partial := self.objects.partial) and partial.lacks_trees:
            partial.fetch(ids)
        return [Tree(self.objects, id) for id in ids]

    def _read_disk(self) -> Tree:
        if not self.git:
            top = disk_entry(self.objects, self.folder) if self.folder else None
            return Tree(self.objects, top.id) if top else self.tree(None)
        head = self.tree(self.find_commit("HEAD"))
        return working_tree(self.git, head) if self.folder else head
