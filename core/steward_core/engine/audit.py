"""Checks one tree, in which every error blocks."""

from datetime import date

from steward_core.config.model import Config
from steward_core.engine.config_check import config_findings
from steward_core.engine.detect import find_roots
from steward_core.engine.finishing import run_notes, with_commit_counts, with_sources
from steward_core.engine.policy import apply_policy
from steward_core.engine.reading import Reader, Reading, format_names
from steward_core.formats import FORMATS
from steward_core.git.repository import Repository
from steward_core.git.tree import Tree
from steward_core.git.worktree import disk_entry
from steward_core.model.findings import Finding
from steward_core.model.verdict import Verdict
from steward_core.text.paths import join


def audit(repository: Repository, head: str | None, config: Config, today: date) -> Verdict:
    """`head` is a revision, or None for the working tree."""
    readings = read_tree(repository, head, config, today)
    notes = run_notes(repository, config, bool(readings))
    if not readings:
        commit = repository.commit(head) if head else None
        tree = repository.tree(commit) if head else repository.working_tree()
        slips = apply_policy(config_findings(tree), config)
        return Verdict((), tuple(slips), head=commit, notes=notes)
    ctx = readings[0].ctx
    counted = with_commit_counts(tree_findings(readings), ctx.history, ctx.tip)
    findings, sources = with_sources(counted, ctx.tree)
    commit = ctx.tip if head else None
    return Verdict(format_names(readings), findings, head=commit, notes=notes, sources=sources)


def read_tree(
    repository: Repository, head: str | None, config: Config, today: date
) -> list[Reading]:
    """One reading for each format in each root."""
    tip = repository.commit(head) if head is not None else repository.find_commit("HEAD")
    tree = repository.tree(tip) if head else _with_ignored_records(repository, config)
    return Reader(repository.history(tip), config, today).claimed(tree, tip)


def tree_findings(readings: list[Reading]) -> list[Finding]:
    ctx = readings[0].ctx
    found = [finding for reading in readings for finding in reading.findings]
    return apply_policy(found + config_findings(ctx.tree), ctx.config)


def _with_ignored_records(repository: Repository, config: Config) -> Tree:
    """Some teams keep the whole folder of records out of git, and still want it checked."""
    tree, folder = repository.working_tree(), repository.folder
    if not (folder and repository.git):
        return tree
    roots = find_roots(config, tree)
    record_paths = (
        join(root, home) for root in roots for entry in FORMATS for home in entry.record_paths
    )
    on_disk = {h: disk_entry(tree.objects, folder / h) for h in record_paths if not tree.exists(h)}
    ignored = {home: entry for home, entry in on_disk.items() if entry and entry.is_folder}
    return tree.with_changes(ignored) if ignored else tree
