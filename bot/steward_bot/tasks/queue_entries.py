"""The entries that a merge group holds, and which of their errors count against it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from steward_bot.github.merge_queue import MergeGroup
from steward_bot.github.pulls import Pull
from steward_bot.mirror.clone import Clone
from steward_core.model.findings import Finding
from steward_core.model.verdict import Verdict


@dataclass(frozen=True, slots=True)
class QueueEntry:
    base: str
    head: str
    pull_number: int | None  # None for commits whose queue branch is not listed


def find_entries(
    clone: Clone, target: str, group: MergeGroup, pull: Pull | None, queued: Sequence[MergeGroup]
) -> list[QueueEntry]:
    """The entries that merging `group` brings to the commit `target`. Its own is the last."""
    numbers = {each.head_sha: each.pull_number for each in queued}
    base = group.base_sha or _guess_base(clone, group, pull)
    span = ("--first-parent", "--reverse", f"{target}..{group.head_sha}", "--")
    earlier = clone.git("rev-list", *span).split()[:-1] if target else []
    ahead, start = [], target
    for commit in earlier:
        if commit in numbers or commit == base:
            ahead.append(QueueEntry(start, commit, numbers.get(commit)))
            start = commit
    return [*ahead, QueueEntry(start if ahead else base, group.head_sha, group.pull_number)]


def _guess_base(clone: Clone, group: MergeGroup, pull: Pull | None) -> str:
    """Guesses the base of a group whose event was lost. After a rebase it is not the parent."""
    named, heads = group.named_sha, (group.head_sha, pull.head_sha if pull else "")
    is_plausible = named and not any(head.startswith(named) for head in heads)
    if is_plausible and clone.succeeds("merge-base", "--is-ancestor", f"{named}", group.head_sha):
        return clone.git("rev-parse", "--verify", f"{named}^{{commit}}")
    return clone.git("rev-parse", "--verify", f"{group.head_sha}^")


def unresolved(whole: Verdict, own: Verdict) -> list[Finding]:
    """The errors that the whole group brings, less those that already block its own entry."""
    blocking = {finding.identity for finding in _errors(own)}
    return [finding for finding in _errors(whole) if finding.identity not in blocking]


def with_entries_ahead(
    own: Verdict, whole: Verdict, ahead: Mapping[QueueEntry, Verdict]
) -> Verdict:
    """Adds the unresolved errors that block an entry ahead, but none that was waived there."""
    source = {_kind(f): entry for entry, verdict in ahead.items() for f in _errors(verdict)}
    carried = [finding for finding in unresolved(whole, own) if _kind(finding) in source]
    if not carried:
        return own
    numbers = sorted({number for f in carried if (number := source[_kind(f)].pull_number)})
    named = f" ({', '.join(f'#{number}' for number in numbers)})" if numbers else ""
    note = (
        f"This includes errors from further ahead in the merge queue{named}, "
        "because merging this entry would merge those too."
    )
    replaced = {finding.identity for finding in carried}
    return replace(
        own,
        formats=own.formats or whole.formats,
        findings=(*carried, *(f for f in own.findings if f.identity not in replaced)),
        notes=(note, *own.notes),
        sources={**whole.sources, **own.sources},
    )


def _errors(verdict: Verdict) -> list[Finding]:
    return [finding for finding in verdict.findings if finding.blocking and finding.is_own]


def _kind(finding: Finding) -> object:
    """Its identity without the path, which a later entry may have renamed."""
    return finding.root, finding.code, finding.record, finding.subject
