"""Tells whether an earlier commit's findings still apply at the tip of its branch."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from steward_core.engine.attribution import match
from steward_core.engine.config_check import config_findings
from steward_core.engine.detect import Install
from steward_core.engine.pairs import Pair, paired
from steward_core.engine.runs import ContextFactory, FormatRun
from steward_core.git.diff import diff
from steward_core.git.repository import Repository
from steward_core.git.tree import Tree
from steward_core.model.findings import Finding
from steward_core.records.change import Change
from steward_core.records.context import Context


class Tip:
    def __init__(
        self, repository: Repository, contexts: ContextFactory, commit: str, day: date
    ) -> None:
        self._contexts = contexts
        self._commit = commit
        self._tree = repository.tree(commit)
        self._day = day
        self._tree_findings: dict[Install, list[Finding]] = {}

    def still_apply(
        self, findings: Sequence[Finding], pair: Pair | None, change: Change
    ) -> list[bool]:
        """Whether each finding still applies. Without a pair, they are the configuration's.

        A finding about the tree applies if the tip has it too. One about the change, such as a
        rewritten decision, applies if undoing the change at the tip and redoing it brings it back.
        """
        if change.head_tip == self._commit:
            return [True] * len(findings)
        if pair is None:
            return _among(findings, config_findings(self._tree))
        of_tree = {finding.identity for finding in pair.narrowed(change).head.findings}
        of_change = [finding for finding in findings if finding.identity not in of_tree]
        at_tip = self._findings(pair.head.install) if len(of_change) < len(findings) else []
        if of_change:
            at_tip = at_tip + self._when_redone(pair, change, of_change)
        return _among(self._at_new_paths(findings, pair.head.ctx.tree, change), at_tip)

    def still_says(self, doubt: Finding) -> bool:
        """Whether the tip has the line that a model doubted. The model is not asked again."""
        document = self._context(self._tree, doubt.root).peek([doubt.path]).get(doubt.path)
        lines = (" ".join(line.split()) for line in (document.lines if document else ()))
        return bool(doubt.drift and doubt.drift.statement in lines)

    def _findings(self, install: Install) -> list[Finding]:
        if install not in self._tree_findings:
            run = FormatRun(install.entry, self._context(self._tree, install.root))
            self._tree_findings[install] = run.findings if run.is_detected else []
        return self._tree_findings[install]

    def _when_redone(self, pair: Pair, change: Change, told: Sequence[Finding]) -> list[Finding]:
        # A later edit of the record answers a question about drift, so it joins the change.
        paths = {*change.files, *(finding.path for finding in told if finding.drift)}
        old = {path: pair.base.ctx.tree.entry(path) for path in paths}
        undone = self._tree.with_changes(old)
        root, entry = pair.head.install
        before = self._context(undone, root)
        after = replace(self._context(self._tree, root), base=before, upstream=before)
        redone = replace(change, files=diff(undone, self._tree))
        undone.derive_markdown_files(self._tree, redone.files)
        [at_tip] = paired([(FormatRun(entry, before), FormatRun(entry, after))], redone)
        found = at_tip.narrowed(redone).change_findings(redone)
        return [finding for finding in found if finding.severity != "notice" or not finding.drift]

    def _at_new_paths(
        self, findings: Sequence[Finding], tree: Tree, change: Change
    ) -> Sequence[Finding]:
        """The findings with their file, and any folder in their subject, renamed as at the tip."""
        folders = {f.subject.partition("\n")[0] for f in findings}
        gone = {f.path for f in findings if tree.is_file(f.path) and not self._tree.is_file(f.path)}
        gone |= {path for path in folders if tree.is_folder(path) and not self._tree.exists(path)}
        moves = replace(change, files=diff(tree, self._tree)).renames(gone) if gone else {}
        return [_moved(finding, moves) for finding in findings]

    def _context(self, tree: Tree, root: str) -> Context:
        return replace(self._contexts.make(tree, root, self._commit), today=self._day)


def _moved(finding: Finding, moves: Mapping[str, str]) -> Finding:
    folder, *rest = finding.subject.split("\n")
    subject = "\n".join([moves.get(folder, folder), *rest])
    return replace(finding, path=moves.get(finding.path, finding.path), subject=subject)


def _among(findings: Sequence[Finding], others: Sequence[Finding]) -> list[bool]:
    kept = set(match(others, findings)[1])
    return [finding in kept for finding in findings]
