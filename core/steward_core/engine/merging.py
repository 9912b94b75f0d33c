"""What merging will do: errors that neither side has alone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from steward_core.engine.attribution import match
from steward_core.engine.footprint import is_record_path
from steward_core.engine.pairs import Pair, Sides
from steward_core.engine.reading import Reading
from steward_core.findings import Finding
from steward_core.formats.change import Change
from steward_core.git.diff import diff
from steward_core.git.merge import TrialMerge, trial_merge


def merge_findings(pairs: Sequence[Pair], sides: Sides, change: Change) -> list[Finding]:
    git = change.repository.git
    is_record = partial(is_record_path, config=pairs[0].head.site.config)
    if not git or not any(map(is_record, diff(sides.base, sides.upstream))):
        return []
    merge = trial_merge(git, sides.base, sides.upstream, change.files, is_record)
    return [finding for pair in pairs for finding in _only_when_merged(pair, merge)]


def _only_when_merged(pair: Pair, merge: TrialMerge) -> list[Finding]:
    head = pair.head
    merged = head.of_tree(merge.tree)
    if not (head.site.upstream and merged.is_claimed):
        return []
    upstream = Reading(head.entry, head.site.upstream)
    errors = [f for f in merged.findings if _level(merged, f) == "error"]
    new, _, _ = match(head.findings, errors)
    if new and upstream.is_claimed:
        # What the head inherited, the base branch has too; it must not excuse a second one.
        new, _, _ = match(match(head.findings, upstream.findings)[0], new)
    trusted = (f for f in new if not merge.conflicts & {f.path} or _is_new_clash(f, pair.base))
    return [_as_seen_from_head(finding, merged, head) for finding in trusted]


def _level(reading: Reading, finding: Finding) -> str:
    return reading.site.config.rules.get(finding.code, finding.severity)


def _is_new_clash(finding: Finding, base: Reading) -> bool:
    """A person will rewrite a conflicted file, so only an ID that both sides took is certain."""
    before = base.site.peek([finding.path]).get(finding.path)
    was_taken = bool(before and finding.record and finding.record in before.text)
    return finding.rule.is_id_clash and not was_taken


def _as_seen_from_head(finding: Finding, merged: Reading, head: Reading) -> Finding:
    return replace(
        finding,
        line=_line_at_head(finding, merged, head),
        fix=None,
        state="introduced",
        after_merge=True,
    )


def _line_at_head(finding: Finding, merged: Reading, head: Reading) -> int | None:
    theirs, ours = (r.site.peek([finding.path]).get(finding.path) for r in (merged, head))
    if not (theirs and ours and finding.line and finding.line <= len(theirs.lines)):
        return None
    text = theirs.lines[finding.line - 1]
    if text in ours.lines:
        return min(
            (n for n, line in enumerate(ours.lines, 1) if line == text),
            key=lambda n: abs(n - (finding.line or 0)),
        )
    headings = ((n, line) for n, line in enumerate(ours.lines, 1) if line.startswith("#"))
    return next((n for n, line in headings if finding.record and finding.record in line), None)
