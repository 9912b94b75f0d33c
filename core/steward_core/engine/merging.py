"""What merging will do: errors that neither side has alone."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import replace

from steward_core.engine.attribution import match
from steward_core.engine.pairs import Pair, Sides
from steward_core.engine.runs import FormatRun
from steward_core.git.diff import diff
from steward_core.git.merge import TrialMerge, trial_merge
from steward_core.model.findings import Finding
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.text.document import Document

# A line that gives a record its ID: a heading, or an `id` key.
_DEFINITION = re.compile(r"^[ \t]*+(?:#++|(?:- )?id:)[ \t]*+['\"]?([\w.-]++)", re.MULTILINE)


def merge_findings(
    pairs: Sequence[Pair], sides: Sides, change: Change, is_record: Callable[[str], bool]
) -> list[Finding]:
    if not pairs:
        return []
    git, ctx = change.repository.git, pairs[0].base.ctx
    moved = [path for path in diff(sides.base, sides.upstream) if is_record(path)]
    if not (git and moved):
        return []
    merge = trial_merge(git, sides.base, sides.upstream, change.files, is_record)
    contested = ctx.peek(path for path in moved if path in change.files).values()
    old_ids = {id for document in contested for id in _DEFINITION.findall(document.text)}
    found = ((pair.head, f) for pair in pairs for f in _only_when_merged(pair.head, merge))
    return [_at_head(f, merge, head) for head, f in found if _is_certain(f, merge, old_ids)]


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


def _is_certain(finding: Finding, merge: TrialMerge, old_ids: Container[str]) -> bool:
    """A person will rewrite a conflicted file, so there only an ID that both sides took counts.

    An older ID that comes out twice is one record, which one side moved and the other edited.
    """
    if finding.rule.is_id_clash:
        return (finding.record or "") not in old_ids
    return finding.path not in merge.conflicts


def _at_head(finding: Finding, merge: TrialMerge, head: FormatRun) -> Finding:
    line = _line_at_head(finding, merge, head.ctx)
    return replace(finding, line=line, fix=None, state="introduced", after_merge=True)


def _line_at_head(finding: Finding, merge: TrialMerge, ctx: Context) -> int | None:
    ours = ctx.peek([finding.path]).get(finding.path)
    merged = ctx.cache.read(merge.tree, [finding.path]).get(finding.path)
    if not (merged and ours and finding.line and finding.line <= len(merged.lines)):
        return None
    places, near = ours.parsed(_lines_by_text_and_id), finding.line
    alike = places.get(merged.lines[near - 1]) or places.get(finding.record or "\n", [])
    return min(alike, key=lambda line: abs(line - near), default=None)


def _lines_by_text_and_id(document: Document) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for number, text in enumerate(document.lines, 1):
        for key in (text, *_DEFINITION.findall(text)):
            places.setdefault(key, []).append(number)
    return places
