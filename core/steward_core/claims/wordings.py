"""Follows a claim's line back through its edits, moves and its file's renames.

Editing a line does not mend it, so a claim is as old as the first wording that made it. `git blame`
would stop at the last edit.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from typing import NamedTuple

from steward_core.claims.claim import Claim
from steward_core.claims.past import (
    MOST_MOVES,
    MOST_SOURCES,
    SOURCE_ENDINGS,
    FileCommit,
    FileLogs,
    Start,
)
from steward_core.claims.sentences import now_says_it_is_gone, sentence_around
from steward_core.claims.watch import Watch
from steward_core.errors import MissingContent
from steward_core.git.commits import Commit
from steward_core.git.objects import Entry
from steward_core.limits import MAX_FILE_BYTES
from steward_core.text.encoding import to_text
from steward_core.text.paths import name_of
from steward_core.text.patterns import lazy_re

_MOST_LINES = 50  # removed lines that one new line is compared with
_WORD = re.compile(r"[A-Za-z0-9]++|[^\W_A-Za-z0-9]++")  # some scripts put no space around a path
_STARTS, _ENDS = lazy_re(r"(?<![\w-])(?<![\w.]/)"), lazy_re(r"(?![\w-]|[./]\w)")

_Lines = dict[str, list[Claim]]  # by the text that their line had


class Wording(NamedTuple):
    # Sorts those of one line, the newest first, and those of one commit alike.
    order: tuple[int, int]
    commit: Commit  # that wrote it
    path: str  # the file that it stood in


def wordings(watch: Watch, claims: Iterable[Claim]) -> dict[Claim, list[Wording]]:
    """Each committed wording of each claim's line, the newest first."""
    ctx = watch.ctx
    if not (ctx.tip and ctx.history.git and ctx.history.is_complete):
        return {}
    return _Walk(watch).run(claims)


class RemovedLines:
    """The lines that an edit took out, from which it may have made others."""

    def __init__(self, lines: Set[str], is_other_file: bool = False) -> None:
        self.lines, self._is_other_file = lines, is_other_file

    def source_of(self, claim: Claim, line: str) -> str | None:
        """The one that `line` was made from, unless the edit says that the thing is gone."""
        if line in self.lines:
            return line
        mention = claim.mention
        token = mention.value or mention.written or name_of(claim.name.rstrip("/"))
        # A list's members are not written as its value has them, and any of them may be new.
        tokens = token.split(", ") if mention.kind == "list" else [token]
        held = ((each, lines) for each in tokens if (lines := self._holding(each, line)))
        token, holding = next(held, ("", []))
        if not holding:
            return None
        own = set(_WORD.findall(line))
        shared = {each: len(own.intersection(_WORD.findall(each))) for each in holding}
        best = max(shared, key=shared.__getitem__)
        # A number or a plain word is too common to show by itself that two lines say the same,
        # and so is anything in another file.
        least = max(2 * bool(mention.value or token.isalpha()), len(own) // 3 * self._is_other_file)
        if shared[best] < least:
            return None
        document = claim.record.document
        # Of today's wording the whole sentence is known, which may run on to other lines.
        is_today = line.strip() == document.lines[mention.line - 1].strip()
        text = sentence_around(document, mention.line, token) if is_today else line
        return None if now_says_it_is_gone(text, [best], token) else best

    def _holding(self, token: str, like: str) -> list[str]:
        """Those with the token: whole, if it is whole in `like`."""
        rarest = min((self._by_word.get(w, []) for w in _WORD.findall(token)), key=len, default=[])
        lines = [line for line in rarest[:_MOST_LINES] if token in line]
        if lines and _has_whole(like, token):
            return [line for line in lines if _has_whole(line, token)]
        return lines

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for line in sorted(self.lines):
            for word in set(_WORD.findall(line)):
                found.setdefault(word, []).append(line)
        return found


def _has_whole(line: str, token: str) -> bool:
    at = line.find(token)
    while at >= 0 and not (_STARTS.match(line, at) and _ENDS.match(line, at + len(token))):
        at = line.find(token, at + 1)
    return at >= 0


class _Step(NamedTuple):
    """Lines that a change brought into a file, and did not make from others there."""

    commit: Commit | None  # None for work that is not committed
    path: str
    lines: _Lines


class _Walk:
    def __init__(self, watch: Watch) -> None:
        self._ctx, self._history = watch.ctx, watch.ctx.history
        self._records = {document.path for document in watch.documents}
        self._found: dict[Claim, list[Wording]] = {}

    def run(self, claims: Iterable[Claim]) -> dict[Claim, list[Wording]]:
        starts: dict[Start, _Lines] = {}
        for claim in claims:
            text = claim.record.document.lines[claim.mention.line - 1].strip()
            starts.setdefault((claim.record.path, None), {}).setdefault(text, []).append(claim)
        for moves in range(MOST_MOVES):
            starts = self._from_other_files(list(self._within_files(starts, moves)))
        return self._found

    def _within_files(self, starts: Mapping[Start, _Lines], moves: int) -> Iterator[_Step]:
        history, tip = self._history, self._ctx.tip or ""
        logs = self._ctx.computed(FileLogs).read(starts)
        sides = {
            start: [tip, *(id for _, commit, _ in log for id in (commit.id, *commit.parents))]
            for start, log in logs.items()
        }
        entries = history.entries_at({(id, path) for (path, _), ids in sides.items() for id in ids})
        history.objects.sizes(entry.id for entry in entries.values() if entry and entry.is_file)
        for start, lines in starts.items():
            own = {id: entries[id, start[0]] for id in sides[start]}
            yield from self._back(start[0], lines, logs[start], own, moves)

    def _back(
        self,
        path: str,
        lines: _Lines,
        log: Sequence[FileCommit],
        entries: Mapping[str, Entry | None],
        moves: int,
    ) -> Iterator[_Step]:
        texts = self._read([*entries.values(), now := self._ctx.tree.entry(path)])
        steps: list[tuple[int, Commit | None, Entry | None, list[Entry | None]]]
        steps = [] if moves else [(0, None, now, [entries[self._ctx.tip or ""]])]
        steps += [(n, c, entries[c.id], [entries[id] for id in c.parents]) for n, c, _ in log]
        for rank, commit, entry, parents in steps:
            held = lines.keys() & texts[entry]
            if not (new := held.difference(*(texts[each] for each in parents))):
                continue
            added = {text: lines.pop(text) for text in new}
            for claim in (claim for own in added.values() for claim in own) if commit else ():
                assert commit
                self._found.setdefault(claim, []).append(Wording((moves, rank), commit, path))
            before = frozenset[str]().union(*(texts[each] for each in parents))
            if rest := _follow(added, RemovedLines(before - texts[entry]), lines):
                yield _Step(commit, path, rest)

    def _from_other_files(self, steps: Sequence[_Step]) -> dict[Start, _Lines]:
        changes = {commit: self._replaced(commit) for commit in {step.commit for step in steps}}
        try:
            texts = self._read(
                e for files in changes.values() for two in files.values() for e in two
            )
        except MissingContent:  # a partial clone that cannot fetch still has the lines' own history
            return {}
        starts: dict[Start, _Lines] = {}
        for commit, path, lines in steps:
            for other, (before, after) in changes[commit].items():
                found: _Lines = {}
                if other != path:
                    removed = RemovedLines(texts[before] - texts[after], is_other_file=True)
                    lines = _follow(lines, removed, found)
                for text, claims in found.items():
                    # Before uncommitted work, the other file's whole log is still to come.
                    start = starts.setdefault((other, commit.id if commit else None), {})
                    start.setdefault(text, []).extend(claims)
        return starts

    def _replaced(self, commit: Commit | None) -> dict[str, tuple[Entry | None, Entry | None]]:
        """The Markdown files that a change deletes, and the records that it edits."""
        files = self._history.changes_of(commit, self._ctx.tip, self._ctx.tree)
        paths = [p for p, (old, _) in files.items() if old and p.endswith(SOURCE_ENDINGS)]
        gone = [path for path in paths if not ((now := files[path].after) and now.is_file)]
        paths = [*gone, *sorted(self._records.intersection(paths).difference(gone))]
        return {path: files[path] for path in paths[:MOST_SOURCES]}

    def _read(self, entries: Iterable[Entry | None]) -> dict[Entry | None, frozenset[str]]:
        """The lines of each version. Versions share their equal lines, to save memory."""
        found: dict[Entry | None, frozenset[str]] = dict.fromkeys(entries, frozenset())
        files = [entry for entry in found if entry and entry.is_file]
        shared: dict[str, str] = {}
        by_id = {}
        for id, content in self._history.objects.read({e.id for e in files}, MAX_FILE_BYTES):
            lines = list(map(str.strip, to_text(content).lstrip("\ufeff").split("\n")))
            by_id[id] = frozenset(map(shared.setdefault, lines, lines))
        return found | {entry: by_id.get(entry.id, frozenset()) for entry in files}


def _follow(added: _Lines, removed: RemovedLines, into: _Lines) -> _Lines:
    """Files each claim under the removed line that it came from, and returns the others."""
    rest: _Lines = {}
    for text, claims in added.items():
        for claim in claims:
            old = removed.source_of(claim, text)
            (into if old else rest).setdefault(old or text, []).append(claim)
    return rest
