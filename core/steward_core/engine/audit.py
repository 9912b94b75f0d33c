"""Checks one tree."""

from collections.abc import Iterable, Sequence
from datetime import date

from steward_core.claims.history import audit_findings
from steward_core.config.model import Config
from steward_core.engine.causes import with_causes
from steward_core.engine.config_check import config_findings
from steward_core.engine.finishing import (
    run_notes,
    with_commit_counts,
    with_sources,
    without_repeats,
)
from steward_core.engine.policy import apply_policy
from steward_core.engine.runs import (
    ContextFactory,
    FormatRun,
    format_names,
    format_notes,
    read_tree,
)
from steward_core.engine.unread import setting_notes, skipped_notes, unread_notes
from steward_core.git.repository import Repository
from steward_core.git.tree import Tree
from steward_core.model.findings import Finding
from steward_core.model.verdict import Verdict


def audit(repository: Repository, head: str | None, config: Config, today: date) -> Verdict:
    """Checks one tree, in which every error blocks. `head` is None for the working tree."""
    runs = read_tree(repository, head, config, today)
    commit = repository.commit(head) if head else None
    tree = runs[0].ctx.tree if runs else repository.tree_at(head)
    of_history = [finding for run in runs for finding in _history_findings(run)]
    found = tree_findings(runs, tree, config, of_history)
    if runs:
        found = with_commit_counts(found, runs[0].ctx.history, runs[0].ctx.tip)
    findings, sources = with_sources(found, tree)
    contexts = ContextFactory(repository.history(commit), config, today)
    unread = unread_notes(contexts, tree, commit)
    notes = run_notes(repository, config, bool(runs), is_audit=True) + unread + format_notes(runs)
    # Settings from elsewhere have no file in which to report an error.
    said = {finding.message for finding in findings}
    notes += tuple(note for note in setting_notes(config, tree) if note not in said)
    notes += () if runs else skipped_notes(contexts, tree, commit, runs)
    return Verdict(
        format_names(runs),
        findings,
        head=commit,
        notes=notes,
        sources=sources,
        has_unread=bool(unread),
        is_shallow=bool(runs) and repository.is_shallow,
    )


def tree_findings(
    runs: Iterable[FormatRun], tree: Tree, config: Config, of_history: Sequence[Finding] = ()
) -> list[Finding]:
    by_run = [_run_findings(run) for run in runs]
    found = [finding for own in without_repeats([*by_run, of_history]) for finding in own]
    return apply_policy(found + config_findings(tree), config)


def _run_findings(run: FormatRun) -> list[Finding]:
    found = _with_causes(run)
    if not any(finding.drift for finding in found):
        return found
    from steward_core.claims.pins.rules import with_settled_as_notices

    return run.within_limits(lambda: with_settled_as_notices(run.watch, found), found)


def _with_causes(run: FormatRun) -> list[Finding]:
    return run.within_limits(lambda: with_causes(run, run.findings, lambda r: r.findings), [])


def _history_findings(run: FormatRun) -> list[Finding]:
    return run.within_limits(lambda: run.adopt(audit_findings(run.watch, run.findings)), [])
