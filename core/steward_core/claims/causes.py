"""Finds the commit that made a claim untrue, and where what it was about has gone since."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property, lru_cache

from steward_core.claims.claim import Binding
from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.stale import Broken, is_lost_path, moved
from steward_core.git.commits import Commit
from steward_core.git.diff import FileChange
from steward_core.git.renames import Renames
from steward_core.text.paths import by_enclosing_path

_MOST_MOVES = 10  # of one path or name
_MOST_PATHS = 100  # of one binding
_VERSIONS_IN_FETCH = 50
_KEPT_DIFFS = 100  # since the claims about one file ask for the same
# A log of a few paths is exact, and quick in a long history. Many are better served by one.
_PATHS_IN_LOG, _MOST_LOGS = 10, 3


class Causes:
    def __init__(self, head: Snapshot, found: Collection[Broken]) -> None:
        self._head, self._ctx = head, head.ctx
        self._logs: dict[str, list[Commit]] = {}
        self._traced: dict[object, tuple[Binding, Commit | None, str | None]] = {}
        self._changes = cache(lambda c: head.ctx.history.changes_of(c, head.ctx.tip, head.tree))
        self._renames = cache(lambda commit: Renames(head.tree.objects, self._changes(commit)))
        self._since = lru_cache(_KEPT_DIFFS)(self._diff_since)
        self._besides = lru_cache(_KEPT_DIFFS)(self._diff_besides)
        self._read_logs({path for each in found for path in each.binding.paths[:_MOST_PATHS]})

    def commit(self, broken: Broken) -> Commit | None:
        """None for work that is not committed."""
        return self._trace(broken)[1]

    def traced(self, broken: Broken) -> Broken:
        """With the last place where it held, and a lost path's new one."""
        binding, _, new_path = self._trace(broken)
        return moved(broken._replace(binding=binding), new_path)

    @cached_property
    def _tip(self) -> Commit | None:
        return self._ctx.history.commits([self._ctx.tip])[0] if self._ctx.tip else None

    def _trace(self, broken: Broken) -> tuple[Binding, Commit | None, str | None]:
        key = broken.kind, broken.binding, broken.claim.mention.form, broken.claim.mention.value
        if key not in self._traced:
            binding, commit = (
                self._last_place(broken) if broken.binding.paths else (broken.binding, None)
            )
            new_path = self._new_path(broken, commit) if is_lost_path(broken) else None
            self._traced[key] = binding, commit, new_path
        return self._traced[key]

    def _last_place(self, broken: Broken) -> tuple[Binding, Commit | None]:
        """Follows what made it true from file to file, up to the commit that ended that."""
        binding, commit = broken.binding, None
        for _ in range(_MOST_MOVES):
            commit = self._ending(broken, binding)
            if not (commit and binding.is_content):
                break
            if not (elsewhere := _bound(broken, self._besides(commit, binding.paths))):
                break
            binding = elsewhere
        return binding, commit

    def _new_path(self, broken: Broken, commit: Commit | None) -> str | None:
        path = broken.binding.target
        for _ in range(_MOST_MOVES):
            new = self._renames(commit).find([path]).get(path)
            if not new or self._head.tree.exists(new):
                return new
            path, commit = new, self._ending(broken, Binding(new, (new,), is_content=False))
        return None

    def _ending(self, broken: Broken, binding: Binding) -> Commit | None:
        """The commit after the last one in which the binding held."""
        paths, history = binding.paths[:_MOST_PATHS], self._ctx.history
        self._read_logs(paths)
        commits = list({c.id: c for path in paths for c in self._logs[path]}.values())
        if paths[1:]:
            commits.sort(key=lambda commit: history.graph.position(commit.id))

        def holds(commit: Commit) -> bool:
            if not any(history.entries_at((commit.id, path) for path in paths).values()):
                return False
            return not binding.is_content or bool(_bound(broken, self._since(commit, paths)))

        if not self._tip or holds(self._tip):
            return None
        later = None
        for index, commit in enumerate(commits):
            if binding.is_content and index % _VERSIONS_IN_FETCH == 0:
                batch = commits[index : index + _VERSIONS_IN_FETCH]
                versions = history.entries_at((c.id, p) for c in batch for p in paths).values()
                history.objects.sizes(entry.id for entry in versions if entry and entry.is_file)
            if not holds(commit):
                later = commit
            elif later:  # an earlier one may be on a branch that had not met the change yet
                break
        return later

    def _diff_since(self, commit: Commit, paths: Iterable[str]) -> Diff:
        """How those of a commit's files differ today."""
        tree, today = self._ctx.history.tree(commit), self._head.tree.entry
        sides = {path: FileChange(tree.entry(path), today(path)) for path in paths}
        files = {p: each for p, each in sides.items() if each.before not in (None, each.after)}
        return Diff(tree, self._head, files)

    def _diff_besides(self, commit: Commit, paths: Collection[str]) -> Diff:
        """The same for the other files that it changed."""
        return self._diff_since(commit, sorted(self._changes(commit).keys() - paths))

    def _read_logs(self, paths: Collection[str]) -> None:
        new = sorted(path for path in paths if path not in self._logs)
        self._logs |= {path: [] for path in new}
        self._fill_logs(new, every_branch=False)
        # Git leaves out a merged branch on which a file both came and went.
        self._fill_logs([path for path in new if not self._logs[path]], every_branch=True)

    def _fill_logs(self, new: Sequence[str], every_branch: bool) -> None:
        size = _PATHS_IN_LOG if len(new) <= _PATHS_IN_LOG * _MOST_LOGS else len(new)
        for batch in (set(new[start : start + size]) for start in range(0, len(new), size)):
            for commit, files in self._ctx.history.log(
                self._ctx.tip, batch, every_branch=every_branch
            ):
                for path in batch & by_enclosing_path(files).keys():
                    self._logs[path].append(commit)


def _bound(broken: Broken, since: Diff) -> Binding | None:
    """Where among its files the claim held, in a way that it does not today."""
    return dict(broken.kind.bind(since, [broken.claim])).get(broken.claim)
