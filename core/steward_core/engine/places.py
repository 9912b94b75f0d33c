"""Carries what was found in a trial merge over to a real commit, whose lines people can see."""

from collections.abc import Mapping
from dataclasses import replace

from steward_core.claims.code.hunks import Hunk, find_hunks
from steward_core.engine.pairs import Sides
from steward_core.git.diff import FileChange
from steward_core.git.tree import Tree
from steward_core.model.findings import Drift, Finding
from steward_core.model.verdict import Related, Verdict
from steward_core.records.change import read_edits
from steward_core.text.encoding import to_text


class Places:
    def __init__(self, found_in: Tree, shown_in: Tree, paths: Mapping[str, str]) -> None:
        self.found_in, self.shown_in = found_in, shown_in
        self.paths = paths  # the files that have another name in `shown_in`
        self._hunks: dict[str, list[Hunk] | None] = {}

    def finding(self, finding: Finding) -> Finding:
        path, line = self.place(finding.path, finding.line)
        fix = finding.fix
        if fix and self.found_in.entry(fix.path) != self.shown_in.entry(fix.path):
            fix = None
        drift = finding.drift and self._drift(finding.drift)
        others = tuple(filter(None, (self.place(finding.path, n)[1] for n in finding.other_lines)))
        return replace(finding, path=path, line=line, other_lines=others, fix=fix, drift=drift)

    def related(self, record: Related) -> Related:
        path, line = self.place(record.path, record.line)
        return record._replace(path=path, line=line)

    def place(self, path: str, line: int | None) -> tuple[str, int | None]:
        """The same line in `shown_in`, or the one that it replaced. None if it is new."""
        shown = self.paths.get(path, path)
        if line is None or self.found_in.entry(path) == self.shown_in.entry(shown):
            return shown, line
        if path not in self._hunks:
            self._hunks[path] = self._compare(path, shown)
        hunks = self._hunks[path]
        return shown, None if hunks is None else _old_line(line, hunks)

    def _drift(self, drift: Drift) -> Drift:
        if not drift.path:
            return drift
        path, line = self.place(drift.path, drift.line)
        return drift._replace(path=path, line=line)

    def _compare(self, path: str, shown: str) -> list[Hunk] | None:
        sides = FileChange(self.shown_in.entry(shown), self.found_in.entry(path))
        if not sides.is_edit:
            return None
        [revision] = read_edits(self.found_in.objects, [(path, sides)]).values()
        if revision.is_binary:
            return None
        old, new = (to_text(each or b"").split("\n") for each in (revision.before, revision.after))
        return find_hunks(old, new)


def newer_files(verdict: Verdict, sides: Sides, tips: Mapping[str, Tree]) -> dict[str, str]:
    """For what has no line at the head, the commit of the base branch that has the newer file."""
    shown: list[Finding | Related] = [f for f in verdict.findings if f.state != "fixed"]
    shown += verdict.related
    return {
        path: tip
        for path in {each.path for each in shown if each.line is None}
        for tip, tree in tips.items()
        if tree.is_file(path)
        and tree.entry(path) not in (sides.base.entry(path), sides.head.entry(path))
    }


def _old_line(line: int, hunks: list[Hunk]) -> int | None:
    index, shift = line - 1, 0
    for old, new in hunks:
        if index < new.start:
            break
        if index in new:
            return old[index - new.start] + 1 if len(old) == len(new) else None
        shift = old.stop - new.stop
    return line + shift
