"""Gives a change to cited code its tier, and says what changed."""

from collections.abc import Sequence
from posixpath import basename
from typing import NamedTuple

from steward_core.claims.code.assignments import assignments_in
from steward_core.claims.code.literals import scale
from steward_core.claims.code.revision import Revision
from steward_core.claims.code.words import words_of
from steward_core.claims.drift.describe import Description, describe
from steward_core.claims.drift.signals import THRESHOLD, Touch, strongest_touch
from steward_core.claims.drift.topic import Topic, holds, topic_of
from steward_core.claims.stated_values import key_in, stated_values
from steward_core.model.findings import DiffLine, Tier
from steward_core.quoting import plural, quote
from steward_core.text.document import Document
from steward_core.text.file_types import is_test


class Weight(NamedTuple):
    tier: Tier
    change: str  # completes "this pull request ..."
    path: str | None  # the file to ask the question on, if it still exists
    line: int | None  # the most relevant changed line of that file's new text
    lines: tuple[DiffLine, ...] = ()
    strength: float = 0
    lost: str | None = None  # the name or number that contradicts the record by having gone

    @property
    def needs_reading(self) -> bool:
        """Whether the change contradicts the record or touches what it talks about."""
        return self.tier in ("contradicted", "likely")

    def is_taken_up(self, old_claim: str, new_claim: str) -> bool:
        """Whether a record gains a word that the code gains, or loses one that the code loses."""
        went, came = (words_of(" ".join(x.text for x in self.lines if x.sign == s)) for s in "-+")
        before, after = words_of(old_claim), words_of(new_claim)
        return bool((after - before) & (came - went) or (before - after) & (went - came))


class _Candidate(NamedTuple):
    revision: Revision
    tier: Tier
    strength: float
    touch: Touch | None


def weigh(
    claim: str, revisions: Sequence[Revision], *, first_drift: bool = False, cited: str = ""
) -> Weight:
    """Weighs the changes at or below a cited path against a record's title and prose.

    With `first_drift`, any real change is at least of that tier. Given the `cited` path, the
    tests inside that folder are not taken for what the record is about.
    """
    real = [revision for revision in revisions if not revision.is_formatting_only]
    if not real:
        return _unchanged(revisions)
    record = topic_of(claim)
    if all(_is_restated(record, revision) for revision in real):
        return Weight("minor", "sets a value to what the record says", real[0].path, None)
    skips_tests = cited and not (is_test(cited) or is_test(f"{cited}/"))
    code = [each for each in real if not (skips_tests and is_test(each.path))]
    candidates = [_candidate(record, revision, real, cited) for revision in code or real[:1]]
    best = max(candidates, key=lambda each: (each.tier == "contradicted", each.strength))
    change, line, lines = _what_happened(best, record, name_file=len(revisions) > 1)
    if len(real) > 1:
        change += f" and touches {plural(len(real) - 1, 'other file')}"
    path = None if best.revision.after is None else best.revision.path
    tier = best.tier if code else "minor"
    if first_drift and tier == "minor" and not all(each.is_imports_only for each in real):
        tier = "first"
    lost = best.touch.lost if best.touch and tier == "contradicted" else None
    return Weight(tier, change, path, line, lines, best.strength, lost)


def _is_restated(record: Topic, revision: Revision) -> bool:
    """Whether every edit sets a value, and sets it to what the record states."""
    texts = revision.comparison
    if not (texts and texts.hunks):
        return False
    if not all(len(old) == len(new) and old.start in texts.small_edits for old, new in texts.hunks):
        return False
    stated = stated_values(Document("", record.text))
    found = assignments_in(revision.path, "\n".join(texts.new.lines), set(map(key_in, stated)))
    agreed = {
        each.line - 1
        for each in (found if stated else ())
        if any(key_in(own) == each.key and scale(own.value, each.value) for own in stated)
    }
    return all(agreed.issuperset(hunk.new) for hunk in texts.hunks)


def _unchanged(revisions: Sequence[Revision]) -> Weight:
    if revisions and all(revision.before == revision.after for revision in revisions):
        return Weight("minor", "changes only a file mode", revisions[0].path, None)
    path = revisions[0].path if revisions else None
    return Weight("minor", "changes only its layout", path, None)


def _candidate(
    record: Topic, revision: Revision, changed: Sequence[Revision], cited: str
) -> _Candidate:
    texts = revision.comparison
    touch = strongest_touch(record, texts) if texts and texts.all_hunks else None
    strength = touch.strength if touch else 0
    # A file that is added, deleted or unreadable counts if the record names it.
    whole = texts is None or revision.before is None or revision.after is None
    if whole and holds(record.text, basename(revision.path)):
        strength = max(strength, 1)
    if touch and touch.lost and _is_fact(touch, revision, changed, cited):
        return _Candidate(revision, "contradicted", strength, touch)
    return _Candidate(revision, "likely" if strength >= THRESHOLD else "minor", strength, touch)


def _is_fact(touch: Touch, revision: Revision, changed: Sequence[Revision], cited: str) -> bool:
    """Whether the lost name is really gone. In a cited folder, another file may have it now."""
    name, texts = touch.lost or "", revision.comparison
    if cited in ("", revision.path) or name[0].isdigit():
        return True
    others = (each.comparison for each in changed if each.comparison)
    is_defined = texts is not None and bool(texts.find(name).definitions)
    return is_defined and not any(other.new.holds(name) for other in others)


def _what_happened(best: _Candidate, record: Topic, name_file: bool) -> Description:
    revision, file = best.revision, quote(best.revision.path)
    found = Description(f"changes {file if name_file else 'its content'}", None, ())
    if best.touch and revision.comparison:
        found = describe(best.touch, revision.comparison, record.words)
        found = found._replace(change=f"{found.change} in {file}" if name_file else found.change)
    if revision.after is None:
        return Description(f"deletes {file}", None, found.lines)
    return found._replace(change=f"adds {file}") if revision.before is None else found
