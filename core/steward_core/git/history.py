"""Questions about the past. Each costs a fixed number of git processes, however many paths."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from steward_core.git.commits import Commit, read_commits
from steward_core.git.diff import FileChange, diff
from steward_core.git.graph import CommitGraph
from steward_core.git.objects import Entry, Objects
from steward_core.git.process import Git
from steward_core.git.tree import Tree
from steward_core.text.encoding import to_text

# Git tries every path against every entry, so past a few it is faster to filter afterwards.
_FEW_PATHS, _MOST_PATHS = 10, 40
_KEPT_LOGS = 16
_MANY_LOOKUPS = 30  # in one commit
# Commits per diff process: enough to pay for starting it, and few enough to hold its output.
_SMALLEST_SLICE, _LARGEST_SLICE = 1_000, 10_000


class Span(NamedTuple):
    """The commits in `old..new` that changed `path`."""

    path: str
    old: str
    new: str


class LogEntry(NamedTuple):
    commit: Commit
    files: dict[str, Entry | None]  # as the commit left them; None for deleted


class History:
    def __init__(
        self, git: Git | None, objects: Objects, tips: Sequence[str], is_shallow: bool = False
    ) -> None:
        self.git = git
        self.objects = objects
        self._tips = tips
        # When False, a commit that is not found may still exist: rules about history are skipped.
        self.is_complete = git is not None and not is_shallow
        self._entries: dict[tuple[str, str], Entry | None] = {}
        self._lookups = Counter[str]()  # by commit
        self._trees: dict[str, Tree] = {}
        # Formats and kinds of claim ask the same.
        self._log = lru_cache(_KEPT_LOGS)(self._read_log)
        self._has_old_trees = not (objects.partial and objects.partial.lacks_trees)

    @cached_property
    def graph(self) -> CommitGraph:
        return CommitGraph(self.git, self._tips)

    def prefetch(self) -> None:
        """Starts git's walk of the history now, so that it runs while the caller parses."""
        _ = self.graph

    def resolve(self, abbreviation: str) -> str | None:
        """The one commit, among those under review, that a lower-case hex prefix names."""
        matches = self.graph.matches(abbreviation)
        return matches[0] if len(matches) == 1 else None

    def abbreviate(self, commit: str, least: int = 7) -> str:
        lengths = range(least, len(commit))
        return next((commit[:n] for n in lengths if self.resolve(commit[:n])), commit)

    def commits(self, ids: Iterable[str]) -> list[Commit]:
        return read_commits(self.objects, ids)

    def tree(self, commit: Commit) -> Tree:
        return Tree(self.objects, commit.tree)

    def changes_of(
        self, commit: Commit | None, tip: str | None, tree: Tree
    ) -> dict[str, FileChange]:
        """What a commit changed or, for None, what `tree` has that is not committed at `tip`."""
        parents = self.commits(commit.parents[:1] if commit else [tip or ""])
        return diff(self.tree(parents[0]), self.tree(commit) if commit else tree) if parents else {}

    def entries_at(self, wanted: Iterable[tuple[str, str]]) -> dict[tuple[str, str], Entry | None]:
        """What stood at each (commit, path)."""
        keys = list(wanted)
        unknown = [key for key in dict.fromkeys(keys) if key not in self._entries]
        if any(commit not in self._tips for commit, _ in unknown):
            self._fetch_old_trees()
        # Git searches each folder anew for every path, so for many paths we keep the listings.
        self._lookups.update(commit for commit, _ in unknown)
        trees = self._trees
        busy = {c for c, _ in unknown if self._lookups[c] > _MANY_LOOKUPS and c not in trees}
        trees |= {commit.id: self.tree(commit) for commit in self.commits(busy)}
        self._entries |= {
            (c, p): trees[c].entry(p) if p else None for c, p in unknown if c in trees
        }
        self._entries |= self.objects.entries_at(key for key in unknown if key[0] not in trees)
        return {key: self._entries[key] for key in keys}

    def changes_in(self, spans: Collection[Span]) -> dict[Span, list[str]]:
        """The commits of each span, as `git rev-list --full-history --no-merges` lists them."""
        if not spans:
            return {}
        self._fetch_old_trees()
        bits, masks = self.graph.reach(commit for span in spans for commit in span[1:])
        olds, news = sum({bits[s.old] for s in spans}), sum({bits[s.new] for s in spans})
        commits = [
            commit
            for commit, mask in masks.items()
            if mask & news and mask & olds != olds and not self.graph.is_merge(commit)
        ]
        touching: dict[str, list[str]] = {span.path: [] for span in spans}
        for commit, path in self._changed_paths(commits, _pathspec(touching)):
            if path in touching and touching[path][-1:] != [commit]:
                touching[path].append(commit)
        return {
            span: [
                commit
                for commit in touching[span.path]
                if masks[commit] & bits[span.new] and not masks[commit] & bits[span.old]
            ]
            for span in spans
        }

    def log(
        self,
        tip: str | None,
        paths: Collection[str],
        *,
        limit: int | None = None,
        all_files: bool = False,
        every_branch: bool = False,
    ) -> list[LogEntry]:
        """The commits that touched any of the files or folders, newest first, as `git log` has it.

        `files` holds at least the changes under `paths`, and with `all_files` every change. Given
        many paths, commits that touched only their neighbours may be listed too: see `files`.
        """
        if not (self.git and tip and paths):
            return []
        options = [f"--max-count={limit}"] if limit else []
        options += ["--full-history"] if every_branch else []
        return list(self._log((*options, tip), tuple(_pathspec(paths)), all_files))

    def log_since_made(self, tips: Collection[str], files: Collection[str]) -> list[LogEntry]:
        """As `log` with `all_files`, but the walk ends where none of the files existed yet."""
        if not (self.git and files):
            return []
        return self._read_log(("--remove-empty", *sorted(tips)), _pathspec(files), all_files=True)

    def _read_log(
        self, arguments: Sequence[str], pathspec: Sequence[str], all_files: bool
    ) -> list[LogEntry]:
        assert self.git
        self._fetch_old_trees()
        ids = self.git.run("rev-list", "--date-order", *arguments, "--", *pathspec).decode().split()
        touches = {commit.id: LogEntry(commit, {}) for commit in self.commits(ids)}
        for commit, row, path in self._diff_each(ids, [] if all_files else pathspec):
            touches[commit].files[path] = _entry_after(row)
        return list(touches.values())

    def changes_along(self, commits: Sequence[Commit]) -> Iterator[tuple[str, Entry | None]]:
        """The files in which each commit differs from the one listed before it, as it has them."""
        self._fetch_old_trees()
        tokens = self._diff_tree(
            [f"{one.tree} {other.tree}" for one, other in pairwise(commits)], []
        )
        for token in tokens:
            if row := token.rpartition("\n")[2]:  # git repeats each pair on a line before its rows
                yield next(tokens), _entry_after(row)

    def last_touches(self, tip: str | None, files: Collection[str]) -> dict[str, Commit]:
        """The newest commit that changed each file."""
        oldest_first = reversed(self.log(tip, files, limit=1 if len(files) == 1 else None))
        wanted = set(files)
        return {path: t.commit for t in oldest_first for path in t.files if path in wanted}

    def versions(self, tip: str, files: Collection[str]) -> set[str]:
        """The id of every content that the files have had, on any line of history."""
        assert self.git
        self._fetch_old_trees()
        pathspec, wanted = _pathspec(files), set(files)
        ids = self.git.run("rev-list", "--full-history", tip, "--", *pathspec).decode().split()
        rows = (row for _, row, path in self._diff_each(ids, pathspec) if path in wanted)
        return {entry.id for entry in map(_entry_after, rows) if entry and entry.is_file}

    def _fetch_old_trees(self) -> None:
        """In a treeless clone, a walk through history would fetch once for each commit."""
        if self.git and self.objects.partial and not self._has_old_trees:
            trees = self.git.run("rev-list", "--no-commit-header", "--format=%T", *self._tips, "--")
            self.objects.partial.fetch(trees.decode().split())
            self._has_old_trees = True

    def _diff_each(
        self, commits: Sequence[str], pathspec: Sequence[str]
    ) -> Iterator[tuple[str, str, str]]:
        """Yields (commit, raw diff row, path)."""
        commit = ""
        tokens = self._diff_tree(commits, pathspec, "--root", "-c")
        for token in tokens:
            if token.startswith(":"):
                yield commit, token, next(tokens)
            else:
                commit = token

    def _changed_paths(
        self, commits: Sequence[str], pathspec: Sequence[str]
    ) -> Iterator[tuple[str, str]]:
        """Yields (commit, file or folder). Given trees, git need not read each commit again."""
        trees = map(self.graph.trees, commits)
        pairs = [f"{old or self.objects.hash('tree', b'')} {new}" for old, new in trees]
        seen = 0
        tokens = self._diff_tree(pairs, pathspec, "-t")
        for token in tokens:
            seen += token.count("\n")  # git repeats each pair on a line before its rows
            if ":" in token:
                yield commits[seen - 1], next(tokens)

    def _diff_tree(
        self, lines: Sequence[str], pathspec: Sequence[str], *options: str
    ) -> Iterator[str]:
        assert self.git
        command = ("diff-tree", "--stdin", "-r", "-z", "--raw", "--no-renames", *options)
        no_index = {"GIT_INDEX_FILE": ""}  # which git would read, and not use
        size = min(max((len(lines) + 1) // 2, _SMALLEST_SLICE), _LARGEST_SLICE)
        slices = [lines[start : start + size] for start in range(0, len(lines), size)]
        for first in range(0, len(slices), 2):  # two processes at a time
            inputs = ("\n".join([*each, ""]).encode() for each in slices[first : first + 2])
            running = [
                self.git.run_in_background(*command, "--", *pathspec, stdin=each, env=no_index)
                for each in inputs
            ]
            for output in [wait() for wait in running]:
                yield from to_text(output).split("\0")


def _pathspec(paths: Collection[str]) -> list[str]:
    """At most a few paths that cover all of `paths`; none stands for everything."""
    covering = set(paths)
    depth = max((path.count("/") for path in covering), default=0)
    while len(covering) > _FEW_PATHS and depth > 0:
        by_folder: dict[str, list[str]] = {}
        for path in covering:
            by_folder.setdefault("/".join(path.split("/")[:depth]), []).append(path)
        # A path that is alone stays, since its folder may have far more commits.
        covering = {folder if own[1:] else own[0] for folder, own in by_folder.items()}
        depth -= 1
    return [] if "" in covering or len(covering) > _MOST_PATHS else sorted(covering)


def _entry_after(row: str) -> Entry | None:
    """Parses a raw diff row: a colon per parent, then modes and ids, the commit's own last."""
    parents = len(row) - len(row.lstrip(":"))
    words = row.split()
    mode = words[parents].lstrip("0")
    return Entry(mode, words[2 * parents + 1]) if mode else None
