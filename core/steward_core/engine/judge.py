"""The verdict on a change: a pull request, a merge group, or what is staged."""

from dataclasses import replace
from datetime import date

from steward_core.config.model import CONFIG_PATH, Config
from steward_core.engine.attribution import attribute
from steward_core.engine.config_check import config_findings
from steward_core.engine.detect import Install, record_path_test
from steward_core.engine.finishing import run_notes, with_commit_counts, with_sources
from steward_core.engine.merging import merge_findings
from steward_core.engine.pairs import Sides, claimed_pairs
from steward_core.engine.policy import apply_policy, counts
from steward_core.engine.reading import Reader, format_names
from steward_core.git.diff import diff
from steward_core.git.history import History
from steward_core.git.repository import Repository
from steward_core.model.findings import Finding
from steward_core.model.verdict import PullRequest, Verdict
from steward_core.records.change import Change

_ANYONE = PullRequest()


def judge_change(
    repository: Repository,
    base: str,
    head: str | None,
    config: Config,
    today: date,
    pull: PullRequest = _ANYONE,
) -> Verdict:
    """The verdict on merging `head`, or for None the working tree, into the branch at `base`."""
    base_tip, head_tip = (
        repository.commit(base),
        repository.commit("HEAD" if head is None else head),
    )
    # A merge that is under way has brought its commits' files into the working tree already.
    merging = [] if head else list(filter(None, [repository.find_commit("MERGE_HEAD")]))
    merge_base = repository.merge_base(base_tip, head_tip, *merging)
    committed = repository.tree(head_tip)
    tree = committed if head else repository.working_tree()
    sides = Sides(merge_base, repository.tree(merge_base), tree, repository.tree(base_tip))
    files = diff(sides.base, tree)
    change = Change(repository, files, pull, base_tip, head_tip, tree.id == committed.id, today)
    verdict = _judge(sides, change, config, repository.history(head_tip, base_tip, *merging))
    return replace(verdict, head=head_tip if head else None)


def judge_staged(
    repository: Repository, config: Config, today: date, pull: PullRequest = _ANYONE
) -> Verdict:
    """The verdict on the commit that is about to be made."""
    tree = repository.staged_tree()
    own, merged_in = repository.find_commit("HEAD"), repository.find_commit("MERGE_HEAD")
    history = repository.history(own, merged_in)

    def against(parent: str | None) -> Verdict:
        base = repository.tree(parent)
        change = Change(repository, diff(base, tree), pull, parent, parent, False, today)
        return _judge(Sides(parent, base, tree, base), change, config, history)

    verdict = against(own)
    if not merged_in:
        return verdict
    # A merge is blamed only for what is new to both of its parents.
    new = {finding.identity for finding in against(merged_in).findings if finding.is_own}
    kept = (f for f in verdict.findings if not f.is_own or f.identity in new)
    return replace(verdict, findings=tuple(kept))


def _judge(sides: Sides, change: Change, config: Config, history: History) -> Verdict:
    pairs = claimed_pairs(Reader(history, config, change.today), sides, change)
    is_record = record_path_test(Install(pair.head.ctx.root, pair.head.entry) for pair in pairs)
    verdict = Verdict(
        format_names(pair.head for pair in pairs),
        is_change=True,
        merge_base=sides.merge_base,
        changed=frozenset(change.files),
        changes_records=any(map(is_record, change.files)),
        notes=run_notes(change.repository, config, bool(pairs)),
        has_index=any(pair.head.format.index_files for pair in pairs),
    )
    found = [finding for pair in pairs for finding in pair.findings(change)]
    found += _config_findings(sides, change) + merge_findings(pairs, sides, change, is_record)
    counted = apply_policy(found, config, change.pull.has_override_label)
    findings, sources = with_sources(
        with_commit_counts(counted, history, change.head_tip), sides.head
    )
    related = [r for pair in pairs for r in pair.related(change) if counts(config, "", r.path)]
    related.sort(key=lambda record: not record.settled)
    return replace(verdict, findings=findings, related=tuple(related), sources=sources)


def _config_findings(sides: Sides, change: Change) -> list[Finding]:
    at_head = config_findings(sides.head)
    at_base = config_findings(sides.base) if CONFIG_PATH in change.files else at_head
    return attribute(at_base, at_head, change.files)
