"""The last touches to findings, made only for those that survived the configuration."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from steward_core.config.model import Config
from steward_core.git.history import History, Span
from steward_core.git.repository import UNSHALLOW_HINT, Repository
from steward_core.git.tree import Tree
from steward_core.model.findings import Finding, Fix
from steward_core.quoting import plural, quote


def with_commit_counts(
    findings: Sequence[Finding], history: History, tip: str | None
) -> list[Finding]:
    """Says how far each pin has fallen behind. This reads history, so only for drift on show."""
    spans = {
        index: Span(finding.cites, finding.drift.pin, tip)
        for index, finding in enumerate(findings)
        if tip and finding.is_own and finding.cites and finding.drift and finding.drift.pin
    }
    commits = history.changes_in(set(spans.values()))
    return [
        _counted(finding, len(commits[spans[index]])) if index in spans else finding
        for index, finding in enumerate(findings)
    ]


def with_sources(
    findings: Sequence[Finding], tree: Tree
) -> tuple[tuple[Finding, ...], dict[str, bytes]]:
    """The content of each file with a fix. A fix that would garble undecodable bytes is dropped."""
    kept = tuple(replace(f, fix=None) if _garbles(f.fix) else f for f in findings)
    return kept, sources_of((finding.fix for finding in kept if finding.fix), tree)


def sources_of(fixes: Iterable[Fix], tree: Tree) -> dict[str, bytes]:
    entries = {path: tree.entry(path) for path in {fix.path for fix in fixes}}
    blobs = tree.objects.blobs(entry.id for entry in entries.values() if entry)
    return {path: blobs[entry.id] for path, entry in entries.items() if entry}


def run_notes(repository: Repository, config: Config, has_records: bool) -> tuple[str, ...]:
    notes = [config.fallback_note] if config.fallback_note else []
    if has_records and repository.is_shallow:
        notes.append(
            "This clone is shallow, so older pins and other rules about history were not checked. "
            + UNSHALLOW_HINT
        )
    if has_records and not repository.git:
        notes.append("This is not a git repository, so rules about history were not checked.")
    return tuple(notes)


def _counted(finding: Finding, commits: int) -> Finding:
    drift = finding.drift
    assert drift and drift.pin
    if not commits:
        return replace(finding, drift=replace(drift, commits=0))
    sentence = f"It was pinned {plural(commits, 'commit')} ago, at {quote(drift.pin[:7])}."
    message = f"{finding.message.removesuffix(drift.advice).rstrip()} {sentence} {drift.advice}"
    return replace(finding, message=message.rstrip(), drift=replace(drift, commits=commits))


def _garbles(fix: Fix | None) -> bool:
    return fix is not None and any("\ufffd" in line for edit in fix.edits for line in edit.lines)
