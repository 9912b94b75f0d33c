"""Checks a change: a pull request, a merge group, or what is staged."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from steward_core.config.model import CONFIG_PATH, MISPLACED_PATHS, Config
from steward_core.engine.attribution import attribute
from steward_core.engine.causes import with_causes
from steward_core.engine.config_check import config_findings
from steward_core.engine.detect import find_installs, record_path_test
from steward_core.engine.dismissals import with_dismissals
from steward_core.engine.finishing import (
    run_notes,
    with_commit_counts,
    with_sources,
    without_repeats,
)
from steward_core.engine.pairs import Pair, Sides, find_pairs
from steward_core.engine.policy import apply_policy, counts
from steward_core.engine.runs import (
    ContextFactory,
    format_names,
    format_notes,
    limit_note,
    must_be_checked,
)
from steward_core.engine.unread import unread_notes
from steward_core.errors import LimitError
from steward_core.git.diff import diff
from steward_core.git.repository import Repository
from steward_core.git.tree import Tree
from steward_core.model.findings import Finding
from steward_core.model.verdict import PullRequest, Related, Verdict
from steward_core.records.change import Change

if TYPE_CHECKING:
    from steward_core.doubts.inquiry import SecondReader

_ANYONE = PullRequest()


def judge_change(
    repository: Repository,
    base: str,
    head: str | None,
    config: Config,
    today: date,
    pull: PullRequest = _ANYONE,
    trunk: str | None = None,
    reader: "SecondReader | None" = None,
) -> Verdict:
    """Checks merging `head`, or for None the working tree, into the branch at `base`.

    In a stack of pull requests, `trunk` is the branch that `base` will be merged into.
    With a `reader`, a language model is asked too.
    """
    base_tip, head_tip = (
        repository.commit(base),
        repository.commit("HEAD" if head is None else head),
    )
    # A merge that is under way has brought its commits' files into the working tree already.
    merging = [] if head else list(filter(None, [repository.find_commit("MERGE_HEAD")]))
    merge_base = repository.merge_base(base_tip, head_tip, *merging)
    committed = repository.tree(head_tip)
    tree = committed if head else repository.working_tree()
    tips = [repository.commit(trunk), base_tip] if trunk else [base_tip]
    contexts = ContextFactory(repository.history(head_tip, *tips, *merging), config, today)
    sides = Sides(merge_base, repository.tree(merge_base), tree, repository.tree(base_tip))
    try:
        if trunk:
            from steward_core.engine.merging import stacked_base

            sides = sides._replace(upstream=stacked_base(repository, tips[0], base_tip, config))
        files, is_committed = diff(sides.base, tree), tree.id == committed.id
        change = Change(repository, files, pull, base_tip, head_tip, is_committed, today)
        verdict = _branch_verdict(contexts, sides, change, tips, reader)
    except LimitError as error:
        verdict = _skipped(error, config, sides, *map(repository.tree, tips))
    return replace(verdict, head=head_tip if head else None)


def _branch_verdict(
    contexts: ContextFactory,
    sides: Sides,
    change: Change,
    tips: Sequence[str],
    reader: "SecondReader | None",
) -> Verdict:
    is_behind = sides.upstream.id != sides.base.id
    judged = (_judge_merge if is_behind else _judge)(contexts, sides, change)
    verdict = _verdict(contexts, sides, change, judged)
    if reader:
        from steward_core.engine.second_reader import with_doubts

        found, notes = with_doubts(
            verdict.findings, judged.pairs, judged.change, reader, judged.place
        )
        verdict = replace(verdict, findings=tuple(found), notes=verdict.notes + notes)
    if not is_behind:
        return verdict
    from steward_core.engine.places import newer_files

    trees = {tip: change.repository.tree(tip) for tip in tips}
    return replace(verdict, newer_files=newer_files(verdict, sides, trees))


def _skipped(error: LimitError, config: Config, sides: Sides, *targets: Tree) -> Verdict:
    """The verdict on a change too large or deep to compare. Raises if anything could block it."""
    installs = find_installs(config, sides.base, sides.head, *targets)
    entries = dict.fromkeys(install.entry for install in installs)
    is_config_edited = sides.base.entry(CONFIG_PATH) != sides.head.entry(CONFIG_PATH)
    if is_config_edited or any(must_be_checked(entry, config) for entry in entries):
        raise error
    return Verdict(
        tuple(entry.name for entry in entries),
        is_change=True,
        merge_base=sides.merge_base,
        changes_records=True,  # for all we know
        notes=tuple(limit_note(entry, str(error)) for entry in entries),
        has_index=False,
    )


def check_staged(
    repository: Repository, config: Config, today: date, pull: PullRequest = _ANYONE
) -> Verdict:
    """Checks the commit that is about to be made."""
    tree = repository.staged_tree()
    own, merged_in = repository.find_commit("HEAD"), repository.find_commit("MERGE_HEAD")
    contexts = ContextFactory(repository.history(own, merged_in), config, today)

    def against(parent: str | None) -> Verdict:
        base = repository.tree(parent)
        sides = Sides(parent, base, tree, base)
        try:
            change = Change(repository, diff(base, tree), pull, parent, parent, False, today)
        except LimitError as error:
            return _skipped(error, config, sides)
        return _verdict(contexts, sides, change, _judge(contexts, sides, change))

    verdict = against(own)
    if not merged_in:
        return verdict
    # A merge is blamed only for what is new to both of its parents.
    new = {finding.identity for finding in against(merged_in).findings if finding.is_own}
    kept = (f for f in verdict.findings if not f.is_own or f.identity in new)
    return replace(verdict, findings=tuple(kept))


class _Judged(NamedTuple):
    """What the formats say about a change, before the configuration is applied."""

    change: Change
    pairs: list[Pair]
    findings: list[Finding]
    related: list[Related]
    place: Callable[[Finding], Finding] = lambda finding: (
        finding
    )  # from a trial merge to the branch


def _judge(contexts: ContextFactory, sides: Sides, change: Change) -> _Judged:
    pairs = find_pairs(contexts, sides, change)
    by_format = without_repeats(pair_findings(pair, change) for pair in pairs)
    found = [finding for own in by_format for finding in own]
    related = [record for pair in pairs for record in pair.related(change)]
    return _Judged(change, pairs, found + config_change_findings(sides, change), related)


def _judge_merge(contexts: ContextFactory, branch: Sides, change: Change) -> _Judged:
    """Judges what the merge does to the base branch, and places it in the branch's own commits."""
    # A branch that is up to date needs neither.
    from steward_core.engine.merging import merge_branch, reconciled, without_harmless_drift
    from steward_core.engine.places import Places

    trees = branch.base, branch.upstream, branch.head
    merge = merge_branch(change.repository, *trees, contexts.config)
    sides = Sides(change.base_tip, merge.before, merge.after, branch.upstream)
    judged = _judge(contexts, sides, replace(change, files=diff(merge.before, merge.after)))
    at_head = Places(merge.after, branch.head, merge.branch_paths)
    at_base = Places(merge.before, branch.base, merge.branch_paths)
    found = [(at_base if f.state == "fixed" else at_head).finding(f) for f in judged.findings]
    levels = contexts.config.rules
    if merge.conflicts or any(
        f.is_own and (f.severity != "notice" or f.code in levels) for f in found
    ):
        alone = _judge(contexts, branch, change)
        found = list(reconciled(found, alone.findings, alone.pairs, merge))
        found = without_harmless_drift(found, change, branch.head, merge.after)
    related = list(map(at_head.related, judged.related))
    return judged._replace(findings=found, related=related, place=at_head.finding)


def _verdict(contexts: ContextFactory, sides: Sides, change: Change, judged: _Judged) -> Verdict:
    """Applies the configuration. `sides` and `change` are the branch's own."""
    config, pairs = contexts.config, judged.pairs
    is_record = record_path_test([pair.head.install for pair in pairs], config)
    indexes = {path for pair in pairs for run in pair.runs for path in run.indexes}
    counted = apply_policy(judged.findings, config, change.pull.has_override_label)
    if any(finding.drift and finding.needs_attention for finding in counted):
        from steward_core.engine.questions import with_questions  # most changes raise none

        counted = list(with_questions(counted, judged.change))
    counted = list(with_dismissals(counted, change.pull.answers))
    findings, sources = with_sources(
        with_commit_counts(counted, contexts.history, change.head_tip), sides.head
    )
    related = [record for record in judged.related if counts(config, "", record.path)]
    related.sort(key=lambda record: not record.settled)
    unread = unread_notes(contexts, sides.head, change.head_tip)
    notes = run_notes(change.repository, config, bool(pairs)) + unread
    return Verdict(
        format_names(pair.head for pair in pairs),
        findings,
        tuple(related),
        is_change=True,
        merge_base=sides.merge_base,
        changed=frozenset(change.files),
        changes_records=any(path in indexes or is_record(path) for path in change.files),
        notes=notes + format_notes(pair.head for pair in pairs),
        sources=sources,
        has_index=any(pair.head.indexes for pair in pairs),
        has_unread=bool(unread),
    )


def pair_findings(pair: Pair, change: Change) -> list[Finding]:
    base, head = pair.runs

    def check() -> list[Finding]:
        found = with_causes(head, pair.findings(change), partial(pair.findings_of, change))
        return found + pair.silenced(change, found)

    findings: list[Finding] = head.within_limits(check, [])
    # Beside a side that could not be read, everything would look new or removed.
    head.exceeded_limit = head.exceeded_limit or base.exceeded_limit
    return [] if head.exceeded_limit else findings


def config_change_findings(sides: Sides, change: Change) -> list[Finding]:
    at_head = config_findings(sides.head)
    is_edited = any(path in change.files for path in (CONFIG_PATH, *MISPLACED_PATHS))
    # What a setting names may have come or gone, though the file is the same.
    at_base = config_findings(sides.base) if is_edited or at_head else []
    return attribute(at_base, at_head, change.files)
