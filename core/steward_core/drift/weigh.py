"""Decides whether drift is a warning or a notice, and says what changed."""

from collections.abc import Sequence
from posixpath import basename
from typing import NamedTuple

from steward_core.drift.claim import Claim, holds, read_claim
from steward_core.drift.describe import describe
from steward_core.drift.revision import Revision
from steward_core.drift.signals import THRESHOLD, Touch, strongest_touch
from steward_core.model.findings import DiffLine, Tier
from steward_core.quoting import plural, quote


class Weight(NamedTuple):
    tier: Tier
    change: str  # completes "this pull request ..."
    path: str | None  # the file to ask the question on, if it still exists
    line: int | None  # the most relevant changed line of that file's new text
    lines: tuple[DiffLine, ...] = ()
    strength: float = 0

    @property
    def worth_reading(self) -> bool:
        return self.tier != "minor"


class _Candidate(NamedTuple):
    revision: Revision
    strength: float
    touch: Touch | None


def weigh(claim: str, revisions: Sequence[Revision], *, first_drift: bool = False) -> Weight:
    """Weigh the changes at or below a cited path against a record's title and prose."""
    real = [revision for revision in revisions if not revision.is_formatting_only]
    if not real:
        return _unchanged(revisions)
    record = read_claim(claim)
    candidates = (_candidate(record, revision) for revision in real)
    best = max(candidates, key=lambda candidate: candidate.strength)
    change, line = _what_happened(best, record, name_file=len(revisions) > 1)
    if len(real) > 1:
        change += f" and touches {plural(len(real) - 1, 'other file')}"
    path = None if best.revision.after is None else best.revision.path
    tier: Tier = "likely" if best.strength >= THRESHOLD else "first" if first_drift else "minor"
    lines: tuple[DiffLine, ...] = ()
    if best.touch and (texts := best.revision.comparison):
        tier = "contradicted" if best.touch.removed else tier
        old, new = best.touch.hunk
        lines = (
            *(DiffLine("-", index + 1, texts.old[index]) for index in old[:4]),
            *(DiffLine("+", index + 1, texts.new[index]) for index in new[:4]),
        )
    return Weight(tier, change, path, line, lines, min(best.strength, 2))


def _unchanged(revisions: Sequence[Revision]) -> Weight:
    if revisions and all(revision.before == revision.after for revision in revisions):
        return Weight("minor", "changes only a file mode", revisions[0].path, None)
    return Weight(
        "minor", "changes only its layout", revisions[0].path if revisions else None, None
    )


def _candidate(record: Claim, revision: Revision) -> _Candidate:
    texts = revision.comparison
    touch = strongest_touch(record, texts) if texts and texts.hunks else None
    strength = touch.strength if touch else 0
    # A file that comes, goes or cannot be read has its name to speak for it.
    whole = texts is None or revision.before is None or revision.after is None
    if whole and holds(record.text, basename(revision.path)):
        strength = max(strength, 1)
    return _Candidate(revision, strength, touch)


def _what_happened(best: _Candidate, record: Claim, name_file: bool) -> tuple[str, int | None]:
    revision, file = best.revision, quote(best.revision.path)
    if revision.after is None:
        return f"deletes {file}", None
    change, line = f"changes {file if name_file else 'its content'}", None
    if best.touch and revision.comparison:
        change, line = describe(best.touch, revision.comparison, record.words)
        change += f" in {file}" if name_file else ""
    return f"adds {file}" if revision.before is None else change, line
