"""Makes the trial merge, and holds its findings against those of the branch alone.

The merge decides what is reported. The branch alone supplies the fixes, since only those apply to
the head commit, and it speaks for the files that conflict.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from steward_core.config.model import Config
from steward_core.engine.attribution import match
from steward_core.engine.detect import is_record_path
from steward_core.engine.pairs import Pair
from steward_core.engine.runs import FormatRun
from steward_core.git.diff import diff
from steward_core.git.merge import TrialMerge, trial_merge
from steward_core.git.repository import Repository
from steward_core.git.tree import Tree
from steward_core.model.findings import Finding
from steward_core.records.change import Change


def stacked_base(repository: Repository, trunk: str, layer: str, config: Config) -> Tree:
    """The trunk, once the layers below a pull request have been merged into it."""
    commits = repository.merge_base(trunk, layer), trunk, layer
    base, target, branch = map(repository.tree, commits)
    return merge_branch(repository, base, target, branch, config).after


def merge_branch(
    repository: Repository, base: Tree, target: Tree, branch: Tree, config: Config
) -> TrialMerge:
    def is_record(path: str) -> bool:
        return path.endswith(".md") or is_record_path(path, config)  # an index may have any name

    assert repository.git
    return trial_merge(repository.git, base, target, diff(base, branch), is_record)


def reconciled(
    merged: Sequence[Finding], alone: Sequence[Finding], pairs: Sequence[Pair], merge: TrialMerge
) -> Iterator[Finding]:
    """The merge's findings, each with its fix or marked `after_merge`. `pairs` gave `alone`."""
    own, own_alone = ([f for f in each if f.is_own] for each in (merged, alone))
    only_merged, shared, only_alone = match(own_alone, own)
    twins: dict[object, list[Finding]] = {}
    for twin in match(own, own_alone)[1]:
        twins.setdefault((twin.identity, twin.path), []).append(twin)
    for finding in shared:
        if same := twins.get((finding.identity, finding.path)):
            twin = same.pop(0)
            finding = replace(finding, line=twin.line, other_lines=twin.other_lines, fix=twin.fix)
        yield finding
    bases = (pair.base for pair in pairs)
    old_paths = {(run.ctx.root, r.id): r.path for run in bases for r in run.records if r.id}
    placed = {finding.identity for finding in own if finding.line}
    for finding in only_merged:
        if finding.rule.is_id_clash and not finding.line and finding.identity in placed:
            continue  # the base's side of a clash that the branch's side is told of
        if finding.rule.blames_editor and _stands_on_base(finding, pairs):
            yield replace(finding, fix=None, state="inherited")  # the editor could not see it
        elif _outlasts_conflicts(
            finding, old_paths.get((finding.root, finding.record or "")), merge
        ):
            yield replace(finding, fix=None, after_merge=True)
    yield from (f for f in only_alone if f.path in merge.conflicts and not f.drift)
    yield from (f for f in merged if not f.is_own and f.path not in merge.conflicts)
    yield from (f for f in alone if not f.is_own and f.path in merge.conflicts)


def _stands_on_base(finding: Finding, pairs: Sequence[Pair]) -> bool:
    runs = (FormatRun(pair.head.entry, ctx) for pair in pairs if (ctx := pair.head.ctx.upstream))
    return any(each.identity == finding.identity for run in runs for each in run.findings)


def _outlasts_conflicts(finding: Finding, old_path: str | None, merge: TrialMerge) -> bool:
    """Whether it is sure to stand however the conflicts are resolved.

    `old_path` is where its record was at the merge base.
    """
    if finding.rule.is_id_clash:
        # An older ID that comes out twice is one record, which one side moved and the other edited.
        return not old_path or merge.contested.isdisjoint((old_path, finding.path))
    return finding.path not in merge.conflicts or bool(finding.drift and not old_path)


def without_harmless_drift(
    findings: Sequence[Finding], change: Change, head: Tree, merged: Tree
) -> list[Finding]:
    """Makes a notice of what the base changed under a new pin, unless it bears on the record."""
    suspects = [f for f in findings if f.after_merge and f.drift and not f.drift.tier and f.cites]
    if not suspects:
        return list(findings)
    from steward_core.claims.drift.weigh import weigh

    arriving = replace(change, files=diff(head, merged))
    revisions = arriving.revisions({f.cites for f in suspects if f.cites})
    harmless = {
        f
        for f in suspects
        if f.drift and f.cites and merged.exists(f.cites)
        if not weigh(f"{f.title}\n{f.drift.statement}", revisions[f.cites]).needs_reading
    }
    return [replace(f, severity="notice") if f in harmless else f for f in findings]
