"""What an audit and the check of a change both do to their findings before reporting them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from steward_core.config.model import Config
from steward_core.git.history import History, Span
from steward_core.git.repository import UNSHALLOW_HINT, Repository
from steward_core.git.tree import Tree
from steward_core.model.findings import Finding, Fix
from steward_core.quoting import plural, quote
from steward_core.rules.codes import CONFLICT_MARKER


def without_repeats(by_format: Iterable[Sequence[Finding]]) -> Iterator[list[Finding]]:
    """Each format's findings, but for those that an earlier one had. Two may read `AGENTS.md`."""

    def keys(f: Finding) -> set[tuple[object, ...]]:
        return {(f.path, f.line, what, f.state) for what in (f.rule, f.cites) if what}

    said: set[tuple[object, ...]] = set()
    for findings in by_format:
        yield [f for f in findings if not said or said.isdisjoint(keys(f))]
        said.update(
            key
            for f in findings
            if f.rule is CONFLICT_MARKER or (f.cites and f.severity != "notice")
            for key in keys(f)
        )


def with_commit_counts(
    findings: Sequence[Finding], history: History, tip: str | None
) -> list[Finding]:
    """Adds how many commits each pin is behind. It reads history, so only for reported drift."""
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
    """Returns the findings, and each fixed file's content. Drops fixes that would garble bytes."""
    kept = tuple(replace(f, fix=None) if _garbles(f.fix) else f for f in findings)
    return kept, sources_of((finding.fix for finding in kept if finding.fix), tree)


def sources_of(fixes: Iterable[Fix], tree: Tree) -> dict[str, bytes]:
    entries = {path: tree.entry(path) for path in {fix.path for fix in fixes}}
    blobs = tree.objects.blobs(entry.id for entry in entries.values() if entry)
    return {path: blobs[entry.id] for path, entry in entries.items() if entry}


def run_notes(
    repository: Repository, config: Config, has_records: bool, is_audit: bool = False
) -> tuple[str, ...]:
    notes = [config.fallback_note] if config.fallback_note else []
    if has_records and repository.is_shallow:
        stale = "references and statements that have gone stale, " if is_audit else ""
        notes.append(
            f"This clone is shallow, so {stale}older pins and other rules about history were not "
            f"checked. {UNSHALLOW_HINT}"
        )
    if has_records and not repository.git:
        notes.append("This is not a git repository, so rules about history were not checked.")
    return tuple(notes)


def _counted(finding: Finding, commits: int) -> Finding:
    drift = finding.drift
    assert drift and drift.pin
    age = f" Since its pin, {quote(drift.pin[:7])}, {plural(commits, 'commit')} changed that path."
    is_news = commits > (1 if drift.change else 0)  # a lone commit is the pull request's own
    message = finding.message + age if is_news else finding.message
    return replace(finding, message=message, drift=drift._replace(commits=commits))


def _garbles(fix: Fix | None) -> bool:
    return fix is not None and any("\ufffd" in line for edit in fix.edits for line in edit.lines)
