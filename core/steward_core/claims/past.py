"""The commits in which the records were written, and how the files stood in those.

A claim is bound only in a commit that worded its line. So what none of them had cannot have been
lost, and an audit need not follow the line that names it.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

from steward_core.claims.diff import Snapshot, by_name
from steward_core.git.commits import Commit
from steward_core.git.objects import Entry
from steward_core.limits import MIB
from steward_core.records.context import Context
from steward_core.text.file_types import is_foreign
from steward_core.text.paths import folders_above, parent

MOST_MOVES = 5  # of one line, from file to file
MOST_SOURCES = 20  # files of one commit, that a line may have come from
SOURCE_ENDINGS = (".md", ".mdc", "rules")
_LONGEST_HEADING = 100  # in a manifest, since it is repeated for each line below it
_NUMBER = rb"(?<![\w.-])v?\d++\.[\w.+-]*+"  # a version, and no part of a name such as `test-3.11`

Start = tuple[str, str | None]  # a file, and the commit that lines left it in; None for today


class FileCommit(NamedTuple):
    rank: int  # sorts those of one log, the newest first
    commit: Commit
    files: Mapping[str, Entry | None]  # all that it changed, as it left them


class FileLogs:
    """The commits of the files that lines have stood in. Get it through `ctx.computed`."""

    def __init__(self, ctx: Context) -> None:
        self._history, self._tip = ctx.history, ctx.tip or ""
        self._logs: dict[Start, list[FileCommit]] = {}
        self._ranks = count()

    def read(self, starts: Collection[Start]) -> dict[Start, list[FileCommit]]:
        """Each file's commits before its start, newest first, back to the one that made it."""
        unread = {start for start in starts if not self._is_known(start)}
        tips = {left_in or self._tip for _, left_in in unread}
        logs: dict[str, list[FileCommit]] = {path: [] for path, _ in unread}
        for commit, files in self._history.log_since_made(tips, logs):
            entry = FileCommit(next(self._ranks), commit, files)
            for path in logs.keys() & files.keys():
                logs[path].append(entry)
        self._logs |= {start: _before(start[1], logs[start[0]]) for start in unread}
        return {start: self._logs[start] for start in starts}

    def _is_known(self, start: Start) -> bool:
        path, left_in = start
        whole = self._logs.get((path, None), [])
        if start not in self._logs and any(each.commit.id == left_in for each in whole):
            self._logs[start] = _before(left_in, whole)
        return start in self._logs


def _before(commit: str | None, log: list[FileCommit]) -> list[FileCommit]:
    ids = [each.commit.id for each in log]
    return log[ids.index(commit) + 1 :] if commit in ids else log


class Past:
    """How the files stood in the commits that wrote the records.

    Get it through `head.computed`, and not on a pull request. It walks the history, so ask last.
    """

    def __init__(self, head: Snapshot) -> None:
        self._head, self._ctx, self._tree = head, head.ctx, head.tree

    @cached_property
    def files(self) -> Mapping[str, Sequence[Entry]]:
        """Each file that was not then as it is now, with its other versions, the newest first."""
        history, tip = self._ctx.history, self._ctx.tip
        if not tip:
            return {}
        uncommitted = history.changes_of(None, tip, self._tree)
        gone = _sources({path: now for path, (_, now) in uncommitted.items()})
        commits = self._commits([*(document.path for document in self._head.documents), *gone])
        found = {path: {old: None} for path, (old, _) in uncommitted.items()}
        for path, entry in history.changes_along([*history.commits([tip]), *commits]):
            found.setdefault(path, {})[entry] = None
        now = self._head.entries.get
        return {path: [e for e in own if e and e != now(path)] for path, own in found.items()}

    @cached_property
    def remaining(self) -> dict[str, Entry]:
        """Those of the files that today's tree has, as it has them."""
        return {path: now for path in self.files if (now := self._head.entries.get(path))}

    @cached_property
    def removed(self) -> set[str]:
        """The files and folders that today's tree lacks."""
        files = self.files.keys() - self._head.entries.keys()
        folders = {above for path in set(map(parent, files)) for above in folders_above(f"{path}/")}
        return files | (folders - self._head.entries.keys())

    @cached_property
    def removed_by_name(self) -> dict[str, list[str]]:
        return by_name(self.removed)

    def manifests(self, is_manifest: Callable[[str], object]) -> dict[str, list[Entry]]:
        """Their old versions, without the many that differ from a newer one only in numbers."""
        paths = [p for p, old in self.files.items() if old and is_manifest(p) and not is_foreign(p)]
        now = self._head.entries.get
        versions = {p: [e for e in (now(p), *self.files[p]) if e and e.is_file] for p in paths}
        self._tree.objects.sizes(entry.id for own in versions.values() for entry in own)
        found = {p: [e for e in self._with_new_lines(versions[p]) if e != now(p)] for p in paths}
        return {path: old for path, old in found.items() if old}

    def _with_new_lines(self, versions: Sequence[Entry]) -> Iterator[Entry]:
        """Those with a line that none before them has, even with other version numbers."""
        by_id = {entry.id: entry for entry in versions}
        seen, seen_without_numbers = set[bytes](), set[bytes]()
        for id, content in self._tree.objects.read(by_id, MIB):
            lines = set(_under_headings(content)) - seen
            seen |= lines
            new = set(re.sub(_NUMBER, b"", b"\n".join(lines)).split(b"\n"))
            if lines and not new <= seen_without_numbers:
                seen_without_numbers |= new
                yield by_id[id]

    def _commits(self, records: Collection[str]) -> list[Commit]:
        """Those that touched the records, or the files that they may have been made from."""
        starts: set[Start] = {(path, None) for path in records}
        found: dict[Commit, None] = {}
        for _ in range(MOST_MOVES):
            logs = self._ctx.computed(FileLogs).read(starts).values()
            by_rank = {each.rank: each for log in logs for each in log}
            found |= {by_rank[rank].commit: None for rank in sorted(by_rank)}
            starts = {(p, c.id) for _, c, files in by_rank.values() for p in _sources(files)}
        return list(found)


def _under_headings(manifest: bytes) -> Iterator[bytes]:
    """Each line after the one that opens its table, since it may mean nothing in another."""
    heading = b""
    for line in manifest.splitlines():
        if line.endswith((b"{", b"[", b"]")):
            heading = line[-_LONGEST_HEADING:] + b" "
        yield heading + line


def _sources(changed: Mapping[str, Entry | None]) -> list[str]:
    """The Markdown files that a change deletes, or puts a link in place of."""
    gone = (path for path, now in changed.items() if not (now and now.is_file))
    return [path for path in gone if path.endswith(SOURCE_ENDINGS)][:MOST_SOURCES]
