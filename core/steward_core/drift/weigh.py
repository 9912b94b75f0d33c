"""Decides whether drift is a warning or a notice, and says what changed."""

from collections.abc import Sequence
from dataclasses import dataclass

from steward_core.drift.layout import is_layout_only
from steward_core.drift.revision import Revision
from steward_core.drift.words import names_of, words_of
from steward_core.quoting import plural, quote

__all__ = ["Revision", "Weight", "weigh"]


@dataclass(frozen=True)
class Weight:
    worth_reading: bool  # a warning, or else a notice
    change: str  # completes "this pull request ..."
    path: str | None  # the file to ask the question on, if it still exists
    line: int | None  # the most relevant changed line of that file's new text


def weigh(claim: str, revisions: Sequence[Revision], *, first_drift: bool) -> Weight:
    """Weigh the changes to a cited path against `claim`, a record's title and prose."""
    real = [revision for revision in revisions if not is_layout_only(revision)]
    weights = [_weigh_file(claim, revision, first_drift) for revision in real]
    layout = Weight(False, "changes only its layout", None, None)
    return max(weights, key=lambda weight: weight.worth_reading, default=layout)


def _weigh_file(claim: str, revision: Revision, first_drift: bool) -> Weight:
    path = None if revision.after is None else revision.path
    line = next((hunk.new[0] + 1 for hunk in revision.hunks if hunk.new and path), None)
    old, new = revision.tokens
    for name in names_of(claim):
        if old[name] and not new[name]:
            return Weight(True, f"removes {quote(name)}", path, line)
    changed = words_of(" ".join((old - new) + (new - old)))
    present = {word for word in words_of(claim) if word in changed or word in revision.spread}
    weights = {word: 1 / (revision.spread[word] or 1) for word in present}
    score = sum(weights[word] for word in present & changed) / (sum(weights.values()) or 1)
    size = sum(max(map(len, hunk)) for hunk in revision.hunks)
    return Weight(first_drift or score >= 0.2, f"changes {plural(size, 'line')}", path, line)
