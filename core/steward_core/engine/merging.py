"""Finds the errors that merging would add, which neither side has alone."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace

from steward_core.engine.attribution import match
from steward_core.engine.pairs import Pair, Sides
from steward_core.engine.runs import FormatRun
from steward_core.git.diff import diff
from steward_core.git.merge import TrialMerge, trial_merge
from steward_core.model.findings import Finding
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.records.record import Record, by_id
from steward_core.text.document import Document


def merge_findings(
    pairs: Sequence[Pair], sides: Sides, change: Change, is_record: Callable[[str], bool]
) -> list[Finding]:
    git = change.repository.git
    moved = [path for path in diff(sides.base, sides.upstream) if is_record(path)] if pairs else []
    if not (git and moved):
        return []
    merge = trial_merge(git, sides.base, sides.upstream, change.files, is_record)
    contested = {path for path in moved if path in change.files}

    def found(pair: Pair) -> list[Finding]:
        return pair.head.within_limits(lambda: list(_certain_findings(pair, merge, contested)), [])

    return [finding for pair in pairs for finding in found(pair)]


def _certain_findings(
    pair: Pair, merge: TrialMerge, contested: Container[str]
) -> Iterator[Finding]:
    """The merge's errors that resolving its conflicts would not remove.

    An older ID that comes out twice is one record, which one side moved and the other edited.
    """
    if not (findings := _only_when_merged(pair.head, merge)):
        return
    old, at_head = by_id(pair.base.records), by_id(pair.head.records)
    for finding in findings:
        id = finding.record or ""
        if finding.rule.is_id_clash:
            if any(r.path in contested or finding.path in contested for r in old.get(id, ())):
                continue
        elif finding.path in merge.conflicts:
            continue
        line = _line_at_head(finding, merge, pair.head.ctx, at_head.get(id, ()))
        yield replace(finding, line=line, fix=None, state="introduced", after_merge=True)


def _only_when_merged(head: FormatRun, merge: TrialMerge) -> list[Finding]:
    merged = head.of_tree(merge.tree)
    if not (head.ctx.upstream and merged.is_detected):
        return []
    upstream, levels = FormatRun(head.entry, head.ctx.upstream), head.ctx.config.rules
    errors = [f for f in merged.findings if levels.get(f.code, f.severity) == "error"]
    new, _, _ = match(head.findings, errors)
    if new and upstream.is_detected:
        # What the head inherited, the base branch has too; it must not excuse a second one.
        new, _, _ = match(match(head.findings, upstream.findings)[0], new)
    return new


def _line_at_head(
    finding: Finding, merge: TrialMerge, ctx: Context, records: Sequence[Record]
) -> int | None:
    """The nearest line with the same text, or else that of the finding's record."""
    ours = ctx.peek([finding.path]).get(finding.path)
    merged = ctx.cache.read(merge.tree, [finding.path]).get(finding.path)
    if not (merged and ours and finding.line and finding.line <= len(merged.lines)):
        return None
    near = finding.line
    alike = ours.parsed(_lines_by_text).get(merged.lines[near - 1])
    lines = alike or [record.line for record in records if record.path == finding.path]
    return min(lines, key=lambda line: abs(line - near), default=None)


def _lines_by_text(document: Document) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for number, text in enumerate(document.lines, 1):
        found.setdefault(text, []).append(number)
    return found
