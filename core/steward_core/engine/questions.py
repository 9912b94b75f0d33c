"""Gives each question about drift an id, which says exactly what an answer to it confirms."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from steward_core.claims.code.hunks import Hunk, find_hunks
from steward_core.claims.code.outline import enclosing
from steward_core.claims.code.revision import Revision
from steward_core.git.diff import FileChange
from steward_core.model.answers import with_answers
from steward_core.model.findings import Finding, Question
from steward_core.records.change import Change, FileEdit
from steward_core.text.digests import digest_of
from steward_core.text.encoding import to_text

_TYPEABLE = re.compile(r"\w(?:[\w./-]{0,78}\w)?")
_SHORT_ID, _HALF_ID = 8, 16
_MAX_FILES_READ = 200  # of one cited folder


class Digests(NamedTuple):
    lines: str  # of what changes
    places: str  # of where in the code it does


def with_questions(
    findings: Sequence[Finding], change: Change, others: Collection[Question] = ()
) -> Sequence[Finding]:
    """Attaches one question to each drifted record's findings, and applies the answers.

    The id covers the record's notices too, so that it does not depend on the tier of a change.
    `others` are asked already, and keep their names.
    """
    by_record: dict[tuple[str, str, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding.is_own and finding.cites and finding.drift and finding.drift.wording:
            key = finding.root, finding.record or finding.path, finding.drift.wording
            by_record[key].append(finding)
    asked = {key: group for key, group in by_record.items() if any(map(_asks, group))}
    changes = change_digests({path for group in asked.values() for path in _watched(group)}, change)
    uses = Counter((group[0].record or "").casefold() for group in asked.values())
    uses.update(question.name.casefold() for question in others)
    known = {question.id: question for question in others}
    questions: dict[Finding, Question] = {}
    for key, group in asked.items():
        first, paths = group[0], tuple(sorted({each.cites for each in group if each.cites}))
        # The first half leaves out where the lines stand, and is all that older answers have.
        lines = digest_of(key, [(path, changes[path].lines) for path in _watched(group)])
        # A pin can be moved past changes that are not the pull request's own.
        passed = [f.drift.lines for f in group if f.drift and not change.under(f.cites or "")]
        places = digest_of(lines, [changes[path].places for path in _watched(group)], *passed)
        question_id = lines[:_HALF_ID] + places[:_HALF_ID]
        name = first.record or ""
        if not _TYPEABLE.fullmatch(name) or uses[name.casefold()] > 1:
            name = question_id[:_SHORT_ID]
        question = known.get(question_id) or Question(question_id, name, key[2], paths)
        questions |= {each: question for each in group if _asks(each)}
    marked = (replace(f, question=questions[f]) if f in questions else f for f in findings)
    return with_answers(marked, change.pull.answers)


def _asks(finding: Finding) -> bool:
    return finding.severity != "notice"


def _watched(group: Sequence[Finding]) -> list[str]:
    """The cited paths, and the files that their code has moved to."""
    moved = (finding.drift.moved_to for finding in group if finding.drift)
    return sorted({path for path in (*(finding.cites for finding in group), *moved) if path})


def change_digests(cited: set[str], change: Change) -> dict[str, Digests]:
    """Digests of what the pull request does at or below each path."""
    renames = change.renames(
        path for path in cited if not any(change.files[f].after for f in change.under(path))
    )
    edits = {path: _edits(path, renames.get(path), change) for path in cited}
    read = change.read({edit for each in edits.values() for edit in each[:_MAX_FILES_READ]})
    found = {edit: _digests(revision) for edit, revision in read.items()}
    return {
        path: Digests(
            digest_of(
                [(edit[0], found[edit].lines) for edit in each[:_MAX_FILES_READ]],
                [(name, sides.after and sides.after.id) for name, sides in each[_MAX_FILES_READ:]],
            ),
            digest_of([found[edit].places for edit in each[:_MAX_FILES_READ]]),
        )
        for path, each in edits.items()
    }


def _edits(path: str, new_path: str | None, change: Change) -> list[FileEdit]:
    """The edits at or below a path. A renamed file is compared with its new version."""
    edits = []
    for file in change.under(path):
        name = new_path + file.removeprefix(path) if new_path else file
        name = name if name in change.files else file
        edits.append((name, FileChange(change.files[file].before, change.files[name].after)))
    return edits


def _digests(revision: Revision) -> Digests:
    """They omit the changed lines' numbers and wider context, which a rebase moves."""
    if revision.after is None:
        return Digests("deleted", "")
    if revision.is_binary:  # which a file too large to read also is
        return Digests(hashlib.sha256(revision.after).hexdigest(), "")
    old, new = _filled(revision.before or b""), _filled(revision.after)
    hunks = find_hunks(old, new)
    lines = digest_of(
        [old[index] for hunk in hunks for index in hunk.old],
        [new[index] for hunk in hunks for index in hunk.new],
    )
    return Digests(lines, digest_of([_place(hunk, old, new) for hunk in hunks]))


def _place(hunk: Hunk, old: Sequence[str], new: Sequence[str]) -> object:
    """The definition that a hunk is in and, within one, the line that it follows."""
    lines, span = (new, hunk.new) if hunk.new else (old, hunk.old)
    is_nested = span.start > 0 and lines[span.start][0].isspace()
    around = (enclosing(lines, span.start), lines[span.start - 1]) if is_nested else None
    return len(hunk.old), len(hunk.new), around


def _filled(content: bytes) -> list[str]:
    return [text for line in to_text(content).split("\n") if (text := line.rstrip())]
